import { createRequire } from "node:module";
import { distFile } from "../../core/files.ts";
import { ownFingerprint } from "../../core/fingerprint.ts";
import { hash } from "../../core/hash.ts";
import { Store } from "../../core/store.ts";
import type { parsePage, parsePhrase, parseWritten } from "../markdown/parse.ts";
import type { formulaText } from "./formula-text.ts";
import type { highlight } from "./highlight.ts";
import type { typeset } from "./typeset.ts";
import type { typstFormula } from "./typst-formula.ts";

/** The slow, pure parts of rendering. They ship in files of their own, which are loaded only on a cache miss. */
interface Renderers {
  parsePage: typeof parsePage;
  parsePhrase: typeof parsePhrase;
  parseWritten: typeof parseWritten;
  typeset: typeof typeset;
  highlight: typeof highlight;
  formulaText: typeof formulaText;
  typstFormula: typeof typstFormula;
}

type Renderer = keyof Renderers;

const FILES: Record<Renderer, string> = {
  parsePage: "markdown.js",
  parsePhrase: "markdown.js",
  parseWritten: "markdown.js",
  typeset: "typeset.js",
  highlight: "highlight.js",
  formulaText: "formula-text.js",
  typstFormula: "typst-formula.js",
};

/** One renderer's answers. They share a file, since a report has thousands of formulas. */
interface Answers {
  stored: Map<string, { inputs: string; answer: unknown }>;
  used: Set<string>;
  hasGrown: boolean;
}

export class RenderCache {
  readonly #store: Store;
  readonly #fingerprint = ownFingerprint();
  readonly #byRenderer = new Map<Renderer, Answers>();

  constructor(root: string) {
    this.#store = new Store(root, "pages");
  }

  /** The function's answer, which is shared and must not be changed. Arguments and answer must be JSON. */
  call<Name extends Renderer>(name: Name, ...args: Parameters<Renderers[Name]>): ReturnType<Renderers[Name]> {
    const answers = this.#answersOf(name);
    const inputs = hash(JSON.stringify(args));
    // A page's latest tree replaces the one before, or a preview would keep a tree for every edit.
    const key = name === "parsePage" ? JSON.stringify(args.slice(1)) : inputs;
    if (answers.stored.get(key)?.inputs !== inputs) {
      const render = createRequire(import.meta.url)(distFile(FILES[name]))[name];
      // A fresh answer takes the form that a stored one has.
      answers.stored.set(key, { inputs, answer: JSON.parse(JSON.stringify(render(...args))) });
      answers.hasGrown = true;
    }
    answers.used.add(key);
    return answers.stored.get(key)?.answer as ReturnType<Renderers[Name]>;
  }

  /** Answers that have not been used since the cache was opened are dropped. */
  save(): void {
    for (const [name, answers] of this.#byRenderer) {
      if (!answers.hasGrown) continue;
      const entries = [...answers.stored].filter(([key]) => answers.used.has(key));
      this.#store.write(hash(name), this.#fingerprint + JSON.stringify(entries));
      answers.hasGrown = false;
    }
  }

  #answersOf(name: Renderer): Answers {
    if (!this.#byRenderer.has(name)) {
      const text = this.#store.readText(hash(name)) ?? "";
      const isCurrent = text.startsWith(this.#fingerprint);
      const stored: Answers["stored"] = new Map(isCurrent ? JSON.parse(text.slice(this.#fingerprint.length)) : []);
      this.#byRenderer.set(name, { stored, used: new Set(), hasGrown: false });
    }
    return this.#byRenderer.get(name) as Answers;
  }
}
