import { readFileSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { sortedRecord } from "../config/matrix.ts";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { collect, type Problem, throwIfAny } from "../core/errors.ts";
import { isFile, projectPath, readNamedFile } from "../core/files.ts";
import { hash } from "../core/hash.ts";
import { buildPrograms, type Program } from "./program.ts";

/** A file as it was read for the key. A task gets these bytes, so an edit during the run cannot slip in. */
export interface Snapshot {
  file: string;
  bytes: Uint8Array;
  hash: string;
}

/** All that a step's results depend on, apart from its parameters, seed and needs. */
export interface Recipe {
  step: Step;
  program?: Program;
  /** The files that a command names, by the path as written. */
  scripts: Record<string, Snapshot>;
  inputs: Record<string, Snapshot>;
}

export async function gatherRecipes({ root }: Pipeline, steps: Step[]): Promise<Recipe[]> {
  const snapshots = new Map<string, Snapshot>();
  const problems: Problem[] = [];

  function snapshot(file: string, read: () => Uint8Array): Snapshot {
    if (!snapshots.has(file)) {
      const bytes = collect(problems, read) ?? new Uint8Array();
      snapshots.set(file, { file, bytes, hash: hash(bytes) });
    }
    return snapshots.get(file) as Snapshot;
  }

  const recipes = steps.map((step) => ({
    step,
    scripts: sortedRecord(
      namedFiles(root, step).map((written) => {
        const file = projectPath(root, step.folder, written);
        return [written, snapshot(file, () => readFileSync(resolve(root, file)))];
      }),
    ),
    inputs: sortedRecord(
      step.inputs.map(({ written, file, place }) => [written, snapshot(file, () => readNamedFile(root, file, place))]),
    ),
  }));
  throwIfAny(problems);
  const programs = await buildPrograms(root, steps);
  return recipes.map((recipe) => ({ ...recipe, program: programs.get(recipe.step) }));
}

/** The arguments that are files, alone or as in --file=fit.R. A program on the PATH or the system is not one. */
function namedFiles(root: string, { action, folder }: Step): string[] {
  if (!("command" in action)) return [];
  const [program, ...rest] = action.command;
  const ownProgram = program.includes("/") && !isAbsolute(program) ? [program] : [];
  return [...ownProgram, ...rest.map((argument) => argument.replace(/^-[^=]*=/, ""))].filter((written) =>
    isFile(resolve(root, folder, written)),
  );
}
