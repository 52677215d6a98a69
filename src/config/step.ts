import { resolve } from "node:path";
import { type Place, UserError } from "../core/errors.ts";
import { exists, projectPath } from "../core/files.ts";
import type { CodePage } from "./pages/read-page.ts";
import { checkNumbers } from "./params.ts";
import type { StepEntry } from "./schema.ts";
import type { Locate } from "./yaml.ts";

export type Params = Record<string, unknown>;
export type Kind = "experiment" | "figure" | "table" | "claim" | "page";

/** A path as the pipeline gives it: relative to the step's folder, and perhaps with `{parameters}` in it. */
export interface WrittenPath {
  written: string;
  place: Place;
}

export type Action =
  | { type: "function"; file: string; exportName: string }
  /** Reads its one input. */
  | { type: "file" }
  /** Takes JSON on stdin, and prints JSON. */
  | { type: "command"; argv: string[]; writtenParams: Params; writtenMatrix: Record<string, unknown[]> }
  /** Writes files. */
  | { type: "script"; argv: string[]; outputs: WrittenPath[]; stdout?: WrittenPath }
  /** A page's chunks and inline code, which run in `workFolder`. */
  | { type: "page"; page: CodePage; workFolder: string };

/** One entry of the pipeline that computes something. */
export interface Step {
  kind: Kind;
  name: string;
  /** Unique across kinds: an experiment's name, a page's file, or for instance `figure:name`. */
  id: string;
  /** Where its paths and its command start. */
  folder: string;
  action: Action;
  /** A script's parameters are text, as they were written. */
  params: Params;
  matrix?: Record<string, unknown[]>;
  /** The experiments that it lists under `needs`. */
  listedNeeds: string[];
  /** Those, and the steps whose outputs it names. A page names none, and gets them here once it has read them. */
  needs: string[];
  inputs?: WrittenPath[];
  /** Files that it takes as they lie on disk, though some script writes them. */
  shipped: WrittenPath[];
  /** Whether it is someone else's script, whose failure is a finding. */
  isAdopted: boolean;
  /** The patch for its copies of the files, from the project's root. */
  patch?: string;
  runsTwice: boolean;
  timeout?: number;
  memory?: number;
  cpus: number;
  publishesLog: boolean;
  locate: Locate;
}

/** An entry of the YAML, with where it stands. */
export interface Declaration<Entry> {
  root: string;
  folder: string;
  isAdopted?: boolean;
  patch?: string;
  name: string;
  entry: Entry;
  /** The entry again, with each number and boolean as the text that was typed. */
  written: Entry;
  locate: Locate;
}

export function stepId(kind: Kind, name: string): string {
  return kind === "experiment" || kind === "page" ? name : `${kind}:${name}`;
}

const ENGINES = { knitr: "knitr", jupyter: "Jupyter" };

/** What a step runs, as its author would say it. */
export function describeAction({ action, inputs = [] }: Step): string {
  if (action.type === "function") return `${action.file}#${action.exportName}`;
  if (action.type === "page") return `the code of ${action.page.file}, by ${ENGINES[action.page.settings.engine]}`;
  if (action.type === "file") return `read ${inputs[0].written}`;
  return action.argv.map((argument) => (/^[^\s"']+$/.test(argument) ? argument : JSON.stringify(argument))).join(" ");
}

/** The folder that a `folder` key names, from the project's root. */
export function toFolder(root: string, start: string, written: string | null | undefined, locate: Locate): string {
  const folder = projectPath(root, start, written ?? ".");
  if (written == null || exists(resolve(root, folder))) return folder;
  const remedy = "Give a path from this file, such as ..";
  throw new UserError({ place: locate("folder"), cause: `The folder ${folder} does not exist.`, remedy });
}

export function toStep(kind: Kind, declared: Declaration<StepEntry>): Step {
  const { root, name, entry, written, locate, isAdopted = false, patch } = declared;
  const folder = toFolder(root, declared.folder, entry.folder, locate);
  const declaration = { ...declared, folder };
  checkKeys(kind, declaration);
  const action = toAction(declaration);
  if (action.type !== "script") checkNumbers(declaration);
  const { params, matrix } = action.type === "script" ? written : entry;
  const { file, alt, columns } = entry;
  return {
    kind,
    name,
    id: stepId(kind, name),
    folder,
    action,
    params: file ? { ...(alt && { alt }), ...(columns && { columns }) } : (params ?? {}),
    matrix: matrix ?? undefined,
    listedNeeds: entry.needs ?? [],
    needs: [...new Set(entry.needs)],
    inputs: toInputs(declaration),
    shipped: paths(declaration, "shipped"),
    isAdopted: isAdopted && action.type === "script",
    patch: entry.command ? patch : undefined,
    runsTwice: entry.twice === true,
    timeout: entry.timeout ?? undefined,
    memory: entry.memory ?? undefined,
    cpus: entry.cpus ?? 1,
    publishesLog: entry.log === "publish",
    locate,
  };
}

function toAction(declaration: Declaration<StepEntry>): Action {
  const { root, folder, entry, written, locate } = declaration;
  if (entry.file) return { type: "file" };
  if (entry.run) {
    const [path, exportName] = entry.run.split(/#(?=[^#/]*$)/);
    return { type: "function", file: projectPath(root, folder, path), exportName: exportName || "default" };
  }
  const argv = written.command as string[];
  if (!entry.outputs && !entry.stdout) {
    return { type: "command", argv, writtenParams: written.params ?? {}, writtenMatrix: written.matrix ?? {} };
  }
  const stdout = entry.stdout ? { written: entry.stdout, place: locate("stdout") } : undefined;
  return { type: "script", argv, outputs: paths(declaration, "outputs"), stdout };
}

function toInputs(declaration: Declaration<StepEntry>): WrittenPath[] | undefined {
  const { entry, locate } = declaration;
  if (entry.file) return [{ written: entry.file, place: locate("file") }];
  return entry.inputs ? paths(declaration, "inputs") : undefined;
}

function paths({ entry, locate }: Declaration<StepEntry>, key: "inputs" | "outputs" | "shipped"): WrittenPath[] {
  return (entry[key] ?? []).map((written, index) => ({ written, place: locate(key, index) }));
}

/** The keys that mean something only beside one of these. */
const BELONGS_WITH: [keyof StepEntry, (keyof StepEntry)[]][] = [
  ["outputs", ["command"]],
  ["stdout", ["command"]],
  ["shipped", ["command"]],
  ["twice", ["command"]],
  ["alt", ["file"]],
  ["columns", ["file"]],
  ["params", ["run", "command"]],
  ["matrix", ["run", "command"]],
  ["inputs", ["run", "command"]],
  ["needs", ["run", "command"]],
];

function checkKeys(kind: Kind, { name, entry, locate }: Declaration<StepEntry>): void {
  const refuse = (place: Place, cause: string, remedy: string): never => {
    throw new UserError({ place, cause, remedy });
  };
  const actions = (["run", "command", "file"] as const).filter((key) => entry[key]);
  if (actions.length > 1) {
    refuse(locate(), `"${name}" has both "${actions[0]}" and "${actions[1]}".`, "Keep one of them.");
  }
  if (actions.length === 0) {
    const command = kind === "experiment" ? ", command: [program, script]" : "";
    refuse(locate(), `"${name}" has nothing to run.`, `Give it run: ./file.ts#name${command} or file: PATH`);
  }
  for (const [key, owners] of BELONGS_WITH) {
    if (entry[key] && !owners.includes(actions[0])) {
      refuse(locate(key), `"${key}" has no effect beside "${actions[0]}".`, `It goes with "${owners.join('" or "')}".`);
    }
  }
  const twice = Object.keys(entry.matrix ?? {}).find((key) => Object.hasOwn(entry.params ?? {}, key));
  if (twice) refuse(locate("matrix", twice), `"${twice}" is in both params and matrix.`, "Keep one of them.");
}
