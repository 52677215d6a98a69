// What an executor is given, and what it gives back. Both are plain data, so they can travel to another machine.
import type { Place, Problem } from "../core/errors.ts";
import type { Blob } from "./cache/blobs.ts";
import type { Link, Manifest, Printed } from "./cache/manifest.ts";
import type { Patch } from "./patch.ts";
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
  /** The folders of installed packages, which a command sees without their being copied. From the root. */
  packageFolders: string[];
}

export interface JobFile {
  /** From the project's root. */
  path: string;
  /** As the step knows it. */
  name: string;
  hash: string;
  size: number;
  isExecutable: boolean;
  modifiedAt: number;
  link?: Link;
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
  /** Other steps' outputs whose names it may see, but which it must not read. A folder's ends in a slash. */
  standIns?: string[];
  /** Absent unless it is a script. The path "" keeps all that it writes. */
  outputs?: { path: string; written: string }[];
  stdout?: string;
  patch?: Patch;
  /** Whether its failure is a result. */
  isAdopted?: boolean;
  page?: PageRun;
}

/** A page's code, which a script of recount's hands to knitr or to a kernel. */
export interface PageRun {
  driver: { name: string; text: string };
  /** What the driver is given, as JSON. It holds no prose and no line numbers. */
  program: string;
  /** The one that is checked out, if the code asks git. It is then shown the repository. */
  commit?: string;
  /** Today, if a result may depend on it. */
  day?: string;
  /** For errors. `optionLines` come before the code. */
  cells: Record<string, { place: Place; lines: string[]; optionLines: number; number?: number }>;
  /** What chunks with `cache: true` have left in an earlier run, by their files' names. */
  savedChunks?: Record<string, Blob>;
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
  /** Whether it runs only to be compared with the run before. */
  isRepeat?: boolean;
  /** Whether the project's files could be restored, were it to change them. */
  isBackedUp?: boolean;
}

/** One thing that a command did outside the project. `tracers/trace.ts` says what the kinds mean. */
export type TraceLine = [kind: string, target: string, detail?: string];

/** What a command touched. Paths are from the project's root. */
export interface Footprint {
  /** Since when it has seen the disk. */
  began: number;
  /** The files and stand-ins that it read. */
  read: string[];
  /** The files that it may have read unseen. */
  perhapsRead: string[];
  /** Those that it ran as code. */
  ran: string[];
  /** The paths that it opened or looked up, whether or not they were there. */
  sought: string[];
  /** Those of which it asked first whether they exist, and so might do without. */
  tested: string[];
  /** The folders that it listed, and those with all that is below them. */
  listed: string[];
  listedDeeply: string[];
  /** The files and folders that it made or changed. */
  written: string[];
  removed: string[];
  /** The words of code that may look for files unseen. */
  words: string[];
  /** Where nothing saw what it looked for: the words of all that it was given, its data included. */
  wordsTold: string[];
  mayReadTimes: boolean;
  outside: TraceLine[];
}

export type Success = Pick<Manifest, "value" | "files" | "folders" | "failures" | "warnings" | "period">;

interface Traces extends Pick<PageRun, "savedChunks"> {
  footprint?: Footprint;
  /** The paths in the project itself that changed as it ran, if it may have been the cause. */
  changedOriginals?: string[];
}

export type Outcome = Traces & (Success | { problem: Problem });

export type Reply = Printed & Outcome;
