// A p value follows from its test statistic. A bound such as "p < .01" agrees with so much that its value cannot place it.
import { DIFFERS } from "./likelihood.ts";
import { quantityNamed } from "./quantities.ts";
import type { Sought } from "./sought.ts";
import { BELOW, COMPUTED, type Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";

const OF_ITS_TEST = "is the p value of its test statistic";
/** A one-sided test halves a p value, and a correction for many tests raises it. Neither gives less than this share. */
const LEAST_EXPLAINED = 0.4;
/** Degrees of freedom may stand between the two. */
const REACH = 3;

/** Compares each p value of the text that was not traced with the one beside the statistic before it. */
export function withOwnTests(all: Sought[], judged: Judged[], sources: Sources): Judged[] {
  const { labels, headings, rows, rowStarts, origins, values } = sources;
  return judged.map((own, at) => {
    const { paper, quantity, conversions } = all[at];
    const { verdict, candidate } = judged[at - 1] ?? {};
    const followsStatistic = all[at - 1]?.quantity === "statistic" && all[at - 1].paper.passage === paper.passage;
    if (paper.cell || quantity !== "p" || own.verdict.endsWith("reproduced")) return own;
    if (!followsStatistic || verdict !== "reproduced" || !candidate) return own;
    const end = Math.min(rowStarts[rows[candidate.source] + 1], candidate.source + REACH + 1);
    for (let source = candidate.source + 1; source < end; source++) {
      if (origins[source] !== COMPUTED || quantityNamed(labels.texts[headings[source]]) !== "p") continue;
      if (all[at].reading.agreement(sources, source, conversions[0]) !== DIFFERS) return own;
      const ours = { source, conversion: conversions[0], weight: 1 };
      return sources.places[source] !== BELOW && paper.number.high < LEAST_EXPLAINED * values[source]
        ? { verdict: "not-reproduced", candidate: ours }
        : { verdict: "not-found", candidate: ours, caveat: OF_ITS_TEST };
    }
    return own;
  });
}
