// Short ways to make the commonest nodes, and to read their words.
import type { Attributed, Block, Destination, Inline, Node, Raw, Row, Style, Table } from "./tree.ts";
import { walk } from "./walk.ts";

/** A string is text. Nothing, or false, is left out. */
export type Inlines = Inline | string | false | undefined | Inlines[];
export type Blocks = Block | false | undefined | Blocks[];

export function inlines(...parts: Inlines[]): Inline[] {
  const nodes: Inline[] = [];
  function add(part: Inlines): void {
    if (Array.isArray(part)) part.forEach(add);
    else if (part) nodes.push(typeof part === "string" ? { type: "text", text: part } : part);
  }
  add(parts);
  return nodes;
}

export function blocks(...parts: Blocks[]): Block[] {
  return parts.flatMap((part) => (Array.isArray(part) ? part.flatMap((inner) => blocks(inner)) : part || []));
}

export function separated(parts: Inlines[], separator: Inlines): Inline[] {
  return inlines(parts.filter(Boolean).map((part, index) => [index > 0 && separator, part]));
}

export function paragraph(content: Inlines, attributes?: Attributed): Block {
  return { type: "paragraph", ...attributes, content: inlines(content) };
}

export function plain(...content: Inlines[]): Block {
  return { type: "plain", content: inlines(content) };
}

export function heading(level: number, id: string, content: Inlines): Block {
  return { type: "heading", level, id, content: inlines(content) };
}

export function div(attributes: Attributed & { tag?: string }, ...content: Blocks[]): Block {
  return { type: "div", ...attributes, content: blocks(content) };
}

export function span(attributes: Attributed & { tag?: string }, ...content: Inlines[]): Inline {
  return { type: "span", ...attributes, content: inlines(content) };
}

export function inStyle(type: Style, ...content: Inlines[]): Inline {
  return { type, content: inlines(content) };
}

export function code(text: string): Inline {
  return { type: "code", text };
}

export function link(to: Destination, content: Inlines, attributes?: Attributed): Inline {
  return { type: "link", url: "", to, ...attributes, content: inlines(content) };
}

export function details(summary: Inlines, attributes: Attributed, ...content: Blocks[]): Block {
  return div({ tag: "details", ...attributes }, div({ tag: "summary" }, plain(summary)), content);
}

function row(cells: Inlines[]): Row {
  return { cells: cells.map((cell) => ({ content: [plain(cell)] })) };
}

export function table(head: Inlines[], rows: Inlines[][]): Table {
  return { type: "table", columns: head.map(() => ({})), head: [row(head)], rows: rows.map(row) };
}

const SPACED = new Set(["paragraph", "plain", "heading", "lineBreak", "codeBlock", "note"]);

/** The words that a reader sees, with each formula as its TeX. Footnotes are left out unless asked for. */
export function plainText(nodes: readonly Node[], { hasNotes = false } = {}): string {
  let text = "";
  walk(nodes, function read(node): boolean {
    if (node.type === "note" && !hasNotes) return false;
    if (SPACED.has(node.type)) text += " ";
    if (node.type === "text" || node.type === "code" || node.type === "codeBlock") text += node.text;
    else if (node.type === "math") text += node.tex;
    else if (node.type === "equation") text += ` ${node.rows.map(({ tex }) => tex).join(" ")} `;
    else if (isRaw(node)) text += node.words ?? "";
    else if (node.type === "float")
      text += ` ${node.name ?? ""} ${plainText(node.caption)} ${plainText(node.content)} `;
    else if (node.type === "citation") walk(node.content, read);
    return node.type !== "citation" && node.type !== "float";
  });
  return text.replace(/[ \t\n]+/g, " ").trim();
}

/** With each run of neighbouring texts as one. */
export function joinedTexts<Item extends Node>(nodes: Item[]): Item[] {
  const joined: Node[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (node.type !== "text" || last?.type !== "text") joined.push(node);
    else joined[joined.length - 1] = { type: "text", text: last.text + node.text };
  }
  return joined as Item[];
}

export function isRaw(node: Node | undefined): node is Node & Raw {
  return node?.type === "rawBlock" || node?.type === "rawInline";
}

/** Those of an equation are on its rows. */
export function idsOf(node: Node): (string | undefined)[] {
  return node.type === "equation" ? node.rows.map(({ id }) => id) : "id" in node ? [node.id] : [];
}
