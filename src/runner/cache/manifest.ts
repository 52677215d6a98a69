import { posix } from "node:path";
import type { Problem } from "../../core/errors.ts";
import { hash } from "../../core/hash.ts";
import type { Blob } from "./blobs.ts";

/** A link within the project, with both paths from its root. */
export interface Link {
  at: string;
  to: string;
}

export interface OutputFile extends Blob {
  isExecutable: boolean;
  modifiedAt: number;
  /** The link through which its path leads. */
  link?: Link;
}

/** Where a file's bytes truly lie. */
export function placeOf({ path, link }: { path: string; link?: Link }): string {
  return link ? posix.join(link.to, path.slice(link.at.length + 1)) : path;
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
  /** An encoded result. A script has none, and only a page has files too. */
  value?: Blob;
  /** By their paths from the project's root. */
  files: Record<string, OutputFile>;
  /** Its output folders that hold nothing. */
  folders?: string[];
  /** What a second run wrote, where the step asks for one. */
  secondFiles?: Record<string, OutputFile>;
  /** How an adopted script failed. Its files are then those that it had written. */
  failures?: Problem[];
  /** What recount has to say of the task, such as that it wrote a file that it does not declare. */
  warnings?: string[];
  /** What it turned out to depend on: a `Loaded`, as JSON. */
  loaded?: Blob;
  /** When a command ran, by which a time stamp in what it wrote is told from data. */
  period?: Period;
}

/** Covers what other steps can see of a result, and so neither its log nor what it loaded. */
export function resultHash({ value, files, folders = [] }: Manifest): string {
  if (value && Object.keys(files).length === 0) return value.hash;
  const named = Object.entries(files).map(([path, file]) => [path, file.hash, ...(file.link ? [file.link.to] : [])]);
  return hash(JSON.stringify([...named, ...folders, ...(value ? [value.hash] : [])]));
}

/** Those that are files of their own. */
export function blobsOf({ value, files, secondFiles, log, loaded }: Partial<Manifest>): Blob[] {
  return [value, log, loaded, ...Object.values(files ?? {}), ...Object.values(secondFiles ?? {})].filter(
    (blob): blob is Blob => blob !== undefined && blob.text === undefined,
  );
}
