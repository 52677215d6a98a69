// What each step was last computed from. It only explains reruns; the keys alone decide them.
import type { Task } from "../../config/matrix.ts";
import { describeAction, type Params } from "../../config/step.ts";
import { hash } from "../../core/hash.ts";
import { toJson } from "../../core/json.ts";
import { decodeResult, encodeResult } from "../../core/result.ts";
import { Store } from "../../core/store.ts";
import { shortened } from "../../core/text.ts";
import { RESULTS_VERSION } from "./key.ts";
import { packageOf } from "./program.ts";
import type { Recipe } from "./recipe.ts";
import type { TaskFile } from "./task-files.ts";

const KEY = hash("history");
const MOST_NAMED = 4;

/** Hashes, by what a reason calls each thing. */
type Hashes = Record<string, string>;

export interface KeyParts {
  /** Absent for a script that is given none. */
  seed?: number;
  code: string;
  sources: Hashes;
  /** Libraries, programs and the results of needs. */
  parts: Hashes;
  /** Those of all its tasks. */
  files: Hashes;
  params: Params;
  matrix: Record<string, unknown[]>;
}

export function keyPartsOf(
  { step, program, tasks }: Recipe,
  seed: number | undefined,
  needs: Hashes,
  files: TaskFile[],
): KeyParts {
  const { action } = step;
  const page = tasks[0]?.command?.page;
  const programs = tasks.flatMap(({ command, executableState = "" }) =>
    command ? [[`the program ${command.argv[0]}`, executableState]] : [],
  );
  const patches = files.flatMap(({ path, name }) => {
    const diff = tasks[0]?.command?.patch?.[path];
    return diff ? [[`the patch to ${name}`, hash(diff)]] : [];
  });
  const outputs = action.type === "script" ? [...action.outputs, action.stdout].map((output) => output?.written) : [];
  return {
    ...(seed !== undefined && { seed }),
    code: hash(program?.code ?? page?.program ?? describeAction(step) + outputs),
    sources: Object.fromEntries(program?.files.map(({ path, hash }) => [path, hash]) ?? []),
    parts: {
      "recount's way of computing": String(RESULTS_VERSION) + (page ? hash(page.driver.text) : ""),
      ...(page?.commit && { "the commit": page.commit }),
      ...(page?.day && { "the date": page.day }),
      ...program?.libraryHashes,
      ...Object.fromEntries(programs),
      ...Object.fromEntries(patches),
      ...Object.fromEntries(Object.entries(needs).map(([name, hash]) => [`the result of ${name}`, hash])),
    },
    files: Object.fromEntries(files.map((file) => [labelOf(file), file.hash])),
    params: step.params,
    matrix: step.matrix ?? {},
  };
}

export class History {
  readonly #store: Store;
  readonly #text: string;
  readonly #steps: Map<string, KeyParts>;

  constructor(root: string) {
    this.#store = new Store(root, "state");
    this.#text = this.#store.readText(KEY) ?? "[]";
    this.#steps = new Map(decodeResult<[string, KeyParts][]>(this.#text));
  }

  record(id: string, keyParts: KeyParts): void {
    this.#steps.set(id, keyParts);
  }

  keepOnly(ids: Set<string>): void {
    for (const id of this.#steps.keys()) if (!ids.has(id)) this.#steps.delete(id);
  }

  save(): void {
    const text = encodeResult([...this.#steps]);
    if (text !== this.#text) this.#store.write(KEY, text);
  }

  /** Gives, for any task of the step, what has changed since the step last finished. A step that waits knows less. */
  explainer({ step }: Recipe, now: KeyParts, isWaiting: boolean): (task: Task, files: TaskFile[]) => string[] {
    const past = this.#steps.get(step.id);
    if (!past) return () => ["not computed yet"];
    const gone = isWaiting
      ? []
      : Object.keys({ ...past.parts, ...past.files }).filter((name) => !(name in now.parts || name in now.files));
    const common = [
      ...(past.code === now.code ? [] : codeChanges(step, past, now)),
      ...changedNames(past.parts, now.parts).map((name) => `${name} changed`),
      ...gone.map((name) => `${name} is gone`),
      ...(past.seed === now.seed || past.seed === undefined || now.seed === undefined
        ? []
        : [`the seed changed from ${past.seed} to ${now.seed}`]),
    ];
    const tried = new Map(Object.entries(past.matrix).map(([key, values]) => [key, new Set(values.map(encodeResult))]));
    return ({ params }, files) => {
      const fileChanges = files
        .filter((file) => past.files[labelOf(file)] !== file.hash)
        .map((file) => `${labelOf(file)} ${labelOf(file) in past.files ? "changed" : "is new"}`);
      const all = [...common, ...paramChanges(past, tried, params), ...fileChanges];
      return all.length > MOST_NAMED + 1
        ? [...all.slice(0, MOST_NAMED), `${all.length - MOST_NAMED} more changes`]
        : all;
    };
  }
}

function labelOf({ name, role }: TaskFile): string {
  return role === "input" ? `input ${name}` : name;
}

function codeChanges(step: Recipe["step"], past: KeyParts, now: KeyParts): string[] {
  if (step.action.type === "page") return ["its code changed"];
  if (step.action.type !== "function")
    return [step.action.type === "file" ? "the file changed" : "the command changed"];
  const files = changedNames(past.sources, now.sources);
  const names = new Set(files.map((file) => (packageOf(file) ? `package ${packageOf(file)}` : file)));
  return (names.size > 0 ? [...names] : [`the code of ${describeAction(step)}`]).map((name) => `${name} changed`);
}

function paramChanges(past: KeyParts, tried: Map<string, Set<string>>, params: Params): string[] {
  return Object.keys({ ...past.params, ...past.matrix, ...params }).flatMap((key) => {
    if (!Object.hasOwn(params, key)) return `parameter ${key} was removed`;
    const now = encodeResult(params[key]);
    if (tried.get(key)?.has(now)) return [];
    if (!Object.hasOwn(past.params, key)) return `parameter ${key} = ${brief(params[key])} is new`;
    if (encodeResult(past.params[key]) === now) return [];
    return `parameter ${key} changed from ${brief(past.params[key])} to ${brief(params[key])}`;
  });
}

function changedNames(before: Hashes, after: Hashes): string[] {
  return Object.keys(after).filter((name) => before[name] !== after[name]);
}

function brief(value: unknown): string {
  return shortened(toJson(value), 40);
}
