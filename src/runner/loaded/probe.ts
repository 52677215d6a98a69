// What a task turned out to depend on beyond its key, kept as probes that are cheap to repeat.

import { readdirSync, realpathSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isReadable, statOf } from "../../core/files.ts";
import { hash } from "../../core/hash.ts";
import type { FileHashes } from "../cache/file-hashes.ts";
import { findOnPath, portablePath } from "../plan/executable.ts";
import type { Question } from "./project-view.ts";

export const ABSENT = "absent";

export interface Probe {
  /**
   * A `listing` is the names in a folder, a `deep listing` those below it too, a `tree` their bytes, and
   * `stamps` their sizes and times.
   * An `order` is that of some files' times, and a `link` is where one leads.
   */
  kind:
    | "file"
    | "tree"
    | "stamps"
    | "listing"
    | "deep listing"
    | "presence"
    | "program"
    | "variable"
    | "order"
    | "link";
  /** A name, or a path that is absolute, starts at ~, or starts at the project's root. An order has a line for each. */
  target: string;
  /** What it belongs to, such as `R package metafor`. Absent for the user's own files. */
  owner?: string;
}

export interface Loaded {
  probes: (Probe & { state: string })[];
  /** What it asked of the project, and what it would have found by hand. */
  questions: (Question & { answer: string[] })[];
  software: { name: string; version?: string }[];
  /** The files that it read in its scratch folder, from the project's root. */
  opened: string[];
  /** The files of the project that it ran as code. */
  ran: string[];
}

export interface Reading {
  state: string;
  changedAt: number;
}

export function readProbe({ kind, target }: Probe, root: string, hashes: FileHashes): Reading {
  if (kind === "variable") return { state: hash((process.env[target] ?? "").replaceAll(root, ".")), changedAt: 0 };
  if (kind === "program") {
    const found = findOnPath(target);
    return { state: found ? `${portablePath(root, found)} ${hashes.of(found)?.hash}` : ABSENT, changedAt: 0 };
  }
  if (kind === "order") {
    const times = target.split("\n").map((path) => statOf(resolve(root, path))?.mtimeMs ?? 0);
    const ranks = new Map(times.toSorted((a, b) => a - b).map((time, rank) => [time, rank]));
    return { state: hash(times.map((time) => ranks.get(time)).join()), changedAt: 0 };
  }
  const path = target.startsWith("~/") ? join(homedir(), target.slice(1)) : resolve(root, target);
  const stats = statOf(path);
  if (!stats) return { state: ABSENT, changedAt: 0 };
  if (kind === "link") return { state: portablePath(root, realpathSync(path)), changedAt: 0 };
  if (kind === "presence") return { state: "present", changedAt: 0 };
  if (!stats.isDirectory() || kind === "file") {
    const file = hashes.of(path);
    return { state: file?.hash ?? "present", changedAt: file?.changedAt ?? 0 };
  }
  if (kind === "stamps") return stampsBelow(path);
  const names = readdirSync(path, { recursive: kind !== "listing", encoding: "utf8" }).sort();
  if (kind !== "tree") return { state: hash(names.join("\0")), changedAt: stats.mtimeMs };
  const files = names.map((name) => hashes.of(join(path, name)));
  return {
    state: hash(JSON.stringify([names, files.map((file) => file?.hash)])),
    changedAt: files.reduce((latest, file) => Math.max(latest, file?.changedAt ?? 0), 0),
  };
}

/** The folder may hold far more data than the task read, so nothing is hashed. Hidden entries, such as a cache, are left out. */
function stampsBelow(folder: string): Reading {
  const entries = (parent: string): [string, Stats][] =>
    (isReadable(parent) ? readdirSync(parent, { withFileTypes: true }) : []).flatMap((entry) => {
      const path = join(parent, entry.name);
      if (entry.name.startsWith(".")) return [];
      const stats = statOf(path);
      return entry.isDirectory() ? entries(path) : stats ? [[path, stats]] : [];
    });
  const found = entries(folder);
  return {
    state: hash(JSON.stringify(found.map(([path, { size, mtimeMs }]) => [path, size, mtimeMs]))),
    changedAt: found.reduce((latest, [, { ctimeMs }]) => Math.max(latest, ctimeMs), 0),
  };
}
