// One shipped output beside ours.
import { isUtf8 } from "node:buffer";
import { type Comparison, plainly } from "../../audit/review.ts";
import { collect } from "../../core/errors.ts";
import type { Block } from "../../formats/numbers/blocks.ts";
import { toPassage } from "../../formats/numbers/passage.ts";
import { readBlocks } from "../../formats/numbers/read.ts";
import { mapPages } from "../../formats/pdf/pages.ts";
import { contentOf, variesByItself } from "../../record/file-content.ts";
import type { RunTimes } from "../../record/stamps.ts";
import { compareBlocks } from "./lines.ts";
import { comparePictures, isFigure, picturesIn, showPictures } from "./pictures.ts";

/** The data of a page's widgets, which are none of its text. */
const WIDGET_DATA = /<script type="application\/json"[^>]*>(.*?)<\/script>/gs;
const DURATION =
  /(?<![\w+/])\d[\d.]* ?(?:ms|s|secs?|seconds?|mins?|minutes?)\b|(?<=\b(?:elapsed|took|run ?time|time taken)\b[^\d\n]{0,20})\d[\d.:e-]*/gi;

/** A comparison of what the file says, and then one of the pictures in it, if it has both. `times` are those of our run. */
export async function compareOutput(
  theirs: Buffer,
  ours: Buffer,
  path: string,
  times: RunTimes,
): Promise<Comparison[]> {
  const noun = nounOf(path);
  const isSame = theirs.equals(ours);
  const identical = plainly("reproduced", "It is identical.");
  const ourPictures = isSame && !isFigure(path, ours) ? [] : await picturesIn(path, ours);
  if (isSame) return [{ ...identical, pictures: showPictures(ourPictures, noun).pictures }];
  const theirPictures = await picturesIn(path, theirs);
  const pictures =
    theirPictures.length + ourPictures.length > 0 ? [comparePictures(theirPictures, ourPictures, noun)] : [];
  if (isFigure(path, ours) && pictures.length > 0) return pictures;
  const [before, now] = [await blocksIn(theirs, path), await blocksIn(ours, path)];
  if (!before || !now) return [await compareOpaque(theirs, ours, path)];
  const stamps = /\.([ct]sv|json|xlsx)$/i.test(path) ? undefined : times;
  const read = compareBlocks(before, now, stamps);
  if (read.count > 0 || !/\.(tex|md)$/i.test(path)) return [read, ...pictures];
  // Markup may hold a result where no reader sees it, as in the definition of a macro.
  const inSource = compareBlocks(sourceLines(theirs, path), sourceLines(ours, path), stamps);
  return [inSource.verdict === "not-reproduced" ? inSource : read];
}

/** Only the lines that have a decimal number, or define a macro. */
function sourceLines(bytes: Buffer, path: string): Block[] {
  const lines = bytes
    .toString("latin1")
    .replace(/(?<!\\)%.*/g, (comment) => (/\.tex$/i.test(path) ? "" : comment))
    .split("\n");
  const passages = lines.flatMap((text, at) =>
    /\\((re)?newcommand|def)\b|\d\.\d/.test(text) ? toPassage({ text, position: { line: at + 1 } }) : [],
  );
  return [{ kind: "lines", file: path, role: "text", passages }];
}

/** Two of our own runs, which may differ in how long they say that they took. */
export async function compareRuns(first: Buffer, second: Buffer, path: string): Promise<Comparison[]> {
  const isLog = /\.(txt|log|rout|out|md|html?|ipynb)$/i.test(path);
  const untimed = (bytes: Buffer): Buffer =>
    isLog ? Buffer.from(bytes.toString("latin1").replace(DURATION, ""), "latin1") : bytes;
  const comparisons = await compareOutput(untimed(first), untimed(second), path, "unknown");
  // The pages of a report show the time at which it was made.
  const telling = /\.pdf$/i.test(path) ? comparisons.slice(0, 1) : comparisons;
  return telling.map((comparison) => ({ ...comparison, pictures: [] }));
}

/** A figure that the package does not ship. Undefined for any other file. */
export async function showFigure(bytes: Buffer, path: string): Promise<Comparison | undefined> {
  const pictures = isFigure(path, bytes) ? await picturesIn(path, bytes) : [];
  return pictures.length > 0 ? showPictures(pictures, nounOf(path)) : undefined;
}

function nounOf(path: string): string {
  return /\.pdf$/i.test(path) ? "page" : "picture";
}

/** Undefined for a format that only its own program reads. */
async function blocksIn(bytes: Buffer, path: string): Promise<Block[] | undefined> {
  const read = (content: Buffer, name: string): Block[] | undefined =>
    collect([], () => [...readBlocks(content, name, { unrounded: true })]);
  if (/\.(docx|xlsx)$/i.test(path)) return read(bytes, path);
  if (/\.pdf$/i.test(path)) {
    const pages = await mapPages(bytes, ({ text }) => text);
    return pages && read(Buffer.from(pages.join("\n")), "pages.txt");
  }
  if (bytes.includes(0) || /\.e?ps$/i.test(path)) return undefined;
  // Only digits and likeness matter here, so any one-byte encoding may be taken for Latin-1.
  const text = Buffer.from(bytes.toString(isUtf8(bytes) ? "utf8" : "latin1"));
  const widgets = /\.html?$/i.test(path) ? [...String(text).matchAll(WIDGET_DATA)].map(([, json]) => json) : [];
  const blocks = read(text, path) ?? read(text, "unread.txt");
  return blocks && [...blocks, ...widgets.flatMap((json) => read(Buffer.from(json), "widget.json") ?? [])];
}

async function compareOpaque(theirs: Buffer, ours: Buffer, path: string): Promise<Comparison> {
  if (!variesByItself(path)) return plainly("not-reproduced", "Its bytes differ.");
  const [before, now] = await Promise.all(
    [theirs, ours].map((bytes) => contentOf(bytes, path, "unknown", "unpublished")),
  );
  return before.looks?.some((look) => now.looks?.includes(look))
    ? plainly("reproduced", "Only its time stamp or its packing differs.")
    : plainly("not-checkable", "Its bytes differ, as they may in this format for the same results.");
}
