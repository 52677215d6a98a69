import type { Context } from "recount";
import { resultAt } from "../../common/lists.ts";
import type { Design } from "./design.ts";
import { COLUMNS, type Needs, type Rates } from "./experiments.ts";

/** The table labels a distance 1.69 where the text has 1.68. */
export const DISTANCE = { table: 1.69, text: 1.68 };

export interface Pair {
  row: Design;
  column: string;
  printed: number;
  value: number;
}

/** Each printed cell beside the exact rate, with the disputed label read as `distance`. */
export function pairs({ inputs, needs }: Pick<Context<unknown, Needs>, "inputs" | "needs">, distance: number): Pair[] {
  return inputs["table-1.csv"].rows<Design & Rates>().flatMap(({ N1, N2, p, delta, ...printed }) => {
    const exact = resultAt(needs["discriminant-rates"], { N1, p, delta: delta === DISTANCE.table ? distance : delta });
    return COLUMNS.map((column) => ({
      row: { N1, N2, p, delta },
      column,
      printed: printed[column],
      value: exact[column],
    }));
  });
}
