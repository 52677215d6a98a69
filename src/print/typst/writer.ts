// The tree as Typst's markup, with calls to the functions of parts.typ.

import { collect, describePlace, type Problem } from "../../core/errors.ts";
import {
  figureAlign,
  isCaptionAbove,
  isForMargin,
  layoutRows,
  type Panel,
  partRows,
  verticalAlign,
} from "../../document/layout.ts";
import { plainText } from "../../document/nodes.ts";
import type { RenderCache } from "../../document/renderers/cache.ts";
import type { Align, Attributed, Block, Equation, Float, Inline, List, Located, NodeOf } from "../../document/tree.ts";
import { quoted, typstArray } from "../../formats/typst.ts";
import { type Chapter, type Manuscript, startsAppendix } from "../manuscript.ts";
import { badTex } from "../maths/check.ts";
import { isLongFormula } from "../maths/lines.ts";
import { asOneLine, isAssertion, listedWork } from "../nodes.ts";
import { Pictures } from "../pictures.ts";
import { breakable } from "../text.ts";
import type { FloatPlan } from "./floats.ts";
import { mayBreakOverPages, tableArguments } from "./tables.ts";

// Markup anywhere; the starts of comments and shorthands, which the next text may finish; and what opens a list or
// continues a call.
const MARKUP = /[\\#$*_`<>@[\]~"']|\/(?=[/*])|-(?=[-?\p{N}]|$)|\.(?=\.)|(?<=^\s*)[-+=/(.;]|(?<=^\s*\d+)\./gu;
const STYLES = {
  emph: "emph",
  strong: "strong",
  strikeout: "strike",
  underline: "underline",
  subscript: "sub",
  superscript: "super",
  smallCaps: "smallcaps",
};
/** The classes of what is set in grey. */
const ASIDES = ["where", "rule", "assumes", "correction", "observation"];
/** A break leaves a mark in copied text, so a SHA-256, which just fits the narrowest line, gets none. */
const LONGEST_WORD = 65;
const PAGE_BREAK = "#pagebreak(weak: true)\n";
const PLACE_FLOATS = "#place.flush()\n";

export class TypstWriter {
  readonly manuscript: Manuscript;
  readonly pictures: Pictures;
  readonly formulas: ({ tex: string; typst: string } & Located)[] = [];
  readonly problems: Problem[] = [];
  readonly #cache: RenderCache;
  readonly #plan: FloatPlan;
  /** How many containers hold what is being written. Typst can turn no page within one. */
  #depth = 0;
  #currentFloat: Float | undefined;

  constructor(manuscript: Manuscript, cache: RenderCache, plan: FloatPlan) {
    this.manuscript = manuscript;
    this.pictures = new Pictures(manuscript.report);
    this.#cache = cache;
    this.#plan = plan;
  }

  body(): string {
    return this.manuscript.chapters.map((chapter) => this.#chapter(chapter)).join("");
  }

  blocks(nodes: Block[]): string {
    this.#depth++;
    const written = nodes.map((node) => `${this.#block(node)}\n`).join("");
    this.#depth--;
    return written;
  }

  inlines(nodes: Inline[]): string {
    return nodes.map((node) => this.#inline(node)).join("");
  }

  /** Inline content as an argument. */
  content(nodes: Inline[] | undefined): string {
    return nodes?.length ? `[${this.inlines(nodes)}]` : "none";
  }

  /** Blocks as an argument. Their first and last paragraphs run on with what stands beside it. */
  #body(nodes: Block[]): string {
    return `[${this.blocks(nodes).trim()}]`;
  }

  #contained(nodes: Block[]): string {
    return `[${this.blocks(nodes)}]`;
  }

  /** Blocks that stand directly on the page. */
  #onPage(nodes: Block[]): string {
    return nodes.map((node) => `${this.#plan.isFlushedAt(node) ? PLACE_FLOATS : ""}${this.#block(node)}\n`).join("");
  }

  #chapter({ opensPart, blocks, isSupplement }: Chapter): string {
    const written = this.#onPage(blocks);
    if (this.manuscript.isArticle) return (isSupplement ? PAGE_BREAK : "") + written + PLACE_FLOATS;
    // A part's title stands above its first chapter's.
    return PAGE_BREAK + (opensPart ? `#part([${escaped(opensPart)}])\n` : "") + written;
  }

  #block(node: Block): string {
    const id = quoted("id" in node ? node.id : undefined);
    switch (node.type) {
      case "paragraph":
      case "plain": {
        const line = anchor(node.id) + this.inlines(node.content);
        return node.classes?.includes("lead") ? `#lead[${line}]` : node.type === "plain" ? line : `\n${line}\n`;
      }
      case "heading": {
        const isNamed = node.level === 1 && (!this.manuscript.isArticle || startsAppendix(node));
        const name = quoted(isNamed ? node.name : undefined);
        return `#section(${node.level}, ${id}, ${quoted(node.number)}, ${name}, [${this.inlines(node.content)}])`;
      }
      case "codeBlock": {
        const { text, classes, attributes: { filename } = {} } = node;
        const title = filename ? `\n${this.#inline({ type: "code", text: filename })}\n\n` : "";
        const code = quoted(breakable(text, LONGEST_WORD).replace(/\n$/, ""));
        return `${title}#raw(block: true, lang: ${quoted(classes?.[0])}, ${code})\n`;
      }
      case "blockQuote":
        return `#quote(block: true, ${this.#body(node.content)})\n`;
      case "list":
        return this.#list(node);
      case "definitionList": {
        const items = node.items.map(({ term, definitions }) => {
          const meanings = definitions.map(({ content }) => this.blocks(content).trim());
          return `terms.item([${this.inlines(term).trim()}], [${meanings.join("\n\n")}])`;
        });
        return `#terms(${items.join(", ")})\n`;
      }
      case "horizontalRule":
        return "#horizontalrule\n";
      case "table": {
        const place = where(node.place ? node : (this.#currentFloat ?? {}));
        return `${anchor(node.id)}#data-table(${place}, ${tableArguments(node, (cell) => this.#cell(cell))})`;
      }
      case "div":
        return this.#div(node);
      case "rawBlock":
        return node.format === "typst" ? `${node.text}\n` : "";
      case "float":
        return this.#float(node);
      case "plot":
        return this.#picture(node);
      case "theorem": {
        const style = node.kind === "proof" ? "proof" : isAssertion(node) ? "assertion" : "definition";
        return `#theorem("${style}", ${id}, ${quoted(node.name)}, ${this.content(node.title)}, ${this.#body(node.content)})`;
      }
      case "callout":
        return `#callout("${node.kind}", ${id}, ${this.content(node.title)}, ${this.#contained(node.content)})`;
      case "bibliography":
        return `#references(${node.content.map((entry) => this.#work(entry)).join(", ")})`;
      case "pageBreak":
        return this.#depth > 0 ? "#colbreak(weak: true)\n" : PAGE_BREAK;
      case "shortcode":
        return "";
    }
  }

  #inline(node: Inline): string {
    switch (node.type) {
      case "text":
        return escaped(node.text);
      case "lineBreak":
        return "#linebreak();";
      case "code":
        return `#raw(${quoted(breakable(node.text, LONGEST_WORD))});`;
      case "math": {
        const formula = this.#formula(node.tex, false, node);
        return isLongFormula(node.tex) ? `#long-formula(${where(node)}, ${formula});` : formula;
      }
      case "equation":
        return this.#equation(node);
      case "link":
      case "reference": {
        const url = node.type === "link" ? node.url : `#${node.label}`;
        return `#link(${url.startsWith("#") ? `<${url.slice(1)}>` : quoted(url)}, [${this.inlines(node.content)}]);`;
      }
      case "image":
        return this.#picture(node);
      case "span": {
        const { id, tag, classes = [], content } = node;
        const isAside = tag === "small" || isForMargin(node) || classes.some((name) => ASIDES.includes(name));
        const call = isAside ? "aside" : (tag === "mark" || classes.includes("mark")) && "highlight";
        return anchor(id) + (call ? `#${call}[${this.inlines(content)}];` : this.inlines(content));
      }
      case "rawInline":
        return node.format === "typst" ? node.text : "";
      case "note":
        return `#footnote(${this.#body(node.content)});`;
      case "citation":
      case "value":
        return this.inlines(node.content);
      case "verdict":
        return `#verdict("${node.verdict}", ${this.content(node.content)});`;
      default:
        // A star is raised already, and would become a speck.
        if (node.type === "superscript" && /^\*+$/.test(plainText(node.content))) return this.inlines(node.content);
        return `#${STYLES[node.type]}[${this.inlines(node.content)}];`;
    }
  }

  #cell(nodes: Block[]): string {
    const line = asOneLine(nodes);
    return `[${line ? this.inlines(line) : this.blocks(nodes)}]`;
  }

  #list({ numbering, items }: List): string {
    const isTight = items.every(({ content }) => content[0]?.type !== "paragraph");
    const given = [`tight: ${isTight}`, ...items.map(({ content }) => this.#body(content))].join(", ");
    if (!numbering) return `#list(${given})\n`;
    const { start, style, delimiter } = numbering;
    return `#enum(start: ${start}, numbering: "${delimiter === "()" ? `(${style})` : style + delimiter}", ${given})\n`;
  }

  #formula(tex: string, isDisplayed: boolean, { place }: Located): string {
    const result = this.#cache.call("typstFormula", tex, isDisplayed);
    if ("fault" in result) {
      this.problems.push(badTex(result.fault, place));
      return "";
    }
    const typst = isDisplayed ? `$ ${result.typst} $` : `$${result.typst}$`;
    this.formulas.push({ tex, typst, place });
    return typst;
  }

  #equation(node: Equation): string {
    const isAligned = node.layout === "align";
    const rows = node.rows.map(({ tex, id, number }) => {
      const formula = this.#formula(isAligned ? `\\begin{aligned}${tex}\\end{aligned}` : tex, true, node);
      return `(id: ${quoted(id)}, number: ${quoted(number)}, formula: ${formula})`;
    });
    return `#equations(${where(node)}, ${this.#plan.indexOf(node) ?? "none"}, ${isAligned}, ${rows.join(", ")});`;
  }

  #picture(node: NodeOf<"plot" | "image">): string {
    const shown = collect(this.problems, () => this.pictures.show(node));
    if (!shown) return "";
    return `#picture(${quoted(`${shown.name}.${shown.type}`)}, ${shown.share}, ${quoted(shown.alt || undefined)});`;
  }

  #float(node: Float): string {
    const { kind, id, number, name, caption, content } = node;
    const [outer, rows] = [this.#currentFloat, partRows(node)];
    this.#currentFloat = node;
    const align = figureAlign(node);
    const body = rows.flat().length === 1 ? this.#cell(content) : this.#panels(node, rows, align);
    this.#currentFloat = outer;
    const options = Object.entries({
      index: this.#plan.indexOf(node),
      "may-break": kind !== "figure" && content.some(mayBreakOverPages),
      placement: quoted(outer ? "part" : this.#plan.placementOf(node)),
      side: isCaptionAbove(node) ? "top" : "bottom",
      flush: align,
      caption: this.content(caption),
    }).map(([option, value]) => `${option}: ${value ?? "none"}`);
    return `#float(${[kind, id, number, name].map(quoted).join(", ")}, ${options.join(", ")}, ${body})`;
  }

  #panels(holder: Attributed, rows: Panel[][], align: Align): string {
    const cells = this.pictures.inPanels(rows, (block) => {
      const cell = this.#cell(block ? [block] : []);
      return block?.type === "plain" || block?.type === "plot" ? cell : `align(start, ${cell})`;
    });
    const written = rows.map((row, at) => {
      const vertical = verticalAlign(holder, row).replace("center", "horizon");
      return `(shares: ${typstArray(row.map(({ share }) => share))}, align: ${align} + ${vertical}, cells: ${typstArray(cells[at])})`;
    });
    return `panels(${written.join(", ")})`;
  }

  #div(node: NodeOf<"div">): string {
    const [id, rows, classes = []] = [quoted(node.id), layoutRows(node), node.classes];
    if (classes.includes("claim")) return `#claim(${id}, ${this.#contained(node.content)})`;
    if (classes.includes("note")) return `#callout("note", ${id}, none, ${this.#contained(node.content)})`;
    const start = node.id ? `${anchor(node.id)}\n` : "";
    if (rows) return `${start}#${this.#panels(node, rows, figureAlign(node))}\n`;
    if (isForMargin(node)) return `${start}#margin-note(${this.#contained(node.content)})`;
    if (this.#depth > 0) return start + this.blocks(node.content).slice(0, -1);
    if (!classes.includes("landscape")) return start + this.#onPage(node.content).slice(0, -1);
    return `#page(flipped: true)[${start}${this.pictures.onTurnedPage(() => this.#onPage(node.content))}]\n`;
  }

  /** An entry in the list of references. */
  #work(entry: Block): string {
    const { mark, line } = listedWork(entry);
    return `(id: ${quoted("id" in entry ? entry.id : undefined)}, mark: ${this.content(mark)}, entry: ${this.content(line)})`;
  }
}

function escaped(text: string): string {
  // Typst breaks an address by itself.
  return (text.includes("://") ? text : breakable(text, LONGEST_WORD))
    .replace(/[\t\n\v\f\r\x85\u2028\u2029]/g, " ")
    .replace(MARKUP, "\\$&");
}

function anchor(id: string | undefined): string {
  return id ? `#anchor("${id}");` : "";
}

function where({ place }: Located): string {
  return quoted(place ? describePlace({ file: place.file, line: place.line }) : "");
}
