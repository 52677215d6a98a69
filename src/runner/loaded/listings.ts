// A script that lists a folder of which it was given nothing finds no files, and goes on as if there were none.
import { posix } from "node:path";
import { isAboveRoot, isWithin } from "../../config/path-pattern.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import { UserError } from "../../core/errors.ts";
import { projectPath } from "../../core/files.ts";
import type { TraceLine } from "../job.ts";
import type { TaskFile } from "../plan/task-files.ts";
import { isRecountsOwn, walkFolder } from "../plan/walk.ts";

export function checkListings(pipeline: Pipeline, step: Step, given: TaskFile[], lines: TraceLine[]): void {
  const { root, outputs } = pipeline;
  const names = new Set(given.map(({ path }) => path));
  for (const [kind, folder] of lines) {
    if (kind !== "listed" || isAboveRoot(folder)) continue;
    const isInput = ({ path, role }: TaskFile): boolean =>
      role !== "start-up" && role !== "argument" && isWithin(path, folder);
    if (given.some(isInput) || outputs.at(folder)?.step === step) continue;
    const skips = (path: string, isFolder: boolean): boolean =>
      isFolder ||
      names.has(path) ||
      isRecountsOwn(pipeline, path) ||
      !!outputs.at(path) ||
      posix.basename(path).startsWith(".");
    const [unseen] = walkFolder(root, folder, skips).filter((path) => !path.endsWith("/"));
    if (!unseen) continue;
    throw new UserError({
      cause: `It lists a folder without being given the files there, such as ${unseen}.`,
      remedy: `Add ${projectPath(`${root}/${step.folder}`, root, folder) || "."}/ to its "inputs", or a glob for the files that it wants.`,
    });
  }
}
