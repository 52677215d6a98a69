// One checked number in words: where it is, and what ours is.
import { describePlace } from "../../core/errors.ts";
import { counted } from "../../core/text.ts";
import type { Position } from "../../formats/numbers/blocks.ts";
import type { PaperNumber } from "../../formats/paper/numbers.ts";
import { type Difference, describeDifference, sizeOf } from "../match/compare.ts";
import { quantityOf } from "../match/search/quantities.ts";
import type { CheckedNumber, TracedSource } from "./check.ts";

const WORDS_BEFORE = 6;
const WORDS_AFTER = 3;

export function differenceOf({ paper, source }: CheckedNumber): Difference {
  const { number, ours } = source as TracedSource;
  return sizeOf(paper.number, { ...number, value: ours, low: ours, high: ours }, quantityOf(paper) === "p");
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

function lastWords(text: string, count: number): string {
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
