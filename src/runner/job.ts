// What an executor is given, and what it gives back. Both are plain data, so they can travel to another machine.
import type { Problem } from "../core/errors.ts";
import type { Blob } from "./cache/blobs.ts";
import type { Manifest, Printed } from "./cache/manifest.ts";
import type { Program } from "./plan/program.ts";

export const DEFAULT_MEMORY_MB = 2048;
/** Beside a task's own memory: the runtime, and garbage that V8 has not yet had to collect. */
export const OVERHEAD_MB = 256;

export interface Executor {
  /** A task's failure is a reply, not an exception. */
  run(job: Job): Promise<Reply>;
  /** Ends whatever still runs. A job that it ends is never answered. */
  close(): Promise<void>;
}

/** An upstream value, or a matrix's values with their encoded parameters. */
export type Need = Blob | { params: string; value: Blob }[];

/** What the tasks of one step share. A host receives it once, however many of them it runs. */
export interface Assignment {
  root: string;
  folder: string;
  blobFolder: string;
  cpus: number;
  /** In megabytes. */
  memory?: number;
  /** In seconds. */
  timeout?: number;
  taskCount: number;
  needs: Record<string, Need>;
  program?: Program;
  /** The folders of installed packages that a command's scratch folder links to, from the root. */
  packageFolders: string[];
}

export interface JobFile {
  /** From the project's root. */
  path: string;
  /** As the step knows it. */
  name: string;
  hash: string;
  isExecutable: boolean;
  /** Where its bytes lie. */
  source: string;
  /** While the source has this stamp, it is sure to have that hash. */
  stamp?: string;
}

export interface Command {
  argv: string[];
  /** The program's absolute path, unless it is one of the job's files. */
  executable?: string;
  /** The folders that it is given, but that hold no file. */
  emptyFolders: string[];
  /** Absent unless it is a script. */
  outputs?: { path: string; written: string }[];
  stdout?: string;
}

export interface Job {
  assignment: Assignment;
  key: string;
  /** Encoded for a function, and JSON for a command. */
  params: string;
  /** 64 hexadecimal digits. */
  seed: string;
  files: JobFile[];
  command?: Command;
}

/** One thing that an interpreter did outside its scratch folder. `tracers/` says what the kinds mean. */
export type TraceLine = [kind: string, target: string, detail?: string];

export interface Success extends Pick<Manifest, "value" | "files" | "warnings" | "period"> {
  trace?: { began: number; lines: TraceLine[] };
}

export type Reply = Printed & (Success | { problem: Problem });
