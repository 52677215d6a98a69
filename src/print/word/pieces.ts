// Tables and formulas take most of Pandoc's time, and seldom change with the prose. Those that it writes alike wherever
// they stand are converted apart, at the end of the document, and kept for the next time.
import { dependencies } from "../../../package.json";
import { hash } from "../../core/hash.ts";
import { Store } from "../../core/store.ts";
import { type Attributes, type Element, element } from "../../formats/pandoc/ast.ts";

/** Pandoc numbers each of these through the whole document, or lists it in another part of the file. */
const COUNTED = /"t":"(Note|Image|Link|Header|\w+List)"|"c":\[\["[^"]|"(comment-\w+|insertion|deletion)"/;
const STAND_IN = /<!--piece (\w+)-->/g;
const APPENDIX = /<!--pieces-->.*<!--end of pieces-->/s;
const CONVERTED = /<!--start (\w+)-->(.*?)<!--end-->/gs;

export class Pieces {
  readonly #store: Store;
  readonly #key: string;
  readonly #earlier: Map<string, string>;
  readonly #used = new Map<string, string>();
  readonly #unconverted = new Map<string, Element[]>();

  /** `name` tells one manuscript of a project from another. */
  constructor(root: string, name: string, reference: Uint8Array) {
    this.#store = new Store(root, "word");
    this.#key = hash(JSON.stringify([dependencies["pandoc-wasm"], name, hash(reference)]));
    this.#earlier = new Map(JSON.parse(this.#store.readText(this.#key) ?? "[]"));
  }

  /** The blocks with a stand-in for each piece, and then the pieces that are new. */
  takenFrom(blocks: Element[]): Element[] {
    const rest = this.#withoutFormulas(this.#withoutTables(blocks)) as Element[];
    const appendix = [...this.#unconverted.values()].flat();
    return [...rest, comment("RawBlock", "pieces"), ...appendix, comment("RawBlock", "end of pieces")];
  }

  /** Takes the new pieces out of the converted document. */
  learnFrom(xml: string): string {
    const rest = xml.replace(APPENDIX, (appendix) => {
      for (const [, name, converted] of appendix.matchAll(CONVERTED)) this.#used.set(name, converted);
      return "";
    });
    if (this.#unconverted.size > 0) this.#store.writeAmongNewest(this.#key, JSON.stringify([...this.#used]));
    return rest;
  }

  filledIn(xml: string): string {
    return xml.replace(STAND_IN, (whole, name) => this.#used.get(name) ?? whole);
  }

  /** A table within a list or a styled block takes on its indent. One with a style of its own shapes what follows it. */
  #withoutTables(blocks: Element[]): Element[] {
    return blocks.map((block) => {
      if (block.t !== "Div" && block.t !== "Table") return block;
      const [, , pairs] = block.c[0] as Attributes;
      if (pairs.length > 0) return block;
      if (block.t === "Div") return element("Div", [block.c[0], this.#withoutTables(block.c[1])]);
      return COUNTED.test(JSON.stringify(block)) ? block : this.#standIn("RawBlock", block);
    });
  }

  #withoutFormulas(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((each) => this.#withoutFormulas(each));
    const { t, c } = (value ?? {}) as Element;
    if (t === "Math" && c[0].t === "InlineMath") return this.#standIn("RawInline", value as Element);
    return Array.isArray(c) ? element(t, this.#withoutFormulas(c)) : value;
  }

  #standIn(kind: Raw, piece: Element): Element {
    const name = hash(JSON.stringify(piece));
    const earlier = this.#earlier.get(name);
    const marked = [comment(kind, `start ${name}`), piece, comment(kind, "end")];
    if (earlier !== undefined) this.#used.set(name, earlier);
    else this.#unconverted.set(name, kind === "RawBlock" ? marked : [element("Plain", marked)]);
    return comment(kind, `piece ${name}`);
  }
}

type Raw = "RawBlock" | "RawInline";

function comment(kind: Raw, text: string): Element {
  return element(kind, ["openxml", `<!--${text}-->`]);
}
