// A number that agrees with one statistic, and is printed as another.
import type { Table } from "../../../formats/numbers/blocks.ts";
import { printedStatistics, rivalry, type Statistic, statisticsOf } from "../statistics.ts";
import { conversionFor } from "./cells.ts";
import { isInLine, printedHeading } from "./output-rows.ts";
import type { QuantityKind } from "./quantities.ts";
import type { Sought } from "./sought.ts";
import { COMPUTED, type Source, type Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";

/** The kinds that a sentence names closely enough. */
const IN_TEXT: Partial<Record<QuantityKind, Statistic>> = {
  mean: "mean",
  median: "median",
  error: "se",
  deviation: "sd",
  explained: "r2",
  adjusted: "adjustedR2",
};

/** A cell is compared with the statistic that it is printed as, if the same row of the output has that. */
export function withOwnStatistics(all: Sought[], judged: Judged[], sources: Sources): Judged[] {
  const { labels, headings, rowLabels, rows, rowStarts, origins } = sources;
  function oursAt(source: Source): Statistic[] {
    const heading = labels.texts[headings[source]];
    // In a line of text, only the words just before a number name it.
    if (isInLine(heading)) return statisticsOf("", printedHeading(heading).replace(/^[\s,;]+|[\s:=]+$/g, ""));
    const isAlone = /^[^#]*#\d+$/.test(heading) && !labels.texts[headings[source + 1]].startsWith(`${heading}#`);
    return isAlone ? statisticsOf(printedHeading(heading), labels.texts[rowLabels[rows[source]]]) : [];
  }
  return judged.map((own, at) => {
    const { verdict, candidate } = own;
    if (verdict !== "reproduced" || !candidate || all[at].paper.block.role === "output") return own;
    const printed = statisticsFor(all[at]);
    const rivals = printed.length > 0 && rivalry(printed, oursAt(candidate.source));
    if (!rivals) return own;
    const [start, end] = rowStarts.subarray(rows[candidate.source]);
    const named = Array.from({ length: end - start }, (_, step) => start + step).filter(
      (source) => origins[source] === COMPUTED && oursAt(source).includes(printed[0]),
    );
    // A mean and a median may be printed alike.
    for (const source of named) {
      const conversion = conversionFor(all[at], source, sources);
      if (conversion) return { verdict, candidate: { ...candidate, source, conversion } };
    }
    // A column of estimates may also hold a test or a limit, under any label.
    return named.length === 1 && all[at].paper.cell && printed[0] !== "estimate"
      ? { verdict: "not-reproduced", candidate: { ...candidate, source: named[0] } }
      : { verdict: "plausible", candidate, caveat: `is ${rivals.ours}, and not ${rivals.printed}` };
  });
}

function statisticsFor({ paper: { block, table, cell, number, passage }, quantity }: Sought): Statistic[] {
  if (cell) return printedStatistics(block as Table, table?.about ?? "", { ...cell, printed: number, cell: passage });
  const statistic = quantity && IN_TEXT[quantity];
  return statistic ? [statistic] : [];
}
