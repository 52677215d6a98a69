// From what each script touched to steps, in which every path has one maker.
import { posix } from "node:path";
import { printedPaths } from "../../config/outputs.ts";
import { ancestors, isWithin } from "../../config/path-pattern.ts";
import { nameFrom } from "../../config/task-paths.ts";
import { isCode, isSpelled, isTraced } from "../../runner/code.ts";
import { OWN_FOLDERS } from "../../runner/plan/walk.ts";
import { executedCopyOf } from "../review/shipped-list.ts";
import type { Package } from "./package.ts";
import type { Script } from "./scripts.ts";
import { stdoutOf, type Trial, type Trials } from "./trials.ts";
import { wordsForOutputs } from "./written-names.ts";

/** More files than this are named by their folder, if the step has it to itself. */
const MOST_LISTED = 8;

export interface StepEntry {
  folder?: string;
  command: string[];
  inputs: string[];
  shipped?: string[];
  needs?: string[];
  outputs?: string[];
  stdout: string;
}

export interface AdoptedStep {
  trial: Trial;
  entry: StepEntry;
  /** The files that it answers for, from the root: those that it wrote, and the shipped ones that it failed to. */
  outputs: string[];
}

/** `taken` holds the outputs of the steps that the pipeline has already. */
export function toSteps(trials: Trial[], pkg: Package, shipped: Trials["shipped"], taken: Set<string>): AdoptedStep[] {
  const makers = makersOf(trials, pkg, taken);
  const everyPath = [...pkg.files, ...taken, ...makers.keys()];
  const unfinished = trials.filter(({ failures }) => failures.length > 0).map((trial) => mayHaveWritten(trial, pkg));
  return trials.map((trial, index) => {
    const { script, reply } = trial;
    const outputs = [...makers].flatMap(([path, maker]) => (maker === trial ? path : [])).sort();
    const own = new Set(outputs);
    const others = everyPath.filter((path) => !own.has(path));
    const madeFolders = (reply?.folders ?? []).filter((folder) => !everyPath.some((path) => isWithin(path, folder)));
    const plots = printedPaths(stdoutOf(script))
      .slice(1)
      .filter((path) => reply?.files[path]);
    const declared = [...byFolder(outputs, others, script, pkg), ...madeFolders, ...plots];

    const isResult = (path: string): boolean =>
      makers.has(path) || taken.has(path) || pkg.isResult(path) || unfinished.some((mayWrite) => mayWrite(path, trial));
    const isShipped = (path: string): boolean => shipped.has(path) && trial.view.files.get(path) === shipped.get(path);
    const asShipped = new Set(
      [...trial.footprint.read, ...trial.footprint.tested].filter(
        (path) => isShipped(path) && (isResult(path) || trial.trusted?.includes(path)),
      ),
    );
    const isToCome = (path: string): boolean =>
      trials.indexOf(makers.get(path) as Trial) >= index ||
      declared.some((output) => output.endsWith("/") && path.startsWith(output));
    const inputs = inputsOf(trial, pkg, (path) => !asShipped.has(path) && !isToCome(path));
    // It must follow a step that listed a folder to which it writes, or that step would see files that it did not.
    const listers = trials
      .slice(0, index)
      .filter((earlier) => listedFolders(earlier).some((folder) => outputs.some((path) => isWithin(path, folder))));

    const from = (path: string): string => nameFrom(pkg.root, script, path);
    const entry: StepEntry = {
      folder: script.folder || undefined,
      command: script.argv,
      inputs: inputs
        .map(from)
        .filter((name) => !script.argv.includes(name))
        .sort(),
      shipped: unlessEmpty([...asShipped].sort().map(from)),
      needs: unlessEmpty(listers.map((earlier) => earlier.script.name)),
      outputs: unlessEmpty(declared.map(from)),
      stdout: from(stdoutOf(script)),
    };
    return { trial, entry, outputs };
  });
}

/** A script that failed may have been about to write a file whose name it puts together, and that `reader` then uses. */
function mayHaveWritten(failed: Trial, pkg: Package): (path: string, reader: Trial) => boolean {
  const crashed = failed.failures.flatMap(({ place }) => place?.file ?? []);
  const scripts = pkg.reachedFrom(crashed.length > 0 ? crashed : failed.script.files);
  const words = new Set(scripts.flatMap((script) => wordsForOutputs(pkg.codeOf(script))));
  const isAlone = scripts.length === pkg.reachedFrom(failed.script.files).length;
  // What it names in full, and does not seem to write, is its data.
  const data = new Set([
    ...scripts.flatMap((script) => pkg.namedIn(script)),
    ...(isAlone ? failed.footprint.read : []),
  ]);
  return (path, reader) =>
    (reader !== failed || !isAlone) && !isCode(path) && !data.has(path) && isSpelled(posix.basename(path), words);
}

/** The folders that it listed, and the other files and empty folders that it used. */
function inputsOf(trial: Trial, pkg: Package, canBeGiven: (path: string) => boolean): string[] {
  const { script, footprint, view } = trial;
  const available = [...view.files.keys(), ...pkg.emptyFolders].filter(canBeGiven);
  const folders = listedFolders(trial).filter((folder) => available.some((path) => isWithin(path, folder)));
  const named = new Set(pkg.reachedFrom(script.files).flatMap((path) => pkg.namedIn(path)));
  const unseen = [...unseenBy(trial), ...footprint.perhapsRead.filter((path) => named.has(path))];
  const used = new Set([...script.files, ...footprint.read, ...footprint.sought, ...unseen]);
  const rest = available.filter(
    (path) => used.has(path.replace(/\/$/, "")) && !folders.some((folder) => isGivenWith(path, folder)),
  );
  return [...folders.map((folder) => `${folder}/`), ...rest];
}

/** recount's own folders do not come with the root. */
function isGivenWith(path: string, folder: string): boolean {
  return isWithin(path, folder) && (folder !== "" || !OWN_FOLDERS.includes(path.split("/")[0]));
}

/** Of two scripts that write one file, the later has it. A script that failed has what it seems to have been about to write. */
function makersOf(trials: Trial[], pkg: Package, taken: Set<string>): Map<string, Trial> {
  const makers = new Map<string, Trial>();
  for (const trial of trials.filter(({ failures }) => failures.length > 0)) {
    const { script, footprint, failures } = trial;
    const crashed = failures.flatMap(({ place }) => place?.file ?? []);
    const scripts = pkg.reachedFrom([...script.files, ...crashed]);
    const results = scripts.flatMap((one) => pkg.resultsOf(one));
    // It may have failed after reading a file that it only seems to write.
    const isData = (path: string): boolean => scripts.length === 1 && footprint.read.includes(path);
    const notebooks = script.argv[1] === "nbconvert" ? script.files.map(executedCopyOf) : [];
    for (const path of [...results.filter((one) => !isData(one)), ...notebooks]) makers.set(path, trial);
  }
  for (const trial of trials) for (const path of Object.keys(trial.files)) makers.set(path, trial);
  for (const path of taken) makers.delete(path);
  return makers;
}

/** Where reads cannot be seen, R and Python still report their own. Any other code may have read any file. */
export function unseenBy({ script, footprint: { perhapsRead, read } }: Trial): string[] {
  const isAllTraced = script.files.length > 0 && [...script.files, ...read.filter(isCode)].every(isTraced);
  return isAllTraced ? [] : perhapsRead;
}

/** The outermost of those that it listed. */
function listedFolders({ footprint: { listed, listedDeeply } }: Trial): string[] {
  const all = [...new Set([...listed, ...listedDeeply])];
  return all.filter((folder) => !all.some((other) => other !== folder && isGivenWith(folder, other)));
}

/** Names many outputs, or those with private names, by the outermost folder that holds none of the `others`. */
function byFolder(paths: string[], others: string[], { folder }: Script, pkg: Package): string[] {
  const occupied = new Set([...others, folder].flatMap(ancestors));
  const folderOf = (path: string): string | undefined =>
    ancestors(path)
      .slice(1)
      .findLast((one) => !occupied.has(one));
  const isCrowded = (one: string | undefined): boolean => {
    const within = paths.filter((path) => one !== undefined && isWithin(path, one));
    return within.length > MOST_LISTED || within.some((path) => /[*?]/.test(path) || !pkg.mayBeNamed(path));
  };
  const crowded = new Set([...new Set(paths.map(folderOf))].filter(isCrowded));
  return [...new Set(paths.map((path) => (crowded.has(folderOf(path)) ? `${folderOf(path)}/` : path)))];
}

function unlessEmpty(list: string[]): string[] | undefined {
  return list.length > 0 ? list : undefined;
}
