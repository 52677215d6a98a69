// A check in words and counts, the same for the terminal, the marked PDF, the page and the report.
import { basename } from "node:path";
import { describePlace } from "../../core/errors.ts";
import { groupBy } from "../../core/group.ts";
import { counted } from "../../core/text.ts";
import type { Position } from "../../formats/numbers/blocks.ts";
import type { PaperNumber } from "../../formats/paper/numbers.ts";
import { type Difference, describeDifference, gravestFirst, sizeOf } from "../match/compare.ts";
import { differsWidely, SIMILAR } from "../match/search/lookalikes.ts";
import { quantityOf } from "../match/search/quantities.ts";
import { type CheckedNumber, type NumberVerdict, ON_SHIPPED, type PaperCheck, type TracedSource } from "./check.ts";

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

const WORDS_BEFORE = 6;
const WORDS_AFTER = 3;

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

function differenceOf({ paper, source }: CheckedNumber): Difference {
  const { number, ours } = source as TracedSource;
  return sizeOf(paper.number, { ...number, value: ours, low: ours, high: ours }, quantityOf(paper) === "p");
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

/** Such as "page 3" or "line 12". */
export function placeInPaper({ position: { page, line }, file, block }: PaperNumber): string {
  if (page) return `page ${page}`;
  return file === block.file
    ? `${/\.docx$/i.test(file) ? "paragraph" : "line"} ${line}`
    : describePlace({ file, line });
}

/** A cell's table, row and column, or a few words round a number of the text. */
export function surroundings({ table, cell, before, after, number }: PaperNumber): string {
  if (cell)
    return [table?.name, cell.rowLabel, cell.heading]
      .filter(Boolean)
      .map((text) => lastWords(text as string, 2 * WORDS_BEFORE))
      .join(", ");
  const following = new RegExp(String.raw`^\S*(?:\s+\S+){0,${WORDS_AFTER}}`).exec(after)?.[0] ?? "";
  return `${lastWords(before, WORDS_BEFORE)}${number.text}${following}${following.length < after.length ? "…" : ""}`;
}

export function lastWords(text: string, count: number): string {
  const words = text.split(/(?<=\s)(?=\S)/);
  return words.length > count ? `…${words.slice(-count).join("")}` : text;
}

export function placeOfSource({ file, position }: { file: string; position: Position }): string {
  const { line, sheet, cell, page } = position;
  if (cell) return `${file}: ${sheet ? `${sheet}!` : ""}${cell}`;
  return page ? `${file}, page ${page}` : describePlace({ file, line });
}

/** With two digits more than the paper gives, and what was done to it. */
export function oursText({ number }: PaperNumber, source: TracedSource): string {
  const places = Math.min(
    20,
    Math.max(0, 2 - Math.round(Math.log10(number.bound ? number.value / 10 : number.high - number.low)) || 0),
  );
  const shortened = (value: number): string =>
    Math.abs(value) < 1e-4 ? value.toPrecision(3) : String(Number(value.toFixed(places)));
  const isShort = source.number.text.length <= 9 || source.number.bound;
  const own = isShort
    ? source.number.text
    : source.conversion
      ? String(Number(source.number.value.toPrecision(6)))
      : shortened(source.ours);
  const text = source.conversion ? `${shortened(source.ours)} (${own} ${source.conversion})` : own;
  return source.stars ? `${text} with ${counted(source.stars.ours, "star")}, not ${source.stars.printed}` : text;
}

/** One sentence on a number's verdict. */
export function explanation(checked: CheckedNumber): string {
  const { paper, verdict, skipped, source, typedAt, isCorrected } = checked;
  if (skipped) return `Skipped${isCorrected ? " by a correction" : ""}: ${skipped.replace(/\.$/, "")}.`;
  const typed = typedAt ? ` It is typed at ${describePlace(typedAt)}.` : "";
  if (!source) return `No output ${typedAt ? "computes" : "has"} it.${typed}`;
  const ours = `${oursText(paper, source)}, at ${placeOfSource(source)}${source.label ? ` (${source.label})` : ""}`;
  if (isCorrected) return `Ours is ${ours}, which a correction names.`;
  if (verdict === "not-reproduced" && !source.stars)
    return `Ours is ${ours}: ${describeDifference(differenceOf(checked))}.${typed}`;
  if (verdict === "not-found") return `No output has it. The nearest is ${ours}, which ${source.caveat}.`;
  if (verdict !== "plausible") return `Ours is ${ours}.`;
  return source.caveat ? `Ours is ${ours}, which ${source.caveat}.` : `It may be ${ours}, but that could be chance.`;
}

export function toEntry({ paper, verdict, skipped, source, typedAt, isCorrected }: CheckedNumber): object {
  const { number, position, file, table } = paper;
  const { line, page, sheet, cell } = source?.position ?? {};
  return {
    text: number.text,
    value: number.value,
    file,
    ...(position.page ? { page: position.page } : { line: position.line }),
    table: table?.name,
    context: surroundings(paper),
    verdict,
    skipped,
    ours: source?.ours,
    source: source && { file: source.file, line, page, sheet, cell, text: source.number.text, label: source.label },
    conversion: source?.conversion,
    caveat: source?.caveat,
    stars: source?.stars,
    typed: typedAt,
    corrected: isCorrected,
  };
}
