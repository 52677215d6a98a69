// Renders the blocks that become slots: headings, tables, figures and lists of claims.
import GithubSlugger from "github-slugger";
import type { MarkdownIt, Token } from "markdown-it";
import { markup } from "../html.ts";
import { type Compilation, complain, slot } from "./env.ts";

const ATTRIBUTES = /\s*\{((?:\s*(?:[#.][\p{L}_][^\s{}]*|-|[\w-]+=(?:"[^"]*"|[^\s{}]+)))+)\s*\}\s*$/u;
const CLAIMS = /^\{\{<\s*claims\s*([\w-]*)\s*>\}\}$/;
const TABLE_CAPTION = /^(Table)?:\s+/;
const FLOAT = /^(fig|tbl)-/;

export class Blocks {
  readonly #md: MarkdownIt;
  readonly #env: Compilation;
  readonly #lines: string[];
  readonly #slugger = new GithubSlugger();

  constructor(md: MarkdownIt, env: Compilation, source: string) {
    this.#md = md;
    this.#env = env;
    this.#lines = source.split("\n");
  }

  render(tokens: Token[]): string {
    const rewritten: Token[] = [];
    for (let index = 0; index < tokens.length; ) {
      const end = blockEnd(tokens, index);
      const captioned =
        tokens[index].type === "table_open" && TABLE_CAPTION.test(paragraphAt(tokens, end)?.content ?? "");
      const block = tokens.slice(index, captioned ? end + 3 : end);
      const content = this.#special(block);
      if (content === undefined) rewritten.push(tokens[index++]);
      else {
        rewritten.push({ type: "rendered", content } as Token);
        index += block.length;
      }
    }
    return this.#md.renderer.render(rewritten, this.#md.options, this.#env);
  }

  #special(block: Token[]): string | undefined {
    if (block[0].type === "heading_open") return this.#heading(block);
    if (block[0].type === "table_open") return this.#table(block);
    if (block[0].type === "container_div_open") return this.#div(block);
    const paragraph = paragraphAt(block, 0);
    const prefix = paragraph && CLAIMS.exec(paragraph.content)?.[1];
    if (prefix !== undefined) return slot(this.#env, block[0], { type: "claims", prefix });
    return paragraph && this.#image(paragraph);
  }

  #heading([open, inline]: Token[]): string {
    const attributes = takeAttributes(inline);
    const words = (inline.children ?? []).map(({ type, content }) => (type === "html_inline" ? "" : content)).join("");
    return slot(this.#env, open, {
      type: "heading",
      level: Number(open.tag[1]),
      id: idIn(attributes) ?? this.#slugger.slug(words.trim() || "section"),
      isLabelled: idIn(attributes) !== undefined,
      isNumbered: !attributes.includes(".unnumbered") && !attributes.includes("-"),
      markup: this.#inline(inline),
    });
  }

  #table(block: Token[]): string {
    const rows: string[][] = [];
    const align: (string | undefined)[] = [];
    for (const token of block.slice(0, blockEnd(block, 0))) {
      if (token.type === "tr_open") rows.push([]);
      if (token.type === "th_open") align.push(/right|center/.exec(String(token.attrGet("style")))?.[0]);
      if (token.type === "inline") rows.at(-1)?.push(this.#inline(token));
    }
    const body = slot(this.#env, block[0], { type: "table", head: rows[0], rows: rows.slice(1), align });
    const caption = paragraphAt(block, block.length - 3);
    if (!caption?.children) return body;
    caption.children[0].content = caption.children[0].content.replace(TABLE_CAPTION, "");
    const label = idIn(takeAttributes(caption));
    if (!label) return `<figure class="table"><figcaption>${this.#inline(caption)}</figcaption>${body}</figure>\n`;
    return this.#float(caption, label, body, this.#inline(caption));
  }

  /** `![Caption](picture.png){#fig-name}` as a paragraph of its own. */
  #image(paragraph: Token): string | undefined {
    const [image, rest, ...others] = paragraph.children ?? [];
    if (image?.type !== "image" || others.length > 0 || rest?.content.replace(ATTRIBUTES, "") !== "") return undefined;
    const label = idIn(takeAttributes(paragraph));
    return label && this.#float(paragraph, label, this.#inline(paragraph), this.#inline(image));
  }

  /** A fenced block. In one labelled as a figure or table, the last paragraph is the caption. */
  #div(block: Token[]): string {
    const [open] = block;
    if (!/^[\s>]*:::/.test(this.#lines[open.map?.[1] ?? 0] ?? "")) {
      complain(this.#env, open, "This ::: block is never closed.", "End it with a line of three colons.");
    }
    const inner = block.slice(1, -1);
    const attributes = open.info.match(/[#.]?[^\s{}]+/g) ?? [];
    const id = idIn(attributes);
    if (id && FLOAT.test(id)) {
      const caption = paragraphAt(inner, inner.length - 3);
      const body = this.render(caption ? inner.slice(0, -3) : inner);
      return this.#float(open, id, body, caption ? this.#inline(caption) : "");
    }
    const classes = attributes.flatMap((attribute) => /^\.?([\w-]+)$/.exec(attribute)?.[1] ?? []);
    return `<div${id ? ` id="${markup(id)}"` : ""} class="${classes.join(" ")}">\n${this.render(inner)}</div>\n`;
  }

  #float(token: Token, label: string, body: string, caption: string): string {
    if (FLOAT.test(label)) return slot(this.#env, token, { type: "float", label, body, caption });
    return complain(this.#env, token, `The label "${label}" must start with "fig-" or "tbl-".`);
  }

  #inline({ children }: Token): string {
    return this.#md.renderer.renderInline(children ?? [], this.#md.options, this.#env);
  }
}

/** The index just past the block that starts at `start`. */
function blockEnd(tokens: Token[], start: number): number {
  let index = start;
  for (let depth = tokens[index++].nesting; depth > 0; ) depth += tokens[index++].nesting;
  return index;
}

function paragraphAt(tokens: Token[], index: number): Token | undefined {
  return tokens[index]?.type === "paragraph_open" ? tokens[index + 1] : undefined;
}

/** Removes a closing `{#id .class}` from the text. Other braces, as in "the set {1, 2}", are prose. */
function takeAttributes({ children }: Token): string[] {
  const last = children?.at(-1);
  const match = last?.type === "text" && ATTRIBUTES.exec(last.content.replace(/[“”]/g, '"'));
  if (!match) return [];
  last.content = last.content.slice(0, match.index);
  return match[1].trim().split(/\s+/);
}

function idIn(attributes: string[]): string | undefined {
  return attributes.find((attribute) => attribute.startsWith("#"))?.slice(1);
}
