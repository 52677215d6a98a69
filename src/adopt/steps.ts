// From what each script touched to steps, in which every path has one maker.
import { posix } from "node:path";
import { quote } from "shell-quote";
import { ancestors, isWithin } from "../config/path-pattern.ts";
import { UserError } from "../core/errors.ts";
import type { Names, Script } from "./scripts.ts";
import type { Footprint } from "./trial.ts";

/** R draws into this file when a script plots with no device open. */
const STRAY_PLOTS = /(^|\/)Rplots\.pdf$/;
/** More files than this are named by their folder, if the step has it to itself. */
const MOST_LISTED = 8;

export interface AdoptedStep {
  name: string;
  scripts: Script[];
  /** The files that made it necessary to run several scripts as one. */
  shared: string[];
  entry: { command: string[]; inputs?: string[]; needs?: string[]; outputs?: string[]; stdout?: string };
  written: string[];
}

export function toSteps(footprints: Footprint[], originals: Set<string>, names: Names): AdoptedStep[] {
  const groups = groupByRewrites(withoutStrayPlots(footprints));
  const written = groups.map(writtenBy);
  const steps: AdoptedStep[] = [];
  for (const [index, group] of groups.entries()) {
    const own = written[index];
    const laterOutputs = new Set(written.slice(index + 1).flat());
    const early = group.flatMap(({ read = [] }) => read).find((path) => laterOutputs.has(path));
    if (early)
      refuseOrder(group[0].script, early, groups[written.findLastIndex((paths) => paths.includes(early))][0].script);
    const scripts = group.map(({ script }) => script);
    const command =
      scripts.length > 1 ? ["sh", "-c", scripts.map(({ argv }) => quote(argv)).join(" && ")] : scripts[0].argv;
    const { stem } = scripts[0];
    const isRepeated = footprints.filter(({ script }) => script.stem === stem).length > 1;
    const name = names.take(isRepeated ? [stem, ...scripts[0].argv.slice(2)].join("-").slice(0, 40) : stem);
    const seesReads = group.every(({ read }) => read);
    // What an earlier script listed must not come to hold this step's files.
    const before = steps.filter(
      (_, at) =>
        !seesReads ||
        groups[at].some(({ folders }) => own.some((path) => folders.some((folder) => isWithin(path, folder)))),
    );
    const others = [...originals, ...written.flatMap((paths, at) => (at === index ? [] : paths))].filter(
      (path) => !own.includes(path),
    );
    const outputs = own.length > 0 ? { outputs: byFolder(own, others) } : { stdout: freePath(`${name}.txt`, others) };
    const inputs = seesReads ? inputsOf(group, command, new Set([...own, ...laterOutputs])) : undefined;
    const needs = before.length > 0 ? before.map((step) => step.name) : undefined;
    const shared = [
      ...new Set(group.flatMap(({ written }) => written).filter((path, at, all) => all.indexOf(path) !== at)),
    ];
    steps.push({ name, scripts, shared, entry: { command, inputs, needs, ...outputs }, written: own });
  }
  return steps;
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

function writtenBy(group: Footprint[]): string[] {
  const paths = new Set<string>();
  for (const { written, removed } of group) {
    for (const path of removed) paths.delete(path);
    for (const path of written) paths.add(path);
  }
  return [...paths].sort();
}

function inputsOf(group: Footprint[], command: string[], outputs: Set<string>): string[] {
  const passing = new Set(group.flatMap(({ written }) => written));
  const folders = group.flatMap(({ folders }) => folders).filter((folder, at, all) => all.indexOf(folder) === at);
  const topmost = folders.filter((folder) => !folders.some((other) => other !== folder && isWithin(folder, other)));
  const files = group
    .flatMap(({ read = [], mentioned, removed }) => [...read, ...mentioned, ...removed])
    .filter(
      (path) =>
        !outputs.has(path) &&
        !passing.has(path) &&
        !command.includes(path) &&
        !topmost.some((folder) => isWithin(path, folder)),
    );
  // A folder that holds nothing but outputs still to come is not there to be given.
  const holdsMore = (folder: string): boolean =>
    group.some(({ present }) => present.some((path) => isWithin(path, folder) && !outputs.has(path)));
  return [...topmost.filter(holdsMore).map((folder) => `${folder || "."}/`), ...new Set(files)].sort();
}

function byFolder(paths: string[], others: string[]): string[] {
  const occupied = new Set(others.flatMap(ancestors));
  const folderOf = (path: string): string | undefined =>
    ancestors(path)
      .slice(1)
      .findLast((folder) => !occupied.has(folder));
  const isCrowded = (folder: string | undefined): boolean =>
    folder !== undefined && paths.filter((path) => isWithin(path, folder)).length > MOST_LISTED;
  const crowded = new Set([...new Set(paths.map(folderOf))].filter(isCrowded));
  return [...new Set(paths.map((path) => (crowded.has(folderOf(path)) ? `${folderOf(path)}/` : path)))];
}

function freePath(name: string, taken: string[]): string {
  const path = posix.join("printed", name);
  return taken.includes(path) ? freePath(`new-${name}`, taken) : path;
}

function refuseOrder(reader: Script, path: string, writer: Script): never {
  throw new UserError({
    cause: `${reader.line} reads the package's own ${path}, which ${writer.line} then writes over.`,
    remedy: `If ${writer.line} makes that file, name it first. If not, keep the original under another name.`,
  });
}
