// Finds a way in which a script runs, as a data editor would: with its paths corrected, from another folder, with a
// folder to write in, or with another kernel or toolbox. A change stays only if the script gets further for it.
import { posix } from "node:path";
import { ancestors, isWithin } from "../../config/path-pattern.ts";
import { isOutside } from "../../core/files.ts";
import { patternOf } from "../../core/text.ts";
import type { Edits } from "./edits.ts";
import { likelyFolders } from "./folders.ts";
import { isForeign } from "./foreign-paths.ts";
import { inOneSession, sessionKind } from "./joined.ts";
import { inQuotes } from "./languages.ts";
import type { Reach } from "./line-edits.ts";
import type { Package } from "./package.ts";
import type { Script } from "./scripts.ts";
import type { Trial, View } from "./trials.ts";

const LACKS_A_PATH =
  /no such file|cannot (open|create|find|change|access)|can't (open|cd|find)|could not (open|find dir)|unable to (open|start|read)|non-?existent|not exist|(?<!' )not found|no module|tried to write|read-only/i;
const MOST_FOLDERS_TRIED = 4;

/** `why` says what differs from the last trial. */
export type Try = (script: Script, view: View, why?: string) => Promise<Trial>;

export async function findWay(given: Script, view: View, pkg: Package, edits: Edits, attempt: Try): Promise<Trial> {
  const [first, ...others] = waysOf(given, pkg);
  const run = (script: Script, why?: string): Promise<Trial> => withItsFolders(script, view, pkg, attempt, why);
  let best = await run(first);
  const lacksAPath = (): boolean => best.failures.length > 0 && LACKS_A_PATH.test(complaintsOf(best));
  async function correct(reach: Reach, isNeeded: boolean): Promise<void> {
    const undo = isNeeded && edits.widen(pkg.reachedFrom([...given.files, ...best.footprint.ran]), reach);
    if (!undo) return;
    const trial = await run(best.script, "with its paths corrected");
    const gain = progressOf(trial) - progressOf(best);
    if (gain < 0 || (gain === 0 && String(causesOf(trial)) === String(causesOf(best)))) undo();
    else best = trial;
  }
  await correct("foreign paths", lacksAPath() || soughtForeignPath(best));
  for (const script of others) {
    const trial = lacksAPath() && (await run(script, `from ${script.folder || "the package's root"}`));
    if (trial && progressOf(trial) > progressOf(best)) best = trial;
  }
  await correct("broken paths", lacksAPath());
  const argv = best.failures.length > 0 && otherCommand(best, pkg);
  return argv ? findWay({ ...best.script, argv, from: undefined }, view, pkg, edits, attempt) : best;
}

/** Where a program says what it lacks, and has it to hand. */
function otherCommand(trial: Trial, pkg: Package): string[] | undefined {
  const { argv, files } = trial.script;
  const complaints = complaintsOf(trial);
  if (/No such kernel/.test(complaints) && argv[0] === "jupyter" && !argv.at(-1)?.startsWith("--")) {
    const kernel = /\blibrary\(|<-/.test(pkg.codeOf(files[0])) ? "ir" : "python3";
    return [...argv, `--ExecutePreprocessor.kernel_name=${kernel}`];
  }
  // MATLAB loads its toolboxes by itself.
  const load = argv[0] === "octave" && /pkg load \w+/.exec(complaints.replace(/\s+\|?\s*/g, " "))?.[0];
  if (!load || argv.join().includes(load)) return undefined;
  const code = argv.includes("--eval") ? argv.at(-1) : `source(${inQuotes(argv.at(-1) as string)})`;
  return [...argv.slice(0, -1).filter((word) => word !== "--eval"), "--eval", `${load}; ${code}`];
}

function waysOf(script: Script, pkg: Package): Script[] {
  const { from, files } = script;
  if (!from) return [script];
  // It may well run from a folder of its data too, and then write its results in the wrong place.
  const isAbove = (folder: string): number => Number(isWithin(files[0], folder));
  const folders = likelyFolders(pkg, files[0])
    .sort((a, b) => isAbove(b) - isAbove(a))
    .slice(0, MOST_FOLDERS_TRIED);
  const ways = folders.map((folder) => ({ ...script, folder, argv: from(folder) }));
  // Only under source() can an R script ask for its own path in this way.
  const asksForItsPath = sessionKind(script) === "R" && /\$ofile\b/.test(pkg.codeOf(files[0]));
  return asksForItsPath ? ways.map((way) => inOneSession([way], "R")) : ways;
}

/** A script may go on without the author's folder, as when it finds no files there. */
function soughtForeignPath({ footprint: { outside, sought } }: Trial): boolean {
  const isSought = ([kind, path]: (typeof outside)[number]): boolean =>
    /^(read|test|look|list|write)$/.test(kind) && isForeign(path);
  return outside.some(isSought) || sought.some((path) => /(^|\/)[A-Za-z]:/.test(path));
}

function causesOf({ failures }: Trial): string[] {
  return failures.map(({ cause }) => cause);
}

/** R names a missing file only in a warning. */
function complaintsOf(trial: Trial): string {
  return [...causesOf(trial), trial.reply?.log?.text].join("\n");
}

function progressOf({ footprint, files, failures }: Trial): number {
  return failures.length === 0 ? Infinity : footprint.read.length + Object.keys(files).length;
}

/** Authors' scripts write to folders that the author made once by hand. */
async function withItsFolders(script: Script, view: View, pkg: Package, attempt: Try, why?: string): Promise<Trial> {
  const trial = await attempt(script, view, why);
  if (trial.failures.length === 0) return trial;
  const { sought, written, read } = trial.footprint;
  const present = new Set([...view.folders, ...view.files.keys(), ...written].flatMap(ancestors));
  const code = [
    ...script.argv,
    ...pkg.scripts.filter((path) => read.includes(path)).map((path) => pkg.codeOf(path)),
  ].join();
  const isComplainedOf = (name: string): boolean =>
    new RegExp(
      `(^|[\\s/'"‘\`])${patternOf(name)}/[^/\\n]+\\.\\w|director.*[/'"‘\`]${patternOf(name)}/?['"’\`]`,
      "im",
    ).test(complaintsOf(trial));
  const missing = sought.filter((path) => {
    const name = posix.basename(path);
    return (
      /^\w[^.:*]*$/.test(name) &&
      !isOutside(path) &&
      !path.includes(":") &&
      !present.has(path) &&
      code.includes(name) &&
      isComplainedOf(name)
    );
  });
  if (missing.length === 0) return trial;
  const wider = { ...view, folders: [...view.folders, ...missing.map((path) => `${path}/`)] };
  const again = await withItsFolders(script, wider, pkg, attempt, `with the folder ${missing.join(", ")}`);
  return progressOf(again) > progressOf(trial) ? again : trial;
}
