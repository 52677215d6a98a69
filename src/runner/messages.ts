// What the runner, a host process and its worker thread say to one another.
import type { Kind } from "../config/step.ts";
import type { Problem } from "../core/errors.ts";
import type { Program } from "./program.ts";
import type { Snapshot } from "./recipe.ts";

/** What the tasks of one step share. A host receives it once, however many of them it runs. */
export interface Assignment {
  kind: Kind;
  memory: number;
  /** Encoded results, by name. */
  needs: Record<string, string>;
  inputs: Record<string, Snapshot>;
  program?: Program;
  command?: { argv: string[]; root: string; folder: string; scripts: Record<string, Snapshot> };
}

export interface Request {
  assignment?: Assignment;
  /** Encoded. */
  params: string;
  /** 64 hexadecimal digits. */
  seed: string;
}

/** `spent` says that the host is unfit for another task. */
export type Reply = ({ result: string } | { problem: Problem }) & { spent?: boolean };

export type Message = Reply | { log: string };

export function outOfMemory(megabytes: number): Reply {
  const remedy = `Use less, or raise its limit in the pipeline, as in memory: ${2 * megabytes}`;
  return { problem: { cause: `It ran out of memory (the limit is ${megabytes} MB).`, remedy }, spent: true };
}
