import { isAbsolute } from "node:path";
import type { Cache } from "./cache/cache.ts";
import { resultHash } from "./cache/manifest.ts";
import type { Loaded } from "./loaded/probe.ts";
import type { StepOutcome } from "./outcome.ts";
import { taskSeed } from "./plan/key.ts";

const CODE = /\.([cm]?[jt]sx?|r|py|jl|sh|bash|do|m|stan|sas|rb|pl|sql)$/i;
const NPM_PACKAGE = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/;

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
  /** Those, and every other file that it could see. */
  used: HashedFile[];
  outputs: HashedFile[];
  /** Interpreters, packages and recount's libraries. */
  software: { name: string; version?: string }[];
  /** Covers every task's value and files. */
  hash: string;
  tasks: { name: string; seed: string; hash: string }[];
  /** Only where the step asks for its log to be published. */
  log?: string;
}

export function provenanceOf({ step, program, tasks, hash = "" }: StepOutcome, seed: number, cache: Cache): Provenance {
  const manifests = tasks.flatMap(({ result }) => result ?? []);
  const loadedBlobs = new Map(manifests.flatMap(({ loaded }) => (loaded ? [[loaded.hash, loaded]] : [])));
  const loaded = [...loadedBlobs.values()].map((blob): Loaded => JSON.parse(cache.blobs.readText(blob)));
  const given = [...new Set(tasks.map(({ files }) => files))].flat();
  const ran = new Set(loaded.flatMap(({ sources }) => sources));
  // Having a whole folder in view makes none of it a source: other scripts there may be private.
  const named = given.filter(({ role, path }) => role === "argument" || role === "input" || ran.has(path));
  const reached = loaded
    .flatMap(({ probes }) => probes)
    .filter(
      ({ kind, owner, target, state }) =>
        kind === "file" && !owner && !isAbsolute(target) && /^[0-9a-f]{64}$/.test(state),
    )
    .map(({ target, state }) => ({ path: target, hash: state, size: cache.hashes.of(target)?.size ?? 0 }));
  const isSource = (file: HashedFile & { isOutput?: boolean }): boolean =>
    !program && !file.isOutput && CODE.test(file.path);
  const bundled = program?.files.toReversed() ?? [];
  const ownCode = bundled.filter(({ path }) => !NPM_PACKAGE.test(path));
  const imported = [
    ...bundled.flatMap(({ path }) => NPM_PACKAGE.exec(path)?.[1] ?? []),
    ...Object.keys(program?.libraries ?? {}),
  ];
  const software = [...loaded.flatMap((one) => one.software), ...imported.map((name) => ({ name }))];
  const logs = manifests.flatMap(({ task, log }) =>
    log && step.publishesLog ? `${step.matrix ? `${task}:\n` : ""}${cache.blobs.readText(log)}` : [],
  );
  return {
    sources: distinct([...ownCode, ...[...named, ...reached].filter(isSource)]),
    inputs: distinct([...named, ...reached].filter((file) => !isSource(file))),
    used: distinct([...ownCode, ...given, ...reached]),
    outputs: distinct(
      manifests.flatMap(({ files }) => Object.entries(files).map(([path, file]) => ({ ...file, path }))),
    ),
    software: [...new Map(software.map((item) => [item.name, item])).values()],
    hash,
    tasks: tasks.map((task) => ({
      name: task.name,
      seed: taskSeed(seed, step, task),
      hash: task.result ? resultHash(task.result) : "",
    })),
    log: logs.length > 0 ? logs.join("\n") : undefined,
  };
}

function distinct(files: HashedFile[]): HashedFile[] {
  return [...new Map(files.map(({ path, hash, size }) => [path, { path, hash, size }])).values()];
}
