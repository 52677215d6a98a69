import { hash } from "../../core/hash.ts";
import type { Blob } from "./blobs.ts";

export interface OutputFile extends Blob {
  isExecutable: boolean;
}

/** From one time to another, in milliseconds since 1970. */
export type Period = [began: number, ended: number];

/** What a task printed. */
export interface Printed {
  log?: Blob;
  wroteToStderr?: boolean;
}

/** A finished task's result. */
export interface Manifest extends Printed {
  task: string;
  /** An encoded result. A script has none. */
  value?: Blob;
  /** By their paths from the project's root. */
  files: Record<string, OutputFile>;
  /** What recount has to say of the task, such as that it wrote a file that it does not declare. */
  warnings?: string[];
  /** What its interpreter loaded: a `Loaded`, as JSON. */
  loaded?: Blob;
  /** When a command ran, by which a time stamp in what it wrote is told from data. */
  period?: Period;
}

/** Covers what other steps can see of a result, and so neither its log nor what it loaded. */
export function resultHash({ value, files }: Manifest): string {
  return value?.hash ?? hash(JSON.stringify(Object.entries(files).map(([path, file]) => [path, file.hash])));
}

/** Those that are files of their own. */
export function blobsOf({ value, files, log, loaded }: Partial<Manifest>): Blob[] {
  return [value, log, loaded, ...Object.values(files ?? {})].filter(
    (blob): blob is Blob => blob !== undefined && blob.text === undefined,
  );
}
