// Where a figure may go. Typst floats one to the nearer end of its page, even if that is above its section's heading.
import type { Block } from "../../document/tree.ts";
import { measuredText } from "../text.ts";
import { mayBreakOverPages } from "./tables.ts";

/** The characters of about half a page. */
const HALF_PAGE = 2000;

export type FloatPlacement = "fixed" | "bottom" | "floating";

/** For the labelled figures that stand directly on the page, since only those can float. */
export function placements(blocks: Block[]): [Block, FloatPlacement][] {
  let sinceHeading = Infinity;
  return blocks.flatMap((block, index): [Block, FloatPlacement][] => {
    if (block.type !== "float" || block.kind !== "figure" || !block.id) {
      sinceHeading = block.type === "heading" ? 0 : sinceHeading + measuredText([block]).length;
      return [];
    }
    if (blocks[index - 1]?.type === "heading") return [[block, "fixed"]];
    return [[block, sinceHeading < HALF_PAGE ? "bottom" : "floating"]];
  });
}

/** A figure that still waits for room must not split a long table, or follow a later figure that stays by its heading. */
export function needsFloatsPlaced(
  block: Block,
  next: Block | undefined,
  placement: Map<Block, FloatPlacement>,
): boolean {
  const content = block.type === "float" ? block.content : [block];
  return (
    (next !== undefined && placement.get(next) === "fixed") ||
    content.some((each) => each.type === "table" && mayBreakOverPages(each))
  );
}
