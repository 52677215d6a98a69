// The finding on a claim's numbers, in sentences.
import { groupBy } from "../core/group.ts";
import { counted } from "../core/text.ts";
import type { Verdict } from "../core/types.ts";
import type { AuditedCell } from "./audited-cell.ts";
import { allows, describeDifference, gravestFirst } from "./match/compare.ts";
import { type Account, isPair, OUTSIDE } from "./pair.ts";
import { VERDICTS } from "./verdicts.ts";

/** How many of each kind of thing a finding names. */
const MOST_NAMED = 3;

export function summarise(cells: AuditedCell[], account: Account, noun: string, omitted: string[] = []): string {
  const having = (verdict: Verdict): AuditedCell[] => cells.filter((cell) => cell.verdict === verdict);
  const tally = VERDICTS.flatMap((verdict) => {
    const { length } = having(verdict);
    return length > 0 ? `${length} ${verdict === "misprint" ? "misprinted" : verdict.replace("-", " ")}` : [];
  });
  const largest = cells.reduce((most, { z = 0 }) => Math.max(most, z), 0);
  const misses = [...having("not-reproduced").sort(byGravity), ...having("misprint")];
  const reasons = [
    ...groupBy(having("not-checkable"), ({ unchecked }) => unchecked?.replace(/^Ours, .*, has/, "Ours has")),
  ];
  return [
    `Of ${counted(cells.length, noun)}: ${tally.join(", ") || "none examined"}.`,
    largest > 0 && `The largest gap is ${largest.toFixed(1)} standard errors.`,
    ...misses.slice(0, MOST_NAMED).map(describeMiss),
    misses.length > MOST_NAMED && `Those are the gravest ${MOST_NAMED} of ${misses.length}.`,
    ...reasons.slice(0, MOST_NAMED).map(([reason = "", own]) => describeUnchecked(reason, own)),
    reasons.length > MOST_NAMED && `There are ${counted(reasons.length - MOST_NAMED, "more reason")}.`,
    omitted.length > 0 && `Not examined: ${omitted.join(", ")}.`,
    ...remarks(cells, account),
  ]
    .filter(Boolean)
    .join(" ");
}

/** A wrong label is graver than any number, and a number that we lack is as grave as one that is wholly wrong. */
function byGravity(a: AuditedCell, b: AuditedCell): number {
  const [first, second] = [a, b].map(({ difference }) => difference ?? { kind: "value" as const, relative: 1 });
  return Number(b.ourLabel !== undefined) - Number(a.ourLabel !== undefined) || gravestFirst(first, second);
}

function listed(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join("; ") + (more > 0 ? `; and ${more} more` : "");
}

function rowOf({ row, column }: AuditedCell): string {
  return column === OUTSIDE
    ? `"${row.words}"`
    : Object.entries(row)
        .flatMap(([key, value]) => (value ? `${key} ${value}` : []))
        .join(", ");
}

function describeMiss(cell: AuditedCell): string {
  const { column, printed, corrected, recomputed, difference, stars, ourLabel } = cell;
  const row = rowOf(cell);
  const where =
    column === OUTSIDE
      ? `In ${row}, the ${ourLabel === undefined ? "number" : "label"}`
      : row
        ? `At ${row}, ${column}`
        : column;
  if (ourLabel !== undefined) return `${where} is printed ${printed} where we have ${ourLabel}.`;
  const ours = Number.isNaN(recomputed) ? "as missing" : Number(recomputed.toPrecision(6));
  const [theirStars, ourStars] = [stars?.printed, stars?.ours].map((count = 0) => "*".repeat(count));
  const size = corrected
    ? `, which agrees with ${corrected}`
    : difference
      ? ` (${describeDifference(difference)})`
      : "";
  return `${where} is printed ${printed}${theirStars} and recomputed ${ours}${ourStars}${size}.`;
}

function describeUnchecked(reason: string, cells: AuditedCell[]): string {
  const nameOf = (cell: AuditedCell): string => {
    if (reason.endsWith("row.") || cell.column === OUTSIDE) return rowOf(cell).replace(/^row /, "");
    return reason.endsWith("column.") ? cell.column : [rowOf(cell), cell.column].filter(Boolean).join(", ");
  };
  return `${reason.replace(/\.$/, "")}: ${listed([...new Set(cells.map(nameOf))])}.`;
}

/** What the reader should know of how the numbers were compared. */
function remarks(cells: AuditedCell[], { items, renamed }: Account): (string | false)[] {
  const pairs = items.filter(isPair);
  const uncompared = pairs.filter(({ stars }) => stars && stars.ours === undefined).length;
  const scales = [...new Set(pairs.flatMap(({ scale, agreement }) => (agreement === "agrees" && scale) || []))];
  // A claim that forgot `| percent` would otherwise count against the author with no hint of why.
  const asPercent = items.filter(
    (item, at) =>
      cells[at].verdict === "not-reproduced" &&
      isPair(item) &&
      item.agreement === "differs" &&
      !item.printed.bound &&
      allows(item.printed, 100 * item.ours.value),
  ).length;
  const placed = items.flatMap((item, at) =>
    isPair(item) && item.isLoose && cells[at].verdict === "reproduced" ? rowOf(cells[at]).replace(/^row /, "") : [],
  );
  return [
    placed.length > 0 && `Taken to be empty where ours are: the missing cells of ${listed([...new Set(placed)])}.`,
    uncompared > 0 &&
      `The stars on ${counted(uncompared, "number")} were not compared: that takes stars of ours, or our p values and a legend.`,
    scales.length > 0 && `Ours is scaled as the table states: ${scales.join(", ")}.`,
    asPercent > 0 && `Ours agrees in ${asPercent} of those that fail if it is scaled with | percent.`,
    renamed.length > 0 &&
      `Paired by their numbers: ${listed([...new Set(renamed.map(([printed, ours]) => `${printed} with ${ours}`))])}.`,
  ];
}
