// A shipped result must not pass for ours. So a script is tried without each shipped file that it may not need: one
// that some script writes, or that it could go on without. If it then makes the file itself, that was a saved result.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { groupBy } from "../../core/group.ts";
import { listed } from "../../core/text.ts";
import { isCode, isTraced, mayGoOnWithoutAFile, wordsIn } from "../../runner/code.ts";
import type { JobFile } from "../../runner/job.ts";
import type { Package } from "./package.ts";
import type { Script } from "./scripts.ts";
import { type Trial, touchedBy, type View } from "./trials.ts";
import type { Try } from "./ways.ts";

/** A log that is added to is small, and larger files are not worth reading to find out. */
const LARGEST_APPENDED = 10_000_000;
/** R and Python report a test for a file, but not that they would have caught its absence. */
const CATCHES = /\btry\s*[(:]|\btryCatch\b|\bsuppress\(/;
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

/** The first trial already lacks what the script seems to write, which as a rule spares it a run. */
export async function withoutItsResults(
  script: Script,
  view: View,
  shipped: Shipped,
  run: (view: View) => Promise<Trial>,
): Promise<Trial> {
  const { pkg } = shipped;
  const results = pkg.reachedFrom(script.files).flatMap((path) => pkg.resultsOf(path));
  const expected = results.filter((path) => view.files.has(path) && shipped.has(view.files.get(path) as JobFile));
  const trial = await run(without(view, expected));
  const unmade = expected.filter((path) => !(path in trial.files));
  const mayHaveMissed =
    unmade.some(touchedBy(trial.footprint)) ||
    (unmade.length > 0 && trial.failures.length > 0 && !script.files.every(isTraced));
  return mayHaveMissed
    ? run(
        without(
          view,
          expected.filter((path) => path in trial.files),
        ),
      )
    : trial;
}

export async function withoutSavedResults(first: Trial, shipped: Shipped, attempt: Try): Promise<Trial> {
  const tried = new Set<string>();
  const trusted: string[] = [];
  let trial = first;
  async function tryWithout(paths: string[]): Promise<Trial | undefined> {
    const next = await attempt(
      trial.script,
      without(trial.view, paths),
      `without the package's own ${listed(paths, 3)}`,
    );
    const known = new Set(trial.failures.map(({ cause }) => cause));
    return next.failures.every(({ cause }) => known.has(cause)) ? next : undefined;
  }

  for (;;) {
    const suspects = suspectsIn(trial, shipped).filter((path) => !tried.has(path));
    const read = new Set(trial.footprint.read);
    const isResult = (path: string): boolean => path in trial.files || shipped.isWritten(path);
    // As a rule it needs no result and nothing that it left unread, and one trial shows that.
    const batch = suspects.filter((path) => isResult(path) || !read.has(path));
    const isBatch = batch.length > 1 && !tried.has(batch.join());
    const [paths] = isBatch ? [batch] : groupsOf(suspects, trial, shipped.pkg);
    if (!paths) return { ...trial, trusted };
    const next = await tryWithout(paths);
    const remade = paths.filter((path) => isResult(path) || (next && path in next.files));
    // It may compute what it would have read, and not save that. Only its author could tell that from optional data.
    const hasOtherResults = next && remade.length === 0 && resultsOf(next) !== resultsOf(trial);
    if (hasOtherResults)
      trusted.push(...paths.filter((path) => read.has(path) && isAskedFor(path, trial, shipped.pkg)));
    if (next && remade.length > 0)
      trial = remade.length === paths.length ? next : ((await tryWithout(remade)) ?? trial);
    for (const path of isBatch && !next ? [batch.join()] : paths) tried.add(path);
  }
}

/** By name, and not as one of a folder's files. */
function isAskedFor(path: string, { script, footprint }: Trial, pkg: Package): boolean {
  const isNamed = pkg.reachedFrom(script.files).some((one) => pkg.namedIn(one).includes(path));
  return isNamed || !touchedBy({ listed: footprint.listed })(path);
}

function resultsOf({ reply }: Trial): string {
  return JSON.stringify(Object.entries(reply?.files ?? {}).map(([path, { hash }]) => [path, hash]));
}

/** Their folders stay. */
function without({ files, folders }: View, paths: string[]): View {
  const gone = new Set(paths);
  const emptied = paths.map((path) => `${posix.dirname(path)}/`).filter((folder) => folder !== "./");
  return {
    files: new Map([...files].filter(([path]) => !gone.has(path))),
    folders: [...new Set([...folders, ...emptied])],
  };
}

/** The shipped files that it used, and that may be results. */
function suspectsIn(trial: Trial, shipped: Shipped): string[] {
  const { footprint, view, files } = trial;
  const { pkg } = shipped;
  const scripts = footprint.read.filter((path) => isCode(path) && pkg.files.has(path));
  const catches = scripts.some((path) => isTraced(path) && CATCHES.test(pkg.codeOf(path)));
  const hidesTests = scripts.some((path) => !isTraced(path) && mayGoOnWithoutAFile(pkg.codeOf(path)));
  const { read, perhapsRead, tested, listed, listedDeeply, words } = footprint;
  const [isRead, isTested, isListed, isSpelled] = [
    { read, perhapsRead },
    { sought: tested },
    { listed, listedDeeply },
    { words },
  ].map(touchedBy);
  function isSuspect(path: string, file: JobFile): boolean {
    const isUsed = isRead(path) || isTested(path) || isListed(path) || isSpelled(path);
    // One that comes out the same may only have been touched.
    if (path in files)
      return (
        isUsed || files[path].hash === file.hash || isAppendedTo(file, files[path].size, shipped.sourceOf(trial, path))
      );
    if (shipped.isWritten(path) || pkg.isResult(path)) return isUsed;
    const mayBeOptional =
      isTested(path) || isSpelled(path) || (isRead(path) && (catches || hidesTests || isListed(path)));
    return mayBeOptional && !SETTINGS.test(path);
  }
  return [...view.files].flatMap(([path, file]) =>
    shipped.has(file) && (path in files || !isCode(path)) && isSuspect(path, file) ? path : [],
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
