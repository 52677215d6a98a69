import type { Block, Cell, LocatedNumber } from "../../formats/numbers/blocks.ts";
import type { Agreement } from "./compare.ts";
import type { Scale } from "./scales.ts";

export interface PrintedAt {
  printed: LocatedNumber;
  cell: Cell;
  row: number;
  column: number;
}

export interface NumberPair extends PrintedAt {
  /** As it stands in `block`, before `scale`. Undefined if we have the row and the column, but no number there. */
  ours?: LocatedNumber;
  block: Block;
  /** Our cell or line. */
  passage?: Cell;
  /** Our row and column, if `block` is a table. */
  place?: { row: number; column: number };
  /** Whether ours belongs to a whole model, and not to the term in whose row it is. */
  isOfModel?: boolean;
  agreement: Agreement;
  scale: Scale;
}
