import type { Task } from "../../config/matrix.ts";
import { paramsJson } from "../../config/params.ts";
import type { Step } from "../../config/step.ts";
import { hash } from "../../core/hash.ts";
import { encodeResult } from "../../core/result.ts";
import type { Given } from "./given.ts";
import type { Recipe, TaskRecipe } from "./recipe.ts";
import type { TaskFile } from "./task-files.ts";

/**
 * Stands in every key for those parts of recount that can affect a result: the random stream, the sandbox, the
 * reading of CSV and JSON, and a command's surroundings. Raise it when one of them gives other values than before.
 * test/runner/results-version.test.ts fails on any change to their logic, until that has been decided.
 */
export const RESULTS_VERSION = 6;

/** A task's random stream depends on the project's seed, its step's name and its parameters, and nothing else. */
export function taskSeed(seed: number, step: Step, task: Task): string {
  return hash(encodeResult([seed, step.id, task.params]));
}

/** Gives the key of each of a step's tasks. No part of it is a time, or the path of the checkout. */
export function keyMaker(
  { step, program }: Recipe,
  seed: number | undefined,
  needs: Record<string, string>,
): (task: TaskRecipe, given: Given) => string {
  const common = hash(
    JSON.stringify([RESULTS_VERSION, step.action.type, program?.code, program?.libraryHashes, needs]),
  );
  const fileHashes = new Map<TaskFile[], string>();
  return ({ task, command, executableState }, { files, madeFolders }) => {
    if (!fileHashes.has(files)) {
      // A function sees its inputs' names alone, and a `file` step its path too.
      const isFunction = step.action.type === "function";
      const seen = files.map(({ name, hash, path, link }) => [
        name,
        hash,
        isFunction ? "" : [path, link?.to, command?.patch?.[path]],
      ]);
      fileHashes.set(files, hash(JSON.stringify(seen)));
    }
    const { argv, outputs, stdout, emptyFolders, isAdopted, page } = command ?? {};
    const run = command && [
      argv,
      step.folder,
      outputs,
      stdout,
      emptyFolders,
      madeFolders,
      isAdopted,
      executableState,
      paramsJson(step, task),
      ...(page ? [page.driver, page.program, page.commit, page.day] : []),
    ];
    return hash(common + taskSeed(seed ?? 0, step, task) + fileHashes.get(files) + JSON.stringify(run ?? ""));
  };
}
