import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { shipped } from "../core/files.ts";
import { hash } from "../core/hash.ts";
import { Store, toEntry } from "../runner/store.ts";
import type { parseBibtex } from "./bibliography/parse.ts";
import type { compileMarkdown } from "./markdown/compile.ts";
import type { drawGraph } from "./pages/graph.ts";

/** The slow, pure parts of rendering. Each ships as a file of its own, which is loaded only on a cache miss. */
interface Renderers {
  compileMarkdown: typeof compileMarkdown;
  parseBibtex: typeof parseBibtex;
  drawGraph: typeof drawGraph;
}

export class RenderCache {
  readonly #store: Store;
  readonly #fingerprint = readFileSync(shipped("fingerprint"), "utf8");
  readonly #used = new Map<string, unknown>();

  constructor(root: string) {
    this.#store = new Store(root, "pages");
  }

  call<Name extends keyof Renderers>(name: Name, ...args: Parameters<Renderers[Name]>): ReturnType<Renderers[Name]> {
    const key = hash(JSON.stringify([this.#fingerprint, name, args]));
    if (!this.#used.has(key)) {
      let entry = this.#store.read(key);
      if (typeof entry === "string") {
        const render = createRequire(import.meta.url)(shipped(`${name}.js`))[name];
        entry = toEntry(JSON.stringify(render(...args)));
        this.#store.write(key, entry);
      }
      this.#used.set(key, JSON.parse(entry.text));
    }
    return this.#used.get(key) as ReturnType<Renderers[Name]>;
  }

  /** Every keystroke makes an entry, so those that this build did not use are dropped. */
  prune(): void {
    this.#store.prune(new Set(this.#used.keys()));
  }
}
