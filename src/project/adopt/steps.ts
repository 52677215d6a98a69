// From what each script touched to steps, in which every path has one maker.
import { posix } from "node:path";
import { quote } from "shell-quote";
import { ancestors, isWithin } from "../../config/path-pattern.ts";
import { UserError } from "../../core/errors.ts";
import type { Footprint } from "./footprint.ts";
import type { PackageCopy } from "./package-copy.ts";
import type { Names, Script } from "./scripts.ts";

/** R draws into this file when a script plots with no device open. */
const STRAY_PLOTS = /(^|\/)Rplots\.pdf$/;
/** More files than this are named by their folder, if the step has it to itself. */
const MOST_LISTED = 8;
const LONGEST_NAME = 40;

export interface AdoptedStep {
  name: string;
  scripts: Script[];
  /** The files that made it necessary to run several scripts as one. */
  shared: string[];
  entry: { command: string[]; inputs?: string[]; needs?: string[]; outputs?: string[]; stdout?: string };
  written: string[];
}

/** What the scripts of one step touched, taken together. */
interface Group {
  scripts: Script[];
  /** The files that it must be given. Undefined where reads cannot be seen. */
  wanted?: string[];
  read: string[];
  folders: string[];
  present: string[];
  /** The files that it leaves behind, and those that it wrote at any time. */
  outputs: string[];
  written: string[];
}

export function toSteps(footprints: Footprint[], copy: PackageCopy, names: Names): AdoptedStep[] {
  // A command such as mkdir leaves nothing for a step to keep.
  const productive = footprints.filter(({ written, hasPrinted }) => written.length > 0 || hasPrinted);
  const groups = groupByRewrites(withoutStrayPlots(productive)).map(combine);
  const stepNames = groups.map(({ scripts: [first] }) => names.take(nameFor(first, footprints)));
  return groups.map((group, index) => {
    const { scripts, outputs, written } = group;
    const [name, later] = [stepNames[index], groups.slice(index + 1)];
    checkOrder(group, later);
    const command =
      scripts.length > 1 ? ["sh", "-c", scripts.map(({ argv }) => quote(argv)).join(" && ")] : scripts[0].argv;
    const toCome = new Set([group, ...later].flatMap((other) => other.outputs));
    const needs = stepNames.filter((_, at) => at < index && mustFollow(group, groups[at]));
    const own = new Set(outputs);
    const taken = [...copy.originals, ...groups.flatMap((other) => other.outputs)].filter((path) => !own.has(path));
    const entry = {
      command,
      inputs: inputsOf(group, command, toCome),
      needs: needs.length > 0 ? needs : undefined,
      ...(outputs.length > 0
        ? { outputs: byFolder(outputs, taken, copy) }
        : { stdout: freePath(`${name}.txt`, taken) }),
    };
    const shared = scripts.length > 1 ? written.filter((path, at) => written.indexOf(path) !== at) : [];
    return { name, scripts, shared: [...new Set(shared)], entry, written: outputs };
  });
}

/** A script that is run several times is told apart by its arguments. */
function nameFor({ stem, argv }: Script, footprints: Footprint[]): string {
  const differing = argv.filter((word) =>
    footprints.some(({ script }) => script.stem === stem && !script.argv.includes(word)),
  );
  return [stem, ...differing].join("-").slice(0, LONGEST_NAME);
}

/**
 * Where reads cannot be seen, a step may need any earlier one. It must also follow a step that listed a folder to which
 * it writes, or that step would be given files that it did not see the first time.
 */
function mustFollow({ wanted, outputs }: Group, earlier: Group): boolean {
  return !wanted || earlier.folders.some((folder) => outputs.some((path) => isWithin(path, folder)));
}

function withoutStrayPlots(footprints: Footprint[]): Footprint[] {
  const isStray = (path: string): boolean =>
    STRAY_PLOTS.test(path) && footprints.filter(({ written }) => written.includes(path)).length > 1;
  return footprints.map((footprint) => ({ ...footprint, written: footprint.written.filter((path) => !isStray(path)) }));
}

/** Two scripts that write one file become one step, with all that ran between them. */
function groupByRewrites(footprints: Footprint[]): Footprint[][] {
  const groups: Footprint[][] = [];
  for (const footprint of footprints) {
    const first = groups.findIndex((group) =>
      group.some(({ written }) => written.some((path) => footprint.written.includes(path))),
    );
    groups.push([...(first < 0 ? [] : groups.splice(first).flat()), footprint]);
  }
  return groups;
}

function combine(footprints: Footprint[]): Group {
  const all = (key: "read" | "mentioned" | "removed" | "written" | "folders" | "present"): string[] =>
    footprints.flatMap((footprint) => footprint[key] ?? []);
  const outputs = new Set<string>();
  for (const { written, removed } of footprints) {
    for (const path of removed) outputs.delete(path);
    for (const path of written) outputs.add(path);
  }
  return {
    scripts: footprints.map(({ script }) => script),
    wanted: footprints.every(({ read }) => read) ? [...all("read"), ...all("mentioned"), ...all("removed")] : undefined,
    read: all("read"),
    folders: [...new Set(all("folders"))],
    present: all("present"),
    outputs: [...outputs].sort(),
    written: all("written"),
  };
}

function inputsOf(
  { wanted, folders, present, written }: Group,
  command: string[],
  toCome: Set<string>,
): string[] | undefined {
  if (!wanted) return undefined;
  const topmost = folders.filter((folder) => !folders.some((other) => other !== folder && isWithin(folder, other)));
  const covered = new Set([...toCome, ...written, ...command]);
  const files = wanted.filter((path) => !covered.has(path) && !topmost.some((folder) => isWithin(path, folder)));
  // A folder that holds nothing but outputs still to come is not there to be given.
  const given = topmost.filter((folder) => present.some((path) => isWithin(path, folder) && !toCome.has(path)));
  return [...given.map((folder) => `${folder || "."}/`), ...new Set(files)].sort();
}

/** Names many outputs, or those with private names, by the outermost folder that holds none of the `others`. */
function byFolder(paths: string[], others: string[], copy: PackageCopy): string[] {
  const occupied = new Set(others.flatMap(ancestors));
  const folderOf = (path: string): string | undefined =>
    ancestors(path)
      .slice(1)
      .findLast((folder) => !occupied.has(folder));
  const isCrowded = (folder: string | undefined): boolean => {
    const within = paths.filter((path) => folder !== undefined && isWithin(path, folder));
    return within.length > MOST_LISTED || !within.every((path) => copy.mayBeNamed(path));
  };
  const crowded = new Set([...new Set(paths.map(folderOf))].filter(isCrowded));
  return [...new Set(paths.map((path) => (crowded.has(folderOf(path)) ? `${folderOf(path)}/` : path)))];
}

function freePath(name: string, taken: string[]): string {
  const path = posix.join("printed", name);
  return taken.includes(path) ? freePath(`new-${name}`, taken) : path;
}

function checkOrder({ scripts, read }: Group, later: Group[]): void {
  const readFirst = new Set(read);
  for (const group of later) {
    const [writer] = group.scripts;
    const path = group.outputs.find((output) => readFirst.has(output));
    if (!path) continue;
    throw new UserError({
      cause: `${scripts[0].line} reads the package's own ${path}, which ${writer.line} then writes over.`,
      remedy: `If ${writer.line} makes that file, name it first. If not, keep the original under another name.`,
    });
  }
}
