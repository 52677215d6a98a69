// Code and output that a paper quotes in a typewriter's font.
import { type Line, textOf } from "./lines.ts";
import type { Word } from "./words.ts";

export type Listing = "code" | "output";

const PROMPT = /^(?:R?>|>>>|\+|\.|In \[\d+\]:) +(?![\d.]+(?:\s|$))\S/;
const STATEMENT = /<-|%>%|\|>|^(?:[\w.]+ = )?[\w.]+\(.*[,)+]$|^import /;
/** A whole manuscript may be typed in Courier. */
const MOST_LISTED = 0.85;

export function findListings(lines: Line[]): Map<Line, Listing> {
  const listings = new Map<Line, Listing>();
  let depth = 0;
  let isOpen = false;
  for (const [at, line] of lines.entries()) {
    const text = textOf(line);
    if (!isFixedWidth(line) && !/^R> /.test(text) && !(listings.get(lines[at - 1]) === "code" && /^\+ /.test(text))) {
      isOpen = false;
      continue;
    }
    const isPrompted = PROMPT.test(text);
    if (!isOpen || /^R?>/.test(text)) depth = 0;
    const isCode: boolean = isPrompted || isOpen || STATEMENT.test(text);
    listings.set(line, isCode ? "code" : "output");
    const bare = text.replace(/#.*/, "").trimEnd();
    depth += (bare.match(/[([{]/g)?.length ?? 0) - (bare.match(/[)\]}]/g)?.length ?? 0);
    isOpen = isCode && (depth > 0 || /[,+~]$/.test(bare));
  }
  return listings.size > MOST_LISTED * lines.length && ![...listings.keys()].some((line) => PROMPT.test(textOf(line)))
    ? new Map()
    : listings;
}

/** Digits are equally wide in most fonts, so a line of nothing else must also keep them to one grid. */
export function isFixedWidth(line: Line): boolean {
  const [{ left, right, text }] = line.words;
  const pitch = (right - left) / text.length;
  const isOnGrid = (start: number): boolean =>
    Math.abs((start - left) / pitch - Math.round((start - left) / pitch)) < 0.06;
  // TeX takes its quotes from another font.
  const plain = line.words.filter((word) => !/['‘’`]/.test(word.text));
  const isEven = (word: Word): boolean => Math.abs(word.right - word.left - pitch * word.text.length) < 0.1 * pitch;
  if (!plain.every(isEven)) return false;
  return /[.,()ilt[]/.test(textOf(line))
    ? plain.some(({ text }) => text.length > 2) && line.words[0].starts.every(isOnGrid)
    : plain.length > 3 && plain.every((word) => isOnGrid(word.left));
}
