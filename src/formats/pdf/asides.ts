// What a page prints beside its text: line numbers, running heads, page numbers and the ticks of figures' axes.
import { groupBy } from "../../core/group.ts";
import { type Line, textOf } from "./lines.ts";
import { isFixedWidth } from "./listings.ts";
import type { Word } from "./words.ts";

const FEWEST_LINE_NUMBERS = 4;
const TICK = /^[-−–]?\d*[.,]?\d+%?$/;

/** Whole numbers that count up, one below another, in a margin or in small type. */
export function lineNumbers(pages: Word[][]): Set<Word>[] {
  const found = pages.map(lineNumbersOn);
  return found.map((own, at) => {
    // A page with few lines has them where the page before has.
    const last = [...(found[at - 1] ?? [])].reduce<Word | undefined>(
      (a, b) => (a && Number(a.text) > Number(b.text) ? a : b),
      undefined,
    );
    if (own.size > 0 || !last) return own;
    const isNext = ({ text, size, right }: Word): boolean =>
      /^\d+$/.test(text) && size === last.size && Math.abs(right - last.right) < size;
    return new Set(pages[at].filter(isNext));
  });
}

function lineNumbersOn(words: Word[]): Set<Word> {
  const found = new Set<Word>();
  for (const turned of groupBy(words, ({ turns }) => turns).values()) {
    const counts = turned.filter(({ text }) => /^\d{1,5}$/.test(text));
    if (counts.length < FEWEST_LINE_NUMBERS) continue;
    const lettered = turned.filter(({ text }) => /\p{L}/u.test(text));
    for (const column of (["left", "right"] as const).flatMap((edge) => alignedAt(counts, edge))) {
      if (countsUp(column) && standsApart(column, lettered)) for (const word of column) found.add(word);
    }
  }
  return found;
}

function alignedAt(items: Word[], edge: "left" | "right"): Word[][] {
  const columns: Word[][] = [];
  for (const item of items.toSorted((a, b) => a[edge] - b[edge])) {
    const column = columns.at(-1);
    if (column && item[edge] - column[0][edge] < 1.5) column.push(item);
    else columns.push([item]);
  }
  return columns.map((column) => column.sort((a, b) => a.base - b.base));
}

function countsUp(column: Word[]): boolean {
  const steps = column.slice(1).map(({ text }, at) => Number(text) - Number(column[at].text));
  const isMostly = (step: number): boolean => steps.filter((each) => each === step).length >= 0.8 * steps.length;
  return column.length >= FEWEST_LINE_NUMBERS && [1, 5].some(isMostly);
}

function standsApart(column: Word[], lettered: Word[]): boolean {
  const [{ left, right, size }] = column;
  const few = 0.02 * lettered.length;
  const isInMargin =
    lettered.filter((word) => word.left < right).length <= few ||
    lettered.filter((word) => word.right > left).length <= few;
  return isInMargin || lettered.filter((word) => word.size > 1.3 * size).length > 0.8 * lettered.length;
}

/** Lines at the top or foot of a page that are a bare number, or that other pages repeat there. */
export function runningHeads(pages: Line[][]): Set<Line> {
  const outer = pages.flatMap((lines) =>
    [...groupBy(lines, ({ turns }) => turns).values()].flatMap((turned) => {
      const sorted = turned.toSorted((a, b) => a.base - b.base);
      return sorted.length <= 4 ? sorted : [...sorted.slice(0, 2), ...sorted.slice(-2)];
    }),
  );
  const places = groupBy(outer, (line) => `${Math.round(line.base / 4)} ${textOf(line).replace(/\d+/g, "")}`);
  const heads = [...places.values()].flatMap((same) => {
    const shifts = groupBy(same, (line) => pageShift(line));
    return [...shifts.values()].filter(({ length }) => length >= Math.min(3, pages.length)).flat();
  });
  const bare = outer.filter((line) => textOf(line) === String(line.page) && isAlone(line, pages[line.page - 1]));
  return new Set([...(pages.length > 1 ? heads : []), ...bare]);
}

/** The same for lines whose numbers either stay or count the pages, and so not for rows of a table. */
function pageShift(line: Line): string {
  const text = textOf(line);
  if (/\d\.\d+\W*\s\W*\d*\.\d/.test(text) || /^table\b/i.test(text)) return `page ${line.page}`;
  const [first = "0", ...rest] = text.match(/\d+/g) ?? [];
  const isWorded = /\p{L}{3}/u.test(text) && line.words.filter((word) => TICK.test(word.text)).length <= 3;
  return isWorded ? "" : `${Number(first) - line.page} ${rest}`;
}

function isAlone(line: Line, lines: Line[]): boolean {
  return lines.every((other) => other === line || Math.abs(other.base - line.base) > 1.5 * line.size);
}

/** Lines of bare numbers that go up in even steps, evenly spaced, across the page or down it. */
export function axisTicks(lines: Line[]): Set<Line> {
  const bare = lines.filter((line) => line.words.every(({ text }) => TICK.test(text)) && !isFixedWidth(line));
  const across = bare.filter(({ words }) => areTicks(words, ({ left, right }) => (left + right) / 2));
  const words = bare.flatMap((line) => line.words);
  const columns = [...alignedAt(words, "left"), ...alignedAt(words, "right")];
  const down = new Set(columns.filter((column) => areTicks(column, ({ base }) => -base)).flat());
  return new Set([...across, ...bare.filter((line) => line.words.every((word) => down.has(word)))]);
}

/** Panels side by side repeat their ticks, so most of the steps suffice. */
function areTicks(words: Word[], positionOf: (word: Word) => number): boolean {
  const values = words.map(({ text }) => Number.parseFloat(text.replace(/^[−–]/, "-").replace(",", "")));
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 0.04 * Math.abs(a) && a !== 0;
  const even = values.slice(2).filter((value, at) => {
    const [first, second, third] = words.slice(at, at + 3).map(positionOf);
    const slopeBy = (scale: (value: number) => number): boolean =>
      isNear(
        (scale(values[at + 1]) - scale(values[at])) / (second - first),
        (scale(value) - scale(values[at + 1])) / (third - second),
      );
    const isRound = values
      .slice(at, at + 3)
      .every((each) => String(Math.abs(each)).replace(/^[0.]+|0+$|\./g, "").length <= 3);
    const halfSteps = (2 * value) / (value - values[at + 1]);
    const isOnGrid = Math.abs(halfSteps - Math.round(halfSteps)) < 1e-6;
    return isRound && ((isOnGrid && slopeBy((each) => each)) || slopeBy(Math.log));
  });
  return even.length > 0 && even.length >= 0.5 * (values.length - 2);
}
