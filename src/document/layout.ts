// Quarto's layouts, which every format takes from here: https://quarto.org/docs/authoring/figures.html#figure-panels

import { unwrapped } from "./flow.ts";
import { div, plain, plainText } from "./nodes.ts";
import type { Align, Attributed, Block, Float, Node } from "./tree.ts";
import { rewrite } from "./walk.ts";

/** A place in a row. One with no block is a gap. */
export interface Panel {
  block?: Block;
  /** Of the row's width. */
  share: number;
}

type Holder = Attributed & { content: Block[] };

/** The rows that `layout`, `layout-ncol` or `layout-nrow` asks for. Blocks beyond a `layout` repeat its last row. */
export function layoutRows({ attributes = {}, content }: Holder): Panel[][] | undefined {
  const { layout, "layout-ncol": columns, "layout-nrow": rowCount } = attributes;
  if (!(layout || columns || rowCount)) return undefined;
  const waiting = panelBlocks(content);
  const perRow = Math.floor(Number(columns)) || Math.ceil(waiting.length / Number(rowCount));
  const written = layout?.match(/\[[^[\]]+\]/g)?.map((row) => (row.match(/-?[\d.]+/g) ?? []).map(Number));
  const given = written ?? (perRow > 0 ? [Array(Math.min(perRow, Math.max(waiting.length, 12))).fill(1)] : []);
  const widths = given.filter((row) => row.some((width) => width > 0));
  if (widths.length === 0) return undefined;
  const rows: Panel[][] = [];
  while (waiting.length > 0) {
    const row: number[] = widths[Math.min(rows.length, widths.length - 1)].filter(Boolean);
    const total = row.reduce((sum, width) => sum + Math.abs(width), 0);
    rows.push(row.map((width) => ({ block: width > 0 ? waiting.shift() : undefined, share: Math.abs(width) / total })));
  }
  return rows;
}

/** A float's parts, one to a row unless it has a layout. */
export function partRows(float: Float): Panel[][] {
  return layoutRows(float) ?? float.content.map((block) => [{ block, share: 1 }]);
}

/** Each picture of a paragraph that has nothing else is a panel, and a heading stands above the panel after it. */
function panelBlocks(content: Block[]): Block[] {
  const blocks = content.flatMap((block) => {
    const shown =
      block.type === "paragraph" ? block.content.filter((node) => node.type !== "text" || node.text.trim()) : [];
    return shown.length > 0 && shown.every(({ type }) => type === "image") ? shown.map((node) => plain(node)) : block;
  });
  const panels: Block[][] = [];
  for (const block of blocks) {
    const last = panels.at(-1);
    if (last?.at(-1)?.type === "heading") last.push(block);
    else panels.push([block]);
  }
  return panels.map((some) => (some.length > 1 ? div({}, some) : some[0]));
}

/** Whether the panels of a row line up at their tops, as tables and text do, or at their feet, as pictures do. */
export function verticalAlign({ attributes }: Attributed, row: Panel[]): "top" | "center" | "bottom" {
  const asked = attributes?.["layout-valign"];
  if (asked === "top" || asked === "center" || asked === "bottom") return asked;
  const isPicture = ({ block }: Panel): boolean =>
    !block || block.type === "plain" || block.type === "plot" || (block.type === "float" && block.kind === "figure");
  return row.every(isPicture) ? "bottom" : "top";
}

export function captionLocation({ kind, attributes = {} }: Float): string | undefined {
  return attributes[kind === "figure" ? "fig-cap-location" : "tbl-cap-location"] ?? attributes["cap-location"];
}

/** Where there is no margin, a caption that asks for it goes where its kind's usually does. */
export function isCaptionAbove(float: Float): boolean {
  const asked = captionLocation(float);
  return asked === "top" || (asked !== "bottom" && float.kind !== "figure");
}

export function figureAlign({ attributes }: Attributed): Align {
  const asked = attributes?.["fig-align"];
  return asked === "left" || asked === "right" ? asked : "center";
}

/** One picture or table is not a part of its float, but all of it. A table's own caption stays, if it says more. */
export function withoutSolePart(float: Float): Float {
  const [only, ...others] = float.content.flatMap(unwrapped);
  if (only?.type !== "float" || others.length > 0) return float;
  // A label such as fig-a asks for a part. One such as tab:a is only what a script called its table.
  if (only.id && only.id !== float.id && !only.isNumbered && !only.id.includes(":")) return float;
  const [outer, inner] = [float.caption, only.caption].map((caption) => plainText(caption));
  if (only.kind !== "figure" && outer && inner && outer !== inner)
    return { ...float, content: [{ ...only, id: undefined, isNumbered: false }] };
  const attributes = { ...only.attributes, ...float.attributes };
  return {
    ...float,
    attributes,
    caption: float.caption.length > 0 ? float.caption : only.caption,
    content: only.content,
  };
}

export function isForMargin({ classes = [] }: Attributed): boolean {
  return classes.includes("aside") || classes.includes("column-margin");
}

/** A div's own choices, such as those of a chunk, hold for the floats within it. */
export function withFloatDefaults(blocks: Block[], defaults: Record<string, string>): Block[] {
  return rewrite(blocks, (node): Node | undefined => {
    if (node.type === "float")
      return Object.keys(defaults).length > 0 ? { ...node, attributes: { ...defaults, ...node.attributes } } : node;
    if (node.type !== "div") return undefined;
    const own = placingIn(node.attributes);
    return { ...node, content: withFloatDefaults(node.content, { ...defaults, ...own }) };
  });
}

/** The attributes that place a float's content and caption. */
export function placingIn(given: object = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(given).filter(([name]) => /^(fig-(align|pos)|(fig-|tbl-)?cap-location)$/.test(name)),
  );
}
