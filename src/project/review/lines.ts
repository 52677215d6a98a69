// Sets two versions of a file side by side, line by line and then number by number.
import { diffArrays } from "diff";
import { describeDifference, gravestFirst, sizeOf } from "../../audit/match/compare.ts";
import type { Comparison } from "../../audit/review.ts";
import { counted, shortened } from "../../core/text.ts";
import { type Block, type LocatedNumber, type Passage, passagesOf } from "../../formats/numbers/blocks.ts";
import { toPassage } from "../../formats/numbers/passage.ts";
import { type RunTimes, withoutRandomNames, withoutRunTimes } from "../../record/stamps.ts";

/** An optimiser on another machine seldom gives more digits alike. */
const TOLERANCE = 1e-6;
/** What is left of a sum that should be 0. */
const NEAR_ZERO = 1e-12;
const SLIGHT = 0.01;
const MOST_EDITS = 2000;
const MOST_LISTED = 20;
const LONGEST_QUOTED = 70;

/** A row of a table, a line of a log, or a sentence. */
interface Line {
  text: string;
  /** The text without its numbers. */
  frame: string;
  numbers: { number: LocatedNumber; label: string }[];
  place: string;
  isRow: boolean;
}

type Pair = [theirs: Line | undefined, ours: Line | undefined];

/** `times` are those of our run. Without them, the file is data in which every date counts. */
export function compareBlocks(theirBlocks: Block[], ourBlocks: Block[], times?: RunTimes): Comparison {
  // A line of theirs has a stamp only where ours has one, in the same words.
  const stamped = new Set<string>();
  const wordsOf = (text: string): string => text.replace(/\P{L}/gu, "");
  const ours = ourBlocks.flatMap((block) =>
    linesOf(block, (text) => {
      const rest = times ? withoutRandomNames(withoutRunTimes(text, times)) : text;
      if (rest === text) return text;
      stamped.add(wordsOf(withoutStamps(text)));
      return withoutStamps(text);
    }),
  );
  const theirs = theirBlocks.flatMap((block) =>
    linesOf(block, (text) =>
      stamped.size > 0 && stamped.has(wordsOf(withoutStamps(text))) ? withoutStamps(text) : text,
    ),
  );
  const pairs = align(theirs, ours, "text").flatMap((run) => (run.isSame ? [] : pairUp(run.theirs, run.ours)));
  const inNumbers = pairs.flatMap(numbersThatDiffer).sort((a, b) => gravestFirst(a.size, b.size));
  const inWords = pairs.filter(([one, other]) => one?.frame !== other?.frame);
  const total = theirs.reduce((sum, { numbers }) => sum + numbers.length, 0);
  const lost = inWords.reduce((sum, pair) => sum + (areComparable(pair) ? 0 : (pair[0]?.numbers.length ?? 0)), 0);
  const isGrave = inNumbers.length > 0 || lost === total || inWords.some((pair) => pair.some((line) => line?.isRow));
  const differences = [
    ...inNumbers.slice(0, MOST_LISTED).map(({ size, ...rest }) => ({ ...rest, size: describeDifference(size) })),
    ...inWords
      .toSorted((a, b) => weightOf(b) - weightOf(a))
      .slice(0, MOST_LISTED)
      .map(([one, other]) => ({
        where: (one ?? other)?.place ?? "",
        theirs: brief(one?.text),
        ours: brief(other?.text),
        size: one && other ? "other words" : one ? "only shipped" : "only ours",
      })),
  ];
  const count = inNumbers.length + inWords.length;
  const found = [
    describeNumbers(
      total,
      inNumbers.map(({ size }) => size.relative),
      lost,
    ),
    describeWords(inWords),
  ];
  return {
    verdict: count === 0 ? "reproduced" : isGrave ? "not-reproduced" : "partly",
    found: found.filter(Boolean).join(" ") || "Its words agree.",
    differences: differences.slice(0, MOST_LISTED),
    count,
    pictures: [],
  };
}

/** A shipped row that has changed or gone matters more than a warning that only ours has. */
function weightOf([theirs, ours]: Pair): number {
  return (theirs ? 2 : 0) + ((theirs ?? ours)?.isRow ? 1 : 0);
}

/** `gaps` are the relative sizes of the differences. */
function describeNumbers(total: number, gaps: number[], unpaired: number): string {
  if (total === unpaired) return "";
  if (total === 1) return `Its one number ${gaps.length > 0 ? "differs" : "agrees"}.`;
  const widest = gaps.reduce((most, gap) => Math.max(most, gap), 0);
  const size = widest < SLIGHT ? `, by at most ${Number((100 * widest).toPrecision(2))}%` : "";
  if (gaps.length > 0)
    return `${gaps.length} of its ${total} numbers ${gaps.length === 1 ? "differs" : "differ"}${size}.`;
  return unpaired > 0 ? `${total - unpaired} of its ${total} numbers agree.` : `Its ${total} numbers agree.`;
}

function describeWords(pairs: Pair[]): string {
  const count = (isThere: (pair: Pair) => unknown): number => pairs.filter(isThere).length;
  const counts: [number, string][] = [
    [count(([one, other]) => one && other), "with other words"],
    [count(([, other]) => !other), "only in the shipped one"],
    [count(([one]) => !one), "only in ours"],
  ];
  const parts = counts.flatMap(([lines, what]) => (lines > 0 ? `${counted(lines, "line")} ${what}` : []));
  return parts.length > 0 ? `It has ${parts.join(", and ")}.` : "";
}

function withoutStamps(text: string): string {
  return withoutRandomNames(withoutRunTimes(text, "unknown"));
}

function linesOf(block: Block, unstamped: (text: string) => string): Line[] {
  if (block.role === "code") return [];
  function lineOf(passages: Passage[], labels: string[] = [], isRow = false): Line[] {
    const text = passages.map((passage) => passage.text).join(" ");
    const rest = unstamped(text);
    if (rest.trim() === "") return [];
    return [
      rest === text ? toLine(passages, labels, isRow) : toLine([toPassage({ ...passages[0], text: rest })], [], isRow),
    ];
  }
  if (block.kind !== "table") return block.passages.flatMap((passage) => lineOf([passage]));
  const headings = block.columns.map((column) => column.headings.map(({ text }) => text).join(" "));
  const cells = new Set<Passage>(block.rows.flatMap((row) => row.cells));
  const above = new Set<Passage>(block.columns.flatMap((column) => column.headings));
  const rows = block.rows.flatMap((row) => {
    const label = row.cells
      .flatMap(({ text }, at) => (block.columns[at].isLabel ? text : []))
      .join(" ")
      .trim();
    return lineOf(
      row.cells,
      headings.map((heading) => [label, heading].filter(Boolean).join(", ")),
      true,
    );
  });
  const others = passagesOf(block).filter((passage) => !cells.has(passage) && !above.has(passage));
  return [...lineOf([...above], [], true), ...rows, ...others.flatMap((passage) => lineOf([passage]))];
}

function toLine(passages: Passage[], labels: string[], isRow: boolean): Line {
  const squeezed = (texts: string[]): string => texts.join(" ").replace(/\s+/g, " ").trim();
  const frames = passages.map(({ text, numbers }) => {
    // A code such as 007 is not the number 7.
    const values = numbers.filter((number) => !/^0\d/.test(number.text));
    const ends = [0, ...values.map(({ start, text: digits }) => start + digits.length)];
    return ends.map((end, at) => text.slice(end, values[at]?.start)).join("#");
  });
  const numbers = passages.flatMap(({ text, numbers }, at) =>
    numbers.map((number) => ({ number, label: labels[at] || wordsBefore(text, number.start) })),
  );
  const { line, page, sheet } = passages[0]?.position ?? {};
  const place = [sheet, page ? `page ${page}` : line && `line ${line}`].filter(Boolean).join(", ");
  // Consoles pad, and rule, to the width of their numbers.
  const frame = squeezed(frames).replace(/ ?([^\p{L} ])\1* ?/gu, (marks, mark) =>
    mark === "#" || mark === "*" ? marks.trim() : mark,
  );
  return { text: squeezed(passages.map(({ text }) => text)), frame, numbers, place, isRow };
}

function wordsBefore(text: string, end: number): string {
  return text
    .slice(Math.max(0, end - LONGEST_QUOTED), end)
    .trim()
    .split(/\s+/)
    .slice(-7)
    .join(" ");
}

interface Run {
  theirs: Line[];
  ours: Line[];
  isSame: boolean;
}

/** Runs of lines that are alike in `key`, and the runs between them. With too many edits, all is one run. */
function align(theirs: Line[], ours: Line[], key: "text" | "frame"): Run[] {
  const [one, other] = [theirs, ours].map((lines) => lines.map((line) => line[key]));
  const changes = diffArrays(one, other, { maxEditLength: MOST_EDITS });
  if (!changes) return [{ theirs, ours, isSame: false }];
  const runs: Run[] = [];
  let [at, ourAt] = [0, 0];
  for (const { added, removed, count } of changes) {
    const isSame = !added && !removed;
    if (isSame || runs.at(-1)?.isSame !== false) runs.push({ theirs: [], ours: [], isSame });
    const run = runs.at(-1) as Run;
    if (!added) run.theirs = run.theirs.concat(theirs.slice(at, at + count));
    if (!removed) run.ours = run.ours.concat(ours.slice(ourAt, ourAt + count));
    [at, ourAt] = [at + (added ? 0 : count), ourAt + (removed ? 0 : count)];
  }
  return runs;
}

/** Lines that differ are paired by their words, and those that are left by their order. */
function pairUp(theirs: Line[], ours: Line[]): Pair[] {
  return align(theirs, ours, "frame").flatMap((run) =>
    Array.from(
      { length: Math.max(run.theirs.length, run.ours.length) },
      (_, at): Pair => [run.theirs[at], run.ours[at]],
    ),
  );
}

/** Lines with other words may still be one line, as when a number has lost a star. */
function areComparable([one, other]: Pair): boolean {
  if (!one || !other || one.numbers.length !== other.numbers.length) return false;
  const [words, ourWords] = [one, other].map(({ frame }) => frame.match(/\p{L}+/gu)?.join());
  return words === ourWords || one.numbers.every(({ number }, at) => agree(number, other.numbers[at].number));
}

function numbersThatDiffer(
  pair: Pair,
): { where: string; theirs: string; ours: string; size: ReturnType<typeof sizeOf> }[] {
  if (!areComparable(pair)) return [];
  const [theirs, ours] = pair as Line[];
  return theirs.numbers.flatMap(({ number, label }, at) => {
    const other = ours.numbers[at].number;
    if (agree(number, other)) return [];
    const where = [theirs.place, brief(label)].filter(Boolean).join(": ");
    // Where one has more digits than the other, neither has a last digit to differ in.
    const size = sizeOf(number, other);
    const kind = size.kind === "last digit" && number.text.length !== other.text.length ? "value" : size.kind;
    return { where, theirs: number.text, ours: other.text, size: { ...size, kind } };
  });
}

function agree(one: LocatedNumber, other: LocatedNumber): boolean {
  const [gap, size] = [Math.abs(one.value - other.value), Math.max(Math.abs(one.value), Math.abs(other.value))];
  if (one.bound !== other.bound) return false;
  if (one.value === other.value || (one.value * other.value === 0 && size < NEAR_ZERO)) return true;
  // Counts are exact on any machine.
  return !(Number.isInteger(one.value) && Number.isInteger(other.value)) && gap <= TOLERANCE * size;
}

function brief(text = ""): string {
  return shortened(text, LONGEST_QUOTED);
}
