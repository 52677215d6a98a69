// HTML as nodes: its text, tables and pictures.
import { type DefaultTreeAdapterTypes as Dom, parseFragment, serializeOuter } from "parse5";
import { type Place, UserError } from "../../core/errors.ts";
import { toHtml } from "../../formats/html.ts";
import { asBlocks, asCell, isBlock } from "../flow.ts";
import { inlines, isRaw, plainText } from "../nodes.ts";
import type { Destination, Inline, Node, Raw, Style } from "../tree.ts";
import { attributesOf, styleOf, textOf, withFontOf, within } from "./elements.ts";
import { readTable } from "./table.ts";

const STYLES: Record<string, Style> = {
  b: "strong",
  strong: "strong",
  i: "emph",
  em: "emph",
  cite: "emph",
  u: "underline",
  s: "strikeout",
  del: "strikeout",
  sub: "subscript",
  sup: "superscript",
};
/** These show nothing, or only work a page. */
const UNSEEN = /^(script|style|template|noscript|title|form|button|select|textarea|annotation)$/;
const FOR_SCREENS = /^(iframe|video|audio|canvas|object|embed)$/;
const PICTURE_FILE = /\.(pdf|svg|png|jpe?g|gif)([?#]|$)/i;
const CONTAINERS =
  /^(p|div|section|article|aside|header|footer|figure|figcaption|blockquote|details|summary|center|d[ldt]|h\d)$/;
/** A noncharacter, around the position of something that is held back from the parser. */
const MARK = "\ufdd0";
const DEEPEST = 100;

export function isHtml(node: Node): node is Node & Raw {
  return isRaw(node) && node.format === "html";
}

/** Pieces of HTML with Markdown's nodes between them. */
export class Fragment {
  readonly nodes: Node[];
  /** The tags of what it holds that only a screen can show, such as "video". */
  readonly forScreens: string[] = [];
  readonly #held: Node[] = [];
  readonly #addresses: { url: string; to?: Destination }[] = [];
  readonly #place: Place | undefined;
  readonly #readMarkdown: ((text: string) => Inline[]) | undefined;
  #depth = 0;

  /** `readMarkdown` is for the text that Quarto's `data-qmd` holds. */
  constructor(pieces: Node[], readMarkdown?: (text: string) => Inline[]) {
    this.#place = pieces.find(isHtml)?.place;
    this.#readMarkdown = readMarkdown;
    const source = pieces.map((piece) =>
      isHtml(piece) ? this.#withAddressesHeld(piece) : MARK + (this.#held.push(piece) - 1) + MARK,
    );
    this.nodes = this.#children(parseFragment(source.join("")));
  }

  #withAddressesHeld({ text, addresses = [] }: Raw): string {
    return addresses.reduceRight(
      (rest, address) =>
        rest.slice(0, address.start) + MARK + (this.#addresses.push(address) - 1) + rest.slice(address.end),
      text,
    );
  }

  #children({ childNodes }: Dom.ParentNode): Node[] {
    if (++this.#depth > DEEPEST)
      throw new UserError({ place: this.#place, cause: `HTML may be nested ${DEEPEST} deep at most.` });
    const nodes = childNodes.flatMap((child): Node[] => {
      if ("tagName" in child) return [this.#element(child)].flat();
      const pieces = "value" in child ? child.value.split(MARK) : [];
      return pieces.flatMap((piece, index): Node | Node[] =>
        index % 2 === 1 ? this.#held[Number(piece)] : inlines(piece.replace(/[ \t\n]+/g, " ")),
      );
    });
    this.#depth--;
    return nodes;
  }

  #address(written: string): { url: string; to?: Destination } {
    const { url, to } = written.startsWith(MARK)
      ? this.#addresses[Number(written.slice(1))]
      : { url: written, to: undefined };
    return { url, to };
  }

  #element(element: Dom.Element): Node | Node[] {
    const { tagName: tag } = element;
    const given = attributesOf(element);
    const { id, href, src = given.data, alt = "", width = styleOf(element).width, hidden } = given;
    if (UNSEEN.test(tag) || hidden !== undefined || styleOf(element).display === "none") return [];
    const place = this.#place;
    if (src && (tag === "img" || (FOR_SCREENS.test(tag) && PICTURE_FILE.test(this.#address(src).url))))
      return { type: "image", ...this.#address(src), alt, attributes: width ? { width } : {}, place };
    if (FOR_SCREENS.test(tag)) {
      this.forScreens.push(tag);
      return [];
    }
    if (tag === "br") return { type: "lineBreak" };
    if (tag === "svg")
      return { type: "image", url: svgAddress(this.#restored(serializeOuter(element), toHtml)), alt, place };
    if (tag === "table") return readTable(element, (parent) => this.#children(parent), place);
    if (tag === "pre") return { type: "codeBlock", text: this.#restored(textOf(element), String) };
    if (tag === "code") return { type: "code", text: this.#restored(textOf(element), String) };
    if (tag === "ul" || tag === "ol") {
      const items = within(element, /^li$/).map((item) => ({ content: asCell(this.#children(item)) }));
      return { type: "list", items, numbering: tag === "ol" ? { start: 1, style: "1", delimiter: "." } : undefined };
    }
    const encoded = given["data-qmd-base64"];
    const markdown = encoded ? Buffer.from(encoded, "base64").toString() : given["data-qmd"];
    if (markdown !== undefined && this.#readMarkdown) return this.#readMarkdown(markdown);
    const children = this.#children(element);
    if (CONTAINERS.test(tag) || children.some(isBlock)) return { type: "div", id, content: asBlocks(children) };
    const content = withFontOf(element, children as Inline[]);
    if (tag === "a" && href) return { type: "link", ...this.#address(href), content, place };
    return Object.hasOwn(STYLES, tag) && content.length > 0 ? { type: STYLES[tag], content } : content;
  }

  /** For source that can hold only the words of what was held back. */
  #restored(source: string, escaped: (words: string) => string): string {
    return source.replace(new RegExp(`${MARK}(\\d+)${MARK}`, "g"), (_, at) => {
      const node = this.#held[Number(at)];
      return escaped(node.type === "text" ? node.text : plainText([node]));
    });
  }
}

function svgAddress(svg: string): string {
  const file = svg
    .replace(/^<svg(?![^>]* xmlns=)/, '<svg xmlns="http://www.w3.org/2000/svg"')
    .replaceAll("&nbsp;", "\u00a0");
  return `data:image/svg+xml;base64,${Buffer.from(file).toString("base64")}`;
}
