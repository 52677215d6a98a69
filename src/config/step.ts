import { posix } from "node:path";
import { type Place, UserError } from "../core/errors.ts";
import { projectPath } from "../core/files.ts";
import type { ExperimentEntry } from "./schema.ts";
import type { Locate } from "./yaml.ts";

export const DEFAULT_MEMORY_MB = 2048;

export type Params = Record<string, unknown>;
export type Kind = "experiment" | "figure" | "table" | "claim";

export type Action = { file: string; exportName: string } | { command: string[] };

/** One entry of the pipeline that computes something. */
export interface Step {
  kind: Kind;
  name: string;
  /** Unique across kinds: an experiment's name, or for instance `figure:name`. */
  id: string;
  /** The folder of the file that declares it. */
  folder: string;
  action: Action;
  params: Params;
  matrix?: Record<string, unknown[]>;
  needs: string[];
  inputs: { written: string; file: string; place: Place }[];
  timeout?: number;
  memory: number;
  locate: Locate;
}

export function stepId(kind: Kind, name: string): string {
  return kind === "experiment" ? name : `${kind}:${name}`;
}

/** What a step runs, as its author would say it. */
export function describeAction({ action }: Step): string {
  return "command" in action ? action.command.join(" ") : `${action.file}#${action.exportName}`;
}

export function toStep(root: string, kind: Kind, name: string, entry: ExperimentEntry, locate: Locate): Step {
  const folder = posix.dirname(locate().file);
  const params = entry.params ?? {};
  const twice = Object.keys(entry.matrix ?? {}).find((key) => Object.hasOwn(params, key));
  if (twice) {
    const cause = `"${twice}" is in both params and matrix.`;
    throw new UserError({ place: locate("matrix", twice), cause, remedy: "Keep one of them." });
  }
  if (!entry.run === !entry.command) {
    throw new UserError({
      place: locate(),
      cause: `"${name}" has ${entry.run ? 'both "run" and "command"' : "nothing to run"}.`,
      remedy: `Give it run: ./file.ts#name${kind === "experiment" ? " or command: [program, script]" : ""}`,
    });
  }
  const [path, exportName] = (entry.run ?? "").split(/#(?=[^#/]*$)/);
  return {
    kind,
    name,
    id: stepId(kind, name),
    folder,
    action: entry.command
      ? { command: entry.command.map(String) }
      : { file: projectPath(root, folder, path), exportName: exportName || "default" },
    params,
    matrix: entry.matrix ?? undefined,
    needs: entry.needs ?? [],
    inputs: (entry.inputs ?? []).map((written, index) => ({
      written,
      file: projectPath(root, folder, written),
      place: locate("inputs", index),
    })),
    timeout: entry.timeout ?? undefined,
    memory: entry.memory ?? DEFAULT_MEMORY_MB,
    locate,
  };
}
