// An author's own HTML as nodes, so that its text, tables and pictures are printed.
import { type DefaultTreeAdapterTypes as Dom, parseFragment, serializeOuter } from "parse5";
import { inlines, plainText } from "../document/nodes.ts";
import type { Block, Destination, Inline, Node, Raw, Row, Style } from "../document/tree.ts";
import { rewrite, rewriteWithin } from "../document/walk.ts";
import { toHtml } from "../formats/html.ts";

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
const FOR_SCREENS = /^(script|style|template|noscript|form|button|select|textarea|iframe|video|audio|canvas|object)$/;
const CONTAINERS =
  /^(p|div|section|article|aside|header|footer|figure|figcaption|blockquote|details|summary|center|d[ldt]|h\d)$/;
const BLOCK_TYPES = ["paragraph", "plain", "table", "list", "codeBlock", "div", "float"];
/** A noncharacter, around the position of something that is held back from the parser. */
const MARK = "\ufdd0";

export function withHtmlRead<Item extends Node>(nodes: Item[]): Item[] {
  return rewrite(nodes, function read(node): Node | Node[] | undefined {
    if (node.type === "rawBlock" && isHtml(node)) return asBlocks(new Fragment([node]).nodes);
    const line = node.type === "paragraph" || node.type === "plain" ? node : undefined;
    if (!line?.content.some(isHtml)) return undefined;
    const { content } = rewriteWithin(line, read);
    const parsed = new Fragment(content).nodes;
    return parsed.some(isBlock) ? asBlocks(parsed) : { ...line, content: parsed as Inline[] };
  });
}

function isHtml(node: Node): node is Node & Raw {
  return "format" in node && node.type !== "value" && node.format === "html" && !node.isExplicit;
}

function isBlock(node: Node): node is Block {
  return BLOCK_TYPES.includes(node.type);
}

function asBlocks(nodes: Node[], type: "paragraph" | "plain" = "paragraph"): Block[] {
  const found: Block[] = [];
  let line: Inline[] | undefined;
  for (const node of nodes) {
    if (isBlock(node)) {
      found.push(node);
      line = undefined;
    } else if (line) line.push(node as Inline);
    else if (node.type !== "text" || node.text.trim()) {
      line = [node as Inline];
      found.push({ type, content: line });
    }
  }
  return found;
}

/** Pieces of HTML with Markdown's nodes between them. */
class Fragment {
  readonly nodes: Node[];
  readonly #held: Node[] = [];
  readonly #addresses: { url: string; to?: Destination }[] = [];
  readonly #place: Raw["place"];

  constructor(pieces: Node[]) {
    this.#place = pieces.find(isHtml)?.place;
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
    return childNodes.flatMap((child): Node[] => {
      if ("tagName" in child) return [this.#element(child)].flat();
      const pieces = "value" in child ? child.value.split(MARK) : [];
      return pieces.flatMap((piece, index): Node | Node[] =>
        index % 2 === 1 ? this.#held[Number(piece)] : inlines(piece.replace(/[ \t\n]+/g, " ")),
      );
    });
  }

  #element(element: Dom.Element): Node | Node[] {
    const { tagName: tag } = element;
    const { id, href, src, alt = "", width, hidden } = attributesOf(element);
    if (FOR_SCREENS.test(tag) || hidden !== undefined) return [];
    const address = (url: string) => (url.startsWith(MARK) ? this.#addresses[Number(url.slice(1))] : { url });
    const place = this.#place;
    if (tag === "br") return { type: "lineBreak" };
    if (tag === "img")
      return src ? { type: "image", ...address(src), alt, attributes: width ? { width } : {}, place } : [];
    if (tag === "svg")
      return { type: "image", url: svgAddress(this.#restored(serializeOuter(element), toHtml)), alt, place };
    if (tag === "table") return this.#table(element);
    if (tag === "pre") return { type: "codeBlock", text: this.#restored(textOf(element), String) };
    if (tag === "ul" || tag === "ol") {
      const items = within(element, /^li$/).map((item) => ({ content: asBlocks(this.#children(item), "plain") }));
      return { type: "list", items, numbering: tag === "ol" ? { start: 1, style: "1", delimiter: "." } : undefined };
    }
    const children = this.#children(element);
    if (CONTAINERS.test(tag) || children.some(isBlock)) return { type: "div", id, content: asBlocks(children) };
    const content = children as Inline[];
    if (tag === "a" && href) return { type: "link", ...address(href), content };
    return tag in STYLES ? { type: STYLES[tag], content } : content;
  }

  /** For source that can hold only the words of what was held back. */
  #restored(source: string, escaped: (words: string) => string): string {
    return source.replace(new RegExp(`${MARK}(\\d+)${MARK}`, "g"), (_, at) => {
      const node = this.#held[Number(at)];
      return escaped(node.type === "text" ? node.text : plainText([node]));
    });
  }

  /** A cell that spans others stands in the first of them. */
  #table(table: Dom.Element): Block[] {
    const lines = within(table, /^t(head|body|foot)$/).flatMap((group) => within(group, /^tr$/));
    const grid: Block[][][] = lines.map(() => []);
    for (const [top, line] of lines.entries()) {
      for (const cell of within(line, /^t[dh]$/)) {
        const { colspan = 1, rowspan = 1 } = attributesOf(cell);
        let left = 0;
        while (grid[top][left]) left++;
        for (const row of grid.slice(top, top + Number(rowspan)))
          for (let at = 0; at < Number(colspan); at++) row[left + at] = [];
        grid[top][left] = asBlocks(this.#children(cell), "plain");
      }
    }
    const count = Math.max(0, ...grid.map((row) => row.length));
    const rows = grid.map(
      (row): Row => ({ cells: Array.from({ length: count }, (_, at) => ({ content: row[at] ?? [] })) }),
    );
    const heads = Math.max(
      0,
      lines.findIndex((line) => line.parentNode?.nodeName !== "thead" && within(line, /^td$/).length > 0),
    );
    if (count === 0) return [];
    const columns = Array.from({ length: count }, () => ({}));
    const read: Block = {
      type: "table",
      columns,
      head: rows.slice(0, heads),
      rows: rows.slice(heads),
      place: this.#place,
    };
    const caption = within(table, /^caption$/).flatMap(
      (each) => this.#children(each).filter((node) => !isBlock(node)) as Inline[],
    );
    return [caption.length > 0 ? { type: "float", kind: "table", caption, content: [read] } : read];
  }
}

function svgAddress(svg: string): string {
  const file = svg
    .replace(/^<svg(?![^>]* xmlns=)/, '<svg xmlns="http://www.w3.org/2000/svg"')
    .replaceAll("&nbsp;", "\u00a0");
  return `data:image/svg+xml;base64,${Buffer.from(file).toString("base64")}`;
}

function attributesOf({ attrs }: Dom.Element): Record<string, string | undefined> {
  return Object.fromEntries(attrs.map(({ name, value }) => [name, value]));
}

function within({ childNodes }: Dom.Element, tag: RegExp): Dom.Element[] {
  return childNodes.filter((child): child is Dom.Element => tag.test(child.nodeName));
}

function textOf(node: Dom.ChildNode): string {
  return "childNodes" in node ? node.childNodes.map(textOf).join("") : "value" in node ? node.value : "";
}
