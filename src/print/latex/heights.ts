// LaTeX lets a float run off the foot of its page, so its height is estimated first.

import { collect } from "../../core/errors.ts";
import { partRows } from "../../document/layout.ts";
import type { Block, Float } from "../../document/tree.ts";
import { findAll } from "../../document/walk.ts";
import { lineCount, sumOf } from "../columns.ts";
import type { Pictures } from "../pictures.ts";
import { measuredText } from "../text.ts";

/** In widths of the text. */
const [PAGE, LINE_HEIGHT] = [1.38, 0.029];
const CHARACTERS_IN_A_LINE = 90;

export function isTallerThanPage(float: Float, pictures: Pictures, linestretch: number = 1): boolean {
  const lines = (text: string, room: number): number =>
    LINE_HEIGHT * sumOf(text.split("\n").map((line) => Math.ceil(line.length / (room * CHARACTERS_IN_A_LINE))));

  function heightOf(block: Block | undefined, room: number): number {
    if (!block) return 0;
    if (block.type === "div") return sumOf(block.content.map((inner) => heightOf(inner, room)));
    if (block.type === "codeBlock") return lines(block.text, room);
    if (block.type === "table")
      return (
        LINE_HEIGHT * lineCount(block, room * CHARACTERS_IN_A_LINE) +
        sumOf((block.notes ?? []).map((note) => heightOf(note, room)))
      );
    if (block.type === "float") {
      const rows = pictures.inPanels(partRows(block), (part, share) => heightOf(part, room * share));
      return sumOf(rows.map((row) => Math.max(...row))) + lines(`x${measuredText(block.caption)}`, room);
    }
    // A picture that cannot be read is reported when it is written.
    const shown = [...findAll([block], "image"), ...findAll([block], "plot")].flatMap(
      (node) => collect([], () => pictures.show(node)) ?? [],
    );
    const items = block.type === "list" ? block.items.length : 0;
    return (
      linestretch * (lines(measuredText([block]), room) + items * LINE_HEIGHT) +
      sumOf(
        shown.map(
          ({ share, room: own, width, height }) =>
            ((share * own * height) / width) * Math.min(1, shown.length > 1 ? 1.5 * share : 1),
        ),
      )
    );
  }
  return heightOf(float, 1) > PAGE;
}
