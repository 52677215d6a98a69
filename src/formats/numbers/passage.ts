// From text with a position to text with located numbers.
import type { Box, Fragment, LocatedNumber, Passage, Position, Prose, Role } from "./blocks.ts";
import { findNumbers, type PrintedNumber } from "./printed.ts";

/** A full stop ends no sentence after an initial or a usual abbreviation. */
const SENTENCE_BREAK =
  /(?<=[.!?][)"”’]?)(?<!\b(?:\p{Lu}|al|vs|cf|e\.g|i\.e|Figs?|Eqs?|Tab|No|Dr|Std|Adj|ca|approx|pp?)\.)\s+(?=[("“]?\p{Lu})/gu;

export function toPassage(fragment: Fragment, numbers: PrintedNumber[] = findNumbers(fragment.text)): Passage {
  const { text, position, locate } = fragment;
  for (const number of numbers as LocatedNumber[]) {
    number.position = locate?.(number.start, number.start + number.text.length) ?? position;
  }
  return { text, position, numbers: numbers as LocatedNumber[] };
}

export function toProse(fragment: Fragment, file: string, role: Role = "text"): Prose {
  const breaks = [...fragment.text.matchAll(SENTENCE_BREAK)];
  const starts = [0, ...breaks.map(({ 0: space, index }) => index + space.length)];
  const sentences = starts.map((start, at) =>
    sliceFragment(fragment, start, breaks[at]?.index ?? fragment.text.length),
  );
  return { kind: "prose", file, role, passages: sentences.map((sentence) => toPassage(sentence)) };
}

function sliceFragment({ text, position, locate }: Fragment, from: number, to: number): Fragment {
  if (!locate) return { text: text.slice(from, to), position };
  return {
    text: text.slice(from, to),
    position: locate(from, to),
    locate: (start, end) => locate(from + start, from + end),
  };
}

/** One text, whose parts can still be located. Empty fragments are left out. */
export function joinFragments(fragments: Fragment[], separator: string = " "): Fragment {
  const parts = fragments.filter(({ text }) => text);
  if (parts.length < 2) return parts[0] ?? fragments[0];
  const text = parts.map((part) => part.text).join(separator);
  const { position } = parts[0];
  if (parts.every((part) => part.position === position && !part.locate)) return { text, position };
  let offset = 0;
  const ends = parts.map((part) => (offset += part.text.length + separator.length));
  const locate = (start: number, end: number): Position => {
    const positions: Position[] = [];
    for (let at = firstAbove(ends, start); at < parts.length; at++) {
      const { text: own, position: whole, locate: within } = parts[at];
      const from = ends[at - 1] ?? 0;
      if (from >= end && positions.length > 0) break;
      positions.push(within?.(Math.max(0, start - from), Math.min(own.length, end - from)) ?? whole);
    }
    return covering(positions) ?? position;
  };
  return { text, position: locate(0, text.length), locate };
}

/** The index of the first value above a limit, in a sorted list. */
export function firstAbove(sorted: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > limit) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The first position, with a box round all that are on its page. */
export function covering(positions: Position[]): Position | undefined {
  const [first] = positions;
  const boxes = positions.flatMap(({ page, box }) => (page === first.page && box) || []);
  if (boxes.length < 2) return first;
  const box = boxes.reduce(
    (a, b): Box => ({
      left: Math.min(a.left, b.left),
      top: Math.min(a.top, b.top),
      right: Math.max(a.right, b.right),
      bottom: Math.max(a.bottom, b.bottom),
    }),
  );
  return { ...first, box };
}

/** With each run of white space as one space, and none at the ends. */
export function squeezed(fragments: Fragment[]): Fragment {
  let isAfterSpace = true;
  const parts = fragments.map((fragment) => {
    const spaced = fragment.text.replace(/[ \t\r\n]+/g, " ");
    const text = isAfterSpace ? spaced.trimStart() : spaced;
    if (text) isAfterSpace = text.endsWith(" ");
    return { text, position: fragment.position };
  });
  const joined = joinFragments(parts, "") ?? { text: "", position: {} };
  return { ...joined, text: joined.text.trimEnd() };
}
