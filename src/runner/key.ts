import type { Task } from "../config/matrix.ts";
import type { Step } from "../config/step.ts";
import { hash } from "../core/hash.ts";
import { encodeResult } from "../core/result.ts";
import type { Recipe, Snapshot } from "./recipe.ts";

type Hashes = Record<string, string>;

/** What all of a step's tasks have in common in their keys. No part is a time or an absolute path. */
export interface KeyParts {
  seed: number;
  code: string;
  libraries: Hashes;
  scripts: Hashes;
  inputs: Hashes;
  needs: Hashes;
}

export function keyParts({ step, program, scripts, inputs }: Recipe, seed: number, needs: Hashes): KeyParts {
  return {
    seed,
    code: hash(program?.code ?? JSON.stringify(step.action)),
    libraries: program?.shippedHashes ?? {},
    scripts: hashesOf(scripts),
    inputs: hashesOf(inputs),
    needs,
  };
}

/** A task's random stream depends on the project's seed, its step's name and its parameters, and nothing else. */
export function taskSeed(seed: number, step: Step, task: Task): string {
  return hash(encodeResult([seed, step.id, task.params]));
}

export function taskKeys(parts: KeyParts, step: Step, tasks: Task[]): string[] {
  const common = hash(JSON.stringify(parts));
  return tasks.map((task) => hash(common + taskSeed(parts.seed, step, task)));
}

function hashesOf(files: Record<string, Snapshot>): Hashes {
  return Object.fromEntries(Object.entries(files).map(([written, file]) => [written, file.hash]));
}
