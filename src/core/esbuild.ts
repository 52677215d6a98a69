import { createRequire } from "node:module";
import type * as Esbuild from "esbuild";
import { type Place, UserError } from "./errors.ts";

/** Loaded by require, because importing a CommonJS module makes Node scan all of it for exports first. */
function loadEsbuild(): typeof Esbuild {
  return createRequire(import.meta.url)("esbuild");
}

/** Bundles in memory. A fault in the user's code is a UserError; `locate` places one that is in no real file. */
export async function bundle(
  options: Esbuild.BuildOptions,
  locate: (file: string | undefined) => Place | undefined,
): Promise<Esbuild.BuildResult<{ write: false; metafile: true }>> {
  try {
    return await loadEsbuild().build({ ...options, bundle: true, write: false, metafile: true, logLevel: "silent" });
  } catch (error) {
    const { errors } = error as Partial<Esbuild.BuildFailure>;
    if (!errors) throw error;
    throw new UserError(
      errors.map(({ text, location, notes }) => ({
        place:
          locate(location?.file) ??
          (location ? { file: location.file, line: location.line, column: location.column + 1 } : undefined),
        cause: `${text}.`,
        remedy: text.startsWith("Could not resolve")
          ? "Check the path, or install the package."
          : notes.find((note) => note.text.startsWith("Did you mean"))?.text,
      })),
    );
  }
}
