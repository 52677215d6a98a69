// The tree as Pandoc's, for Word, LaTeX and Markdown. A format overrides what it has a better way to say.
import { collect, type Problem } from "../core/errors.ts";
import { code, paragraph } from "../document/nodes.ts";
import type {
  Attributed,
  Block,
  Callout,
  Equation,
  Float,
  Heading,
  Inline,
  List,
  Located,
  NodeOf,
  Table,
  Theorem,
} from "../document/tree.ts";
import { type Attributes, attributes, type Element, element, words } from "../formats/pandoc/ast.ts";
import type { Chapter, Manuscript } from "./manuscript.ts";
import { withLineBreaks } from "./maths/lines.ts";
import { Pictures, type ShownPicture } from "./pictures.ts";

const NUMERALS = { 1: "Decimal", a: "LowerAlpha", A: "UpperAlpha", i: "LowerRoman", I: "UpperRoman" };
const DELIMITERS = { ".": "Period", ")": "OneParen", "()": "TwoParens" };

export abstract class PandocWriter {
  readonly manuscript: Manuscript;
  readonly pictures: Pictures;
  readonly problems: Problem[] = [];

  constructor(manuscript: Manuscript) {
    this.manuscript = manuscript;
    this.pictures = new Pictures(manuscript.report);
  }

  body(): Element[] {
    return this.manuscript.chapters.flatMap((chapter) => this.chapter(chapter));
  }

  blocks(nodes: Block[]): Element[] {
    return nodes.flatMap((node) => this.#block(node));
  }

  inlines(nodes: Inline[]): Element[] {
    return nodes.flatMap((node) => this.#inline(node));
  }

  #block(node: Block): Element | Element[] {
    switch (node.type) {
      case "paragraph":
      case "plain":
        return this.paragraph(node);
      case "heading":
        return this.heading(node);
      case "codeBlock":
        return this.#codeBlock(node);
      case "blockQuote":
        return element("BlockQuote", this.blocks(node.content));
      case "list":
        return this.list(node);
      case "definitionList":
        return element(
          "DefinitionList",
          node.items.map(({ term, definitions }) => [
            this.inlines(term),
            definitions.map(({ content }) => this.blocks(content)),
          ]),
        );
      case "horizontalRule":
        return element("HorizontalRule");
      case "table":
        return this.table(node);
      case "div":
        return this.div(node);
      case "rawBlock":
        return element("RawBlock", [node.format, node.text]);
      case "float":
        return this.float(node);
      case "plot":
        return element("Plain", this.#picture(node));
      case "theorem":
        return this.theorem(node);
      case "callout":
        return this.callout(node);
      case "bibliography":
        return this.bibliography(node);
      case "pageBreak":
        return this.pageBreak();
      case "shortcode":
        return [];
    }
  }

  #inline(node: Inline): Element | Element[] {
    switch (node.type) {
      case "text":
        return this.text(node.text);
      case "lineBreak":
        return element("LineBreak");
      case "code":
        return this.code(node.text);
      case "math":
        return this.math(node.tex, "InlineMath", node);
      case "equation":
        return this.equation({ ...node, rows: node.rows.map((row) => ({ ...row, tex: withLineBreaks(row.tex) })) });
      case "link":
        return this.link(node);
      case "image":
        return this.#picture(node);
      case "span":
        return this.span(node);
      case "rawInline":
        return element("RawInline", [node.format, node.text]);
      case "note":
        return this.note(node);
      case "citation":
        return this.citation(node);
      case "reference":
        return this.reference(node);
      case "value":
        return this.value(node);
      case "verdict":
        return element("Strong", this.inlines(node.content));
      default:
        return element(node.type[0].toUpperCase() + node.type.slice(1), this.inlines(node.content));
    }
  }

  #codeBlock({ text, classes = [], attributes: { filename } = {} }: NodeOf<"codeBlock">): Element[] {
    const title = filename ? this.blocks([paragraph(code(filename))]) : [];
    return [...title, element("CodeBlock", [attributes("", classes.slice(0, 1)), text.replace(/\n$/, "")])];
  }

  protected list({ numbering, items }: List): Element | Element[] {
    const written = items.map(({ content }) => this.blocks(content));
    if (!numbering) return element("BulletList", written);
    const { start, style, delimiter } = numbering;
    return element("OrderedList", [[start, element(NUMERALS[style]), element(DELIMITERS[delimiter])], written]);
  }

  #picture(node: NodeOf<"plot" | "image">): Element[] {
    return collect(this.problems, () => this.picture(this.pictures.show(node))) ?? [];
  }

  protected text(text: string): Element[] {
    return words(text);
  }

  protected code(text: string): Element[] {
    return [element("Code", [attributes(), text])];
  }

  protected math(tex: string, kind: "InlineMath" | "DisplayMath", node: Located): Element[] {
    return [element("Math", [element(kind), this.tex(tex, node)])];
  }

  /** A formula as this format needs it. A blank line would end it in TeX and in Markdown. */
  protected tex(written: string, _node?: Located): string {
    return written.trim().replace(/\n\s*\n/g, "\n");
  }

  protected link({ url, content }: NodeOf<"link">): Element[] {
    return [element("Link", [attributes(), this.inlines(content), [url, ""]])];
  }

  protected span(node: NodeOf<"span">): Element[] {
    return [element("Span", [attributesOf(node), this.inlines(node.content)])];
  }

  protected note({ content }: NodeOf<"note">): Element[] {
    return [element("Note", this.blocks(content))];
  }

  protected citation({ content }: NodeOf<"citation">): Element[] {
    return this.inlines(content);
  }

  protected reference({ label, content }: NodeOf<"reference">): Element[] {
    return this.inlines([{ type: "link", url: `#${label}`, content }]);
  }

  protected value({ content }: NodeOf<"value">): Element[] {
    return this.inlines(content);
  }

  protected paragraph({ type, content }: NodeOf<"paragraph" | "plain">): Element[] {
    return [element(type === "plain" ? "Plain" : "Para", this.inlines(content))];
  }

  protected div(node: NodeOf<"div">): Element[] {
    return [element("Div", [attributesOf(node), this.blocks(node.content)])];
  }

  protected bibliography({ content }: NodeOf<"bibliography">): Element[] {
    return this.blocks(content);
  }

  protected abstract table(node: Table): Element[];
  protected abstract picture(picture: ShownPicture): Element[];
  protected abstract chapter(chapter: Chapter): Element[];
  protected abstract heading(node: Heading): Element[];
  protected abstract equation(node: Equation): Element[];
  protected abstract float(node: Float): Element[];
  protected abstract theorem(node: Theorem): Element[];
  protected abstract callout(node: Callout): Element[];
  protected abstract pageBreak(): Element[];
}

function attributesOf({ id, classes = [] }: Attributed): Attributes {
  // What shows in this format has been settled.
  const own = classes.filter((name) => !name.startsWith("content-"));
  return attributes(id, own);
}
