// An author may keep their own files in an export's folder, and may edit ours. Neither kind is ever overwritten.
import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { throwIfAny, UserError } from "../core/errors.ts";
import { isFile } from "../core/files.ts";
import type { Files } from "../core/folder.ts";
import { hash } from "../core/hash.ts";
import { writeAtomically } from "../core/output-file.ts";

/** Lists what recount wrote, as sha256sum would. */
export const EXPORT_LIST = ".recount-export";
/** BibTeX writes this again whenever it is run. */
const REGENERATED = "main.bbl";

export function checkFolder(folder: string): void {
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new UserError({ cause: `${folder} is a file, and this export is a folder.`, remedy: "Choose another name." });
  }
}

/** The files that recount wrote in the folder and that nobody has changed since. */
function untouchedExports(folder: string): Set<string> {
  const list = isFile(join(folder, EXPORT_LIST)) ? readFileSync(join(folder, EXPORT_LIST), "utf8") : "";
  const listed = [...list.matchAll(/^(\w{64}) {2}((?:\w+\/)?[\w.-]+)$/gm)];
  const untouched = listed.filter(
    ([, written, path]) => path === REGENERATED || hashOf(join(folder, path)) === written,
  );
  return new Set(untouched.map(([, , path]) => path));
}

export function writeExport(folder: string, files: Files): void {
  checkFolder(folder);
  const ours = untouchedExports(folder);
  const changed = [...files].filter(([path, content]) => hashOf(join(folder, path)) !== hash(content));
  const inTheWay = changed.filter(
    ([path]) => !ours.has(path) && lstatSync(join(folder, path), { throwIfNoEntry: false }),
  );
  throwIfAny(
    inTheWay.map(([path]) => ({
      cause: `Nothing was exported, as recount did not write ${join(folder, path)} or it has been changed since.`,
      remedy: "Rename that file, which then stays beside the export, or choose another folder with --output.",
    })),
  );
  for (const [path, content] of changed) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeAtomically(join(folder, path), content);
  }
  for (const path of ours) if (!files.has(path)) rmSync(join(folder, path), { force: true });
  writeAtomically(
    join(folder, EXPORT_LIST),
    [...files].map(([path, content]) => `${hash(content)}  ${path}\n`).join(""),
  );
}

function hashOf(path: string): string | undefined {
  return isFile(path) ? hash(readFileSync(path)) : undefined;
}
