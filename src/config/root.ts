import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../core/errors.ts";

export const PIPELINE_FILE = "pipeline/pipeline.yaml";
export const RECORD_FILE = "pipeline/recount.lock";

/** The nearest folder at or above `start` that holds a project. */
export function findProjectRoot(start: string = process.cwd()): string {
  for (let folder = start; ; folder = dirname(folder)) {
    if (existsSync(join(folder, PIPELINE_FILE))) return folder;
    if (folder === dirname(folder)) {
      throw new UserError({
        cause: `There is no ${PIPELINE_FILE} in this folder or any above it.`,
        remedy: "Go to your project, or start one with: recount init DIR",
      });
    }
  }
}
