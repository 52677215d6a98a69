import type { Align } from "../tree.ts";

/** Lines count from the table's first. */
export interface TableText {
  length: number;
  align: (Align | undefined)[];
  head: RowText[];
  rows: RowText[];
  /** Whether a cell may hold paragraphs and lists. */
  holdsBlocks?: boolean;
  fault?: { line: number; cause: string; remedy: string };
}

export interface RowText {
  line: number;
  cells: string[];
  /** Of a grid table: how far each cell reaches. One that another covers has none. */
  spans?: { rows: number; columns: number }[];
}

export function alignByColons(rule: string): Align | undefined {
  if (rule.endsWith(":")) return rule.startsWith(":") ? "center" : "right";
  return rule.startsWith(":") ? "left" : undefined;
}

/** The text of some lines, cut into columns at these positions. */
export function cutIntoColumns(texts: string[], starts: number[], ends: (number | undefined)[]): string[] {
  return starts.map((start, column) => {
    const pieces = texts.map((text) => columnsOf(text).slice(start, ends[column]).join("").trimEnd());
    const indent = Math.min(...pieces.filter(Boolean).map((piece) => piece.search(/\S/)));
    return pieces
      .map((piece) => piece.slice(indent))
      .join("\n")
      .trim();
  });
}

/** A line's characters by the column in which an editor shows them. Those of East Asia take two. */
export function columnsOf(text: string): string[] {
  const wide = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff01-\uff60]/u;
  return (text.match(/\P{M}\p{M}*/gu) ?? []).flatMap((character) =>
    wide.test(character) ? [character, ""] : character,
  );
}
