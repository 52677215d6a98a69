// A p value belongs to the estimate or statistic before it. A bound such as "p < .01" agrees with so much that its value cannot place it.
import { DIFFERS } from "./likelihood.ts";
import { hasSubjectBetween, quantityNamed } from "./quantities.ts";
import type { Sought } from "./sought.ts";
import { BELOW, COMPUTED, type Source, type Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";

const OF_ITS_TEST = "is the p value of its test statistic";
const OF_ITS_ESTIMATE = "is the p value beside its estimate";
/** A one-sided test halves a p value, and a correction for many tests raises it. Neither gives less than this share. */
const LEAST_EXPLAINED = 0.4;
/** How far after an estimate its p value may stand, with an error, a statistic and degrees of freedom between. */
const REACH = 4;
/** So many other cells of a column show which of an output's p values it has. */
const TELLING_CELLS = 2;

/** Compares each p value that its own digits have not placed with the one beside the source of the number before it. */
export function withOwnTests(all: Sought[], judged: Judged[], sources: Sources): Judged[] {
  return judged.map((own, at) => {
    const { paper, quantity, conversions, reading } = all[at];
    const isPlaced = !paper.number.bound && (paper.cell || own.verdict === "reproduced");
    if (quantity !== "p" || own.verdict === "not-reproduced" || isPlaced) return own;
    for (const lead of leadsOf(all, at)) {
      const { verdict, candidate } = judged[lead.index];
      const beside = candidate && verdict === "reproduced" ? pValuesAfter(candidate.source, sources) : [];
      if (beside.length === 0) continue;
      if (beside.some((source) => reading.agreement(sources, source, conversions[0]) !== DIFFERS)) return own;
      const [source] = beside;
      const ours = { source, conversion: conversions[0], weight: 1 };
      const isOfTest = lead.quantity === "statistic";
      const isWrong = paper.cell
        ? isColumnFrom(all[at], source, all, judged, sources)
        : isOfTest && paper.number.high < LEAST_EXPLAINED * sources.values[source];
      return isWrong && sources.places[source] !== BELOW
        ? { verdict: "not-reproduced", candidate: ours }
        : { verdict: "not-found", candidate: ours, caveat: isOfTest ? OF_ITS_TEST : OF_ITS_ESTIMATE };
    }
    return own;
  });
}

/** The numbers before it that tell of the same thing, the nearest first. */
function leadsOf(all: Sought[], at: number): Sought[] {
  const { paper } = all[at];
  const leads: Sought[] = [];
  for (const other of all.slice(Math.max(0, at - REACH), at).reverse()) {
    const isOfSame = paper.cell
      ? other.paper.block === paper.block && other.paper.cell?.row === paper.cell.row
      : other.paper.passage === paper.passage &&
        ((other.quantity === "statistic" && leads.length === 0) || !hasSubjectBetween(other.paper, paper));
    if (!isOfSame || other.quantity === "p") break;
    leads.push(other);
  }
  return leads;
}

function pValuesAfter(lead: Source, { labels, headings, rows, rowStarts, origins }: Sources): Source[] {
  const end = Math.min(rowStarts[rows[lead] + 1], lead + REACH + 1);
  return Array.from({ length: end - lead - 1 }, (_, step) => lead + 1 + step).filter(
    (source) => origins[source] === COMPUTED && quantityNamed(labels.texts[headings[source]]) === "p",
  );
}

/** Whether most of the cell's column is reproduced by the column of this source. */
function isColumnFrom(cell: Sought, source: Source, all: Sought[], judged: Judged[], sources: Sources): boolean {
  const { block, cell: place } = cell.paper;
  const column = all.filter(({ paper }) => paper.block === block && paper.cell?.column === place?.column);
  const alike = column.filter(({ index }) => {
    const { verdict, candidate } = judged[index];
    return (
      verdict === "reproduced" &&
      candidate &&
      sources.blockOf(candidate.source) === sources.blockOf(source) &&
      sources.headings[candidate.source] === sources.headings[source]
    );
  });
  return alike.length >= Math.max(TELLING_CELLS, column.length / 2);
}
