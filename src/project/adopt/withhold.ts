// A shipped result must not pass for ours. So a script is tried without each shipped file that it may not need: one
// that some script writes, or that it could go on without. If it then makes the file itself, that was a saved result.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { groupBy } from "../../core/group.ts";
import { listed } from "../../core/text.ts";
import { isCode, isTraced, mayGoOnWithoutAFile, wordsIn } from "../../runner/code.ts";
import type { JobFile } from "../../runner/job.ts";
import type { Package } from "./package.ts";
import { type Trial, touchedBy } from "./trials.ts";
import type { Try } from "./ways.ts";

/** A log that is added to is small, and larger files are not worth reading to find out. */
const LARGEST_APPENDED = 10_000_000;
/** R and Python report a test for a file, but not that they would have caught its absence. */
const CATCHES = /\b(try|tryCatch|except|suppress)\b/;
/** What programs look for as they start. */
const SETTINGS = /(^|\/)(\.[^/]*|DESCRIPTION|_\w+\.ya?ml|renv\.lock)$|\.(Rproj|bib|csl|cls|sty|bst|css)$/i;

export interface Shipped {
  pkg: Package;
  /** Whether the file in a view is still the package's own. */
  has(file: JobFile): boolean;
  /** Whether a script has been seen to write there. */
  isWritten(path: string): boolean;
  /** Where the bytes of what a trial wrote lie. */
  sourceOf(trial: Trial, path: string): string;
}

export async function withoutSavedResults(first: Trial, shipped: Shipped, attempt: Try): Promise<Trial> {
  const tried = new Set<string>();
  let trial = first;
  async function tryWithout(paths: string[]): Promise<Trial | undefined> {
    const files = new Map(trial.view.files);
    for (const path of paths) files.delete(path);
    const folders = [...trial.view.folders, ...paths.map((path) => `${posix.dirname(path)}/`)];
    const without = await attempt(trial.script, { files, folders }, `without the package's own ${listed(paths, 3)}`);
    const known = new Set(trial.failures.map(({ cause }) => cause));
    return without.failures.every(({ cause }) => known.has(cause)) ? without : undefined;
  }

  for (;;) {
    const suspects = suspectsIn(trial, shipped).filter((path) => !tried.has(path));
    const isResult = (path: string): boolean => path in trial.files || shipped.isWritten(path);
    const results = suspects.filter(isResult);
    // As a rule it needs none of these, and one trial shows that.
    const [all] = results.length > 1 && !tried.has(results.join()) ? [results] : groupsOf(suspects, trial, shipped.pkg);
    if (!all) return trial;
    const without = await tryWithout(all);
    const remade = all.filter((path) => isResult(path) || (without && path in without.files));
    if (without && remade.length === all.length) trial = without;
    else if (without && remade.length > 0) trial = (await tryWithout(remade)) ?? trial;
    for (const path of !without && all === results ? [results.join()] : all) tried.add(path);
  }
}

/** The shipped files that it used, and that may be results. */
function suspectsIn(trial: Trial, shipped: Shipped): string[] {
  const { footprint, view, files } = trial;
  const { pkg } = shipped;
  const scripts = footprint.read.filter((path) => isCode(path) && pkg.files.has(path));
  const catches = scripts.some((path) => isTraced(path) && CATCHES.test(pkg.codeOf(path)));
  const hidesTests = scripts.some((path) => !isTraced(path) && mayGoOnWithoutAFile(pkg.codeOf(path)));
  const [read, tested] = [new Set([...footprint.read, ...footprint.perhapsRead]), new Set(footprint.tested)];
  const isUsed = touchedBy({ ...footprint, sought: footprint.tested, written: [] });
  const isSpelled = touchedBy({
    ...footprint,
    read: [],
    perhapsRead: [],
    sought: [],
    written: [],
    listed: [],
    listedDeeply: [],
  });
  const isListed = touchedBy({ ...footprint, read: [], perhapsRead: [], sought: [], written: [], words: [] });
  const isSuspect = (path: string, file: JobFile): boolean => {
    if (path in files) return isUsed(path) || isAppendedTo(file, files[path].size, shipped.sourceOf(trial, path));
    if (shipped.isWritten(path) || pkg.isResult(path)) return isUsed(path);
    if (SETTINGS.test(path)) return false;
    return tested.has(path) || (read.has(path) && (catches || hidesTests || isListed(path))) || isSpelled(path);
  };
  return [...view.files].flatMap(([path, file]) =>
    shipped.has(file) && !isCode(path) && isSuspect(path, file) ? path : [],
  );
}

/** To append is not to read. */
function isAppendedTo({ source, size }: JobFile, ourSize: number, ours: string): boolean {
  if (size === 0 || ourSize <= size || ourSize > LARGEST_APPENDED) return false;
  return readFileSync(ours).subarray(0, size).equals(readFileSync(source));
}

/** Files that one loop goes through are alike in all that the code spells of their names, and are tried together. */
function groupsOf(paths: string[], { footprint }: Trial, pkg: Package): string[][] {
  const code = footprint.read
    .filter((path) => isCode(path) && pkg.files.has(path))
    .map((path) => pkg.codeOf(path))
    .join("\n");
  const words = new Set(wordsIn(code));
  const kindOf = (path: string): string => {
    const { dir, base, name, ext } = posix.parse(path);
    return code.includes(base)
      ? path
      : [dir.replace(/\d+/g, ""), ext, ...wordsIn(name).filter((word) => words.has(word))].join(" ");
  };
  return [...groupBy(paths, kindOf).values()];
}
