// What a paper calls each of its tables.
import { type Block, type Passage, passagesOf, type Table } from "../numbers/blocks.ts";
import { captionedTable } from "./captions.ts";

/** The parts of a table that runs over several pages share one. */
export interface PaperTable {
  /** Such as "Table 2". Undefined for one without a caption, such as quoted output. */
  name?: string;
  /** Its caption and notes, which may state a unit. */
  about: string;
  headings: string;
  parts: Table[];
}

/** Blocks that may stand between a caption and its table: a title of its own, a subtitle, a wrapped heading. */
const FURTHEST_CAPTION = 4;

export function nameTables(blocks: Block[]): Map<Block, PaperTable> {
  const tables = new Map<Block, PaperTable>();
  const named = new Map<string, PaperTable>();
  const isBelow = areCaptionsBelow(blocks);
  let unnumbered = 0;
  blocks.forEach((block, at) => {
    if (block.kind !== "table") return;
    const caption = [textOf(block.caption), captionNear(blocks, at, isBelow ? 1 : -1)].find(captionedTable);
    // LaTeX numbers its captions only as it typesets them.
    const isCounted = !caption && block.caption.length > 0 && !block.caption[0].position.page;
    const name = caption ? captionedTable(caption) : isCounted ? `Table ${++unnumbered}` : undefined;
    const next = blocks[at + 1];
    const notes = [
      ...block.notes,
      ...(next?.kind === "prose" && (/^notes?\b/i.test(textOf(next.passages)) || textOf(next.passages).length < 200)
        ? next.passages
        : []),
    ];
    const table = (name ? named.get(name) : continued(blocks, at, tables)) ?? {
      name,
      about: "",
      headings: "",
      parts: [],
    };
    table.about += ` ${caption ?? textOf(block.caption)} ${textOf(notes)}`;
    table.headings += ` ${textOf(block.columns.flatMap(({ headings }) => headings))}`;
    table.parts.push(block);
    tables.set(block, table);
    if (name) named.set(name, table);
  });
  return tables;
}

function textOf(passages: Passage[]): string {
  return passages.map(({ text }) => text).join(" ");
}

function captionNear(blocks: Block[], at: number, step: number): string {
  const passed: string[] = [];
  for (let distance = 1; distance <= FURTHEST_CAPTION; distance++) {
    const block = blocks[at + step * distance];
    if (!block || block.kind === "table") break;
    const text = textOf(block.passages);
    if (captionedTable(text)) return [text, ...passed].join(" ");
    if (text.length > 300) break;
    passed.unshift(text);
  }
  return "";
}

function areCaptionsBelow(blocks: Block[]): boolean {
  const count = (step: number): number =>
    blocks.filter((block, at) => block.kind === "table" && captionNear(blocks, at, step)).length;
  return count(1) > count(-1);
}

/** The table that this one goes on with, as a further panel or on the next page. */
function continued(blocks: Block[], at: number, tables: Map<Block, PaperTable>): PaperTable | undefined {
  const isBrief = (block: Block): boolean => block.kind !== "table" && textOf(passagesOf(block)).length < 100;
  const earlier = blocks.slice(Math.max(0, at - FURTHEST_CAPTION), at).findLast((block) => !isBrief(block));
  const table = earlier && tables.get(earlier);
  const [above, below] = [blocks[at - 1], blocks[at] as Table];
  const isSplit = above?.kind === "table" && below.role === "text" && above.columns.length === below.columns.length;
  return table?.name || isSplit ? table : undefined;
}
