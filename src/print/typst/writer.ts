// Calls to the functions of parts.typ, around Pandoc's plainer elements.
import { describePlace } from "../../core/errors.ts";
import type {
  Block,
  Callout,
  Equation,
  Float,
  Heading,
  Inline,
  Located,
  NodeOf,
  Table,
  Theorem,
} from "../../document/tree.ts";
import { type Element, element } from "../../formats/pandoc/ast.ts";
import { columnCount, isAssertion, type Piece, rawBlocks, rawInlines, runningOn, soleLine } from "../elements.ts";
import { type Chapter, startsAppendix } from "../manuscript.ts";
import { isLongFormula } from "../maths/lines.ts";
import { plainTex } from "../maths/plain-tex.ts";
import { forTypst } from "../maths/typst.ts";
import type { ShownPicture } from "../pictures.ts";
import { breakable } from "../text.ts";
import { Writer } from "../writer.ts";
import { needsFloatsPlaced, standings } from "./floats.ts";
import { quoted } from "./source.ts";
import { isLong, tableArguments } from "./tables.ts";

// Markup anywhere; the starts of comments and shorthands; and what opens a list or continues a call.
const MARKUP = /[\\#$*_`<>@[\]~"']|\/(?=[/*])|-(?=[-?\d])|\.(?=\.)|(?<=^\s*)[-+=/(.;]|(?<=^\s*\d+)\./g;

/** The classes of what is set in grey. */
const ASIDES = ["where", "rule", "assumes", "correction", "observation"];

/** A break leaves a mark in copied text, so a SHA-256, which just fits the narrowest line, gets none. */
const LONGEST_WORD = 65;

const blocks = (...pieces: Piece[]): Element[] => rawBlocks("typst", pieces);
const inlines = (...pieces: Piece[]): Element[] => rawInlines("typst", pieces);

export class TypstWriter extends Writer {
  readonly #standings = new Map(this.manuscript.chapters.flatMap((chapter) => standings(chapter.blocks)));
  #float: Float | undefined;

  /** Inline content as an argument. */
  content(nodes: Inline[] | undefined): Element[] {
    return nodes?.length ? inlines("[", this.inlines(nodes), "]") : inlines("none");
  }

  #body(nodes: Block[]): Element[] {
    const line = soleLine(nodes);
    return inlines("[", line ? this.inlines(line) : this.blocks(nodes), "]");
  }

  protected override text(text: string): Element[] {
    // Typst breaks an address by itself.
    return inlines(
      (text.includes("://") ? text : breakable(text, LONGEST_WORD))
        .replace(/[\t\n\v\f\r\x85\u2028\u2029]/g, " ")
        .replace(MARKUP, "\\$&"),
    );
  }

  protected override code(text: string): Element[] {
    return super.code(breakable(text, LONGEST_WORD));
  }

  protected override codeBlock(node: NodeOf<"codeBlock">): Element[] {
    return super.codeBlock({ ...node, text: breakable(node.text, LONGEST_WORD) });
  }

  protected override math(tex: string, kind: "InlineMath" | "DisplayMath", node: Located): Element[] {
    const formula = super.math(tex, kind, node);
    return kind === "InlineMath" && isLongFormula(tex)
      ? inlines(`#long-formula(${where(node)}, `, formula, ");")
      : formula;
  }

  protected override tex(written: string): string {
    return forTypst(plainTex(written));
  }

  protected override lineBreak(): Element[] {
    return inlines("#linebreak();");
  }

  protected chapter({ opensPart, blocks: content }: Chapter): Element[] {
    const flush = blocks("#place.flush()");
    const written = content.flatMap((block, index) => {
      if (block.type === "div" && block.classes?.includes("landscape"))
        return blocks("#page(flipped: true)[", this.blocks([block]), "]\n");
      return [...(needsFloatsPlaced(block, content[index + 1], this.#standings) ? flush : []), ...this.blocks([block])];
    });
    if (this.manuscript.isArticle) return [...written, ...flush];
    // A part's title stands above its first chapter's.
    return [...this.pageBreak(), ...(opensPart ? blocks("#part([", this.text(opensPart), "])") : []), ...written];
  }

  protected heading(node: Heading): Element[] {
    const { level, id, number, name, content } = node;
    const isNamed = level === 1 && (!this.manuscript.isArticle || startsAppendix(node));
    const given = `${level}, ${quoted(id)}, ${quoted(number)}, ${quoted(isNamed ? name : undefined)}`;
    return blocks(`#section(${given}, [`, this.inlines(content), "])");
  }

  protected picture({ name, type, alt, share }: ShownPicture): Element[] {
    return inlines(`#picture(${quoted(`${name}.${type}`)}, ${share}, ${quoted(alt || undefined)});`);
  }

  protected equation(node: Equation): Element[] {
    const rows = node.rows.flatMap(({ tex, id, number }) => {
      const source = node.layout === "align" ? `\\begin{aligned}${tex}\\end{aligned}` : tex;
      return inlines(
        `(id: ${quoted(id)}, number: ${quoted(number)}, formula: `,
        this.math(source, "DisplayMath", node),
        "), ",
      );
    });
    return inlines(`#equations(${where(node)}, ${node.layout === "align"}, `, rows, ");");
  }

  protected table(node: Table): Element[] {
    const place = where(node.place ? node : (this.#float ?? {}));
    return blocks(anchor(node.id), `#data-table(${place}, `, ...tableArguments(node, (cell) => this.#body(cell)), ")");
  }

  protected float(node: Float): Element[] {
    const { kind, id, number, name, caption, content } = node;
    const outer = this.#float;
    this.#float = node;
    const columns = columnCount(node);
    const parts = this.narrowed(columns, () => content.flatMap((block) => inlines(this.#body([block]), ", ")));
    this.#float = outer;
    const given = `${quoted(kind)}, ${quoted(id)}, ${quoted(number)}, ${quoted(name)}, columns: ${columns}, is-long: ${content.some(isLong)}`;
    const standing = outer ? "part" : (this.#standings.get(node) ?? "fixed");
    return blocks(`#float(${given}, standing: "${standing}", caption: `, this.content(caption), ", ", parts, ")");
  }

  protected theorem(node: Theorem): Element[] {
    const style = node.kind === "proof" ? "proof" : isAssertion(node) ? "assertion" : "definition";
    const body = runningOn(this.blocks(node.content), inlines("#parbreak();"));
    return blocks(
      `#theorem("${style}", ${quoted(node.id)}, ${quoted(node.name)}, `,
      this.content(node.title),
      ", [",
      body,
      "])",
    );
  }

  protected callout({ id, kind, title, content }: Callout): Element[] {
    return blocks(`#callout("${kind}", ${quoted(id)}, `, this.content(title), ", [", this.blocks(content), "])");
  }

  protected pageBreak(): Element[] {
    return blocks("#pagebreak(weak: true)");
  }

  protected override verdict({ verdict, content }: NodeOf<"verdict">): Element[] {
    return inlines(`#verdict("${verdict}", `, this.content(content), ");");
  }

  protected override span({ id, tag, classes, content }: NodeOf<"span">): Element[] {
    const isAside = tag === "small" || classes?.some((name) => ASIDES.includes(name));
    const isMarked = tag === "mark" || classes?.includes("mark");
    const written = this.inlines(content);
    return inlines(
      anchor(id),
      isAside ? inlines("#aside[", written, "];") : isMarked ? inlines("#highlight[", written, "];") : written,
    );
  }

  protected override div({ id, classes = [], content }: NodeOf<"div">): Element[] {
    if (classes.includes("claim")) return blocks(`#claim(${quoted(id)}, [`, this.blocks(content), "])");
    if (classes.includes("note")) return blocks(`#callout("note", ${quoted(id)}, none, [`, this.blocks(content), "])");
    return [...blocks(anchor(id)), ...this.blocks(content)];
  }

  protected override bibliography({ content }: NodeOf<"bibliography">): Element[] {
    const entries = content.flatMap((entry) => {
      const line = entry.type === "div" ? entry.content.flatMap((block) => soleLine([block]) ?? []) : [];
      const [first, ...rest] = line;
      const hasLabel = first?.type === "span" && first.classes?.includes("csl-left-margin");
      const [label, text] = hasLabel ? [[first], rest] : [[], line];
      const id = quoted("id" in entry ? entry.id : undefined);
      return inlines(`(id: ${id}, mark: `, this.content(label), ", entry: ", this.content(text), "), ");
    });
    return blocks("#references(", entries, ")");
  }

  protected override paragraph(node: NodeOf<"paragraph" | "plain">): Element[] {
    const written = inlines(anchor(node.id), this.inlines(node.content));
    if (node.classes?.includes("lead")) return blocks("#lead[", written, "]");
    return [element(node.type === "plain" ? "Plain" : "Para", written)];
  }
}

function anchor(id: string | undefined): Piece {
  return id ? `#anchor("${id}");` : undefined;
}

function where({ place }: Located): string {
  return quoted(place ? describePlace({ file: place.file, line: place.line }) : "");
}
