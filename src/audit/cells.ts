// The verdict on each printed number, and on them all.
import erfcinv from "@stdlib/math-base-special-erfcinv";
import type { Claim, Tolerance } from "../config/claim.ts";
import { toJson } from "../core/json.ts";
import type { Verdict } from "../core/types.ts";
import type { PrintedNumber } from "../formats/numbers/printed.ts";
import type { AuditedCell } from "./audited-cell.ts";
import { compareNumbers, sizeOf } from "./match/compare.ts";
import { type Account, isPair, type Mismatch, type Pair, selects, typedNumbers, type Unexamined } from "./pair.ts";
import type { Recomputed } from "./recomputed.ts";
import { checkSelectors } from "./selectors.ts";
import { summarise } from "./summary.ts";

/** The chance that a table with no fault has any cell called not reproduced. */
const FALSE_ALARM = 0.01;

export type { AuditedCell };

export interface AuditedTable {
  cells: AuditedCell[];
  unexamined: Unexamined[];
  verdict: Verdict;
  found: string;
  /** In Markdown. */
  rule: string;
}

type Judgement = Omit<AuditedCell, "row" | "column" | "printed" | "recomputed">;

export function compareCells(claim: Claim, account: Account): AuditedTable {
  const { items, unexamined } = account;
  checkSelectors(claim, items);
  const pairs = items.filter(isPair);
  const simulated = pairs.filter(({ ours }) => standardError(ours) > 0 && !ours.range && !ours.unchecked).length;
  // Bonferroni's bound holds however the cells are correlated, and those of one row usually share their samples.
  const limit = Math.SQRT2 * erfcinv(FALSE_ALARM / Math.max(simulated, 1));
  const allAssumed =
    claim.assumes !== claim.tolerance?.sentence &&
    claim.affects.length === 0 &&
    !pairs.some(({ ours }) => ours.assumed);
  const correctionOf = corrector(claim);
  const cells = items.map((item): AuditedCell => {
    const { row, column, line } = item;
    if (!isPair(item))
      return { row, column, printed: item.text, recomputed: Number.NaN, line, ...judgeMismatch(item, claim) };
    const judgement = judgeBoth(item, correctionOf(item), limit, claim.tolerance);
    const assumed = allAssumed || item.ours.assumed || claim.affects.some((cells) => selects(cells, item));
    return {
      row,
      column,
      printed: item.printed.text,
      recomputed: item.ours.value,
      line,
      ourLine: item.ourLine,
      ...judgement,
      ...(assumed && { assumed }),
    };
  });
  const noun = claim.numbers ? "number" : "cell";
  const rule = [
    simulated > 0
      ? `A cell is reproduced if, beyond rounding, it is within ${limit.toFixed(2)} standard errors of ours, counting both simulations' errors. That is the Bonferroni limit for ${simulated} cells: chance alone fails a sound table at most once in ${1 / FALSE_ALARM}.`
      : `A ${noun} is reproduced if our value rounds to it${claim.tolerance ? ", or is within the tolerance" : ""}.`,
    ...(cells.some(({ range }) => range) ? ["A cell with no finite standard error is at best plausible."] : []),
    ...(claim.corrected.length > 0 ? ["It is a misprint if it fails as printed and holds as corrected."] : []),
  ];
  return {
    cells,
    unexamined,
    verdict: verdictOf(cells),
    found: summarise(cells, account, noun, claim.printed?.omit),
    rule: rule.join(" "),
  };
}

/** Gives a function for what should have been printed, which is asked of the numbers of a cell in their order. */
function corrector({ corrected }: Claim): (pair: Pair) => PrintedNumber | undefined {
  const asked = new Map<string, number>();
  return (pair) => {
    const to = corrected.find((cells) => selects(cells, pair))?.to;
    if (to === undefined) return undefined;
    const cell = toJson([pair.row, pair.heading]);
    const part = asked.get(cell) ?? 0;
    asked.set(cell, part + 1);
    return typedNumbers(to)[part];
  };
}

function judgeMismatch(item: Mismatch, { corrected }: Claim): Judgement {
  if ("unchecked" in item) return { verdict: "not-checkable", unchecked: item.unchecked };
  const { ourLabel } = item;
  const to = corrected.find((cells) => cells.column && selects(cells, item))?.to;
  return to?.toLowerCase() === ourLabel.toLowerCase()
    ? { verdict: "misprint", corrected: to, ourLabel }
    : { verdict: "not-reproduced", ourLabel };
}

function judgeBoth(pair: Pair, corrected: PrintedNumber | undefined, limit: number, tolerance?: Tolerance): Judgement {
  const asPrinted = judge(pair, limit, tolerance);
  if (asPrinted.verdict !== "not-reproduced" || !corrected) return asPrinted;
  // A correction that gives no stars leaves them as they were, unless it is they that are wrong.
  const stars = pair.stars && {
    ...pair.stars,
    printed: corrected.stars ?? (asPrinted.stars && corrected.value === pair.printed.value ? 0 : pair.stars.printed),
  };
  const agreement = compareNumbers(corrected, pair.ours, true);
  const asCorrected = judge({ ...pair, printed: corrected, agreement, stars }, limit, tolerance);
  if (asCorrected.verdict === "not-reproduced" || asCorrected.verdict === "not-checkable") return asPrinted;
  return { ...asCorrected, verdict: "misprint", corrected: corrected.text + "*".repeat(corrected.stars ?? 0) };
}

function judge(pair: Pair, limit: number, tolerance?: Tolerance): Judgement {
  const judgement = judgeValue(pair, limit, tolerance);
  const { printed, ours = printed } = pair.stars ?? { printed: 0 };
  if (printed === ours) return judgement;
  const { kind, relative } = judgement.difference ?? { relative: 0 };
  return {
    ...judgement,
    verdict: "not-reproduced",
    unchecked: undefined,
    stars: { printed, ours },
    difference: { kind: kind === "sign" ? kind : "significance", relative },
  };
}

function judgeValue({ printed, ours, agreement, isP }: Pair, limit: number, tolerance?: Tolerance): Judgement {
  const { low, high } = printed;
  const { value, range, unchecked } = ours;
  if (unchecked) return { verdict: "not-checkable", unchecked };
  if (range) return { verdict: high >= range[0] && low <= range[1] ? "plausible" : "not-reproduced", range };
  // A missing value makes the gap NaN, which passes no test.
  const gap = value >= low && value <= high ? 0 : value < low ? low - value : value - high;
  const error = standardError(ours);
  const z = error > 0 ? { z: gap / error } : {};
  if (error > 0 ? gap <= limit * error : agreement === "agrees") return { verdict: "reproduced", ...z };
  const allowed = tolerance && tolerance.amount * (tolerance.isRelative ? Math.abs(printed.value) : 1);
  // Beyond a hair's breadth, as 0.51 − 0.5 is just over 0.01.
  if (allowed && !printed.bound && !ours.bound && Math.abs(value - printed.value) <= allowed * (1 + 1e-9))
    return { verdict: "reproduced", ...z, assumed: true };
  if (agreement === "undecided")
    return { verdict: "not-checkable", unchecked: `Ours, ${ours.text}, has too few digits to tell.` };
  return { verdict: "not-reproduced", ...z, ...(!Number.isNaN(value) && { difference: sizeOf(printed, ours, isP) }) };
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

function standardError({ se = 0, paperSe = 0 }: Recomputed): number {
  return Math.sqrt(se * se + paperSe * paperSe);
}
