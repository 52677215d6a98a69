// Runs one script in the copy, and sees what it touches.
import { readFileSync, rmSync, type Stats } from "node:fs";
import { posix } from "node:path";
import { ancestors } from "../../config/path-pattern.ts";
import type { Problem } from "../../core/errors.ts";
import { explainExit } from "../../runner/host/command/explain-exit.ts";
import { launch } from "../../runner/host/command/launch.ts";
import type { Scratch } from "../../runner/host/command/scratch.ts";
import { Log } from "../../runner/host/log.ts";
import { readTrace } from "../../runner/host/tracers/trace.ts";
import type { TraceLine } from "../../runner/job.ts";
import { accessed, type FileStates, keepsAccessTimes, resetAccessTimes, survey } from "./access.ts";
import type { Script } from "./scripts.ts";

export const CODE = /\.(r|py|sh|bash)$/i;
const QUOTED = /["']([^"'\n]+\.\w+)["']/g;

export interface Footprint {
  script: Script;
  /** The files that were there before it ran, and the folders that were empty. */
  present: string[];
  /** Undefined where reads cannot be seen. */
  read?: string[];
  /** The files that its code names, which it may have looked for without reading. */
  mentioned: string[];
  /** The folders that it listed, or kept a temporary file in. */
  folders: string[];
  written: string[];
  removed: string[];
  hasPrinted: boolean;
}

export async function takeFootprint(scratch: Scratch, script: Script): Promise<Footprint | { failure: Problem }> {
  const before = resetAccessTimes(scratch);
  const paths = [...before.keys()];
  const log = new Log(() => scratch.ownFile("log"));
  rmSync(scratch.ownFile("trace"), { force: true });
  const exit = await launch(scratch, {
    argv: script.argv,
    folder: "",
    paths,
    onPrint: (text, stream) => log.write(text, stream),
  });
  const touched = accessed(scratch, before);
  const trace = readTrace(scratch);
  if (exit.code !== 0) return { failure: explainExit(exit, log.tail(), script.argv, paths) };

  const after = survey(scratch);
  const [filesBefore, filesAfter] = [before, after].map(filesIn);
  const isChanged = (path: string): boolean => changeStamp(before.get(path)) !== changeStamp(after.get(path));
  const written = [...filesAfter].filter(isChanged).sort();
  const removed = [...filesBefore].filter((path) => !after.has(path));
  const read = touched.filter((path) => filesBefore.has(path));
  const listed = touched.filter((path) => !filesBefore.has(path) && !isOnlySearched(path, trace));
  // A folder that has changed with nothing to show for it held a temporary file.
  const explained = new Set(["", ...[...written, ...removed].flatMap(ancestors)]);
  const heldTemporaryFiles = paths.filter(
    (path) => after.get(path)?.isDirectory() && isChanged(path) && !explained.has(path),
  );
  const parents = new Set(["", ...paths.flatMap((path) => ancestors(path).slice(1))]);
  const code = read.filter((path) => CODE.test(path) && filesAfter.has(path));
  return {
    script,
    present: paths.filter((path) => !parents.has(path)),
    read: keepsAccessTimes(scratch) ? read : undefined,
    mentioned: code.flatMap((path) => quotedPaths(scratch.path(path))).filter((path) => filesBefore.has(path)),
    folders: [...new Set([...listed, ...heldTemporaryFiles])],
    written,
    removed,
    hasPrinted: log.tail() !== "",
  };
}

function filesIn(state: FileStates): Set<string> {
  return new Set([...state].flatMap(([path, stats]) => (stats.isDirectory() ? [] : path)));
}

function changeStamp(stats: Stats | undefined): string {
  return `${stats?.size} ${stats?.mtimeMs} ${stats?.ino}`;
}

/** Python lists a script's folder to find its imports, which are files that it then reads. */
function isOnlySearched(folder: string, trace: TraceLine[]): boolean {
  const kinds = trace.flatMap(([kind, target]) => (target === folder ? kind : []));
  return kinds.includes("searched") && !kinds.includes("listed");
}

function quotedPaths(codeFile: string): string[] {
  const code = readFileSync(codeFile, "utf8").replace(/^\s*#.*/gm, "");
  return [...code.matchAll(QUOTED)].map(([, path]) => posix.normalize(path)).filter((path) => !CODE.test(path));
}
