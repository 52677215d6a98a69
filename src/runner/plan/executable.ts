import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import which from "which";
import { ancestors, isWithin } from "../../config/path-pattern.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { projectPath, readPart } from "../../core/files.ts";
import { isEnvironment } from "./walk.ts";

/** A path that is the same wherever the project lies: from its root, or absolute for what is outside it. */
export function portablePath(root: string, absolute: string): string {
  const path = projectPath(root, absolute);
  return isWithin(path, "") ? path : absolute;
}

/** A link to the program is kept, since a virtual environment's Python is one. */
export function findOnPath(name: string): string | undefined {
  const found = which.sync(name, { nothrow: true });
  return found ? join(realpathSync(dirname(found)), basename(found)) : undefined;
}

/**
 * The absolute path of a command's program, which finds its libraries from where it lies.
 * Undefined if it is missing, or is the project's own script or output, which runs from the scratch folder.
 */
export function findExecutable({ root, outputs }: Pipeline, folder: string, program: string): string | undefined {
  if (!/[/\\]/.test(program)) return findOnPath(program);
  const path = projectPath(root, folder, program);
  const found = outputs.at(path) ? null : which.sync(resolve(root, path), { nothrow: true });
  if (!found) return undefined;
  const isOwnScript = isWithin(path, "") && isScript(found) && !isEnvironment(resolve(found, "../.."));
  return isOwnScript ? undefined : found;
}

/** The virtual environments and renv libraries that a script in this folder may name by a relative path. */
export function packageFolders(root: string, folder: string): string[] {
  return [...new Set([...ancestors(folder), ""])].flatMap((above) => {
    const entries = readdirSync(resolve(root, above), { withFileTypes: true }).filter((entry) => !entry.isFile());
    const environments = entries
      .map(({ name }) => posix.join(above, name))
      .filter((path) => isEnvironment(resolve(root, path)));
    const library = posix.join(above, "renv/library");
    return existsSync(resolve(root, library)) ? [...environments, library] : environments;
  });
}

function isScript(path: string): boolean {
  return readPart(path, 0, 2).toString() === "#!";
}
