import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, posix, resolve } from "node:path";
import which from "which";
import { ancestors, isWithin } from "../../config/path-pattern.ts";
import { isOutside, projectPath, readPart } from "../../core/files.ts";
import { isEnvironment } from "./walk.ts";

const PACKAGE_FOLDERS = ["renv/library", "node_modules", ".pixi"];
const LIBRARY_VARIABLES = ["R_LIBS", "R_LIBS_USER", "R_LIBS_SITE", "LD_LIBRARY_PATH", "JULIA_DEPOT_PATH"];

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
export function findExecutable(
  root: string,
  folder: string,
  program: string,
  isOutput: (path: string) => boolean,
): string | undefined {
  if (!/[/\\]/.test(program)) return findOnPath(program);
  const path = projectPath(root, folder, program);
  const found = isOutput(path) ? null : which.sync(resolve(root, path), { nothrow: true });
  if (!found) return undefined;
  const isOwnScript = isWithin(path, "") && isScript(found) && !isEnvironment(resolve(found, "../.."));
  return isOwnScript ? undefined : found;
}

/** The project's folders of installed programs and packages, which a command in this folder may use. */
export function packageFolders(root: string, folder: string, executable?: string): string[] {
  const nearby = [...new Set([...ancestors(folder), ""])].flatMap((above) => {
    const entries = readdirSync(resolve(root, above), { withFileTypes: true }).filter((entry) => !entry.isFile());
    const environments = entries
      .map(({ name }) => posix.join(above, name))
      .filter((path) => isEnvironment(resolve(root, path)));
    const known = PACKAGE_FOLDERS.map((name) => posix.join(above, name));
    return [...environments, ...known.filter((path) => existsSync(resolve(root, path)))];
  });
  const inProject = (paths: string[]): string[] =>
    paths
      .filter((path) => isAbsolute(path) && existsSync(path))
      .map((path) => projectPath(root, path))
      .filter((path) => path !== "" && !isOutside(path));
  const foldersIn = (variable: string): string[] => process.env[variable]?.split(delimiter) ?? [];
  const activated = inProject([...foldersIn("PATH"), executable ?? ""]).flatMap(
    (path) => ancestors(path).find((one) => isEnvironment(resolve(root, one))) ?? [],
  );
  const inUse = [...activated, ...inProject(LIBRARY_VARIABLES.flatMap(foldersIn))];
  const all = [...new Set([...nearby, ...inUse])];
  return all.filter((path) => !all.some((other) => other !== path && isWithin(path, other)));
}

function isScript(path: string): boolean {
  return readPart(path, 0, 2).toString() === "#!";
}
