// A later step would not find what a command writes outside the project, and might read an old copy instead.
import { lstatSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Problem } from "../../../core/errors.ts";
import { isFile } from "../../../core/files.ts";
import { listed } from "../../../core/text.ts";
import { isBelow, isKeptByPrograms, temporaryFolders } from "../../system-paths.ts";

/** File times come from a coarser clock. */
const SLACK_MS = 20;

/** `paths` are absolute. What programs keep for themselves, and temporary files, do no harm. */
export function refuseOutsideWrites(paths: string[], began: number, wasStopped: boolean): Problem | undefined {
  const written = [...new Set(paths)].filter((path) => !isKeptByPrograms(path) && !isTemporary(path, began));
  if (written.length === 0) return undefined;
  return {
    cause: `It ${wasStopped ? "tried to write" : "wrote"} ${listed(written)}, which is outside its copy of the project.`,
    remedy: 'Have it write by a relative path in the project, and list that under "outputs".',
  };
}

/** Where a step's temporary files are thrown away, one that another step finds is left from some run by hand. */
export function refuseLeftovers(read: string[]): Problem | undefined {
  const leftovers = read.filter((path) => temporaryFolders().includes(dirname(path)) && isFile(path));
  if (leftovers.length === 0) return undefined;
  return {
    cause: `It reads ${listed(leftovers)}, which may be an old copy, since no step can leave a temporary file for another.`,
    remedy: 'Pass it through the project. If it is data, list it under "inputs".',
  };
}

/** Whether it lies in a temporary folder itself, or in a folder that the task has made there. */
function isTemporary(path: string, began: number): boolean {
  return temporaryFolders().some((folder) => {
    if (!isBelow(path, folder)) return false;
    const top = lstatSync(join(folder, relative(folder, path).split(sep)[0]), { throwIfNoEntry: false });
    return dirname(path) === folder || !top || top.birthtimeMs > began - SLACK_MS;
  });
}
