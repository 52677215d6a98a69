import erfcinv from "@stdlib/math-base-special-erfcinv";
import type { Claim } from "../config/claim.ts";
import { type Problem, throwIfAny } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { counted } from "../core/text.ts";
import type { Verdict } from "../core/types.ts";
import { isSameName, suggestName } from "./names.ts";
import { type Pair, selects } from "./pair-cell.ts";
import type { PrintedNumber } from "./printed/number.ts";
import type { Recomputed } from "./recomputed.ts";
import { VERDICTS } from "./verdicts.ts";

/** The chance that a table with no fault has any cell called not reproduced. */
const FALSE_ALARM = 0.01;
/** How many of the cells that disagree a summary names. */
const MOST_NAMED = 3;

export interface AuditedCell {
  row: Record<string, string>;
  column: string;
  printed: string;
  recomputed: number;
  /** The gap that rounding leaves, in standard errors. Only a simulated cell has one. */
  z?: number;
  range?: [number, number];
  unchecked?: string;
  /** Whether the recomputed value rests on what the claim assumes. */
  assumed?: boolean;
  /** For a misprint: what should have been printed. */
  corrected?: string;
  verdict: Verdict;
}

export interface AuditedTable {
  cells: AuditedCell[];
  verdict: Verdict;
  found: string;
  /** In Markdown. */
  rule: string;
}

/** Gives each printed number its verdict, and one to them all. */
export function compareCells(claim: Claim, pairs: Pair[]): AuditedTable {
  checkSelectors(claim, pairs);
  const simulated = pairs.filter(({ ours }) => standardError(ours) > 0 && !ours.range && !ours.unchecked).length;
  // Bonferroni's bound holds however the cells are correlated, and those of one row usually share their samples.
  const limit = Math.SQRT2 * erfcinv(FALSE_ALARM / Math.max(simulated, 1));
  const allAssumed = claim.assumes && claim.affects.length === 0 && !pairs.some(({ ours }) => ours.assumed);
  const cells = pairs.map((pair): AuditedCell => {
    const { row, column, printed, ours } = pair;
    const assumed = allAssumed || ours.assumed || claim.affects.some((cells) => selects(cells, pair));
    return {
      row,
      column,
      printed: printed.text,
      recomputed: ours.value,
      ...judgeBoth(pair, limit),
      ...(assumed && { assumed }),
    };
  });
  const noun = claim.numbers ? "number" : "cell";
  const rule = [
    simulated > 0
      ? `A cell is reproduced if, beyond rounding, it is within ${limit.toFixed(2)} standard errors of ours, counting both simulations' errors. That is the Bonferroni limit for ${simulated} cells: chance alone fails a sound table at most once in ${1 / FALSE_ALARM}.`
      : `A ${noun} is reproduced if our value rounds to it.`,
    ...(cells.some(({ range }) => range) ? ["A cell with no finite standard error is at best plausible."] : []),
    ...(claim.corrected.length > 0 ? ["It is a misprint if it fails as printed and holds as corrected."] : []),
  ];
  const found = [summarise(cells, noun, claim.printed?.omit), ...noteOnPercentages(pairs, cells)].join(" ");
  return { cells, verdict: verdictOf(cells), found, rule: rule.join(" ") };
}

type Judgement = Pick<AuditedCell, "verdict" | "z" | "range" | "unchecked" | "corrected">;

function judgeBoth({ printed, corrected, ours }: Pair, limit: number): Judgement {
  const asPrinted = judge(printed, ours, limit);
  if (asPrinted.verdict !== "not-reproduced" || !corrected) return asPrinted;
  const asCorrected = judge(corrected, ours, limit);
  return asCorrected.verdict === "not-reproduced"
    ? asPrinted
    : { ...asCorrected, verdict: "misprint", corrected: corrected.text };
}

function judge({ low, high }: PrintedNumber, ours: Recomputed, limit: number): Judgement {
  const { value, range, unchecked } = ours;
  if (unchecked) return { verdict: "not-checkable", unchecked };
  if (range) return { verdict: high >= range[0] && low <= range[1] ? "plausible" : "not-reproduced", range };
  // A missing value makes the gap NaN, which passes no test.
  const gap = value >= low && value <= high ? 0 : value < low ? low - value : value - high;
  const error = standardError(ours);
  if (error === 0) return { verdict: gap === 0 ? "reproduced" : "not-reproduced" };
  return { verdict: gap <= limit * error ? "reproduced" : "not-reproduced", z: gap / error };
}

function verdictOf(cells: AuditedCell[]): Verdict {
  const count = (verdict: Verdict): number => cells.filter((cell) => cell.verdict === verdict).length;
  const agreeing = count("reproduced") + count("plausible") + count("misprint");
  if (count("not-checkable") === cells.length) return "not-checkable";
  if (count("not-reproduced") > agreeing) return "not-reproduced";
  if (agreeing < cells.length) return "partly";
  if (count("misprint") > 0) return "misprint";
  return count("plausible") > 0 ? "plausible" : "reproduced";
}

function summarise(cells: AuditedCell[], noun: string, omitted: string[] = []): string {
  const having = (verdict: Verdict): AuditedCell[] => cells.filter((cell) => cell.verdict === verdict);
  const tally = VERDICTS.flatMap((verdict) => {
    const { length } = having(verdict);
    return length > 0 ? `${length} ${verdict === "misprint" ? "misprinted" : verdict.replace("-", " ")}` : [];
  });
  const largest = cells.reduce((most, { z = 0 }) => Math.max(most, z), 0);
  return [
    `Of ${counted(cells.length, noun)}: ${tally.join(", ")}.`,
    ...(largest > 0 ? [`The largest gap is ${largest.toFixed(1)} standard errors.`] : []),
    ...[...having("not-reproduced"), ...having("misprint")].slice(0, MOST_NAMED).map(describeMiss),
    ...(omitted.length > 0 ? [`Not examined: ${omitted.join(", ")}.`] : []),
  ].join(" ");
}

/** A claim that forgot `| percent` would otherwise count against the author with no hint of why. */
function noteOnPercentages(pairs: Pair[], cells: AuditedCell[]): string[] {
  const missed = pairs.filter((_, at) => cells[at].verdict === "not-reproduced");
  const { length } = missed.filter(
    ({ printed, ours }) => printed.low <= 100 * ours.value && 100 * ours.value <= printed.high,
  );
  return length > 0 ? [`Ours agrees in ${length} of those that fail if it is scaled with | percent.`] : [];
}

function describeMiss({ row, column, printed, corrected, recomputed }: AuditedCell): string {
  const keys = Object.entries(row).map(([key, value]) => `${key} ${value}, `);
  const ours = Number.isNaN(recomputed) ? "as missing" : Number(recomputed.toPrecision(6));
  const reading = corrected ? `, which agrees with ${corrected}` : "";
  return `${keys.length > 0 ? "At " : ""}${keys.join("")}${column} is printed ${printed} and recomputed ${ours}${reading}.`;
}

function standardError({ se = 0, paperSe = 0 }: Recomputed): number {
  return Math.sqrt(se * se + paperSe * paperSe);
}

/** A slip in `affects`, `corrected` or `labels` would otherwise leave the cells unmarked, in silence. */
function checkSelectors({ name, assumes, affects, corrected, labels, locate }: Claim, pairs: Pair[]): void {
  const known = new Set(pairs.flatMap(({ row, heading, column }) => [...Object.entries(row).flat(), heading, column]));
  const isUnknown = (word: string): boolean => ![...known].some((other) => isSameName(word, other));
  const problems: Problem[] = [];
  for (const selector of [...affects, ...corrected]) {
    const { row, column, place } = selector;
    const selected = new Set(
      pairs.filter((pair) => selects(selector, pair)).map((pair) => toJson([pair.row, pair.heading])),
    );
    const unknown = [...Object.entries(row).flat(), ...(column ? [column] : [])].find(isUnknown);
    if (selected.size === 0)
      problems.push({ place, cause: "No printed cell is there.", remedy: unknown && suggestName(unknown, known) });
    else if (selected.size > 1 && "to" in selector) {
      problems.push({
        place,
        cause: `${selected.size} cells are there.`,
        remedy: "Give the one cell's row and column.",
      });
    }
  }
  const shown = new Set(pairs.flatMap(({ row, column }) => [...Object.entries(row).flat(), column]));
  for (const label of [...labels.keys()].filter((name) => !shown.has(name))) {
    problems.push({
      place: locate("labels", label),
      cause: `No column or key is "${label}".`,
      remedy: suggestName(label, shown),
    });
  }
  if (!assumes && pairs.some(({ ours }) => ours.assumed)) {
    problems.push({
      cause: `Some cells of "${name}" are marked as assumed.`,
      remedy: 'Say in "assumes" what they rest on.',
    });
  }
  throwIfAny(problems);
}
