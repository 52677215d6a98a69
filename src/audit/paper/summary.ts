// A whole check in words and counts, the same for the terminal, the marked PDF, the page and the report.
import { basename } from "node:path";
import { groupBy } from "../../core/group.ts";
import { gravestFirst } from "../match/compare.ts";
import { differsWidely, SIMILAR } from "../match/search/lookalikes.ts";
import { type CheckedNumber, type NumberVerdict, ON_SHIPPED, type PaperCheck } from "./check.ts";
import { differenceOf } from "./describe.ts";

/** The gravest first. */
export const NUMBER_VERDICTS: NumberVerdict[] = ["not-reproduced", "not-found", "plausible", "reproduced"];

export type Counts = Record<NumberVerdict, number>;

/** One of the paper's tables, or all its text. */
export interface PaperPart {
  name: string;
  numbers: CheckedNumber[];
  counts: Counts;
  verdict: NumberVerdict | "partly";
  /** The outputs that its numbers were traced to, the one with the most first. */
  files: string[];
}

export function countsOf(numbers: CheckedNumber[]): Counts {
  return Object.fromEntries(
    NUMBER_VERDICTS.map((name) => [name, numbers.filter(({ verdict }) => verdict === name).length]),
  ) as Counts;
}

export function verdictName(verdict: string): string {
  return verdict.replace("-", " ");
}

export function partsOf({ numbers, papers }: PaperCheck, nameOfFile: (file: string) => string = basename): PaperPart[] {
  const nameOf = ({ paper }: CheckedNumber): string => {
    const name = paper.table?.name ?? (paper.cell ? "Tables without a caption" : "Text");
    return paper.block.file === papers[0].file ? name : `${name} of ${nameOfFile(paper.block.file)}`;
  };
  const parts = [
    ...groupBy(
      numbers.filter(({ verdict }) => verdict),
      nameOf,
    ),
  ].map(([name, within]): PaperPart => {
    const counts = countsOf(within);
    const byFile = groupBy(within.filter(isTraced), ({ source }) => source?.file as string);
    const files = [...byFile].sort((a, b) => b[1].length - a[1].length).map(([file]) => file);
    return { name, numbers: within, counts, verdict: verdictOfAll(counts, files), files };
  });
  const isNamed = ({ numbers: [{ paper }] }: PaperPart): number => Number(paper.table?.name !== undefined);
  return parts.sort((a, b) => isNamed(b) - isNamed(a));
}

export function isTraced({ verdict, source }: CheckedNumber): boolean {
  return verdict === "reproduced" || verdict === "not-reproduced" || source?.caveat === ON_SHIPPED;
}

function verdictOfAll(counts: Counts, files: string[]): PaperPart["verdict"] {
  if (counts["not-reproduced"] > 0) return "not-reproduced";
  // Among many outputs, something agrees with nearly any short number.
  if (counts.reproduced === 0) return files.length > 0 ? "plausible" : "not-found";
  return counts["not-found"] + counts.plausible > 0 ? "partly" : "reproduced";
}

/** For each table that differs so widely that its numbers are unlikely to be slips. */
export function widelyDiffering(parts: PaperPart[], nameOfFile: (file: string) => string = String): string[] {
  return parts.flatMap(({ name, numbers, counts, files }) => {
    const similar = numbers.find(({ source }) => source?.caveat === SIMILAR)?.source;
    const table = `${counts.reproduced > 0 ? "part of " : ""}${numbers[0].paper.table?.name ? name : "a table without a caption"}`;
    if (similar)
      return `No output fits ${table}. ${nameOfFile(similar.file)} resembles it, but differs too widely: it may be another analysis, or another version.`;
    return numbers[0].paper.table?.name && differsWidely(counts["not-reproduced"], numbers.length)
      ? `So much of ${name} differs that it and ${nameOfFile(files[0])} may be from different versions of the analysis.`
      : [];
  });
}

export function wrongNumbers(numbers: CheckedNumber[]): CheckedNumber[] {
  return numbers
    .filter(({ verdict }) => verdict === "not-reproduced")
    .sort((a, b) => gravestFirst(differenceOf(a), differenceOf(b)));
}

export function skippedByReason(numbers: CheckedNumber[]): [reason: string, alike: CheckedNumber[]][] {
  const reasons = groupBy(
    numbers.filter(({ skipped }) => skipped),
    ({ skipped, isCorrected }) => (isCorrected ? `by a correction, “${skipped}”` : (skipped as string)),
  );
  return [...reasons].sort((a, b) => b[1].length - a[1].length);
}

export function skippedText(numbers: CheckedNumber[]): string {
  const reasons = skippedByReason(numbers).map(([reason, { length }]) => `${reason} (${length})`);
  const count = numbers.filter(({ skipped }) => skipped).length;
  return count === 0 ? "" : `Skipped ${count}: ${reasons.join("; ")}.`;
}

export function errorRateText({ errorRate: { tried, passed } }: PaperCheck): string {
  if (tried === 0) return "";
  const share = ((100 * passed) / tried).toFixed(1);
  return `Of ${tried} altered copies of these numbers, ${passed} (${share}%) would have been called reproduced.`;
}
