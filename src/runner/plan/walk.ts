import { existsSync, readdirSync, realpathSync } from "node:fs";
import { posix, resolve } from "node:path";
import { ancestors, isWithin } from "../../config/path-pattern.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { type Project, siteFolderOf } from "../../config/root.ts";
import { UserError } from "../../core/errors.ts";
import { statOf } from "../../core/files.ts";
import { CACHE_FOLDER } from "../../core/store.ts";

const MOST_FILES = 100_000;
/** Version control, installed packages, and what editors and systems leave behind. */
const NEVER_INPUT =
  /(^|\/)(\.git|\.hg|\.svn|node_modules|__pycache__|\.pixi|\.snakemake|\.quarto|renv\/(library|staging|sandbox|cellar)|\.Rproj\.user|\.Rhistory|\.ipynb_checkpoints|\.DS_Store|Thumbs\.db|\.[^/]+\.sw[a-p]|\.#[^/]+|[^/]+~)$/;

export const OWN_FOLDERS = ["pipeline", "content", "site"];
const OWN_FILES =
  /^(pipeline\/(recount\.lock|schema\.json|shipped\.sha256)|site\/(site\.yaml|dist(\/.*)?)|content\/.*\.md)$/;

/** Whether a script is given the path only if it asks for it, so that an edit to a page or a style reruns nothing. */
export function isGivenOnlyIfNamed(pipeline: Pipeline, path: string): boolean {
  return (
    OWN_FOLDERS.includes(path) ||
    (path.startsWith("pipeline/") && isRecountsFile(pipeline, path)) ||
    pipeline.files.includes(path)
  );
}

/** A package may keep its data in a folder of the same name as one of recount's. */
export function isRecountsFile(pipeline: Project & Pick<Pipeline, "files" | "patches">, path: string): boolean {
  const { manuscript, files, patches } = pipeline;
  if (manuscript && isWithin(path, siteFolderOf(pipeline))) return true;
  return OWN_FILES.test(path) || files.includes(path) || patches.includes(path);
}

/** Whether a command must not find the file on disk. A copy of an output is never read in its place. */
export function isHiddenFromCommands(pipeline: Pipeline, path: string): boolean {
  return !!pipeline.outputs.at(path) || isRecountsFile(pipeline, path);
}

export function isNeverInput(root: string, path: string): boolean {
  return ancestors(path).some(
    (one) =>
      posix.basename(one) === CACHE_FOLDER ||
      NEVER_INPUT.test(one) ||
      (one !== "" && isEnvironment(resolve(root, one))),
  );
}

/** Whether the folder is a virtual environment or a conda one. */
export function isEnvironment(absolute: string): boolean {
  return ["pyvenv.cfg", "conda-meta"].some((marker) => existsSync(resolve(absolute, marker)));
}

/**
 * The files in or below a folder, as paths from the root, and with a closing slash each folder that gives none.
 * Links are followed. `skips` also prunes folders. What is never given, such as .git or a broken link, is added to
 * `passedOver`.
 */
export function walkFolder(
  root: string,
  folder: string,
  skips: (path: string, isFolder: boolean) => boolean,
  passedOver: string[] = [],
): string[] {
  const files: string[] = [];

  function visit(parent: string, above: string[]): void {
    const real = realpathSync(resolve(root, parent));
    if (above.includes(real)) return void passedOver.push(parent);
    const countBefore = files.length;
    for (const entry of readdirSync(real, { withFileTypes: true })) {
      const path = posix.join(parent, entry.name);
      const stats = entry.isSymbolicLink() ? statOf(resolve(root, path)) : entry;
      const isNever = !stats || entry.name === CACHE_FOLDER || NEVER_INPUT.test(path);
      if (!isNever && skips(path, stats.isDirectory())) continue;
      if (!isNever && stats.isFile()) files.push(path);
      else if (!isNever && stats.isDirectory() && !isEnvironment(resolve(root, path))) visit(path, [...above, real]);
      else passedOver.push(path);
      if (files.length > MOST_FILES) {
        const cause = `${folder || "The project"} holds more than ${MOST_FILES} files.`;
        throw new UserError({ cause, remedy: 'List only what the step reads under "inputs".' });
      }
    }
    if (files.length === countBefore) files.push(`${parent || "."}/`);
  }

  if (statOf(resolve(root, folder))?.isDirectory()) visit(folder, []);
  return files.sort();
}
