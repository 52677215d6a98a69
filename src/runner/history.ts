// What each step was last computed from. It only explains reruns; the keys alone decide them.
import { readFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import type { Task } from "../config/matrix.ts";
import type { Params, Step } from "../config/step.ts";
import { loadEsbuild } from "../core/esbuild.ts";
import { hash } from "../core/hash.ts";
import { toJson } from "../core/json.ts";
import { decodeResult, encodeResult } from "../core/result.ts";
import type { KeyParts } from "./key.ts";
import type { Recipe } from "./recipe.ts";
import { Store, toEntry } from "./store.ts";

interface Basis {
  parts: KeyParts;
  params: Params;
  matrix: Record<string, unknown[]>;
}

interface Past extends Basis {
  /** Each source file's hash, without its comments and formatting. */
  sources: Record<string, string>;
}

export class History {
  readonly #root: string;
  readonly #store: Store;
  readonly #sourceHashes = new Map<string, Promise<string>>();

  constructor(root: string) {
    this.#root = root;
    this.#store = new Store(root, "history");
  }

  last(step: Step): Past | undefined {
    const entry = this.#store.read(hash(step.id));
    return typeof entry === "string" ? undefined : decodeResult<Past>(entry.text);
  }

  async record(recipe: Recipe, parts: KeyParts): Promise<void> {
    const { step } = recipe;
    const basis: Basis = { parts, params: step.params, matrix: step.matrix ?? {} };
    const { sources: _, ...before } = this.last(step) ?? { sources: {} };
    if (encodeResult(before) === encodeResult(basis)) return;
    const past: Past = { ...basis, sources: await this.#sources(recipe) };
    this.#store.write(hash(step.id), toEntry(encodeResult(past)));
  }

  /** Gives, for any task of the step, what has changed since the step last completed. */
  async explainer(recipe: Recipe, parts: KeyParts): Promise<(task: Task) => string[]> {
    const past = this.last(recipe.step);
    if (!past) return () => ["not computed yet"];
    const changed = (part: "libraries" | "scripts" | "inputs" | "needs"): string[] =>
      changedNames(past.parts[part], parts[part]);
    const common = [
      ...(past.parts.code === parts.code ? [] : await this.#codeChanges(recipe, past)),
      ...[...changed("libraries"), ...changed("scripts")].map((name) => `${name} changed`),
      ...changed("inputs").map((name) => `input ${name} changed`),
      ...changed("needs").map((name) => `the result of ${name} changed`),
      ...(past.parts.seed === parts.seed ? [] : [`the seed changed from ${past.parts.seed} to ${parts.seed}`]),
    ];
    const tried = new Map(Object.entries(past.matrix).map(([key, values]) => [key, new Set(values.map(encodeResult))]));
    return ({ params }) => [
      ...common,
      ...Object.keys({ ...past.params, ...past.matrix, ...params }).flatMap((key) => {
        if (!Object.hasOwn(params, key)) return `parameter ${key} was removed`;
        const now = encodeResult(params[key]);
        if (tried.get(key)?.has(now)) return [];
        if (!Object.hasOwn(past.params, key)) return `parameter ${key} = ${brief(params[key])} is new`;
        if (encodeResult(past.params[key]) === now) return [];
        return `parameter ${key} changed from ${brief(past.params[key])} to ${brief(params[key])}`;
      }),
    ];
  }

  prune(steps: Step[]): void {
    this.#store.prune(new Set(steps.map((step) => hash(step.id))));
  }

  async #codeChanges(recipe: Recipe, past: Past): Promise<string[]> {
    const { action } = recipe.step;
    if ("command" in action) return ["the command changed"];
    const now = await this.#sources(recipe);
    const files = changedNames(past.sources, now).filter((file) => file in now);
    const names = new Set(files.map((file) => file.replace(/.*node_modules\/((@[^/]+\/)?[^/]+).*/, "package $1")));
    return (names.size > 0 ? [...names] : [`the code of ${action.file}#${action.exportName}`]).map(
      (name) => `${name} changed`,
    );
  }

  async #sources({ program }: Recipe): Promise<Past["sources"]> {
    const entries = (program?.files ?? []).map(async (file) => {
      if (!this.#sourceHashes.has(file)) this.#sourceHashes.set(file, hashSource(resolve(this.#root, file)));
      return [file, await this.#sourceHashes.get(file)];
    });
    return Object.fromEntries(await Promise.all(entries));
  }
}

async function hashSource(path: string): Promise<string> {
  try {
    const source = readFileSync(path);
    if (path.includes("node_modules") || !/^\.[cm]?[jt]s$/.test(extname(path))) return hash(source);
    const options = { loader: "ts", minifyWhitespace: true, legalComments: "none" } as const;
    return hash((await loadEsbuild().transform(source, options)).code);
  } catch {
    return "edited during the run";
  }
}

function changedNames(before: Record<string, string>, after: Record<string, string>): string[] {
  return Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
}

function brief(value: unknown): string {
  const text = toJson(value);
  return text.length > 40 ? `${text.slice(0, 39)}…` : text;
}
