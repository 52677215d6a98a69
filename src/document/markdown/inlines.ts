// From markdown-it's inline tokens to nodes.
import type { MarkdownIt, StateInline, Token } from "markdown-it";
import { countLines } from "../../core/text.ts";
import { inlines, joinedTexts, plainText } from "../nodes.ts";
import type { Attributed, Inline, NodeOf, Style } from "../tree.ts";
import { rewrite } from "../walk.ts";
import { splitLabel, takeAttributes } from "./attributes.ts";
import { readCodeSpan } from "./code.ts";
import { readHtml } from "./raw-html.ts";
import { type Build, type Excerpt, type Reader, readWithin } from "./reader.ts";

/** The HTML elements that Markdown has words for. They become nodes, so that every format can show them. */
const STYLES = new Map<string, Style>([
  ["em", "emph"],
  ["i", "emph"],
  ["strong", "strong"],
  ["b", "strong"],
  ["s", "strikeout"],
  ["u", "underline"],
  ["sub", "subscript"],
  ["sup", "superscript"],
]);

/** The captions of pictures, which only a picture that stands alone turns out to need. */
export const captions = new WeakMap<Inline, Inline[]>();

/** markdown-it gives lines only to blocks. This notes in each inline token's `map` where in its text it starts. */
export function trackPositions(md: MarkdownIt): void {
  md.inline.State = class extends md.inline.State {
    override push(...given: Parameters<StateInline["push"]>): Token {
      return Object.assign(super.push(...given), { map: [this.pos, this.pos] });
    }
  };
}

export function buildInlines(tokens: Token[], excerpt: Excerpt, reader: Reader): Inline[] {
  let [index, position, line] = [0, 0, excerpt.line];

  function readUntil(isEnd: (token: Token) => boolean): Inline[] {
    const nodes: Inline[] = [];
    while (index < tokens.length) {
      const token = tokens[index++];
      if (isEnd(token)) break;
      for (const node of [readWithin(reader, "span", line, () => read(token))].flat()) nodes.push(node);
    }
    return joinedTexts(nodes).filter((node) => node.type !== "text" || node.text !== "");
  }

  function takeFollowing(): Attributed {
    return tokens[index]?.type === "attributes" ? reader.settle(tokens[index++].meta as Attributed, line) : {};
  }

  function read(token: Token): Inline | Inline[] {
    const start = Math.max(position, token.map?.[0] ?? 0);
    line += countLines(excerpt.text.slice(position, start));
    position = start;
    const [here, place] = [{ text: token.content, line }, reader.placeOf(line)];
    const title = token.attrGet("title") ? { title: String(token.attrGet("title")) } : undefined;
    const titled = (given: Attributed): Attributed =>
      title ? { ...given, attributes: { ...title, ...given.attributes } } : given;
    switch (token.type) {
      case "text":
        return { type: "text", text: isAutolink(tokens[index - 2]) ? here.text : typographic(here.text) };
      case "softbreak":
        return { type: "text", text: "\n" };
      case "hardbreak":
        return { type: "lineBreak" };
      case "em_open":
      case "strong_open":
      case "s_open":
        return { type: STYLES.get(token.tag) as Style, content: readUntil(({ nesting }) => nesting < 0) };
      case "link_open": {
        const content = readUntil(({ nesting }) => nesting < 0);
        return { type: "link", url: String(token.attrGet("href")), place, content, ...titled(takeFollowing()) };
      }
      case "image": {
        const [text, label] = splitLabel(here.text);
        const caption = reader.inlines({ text, line });
        const [attributes, alt] = takeAttributes(titled(takeFollowing()), "fig-alt", "alt");
        const url = String(token.attrGet("src"));
        const image: Inline = { type: "image", url, alt: alt ?? describe(caption), place, ...label, ...attributes };
        captions.set(image, caption);
        return image;
      }
      case "code_inline":
        return readCodeSpan(here, takeFollowing(), reader);
      case "html_inline":
        return readTag(here);
      case "built":
        return (token.meta as { build: Build<Inline> }).build(reader, line);
      default:
        return { type: "text", text: token.content };
    }
  }

  function readTag(tag: Excerpt): Inline {
    if (/^<br\s*\/?>$/i.test(tag.text)) return { type: "lineBreak" };
    const name = tag.text.slice(1, -1);
    const style = STYLES.get(name);
    const { level } = tokens[index - 1];
    const isClosing = (token: Token): boolean => token.type === "html_inline" && token.content === `</${name}>`;
    const end = style && tokens.slice(index).find((token) => isClosing(token) || token.level < level);
    if (style && end && isClosing(end) && end.level === level) return { type: style, content: readUntil(isClosing) };
    return { type: "rawInline", ...readHtml(tag, reader) };
  }

  return readUntil(() => false);
}

function isAutolink(token: Token | undefined): boolean {
  return token?.type === "link_open" && token.markup === "autolink";
}

/** A caption in plain words. Its values are filled in later. */
function describe(caption: Inline[]): string {
  const spelt = ({ path, format }: NodeOf<"value">): Inline[] =>
    inlines(`{{ ${path}${format ? ` | ${format}` : ""} }}`);
  return plainText(rewrite(caption, (node) => (node.type === "value" ? spelt(node) : undefined)));
}

/** Pandoc's dashes, ellipsis and unpaired quotation marks. An option such as --jobs keeps its hyphens. */
function typographic(text: string): string {
  return text
    .replaceAll("---", "—")
    .replace(/(?<=\S)--|--(?![a-z]{2})/g, "–")
    .replaceAll("...", "…")
    .replaceAll("'", "’")
    .replace(/(?<=^|[\s([])"(?=\S)/g, "“")
    .replaceAll('"', "”");
}
