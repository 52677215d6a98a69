// Tries a script on the copy, again if need be, until it has run as its step will: with the folders for its outputs,
// and without the package's own copies of those.
import { existsSync, readFileSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import { isWithin } from "../../config/path-pattern.ts";
import { type Problem, UserError } from "../../core/errors.ts";
import { CODE, type Footprint, takeFootprint } from "./footprint.ts";
import type { PackageCopy } from "./package-copy.ts";
import type { Script } from "./scripts.ts";

/** A log that is added to is small, and larger files are not worth reading to find out. */
const LARGEST_APPENDED = 10_000_000;
/** Where scripts keep a result so as not to compute it again. Each such file costs a further run to check. */
const LIKELY_CACHE =
  /cache|(^|[/_.-])(te?mp|out(puts?)?|results?|interm\w+|derived|fits?|saved)([/_.-]|$)|\.(rds|rdata|pkl|pickle|joblib)$/i;
const MOST_CACHES_TRIED = 5;
const MISSING =
  /no such file|cannot (open|create|find)|could not open|(non-?existent|find) directory|directory nonexistent|not exist/i;

export async function tryScript(copy: PackageCopy, script: Script, onRetry: (why: string) => void): Promise<Footprint> {
  let footprint = await withItsFolders(copy, script, onRetry);
  let without = footprint.written.filter((path) => mayRestOnOriginal(copy, path, footprint));
  if (without.length > 0) {
    onRetry(`without the package's own ${without.join(", ")}`);
    copy.layOut(without);
    const fresh = await takeFootprint(copy.scratch, script);
    if ("failure" in fresh) throw rewritesData(script, without);
    footprint = fresh;
  }
  let saved = copy.save(footprint.written);

  // A script that finds its result there and skips the work would have the author's numbers pass for ours.
  const suspects = likelyCaches(copy, footprint);
  for (const path of suspects) {
    onRetry(`without ${path}, in case that is a saved result`);
    copy.layOut([...without, path]);
    const fresh = await takeFootprint(copy.scratch, script);
    if ("failure" in fresh || !fresh.written.includes(path)) continue;
    [footprint, saved, without] = [fresh, copy.save(fresh.written), [...without, path]];
  }
  copy.accept(saved, footprint.removed);
  if (suspects.length > 0) copy.layOut();
  return footprint;
}

/** Authors' scripts write to folders that the author made once by hand. */
async function withItsFolders(copy: PackageCopy, script: Script, onRetry: (why: string) => void): Promise<Footprint> {
  for (;;) {
    const attempt = await takeFootprint(copy.scratch, script);
    if (!("failure" in attempt)) return attempt;
    const missing = foldersNamedIn(attempt.failure).filter(
      (folder) => !copy.folders.has(folder) && !existsSync(copy.scratch.path(folder)),
    );
    if (missing.length === 0) {
      const remedy = "Nothing was written. Check that it runs from this folder, after the scripts before it.";
      throw new UserError({ ...attempt.failure, cause: `${script.line} failed: ${attempt.failure.cause}`, remedy });
    }
    onRetry(`with the folder ${missing.join(", ")}`);
    for (const folder of missing) copy.folders.add(folder);
    copy.layOut();
  }
}

function foldersNamedIn({ cause }: Problem): string[] {
  const lines = cause.split("\n").filter((line) => MISSING.test(line));
  const paths = lines.flatMap((line) =>
    [...line.matchAll(/['"‘`]([^'"’`]+)['"’`]|: (?:cannot create )?([^:]*\/[^:]+):/g)].map(([, quoted, bare]) =>
      posix.normalize(quoted ?? bare),
    ),
  );
  const folders = paths.map((path) => (posix.extname(path) ? posix.dirname(path) : path));
  return [...new Set(folders)].filter((folder) => isWithin(folder, "") && !/^(~|\w:)/.test(folder));
}

/** Whether the script read the package's copy of a file that it writes, or appended to it, which is no read. */
function mayRestOnOriginal(copy: PackageCopy, path: string, { read }: Footprint): boolean {
  if (!copy.isOriginal(path)) return false;
  if (!read || read.includes(path)) return true;
  const [original, ours] = [resolve(copy.root, path), copy.scratch.path(path)];
  const size = statSync(original).size;
  if (size === 0 || statSync(ours).size <= size || statSync(ours).size > LARGEST_APPENDED) return false;
  return readFileSync(ours).subarray(0, size).equals(readFileSync(original));
}

function likelyCaches(copy: PackageCopy, { read = [], mentioned, written }: Footprint): string[] {
  const used = [...new Set([...read, ...mentioned])].filter((path) => copy.isOriginal(path) && !written.includes(path));
  return used.filter((path) => LIKELY_CACHE.test(path) && !CODE.test(path)).slice(0, MOST_CACHES_TRIED);
}

function rewritesData({ line }: Script, paths: string[]): UserError {
  return new UserError({
    cause: `${line} reads ${paths.join(", ")} and then writes over it, so each run would start from other data.`,
    remedy: "Keep the original under another name, and have the script, or a command before it, read that.",
  });
}
