import { isAbsolute } from "node:path";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import type { Cache } from "./cache/cache.ts";
import { type Manifest, resultHash } from "./cache/manifest.ts";
import type { Loaded } from "./loaded/probe.ts";
import type { StepOutcome } from "./outcome.ts";
import { taskSeed } from "./plan/key.ts";
import { type Program, packageOf } from "./plan/program.ts";
import { scriptOf } from "./script-of.ts";
import { isOfMachine } from "./system-paths.ts";

/** esbuild takes any other file for data. */
const BUNDLED_AS_CODE = /\.[cm]?[jt]sx?$/i;
const HASH = /^[0-9a-f]{64}$/;

export interface HashedFile {
  /** From the project's root; one outside the project starts with `../`. */
  path: string;
  hash: string;
  size: number;
}

/** What a step's results came from. */
export interface Provenance {
  /** The project's own code that ran, helpers included. */
  sources: HashedFile[];
  /** The data that it names or was seen to read, other steps' outputs included. */
  inputs: HashedFile[];
  /** The paths of the files that it is known to have read. Of a function's, that is all. */
  read: string[];
  /** Every file that it could see. */
  used: HashedFile[];
  /** The data and code that it read by an absolute path outside the project. */
  outside: HashedFile[];
  outputs: HashedFile[];
  /** Interpreters, packages and recount's libraries. */
  software: { name: string; version?: string }[];
  /** Covers every task's value and files. */
  hash: string;
  tasks: { name: string; seed: string; hash: string }[];
  /** Only where the step asks for its log to be published. */
  log?: string;
}

export function provenanceOf(outcome: StepOutcome, { root, seed }: Pipeline, cache: Cache): Provenance {
  const { step, program, tasks, hash = "" } = outcome;
  const manifests = tasks.flatMap(({ result }) => result ?? []);
  const loaded = loadedBy(manifests, cache);
  const given = [...new Set(tasks.map(({ files }) => files))].flat();
  const opened = new Set(loaded.flatMap((one) => one.opened));
  // Having a whole folder in view makes none of it a source: other scripts there may be private.
  const named = given.filter(({ role, path }) => role === "argument" || role === "input" || opened.has(path));
  const reached = reachedByAbsolutePath(loaded, cache);
  const read = [...named, ...reached.filter(({ path }) => !isAbsolute(path))];
  const bundled = (program?.files ?? []).filter(({ path }) => !packageOf(path)).reverse();
  const ran = new Set([
    ...bundled.map(({ path }) => path).filter((path) => BUNDLED_AS_CODE.test(path)),
    ...loaded.flatMap((one) => one.ran),
    ...tasks.flatMap((task) => scriptOf(root, step, task) ?? []),
  ]);
  const isSource = (file: HashedFile & { isOutput?: boolean }): boolean => !file.isOutput && ran.has(file.path);
  // Nobody has named the files that a page writes, and they may be called after its data.
  const outputs = (step.kind === "page" ? [] : manifests).flatMap(({ files }) =>
    Object.entries(files).map(([path, file]) => ({ ...file, path })),
  );
  return {
    sources: distinct([...bundled, ...read].filter(isSource)),
    inputs: distinct([...bundled, ...read].filter((file) => !isSource(file))),
    read: loaded.length > 0 ? [...new Set([...opened, ...ran])] : [...bundled, ...read].map(({ path }) => path),
    used: distinct([...bundled, ...given, ...read]),
    outside: distinct(reached.filter(({ path }) => isAbsolute(path) && !isOfMachine(path))),
    outputs: distinct(outputs),
    software: softwareOf(program, loaded),
    hash,
    tasks: tasks.map((task) => ({
      name: task.name,
      seed: taskSeed(seed, step, task),
      hash: task.result ? resultHash(task.result) : "",
    })),
    log: step.publishesLog ? logOf(step, manifests, cache) : undefined,
  };
}

function loadedBy(manifests: Manifest[], { blobs }: Cache): Loaded[] {
  const byHash = new Map(manifests.flatMap(({ loaded }) => (loaded ? [[loaded.hash, loaded]] : [])));
  return [...byHash.values()].map((blob) => JSON.parse(blobs.readText(blob)));
}

/** A file of the project has its path from the root. */
function reachedByAbsolutePath(loaded: Loaded[], { hashes }: Cache): HashedFile[] {
  return loaded
    .flatMap(({ probes }) => probes)
    .filter(({ kind, owner, state }) => kind === "file" && !owner && HASH.test(state))
    .map(({ target, state }) => ({ path: target, hash: state, size: hashes.of(target)?.size ?? 0 }));
}

function softwareOf(program: Program | undefined, loaded: Loaded[]): Provenance["software"] {
  const packages = program?.files.flatMap(({ path }) => packageOf(path) ?? []) ?? [];
  const imported = [...packages, ...Object.keys(program?.libraries ?? {})].map((name) => ({ name }));
  const all = [...loaded.flatMap(({ software }) => software), ...imported];
  return [...new Map(all.map((item) => [item.name, item])).values()];
}

function logOf(step: Step, manifests: Manifest[], { blobs }: Cache): string | undefined {
  const logs = manifests.flatMap(({ task, log }) =>
    log ? `${step.matrix ? `${task}:\n` : ""}${blobs.readText(log)}` : [],
  );
  return logs.length > 0 ? logs.join("\n") : undefined;
}

function distinct(files: HashedFile[]): HashedFile[] {
  return [...new Map(files.map(({ path, hash, size }) => [path, { path, hash, size }])).values()];
}
