import { gammaln } from "recount/numeric";
import { type Cells, logRatio } from "recount/stats";

/** `n` pairs. The cells' probabilities are whole numbers of `parts`, and the three with an event have at `most` so many. */
export interface PairDesign {
  n: number;
  parts: number;
  most?: number;
}

/** The log chance of a table too unlikely to count. All of them together move a coverage by under 0.001%. */
const NEGLIGIBLE = -20;

/** The exact chance that an interval holds the log marginal ratio, at each point of the grid. */
export function pairCoverage({ n, parts, most = parts }: PairDesign, interval: (table: Cells) => number[]): number[] {
  const logFactorials = Array.from({ length: n + 1 }, (_, count) => gammaln(count + 1));
  // A count this far above its greatest mean is negligible at every point.
  const mostCount = Math.min(n, Math.ceil((2 * n * most) / parts) + 12);
  const tables = splits(n, 0, mostCount).map((table) => ({
    table,
    logWays: [table.a, table.b, table.c, table.d].reduce(
      (left, count) => left - logFactorials[count],
      logFactorials[n],
    ),
    limits: undefined as number[] | undefined,
  }));
  return splits(parts, 1, most).map((point) => {
    const truth = logRatio("mr", point);
    const [a, b, c, d] = Object.values(point).map((share) => Math.log(share / parts));
    let missed = 0;
    for (const each of tables) {
      const { table } = each;
      const logChance = each.logWays + table.a * a + table.b * b + table.c * c + table.d * d;
      if (logChance < NEGLIGIBLE) continue;
      each.limits ??= interval(table);
      if (!(each.limits[0] <= truth && truth <= each.limits[1])) missed += Math.exp(logChance);
    }
    return 1 - missed;
  });
}

/** Every way to share `total` among four cells of at `least` so many, of which the first three hold at `most` so many. */
function splits(total: number, least: number, most: number): Cells[] {
  const found: Cells[] = [];
  for (let a = least; a <= most; a++) {
    for (let b = least; b <= most; b++) {
      for (let c = least; c <= most && a + b + c <= total - least; c++) found.push({ a, b, c, d: total - a - b - c });
    }
  }
  return found;
}
