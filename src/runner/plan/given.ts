// What a task is given once the steps before it have ended.
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import { UserError } from "../../core/errors.ts";
import type { Manifest } from "../cache/manifest.ts";
import { nameOf, type Request, type Selection, type TaskFile } from "./task-files.ts";

export interface Given {
  files: TaskFile[];
  /** The empty folders among those steps' outputs. */
  madeFolders?: string[];
}

export function resolveFiles(
  pipeline: Pipeline,
  step: Step,
  { onDisk, awaited }: Selection,
  resultsOf: (step: string, task?: string) => Manifest[],
): Given {
  const files = new Map(onDisk.map((file) => [file.path, file]));
  const folders = new Set<string>();
  /** Tells whether anything matched. */
  function take(
    { files: made, folders: empty = [] }: Manifest,
    matches: (path: string) => boolean,
    request?: Request,
  ): boolean {
    // One file of thousands is looked up, and not sought.
    const paths = request && made[request.path] ? [request.path] : Object.keys(made).filter(matches);
    for (const path of paths.filter((one) => !files.has(one))) {
      files.set(path, {
        ...made[path],
        path,
        name: nameOf(pipeline.root, step, path, request),
        role: "input",
        isOutput: true,
      });
    }
    for (const folder of empty.filter(matches)) folders.add(folder);
    return paths.length > 0 || empty.some(matches);
  }
  for (const { request, pattern, outputs } of awaited) {
    const results = new Set(outputs.flatMap((output) => resultsOf(output.step.id, output.task.name)));
    const hasTaken = [...results].map((result) => take(result, pattern.matches, request)).includes(true);
    // An adopted script goes on to fail by itself, which is then a finding.
    if (hasTaken || request.role !== "input" || step.isAdopted || onDisk.some(({ path }) => pattern.matches(path)))
      continue;
    const [failure] = [...results].flatMap(({ failures = [] }) => failures);
    throw new UserError({
      place: request.place,
      cause: `${outputs[0].step.id} wrote no ${request.written}.${failure ? ` It failed: ${failure.cause}` : ""}`,
      remedy: failure ? undefined : "Check the path against what that script writes.",
    });
  }
  for (const result of step.listedNeeds.flatMap((id) => resultsOf(id))) {
    take(result, (path) => !pipeline.outputs.at(path)?.isPrinted);
  }
  const sorted = [...files.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  return { files: sorted, madeFolders: folders.size > 0 ? [...folders].sort() : undefined };
}
