import erfcinv from "@stdlib/math-base-special-erfcinv";
import { type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import type { RecomputedCell, Verdict } from "../core/types.ts";
import { cellId, type PrintedCell } from "./printed-table.ts";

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

export function compareCells(printed: PrintedCell[], recomputed: RecomputedCell[], keys: string[]): AuditedTable {
  const pairs = pairUp(printed, recomputed, keys);
  const simulated = pairs.filter(([, cell]) => standardError(cell) > 0 && !cell.range && !cell.unchecked).length;
  // Bonferroni's bound holds however the cells are correlated, and those of one row usually share their samples.
  const limit = Math.SQRT2 * erfcinv(FALSE_ALARM / Math.max(simulated, 1));
  const cells = pairs.map(([paper, ours]) => ({
    row: Object.fromEntries(keys.map((key, index) => [key, paper.row[index]])),
    column: paper.column,
    printed: paper.text,
    recomputed: ours.value,
    ...judge(paper, ours, limit),
  }));
  const rule = [
    simulated > 0
      ? `A cell is reproduced if, beyond rounding, it is within ${limit.toFixed(2)} standard errors of ours, counting both simulations' errors. That is the Bonferroni limit for ${simulated} cells: chance alone fails a sound table at most once in ${1 / FALSE_ALARM}.`
      : "A cell is reproduced if our value rounds to it.",
    cells.some(({ range }) => range) ? "A cell with no finite standard error is at best plausible." : "",
  ];
  return { cells, ...summarise(cells), rule: rule.join(" ").trim() };
}

function judge(
  { low, high }: PrintedCell,
  cell: RecomputedCell,
  limit: number,
): Pick<AuditedCell, "verdict" | "z" | "range" | "unchecked"> {
  const { value, range, unchecked } = cell;
  if (unchecked) return { verdict: "not-checkable", unchecked };
  if (range) return { verdict: high >= range[0] && low <= range[1] ? "plausible" : "not-reproduced", range };
  const gap = value < low ? low - value : value > high ? value - high : 0;
  const error = standardError(cell);
  if (error === 0) return { verdict: gap === 0 ? "reproduced" : "not-reproduced" };
  return { verdict: gap <= limit * error ? "reproduced" : "not-reproduced", z: gap / error };
}

function summarise(cells: AuditedCell[]): Pick<AuditedTable, "verdict" | "found"> {
  const count = (verdict: Verdict): number => cells.filter((cell) => cell.verdict === verdict).length;
  const counts = {
    reproduced: count("reproduced"),
    plausible: count("plausible"),
    "not reproduced": count("not-reproduced"),
    "not checkable": count("not-checkable"),
  };
  const tally = Object.entries(counts).flatMap(([name, number]) => (number > 0 ? `${number} ${name}` : []));
  const largest = cells.reduce((most, { z = 0 }) => Math.max(most, z), 0);
  const misses = cells.filter(({ verdict }) => verdict === "not-reproduced");
  const found = [
    `Of ${cells.length} cells: ${tally.join(", ")}.`,
    ...(largest > 0 ? [`The largest gap is ${largest.toFixed(1)} standard errors.`] : []),
    ...misses.slice(0, MOST_NAMED).map(describeMiss),
  ].join(" ");
  const agreeing = counts.reproduced + counts.plausible;
  if (counts["not checkable"] === cells.length) return { verdict: "not-checkable", found };
  if (counts["not reproduced"] > agreeing) return { verdict: "not-reproduced", found };
  if (agreeing < cells.length) return { verdict: "partly", found };
  return { verdict: counts.plausible > 0 ? "plausible" : "reproduced", found };
}

function describeMiss({ row, column, printed, recomputed }: AuditedCell): string {
  const place = Object.entries(row).map(([key, value]) => `${key} ${value}`);
  return `At ${place.join(", ")}, ${column} is printed ${printed} and recomputed ${Number(recomputed.toPrecision(6))}.`;
}

function standardError({ se = 0, paperSe = 0 }: RecomputedCell): number {
  return Math.sqrt(se * se + paperSe * paperSe);
}

function pairUp(printed: PrintedCell[], recomputed: RecomputedCell[], keys: string[]): [PrintedCell, RecomputedCell][] {
  checkShape(recomputed);
  const byId = new Map<string, RecomputedCell[]>();
  for (const cell of recomputed) {
    const row = keys.map((key) => cell.row[key]);
    byId.set(cellId(row, cell.column), [...(byId.get(cellId(row, cell.column)) ?? []), cell]);
  }
  const problems: Problem[] = [];
  const pairs = printed.map((cell): [PrintedCell, RecomputedCell] => {
    const matches = byId.get(cellId(cell.row, cell.column)) ?? [];
    const fault = matches.length === 1 ? faultIn(matches[0]) : `has ${matches.length} recomputed values`;
    if (fault) {
      const cause = `The cell in row ${cell.row.join(", ")}, column ${cell.column} ${fault}.`;
      const remedy = 'Return it once: with a value and finite errors, with a "range", or as "unchecked".';
      problems.push({ place: cell.place, cause, remedy });
    }
    return [cell, matches[0]];
  });
  throwIfAny(problems.slice(0, 10));
  return pairs;
}

function faultIn(cell: RecomputedCell): string | undefined {
  if (cell.unchecked) return undefined;
  if (cell.range) return cell.range[0] <= cell.range[1] ? undefined : "has an empty range";
  if (Number.isNaN(cell.value)) return "was recomputed as NaN";
  return Number.isFinite(standardError(cell)) ? undefined : "has no finite standard error";
}

function checkShape(cells: RecomputedCell[]): void {
  const remedy = "Return an array of { row, column, value }, where row is an object and value a number.";
  if (!Array.isArray(cells)) throw new UserError({ cause: "It returned no array of cells.", remedy });
  const odd = cells.findIndex((cell) => !cell?.row || typeof cell.value !== "number");
  if (odd >= 0) throw new UserError({ cause: `It returned the cell ${toJson(cells[odd])}.`, remedy });
}
