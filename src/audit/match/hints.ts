import type { LocatedNumber } from "../../formats/numbers/blocks.ts";
import type { Scale } from "./scales.ts";

/** What a caller knows of how a printed table lines up with ours. None of it is needed. */
export interface Hints {
  /** The scales on which a number may show ours. By default those that it, its headings or its labels state. */
  scalesOf?(number: LocatedNumber, words: string): Scale[];
  /** Our field for each number in the cells of a printed column, with its scale. */
  fieldsOf?(column: number): { name: string; scale: Scale }[] | undefined;
  /** Our name for a printed label or heading. */
  renamed?: ReadonlyMap<string, string>;
  /** Our field whose values are the printed columns. */
  across?: string;
  /** Whether a number is left out. */
  omits?(number: LocatedNumber): boolean;
}
