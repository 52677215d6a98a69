import type { Context, Matrix } from "recount";
import { advise, type Design, type Measure } from "recount/stats";
import type { Best } from "./risk.ts";

/** `n` is the whole sample, the size of each arm, or the greatest Poisson mean less 0.1. */
interface Params {
  measure: Measure;
  n: number;
}

export type BySize = Matrix<Params, Best>;

function designOf({ measure, n }: Params): Design {
  if (measure === "irr") return { maxRate1: n + 0.1, maxRate2: n + 0.1 };
  return measure === "rr" ? { n1: n, n2: n } : { n };
}

export function bestAtSize({ params }: Context<Params>): Best {
  return advise({ measure: params.measure, design: designOf(params) }, []).best;
}
