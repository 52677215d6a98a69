// The patch for the scripts' copies. It goes no further than each script has turned out to need.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { applyPatch, createTwoFilesPatch } from "diff";
import { isTraced, literalsIn, withoutComments } from "../../runner/code.ts";
import type { Patch } from "../../runner/patch.ts";
import { ForeignPaths, isForeign } from "./foreign-paths.ts";
import { lineEditor, REACHES, type Reach } from "./line-edits.ts";
import type { Package } from "./package.ts";

/** Jupyter writes each line of a cell as a string on a line of its own. */
const LINE_IN_JSON = /(?<=^\s*)"(?:[^"\\]|\\.)*"(?=,?\s*$)/;

export class Edits {
  readonly patch: Patch = {};
  readonly earlier: Patch;
  readonly #pkg: Package;
  readonly #paths: ForeignPaths;
  readonly #reaches = new Map<string, Reach>();

  /** What still fits of the `earlier` patch stays, as the user may have written it. */
  constructor(pkg: Package, earlier: Patch) {
    this.#pkg = pkg;
    const spelled = pkg.scripts.flatMap((script) => literalsIn(withoutComments(pkg.codeOf(script))));
    this.#paths = new ForeignPaths(pkg, spelled.filter(isForeign));
    // A shell goes on after a path that leads nowhere, and so gives no sign of it.
    for (const script of pkg.scripts) this.#edit(script, isTraced(script) ? "calls" : "foreign paths");
    const fits = ([path, diff]: [string, string]): boolean =>
      pkg.files.has(path) && applyPatch(readFileSync(resolve(pkg.root, path), "latin1"), diff) !== false;
    this.earlier = Object.fromEntries(Object.entries(earlier).filter(fits));
    Object.assign(this.patch, this.earlier);
  }

  /** A script's code as it will run. */
  codeOf(script: string): string {
    return this.#pkg.codeOf(script).replace(/^[^\r\n]+/gm, this.#editorOf(script));
  }

  /** Edits these scripts further, and gives the way to undo that. Undefined if it changes none of them. */
  widen(scripts: string[], reach: Reach): (() => void) | undefined {
    const before = [...this.#reaches].filter(
      ([script, old]) =>
        scripts.includes(script) && !this.earlier[script] && REACHES.indexOf(old) < REACHES.indexOf(reach),
    );
    const diffs = (): string => before.map(([script]) => this.patch[script]).join();
    const unwidened = diffs();
    for (const [script] of before) this.#edit(script, reach);
    const undo = (): void => {
      for (const [script, old] of before) this.#edit(script, old);
    };
    return diffs() === unwidened ? undefined : undo;
  }

  #editorOf(script: string): (line: string) => string {
    return lineEditor(this.#pkg, this.#paths, script, this.#reaches.get(script) as Reach);
  }

  #edit(script: string, reach: Reach): void {
    this.#reaches.set(script, reach);
    delete this.patch[script];
    const code = this.#pkg.codeOf(script);
    if (this.codeOf(script) === code) return;
    const [edit, lines] = [this.#editorOf(script), new Set(code.split(/\r?\n/))];
    const inJson = (json: string): string => {
      const text: string = JSON.parse(json);
      const edited = text.replace(/^[^\r\n]+/, (line) => (lines.has(line) ? edit(line) : line));
      return edited === text ? json : JSON.stringify(edited);
    };
    const bytes = readFileSync(resolve(this.#pkg.root, script));
    const encoding = isUtf8(bytes) ? "utf8" : "latin1";
    const editLine = script.endsWith(".ipynb") ? (line: string) => line.replace(LINE_IN_JSON, inJson) : edit;
    const edited = Buffer.from(bytes.toString(encoding).replace(/^[^\r\n]+/gm, editLine), encoding);
    if (edited.equals(bytes)) return;
    const [name, before, after] = [Buffer.from(script), bytes, edited].map((part) => part.toString("latin1"));
    const diff = createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, { context: 0 });
    this.patch[script] = diff.replace(/^=+\n/, "");
  }
}
