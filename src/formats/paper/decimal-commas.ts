// A paper that writes 0,05 for 0.05. A sentence alone cannot show that, and nor can a table of numbers such as 1,234.
import { type Block, type LocatedNumber, type Passage, passagesOf } from "../numbers/blocks.ts";
import { covering } from "../numbers/passage.ts";
import { findNumbers, type Grouping, type PrintedNumber } from "../numbers/printed.ts";

/** Only what cannot be a list, a citation or a section's number. */
const SHOWS = {
  comma: /(?<![\d,.[^])0,\d+(?![,.]?\d)|(?<![\d,.])\d+,\d\d? ?%/g,
  point: /(?<![\d.\p{L}])0?\.\d+(?!\.?\d)|\d\.\d+ ?%/gu,
};
const FEWEST = 2;

/** Finds the numbers of these blocks again, if the paper has decimal commas. What it quotes from a program keeps its points. */
export function readDecimalCommas(blocks: Block[]): void {
  const own = blocks.filter(({ role }) => role === "text");
  const passages = own.flatMap(passagesOf);
  const commas = countIn(passages, SHOWS.comma);
  if (commas < FEWEST || commas <= countIn(passages, SHOWS.point)) return;
  for (const block of own) {
    const within = passagesOf(block);
    if (block.kind === "table" && countIn(within, SHOWS.point) > countIn(within, SHOWS.comma)) continue;
    for (const passage of within) passage.numbers = withCommas(passage, block.kind === "table" ? "cell" : "text");
  }
}

function countIn(passages: Passage[], pattern: RegExp): number {
  return passages.reduce((sum, { text }) => sum + (text.match(pattern)?.length ?? 0), 0);
}

/** A number that has a point all the same, such as that of Section 2.1, stays. */
function withCommas({ text, numbers, position }: Passage, grouping: Grouping): LocatedNumber[] {
  const overlap = (a: PrintedNumber, b: PrintedNumber): boolean =>
    a.start < b.start + b.text.length && b.start < a.start + a.text.length;
  const found = findNumbers(text, ",", grouping)
    .filter((number) => /,|\.\d{3}/.test(number.text))
    .map((number) => {
      const parts = numbers.filter((part) => overlap(part, number));
      return { ...number, position: covering(parts.map((part) => part.position)) ?? position };
    });
  const kept = numbers.filter((number) => !found.some((other) => overlap(number, other)));
  return [...kept, ...found].sort((a, b) => a.start - b.start);
}
