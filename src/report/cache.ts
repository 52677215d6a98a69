import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { shipped } from "../core/files.ts";
import { hash } from "../core/hash.ts";
import { Store, toEntry } from "../runner/store.ts";

/** The slow, pure parts of rendering. Each ships as a file of its own, which is loaded only on a cache miss. */
interface Renderers {
  markdown: typeof import("./markdown/parse.ts");
  typeset: typeof import("./web/typeset.ts");
  highlight: typeof import("./web/highlight.ts");
  graph: typeof import("./pages/graph.ts");
}

type Renderer = keyof Renderers;
type Callable = (...args: never[]) => unknown;

/** One renderer's answers. They share a file, since a report has thousands of formulas. */
interface Shelf {
  stored: Map<string, unknown>;
  used: Set<string>;
  hasGrown: boolean;
}

export class RenderCache {
  readonly #store: Store;
  readonly #fingerprint = readFileSync(shipped("fingerprint"), "utf8");
  readonly #shelves = new Map<Renderer, Shelf>();

  constructor(root: string) {
    this.#store = new Store(root, "pages");
  }

  /** The function's answer, which is shared and must not be changed. Arguments and answer must be JSON. */
  call<Module extends Renderer, Name extends keyof Renderers[Module]>(
    module: Module,
    name: Name,
    ...args: Parameters<Renderers[Module][Name] & Callable>
  ): ReturnType<Renderers[Module][Name] & Callable> {
    const shelf = this.#shelf(module);
    const key = hash(JSON.stringify([name, args]));
    if (!shelf.stored.has(key)) {
      const render = createRequire(import.meta.url)(shipped(`${module}.js`))[name];
      // A fresh answer takes the form that a stored one has.
      shelf.stored.set(key, JSON.parse(JSON.stringify(render(...args))));
      shelf.hasGrown = true;
    }
    shelf.used.add(key);
    return shelf.stored.get(key) as ReturnType<Renderers[Module][Name] & Callable>;
  }

  /** Every edit makes an entry, so those that have not been used since the cache was opened are dropped. */
  save(): void {
    for (const [module, shelf] of this.#shelves) {
      if (!shelf.hasGrown) continue;
      const entries = [...shelf.stored].filter(([key]) => shelf.used.has(key));
      this.#store.write(hash(module), toEntry(this.#fingerprint + JSON.stringify(entries)));
      shelf.hasGrown = false;
    }
  }

  #shelf(module: Renderer): Shelf {
    if (!this.#shelves.has(module)) {
      const entry = this.#store.read(hash(module));
      const isCurrent = typeof entry !== "string" && entry.text.startsWith(this.#fingerprint);
      const stored = new Map<string, unknown>(isCurrent ? JSON.parse(entry.text.slice(this.#fingerprint.length)) : []);
      this.#shelves.set(module, { stored, used: new Set(), hasGrown: false });
    }
    return this.#shelves.get(module) as Shelf;
  }
}
