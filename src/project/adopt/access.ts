// Sees what any program reads, from access times: they are set far back before it runs, and a read moves them on.

import { lstatSync, readdirSync, readFileSync, rmSync, type Stats, utimesSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { statOf } from "../../core/files.ts";
import type { Scratch } from "../../runner/host/command/scratch.ts";

const LONG_AGO = new Date("2000-01-01");

/** Files and folders, by their paths from the root. */
export type FileStates = Map<string, Stats>;

/** Some disks are mounted so that they keep no access times. */
export function keepsAccessTimes(scratch: Scratch): boolean {
  const file = scratch.ownFile("probe");
  writeFileSync(file, "probe");
  utimesSync(file, LONG_AGO, new Date());
  readFileSync(file);
  const isKept = lstatSync(file).atime > LONG_AGO;
  rmSync(file);
  return isKept;
}

export function survey(scratch: Scratch, folder = "", found: FileStates = new Map()): FileStates {
  found.set(folder, lstatSync(scratch.path(folder)));
  for (const entry of readdirSync(scratch.path(folder), { withFileTypes: true })) {
    const path = posix.join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== "__pycache__") survey(scratch, path, found);
    else if (statOf(scratch.path(path))?.isFile()) found.set(path, lstatSync(scratch.path(path)));
  }
  return found;
}

/** Sets every access time back, and gives the state from which changes will be told. */
export function resetAccessTimes(scratch: Scratch): FileStates {
  const entries = [...survey(scratch)];
  for (const [path, { mtime }] of entries) utimesSync(scratch.path(path), LONG_AGO, mtime);
  return new Map(entries.map(([path]) => [path, lstatSync(scratch.path(path))]));
}

/** The files that have been read and the folders that have been listed. Call it before anything else looks there. */
export function accessed(scratch: Scratch, before: FileStates): string[] {
  return [...before.keys()].filter((path) => (statOf(scratch.path(path))?.atime ?? LONG_AGO) > LONG_AGO);
}
