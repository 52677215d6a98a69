// What a console printed: tables whose cells line up, and the lines between them.
import type { Block, Fragment, Lines } from "../blocks.ts";
import { toPassage } from "../passage.ts";
import { toTables } from "../table/table.ts";
import { layoutOfLines } from "../text/aligned.ts";
import { textLine } from "../text/lines.ts";
import { withRaisedLinesLowered, wordsOf } from "../text/pieces.ts";
import { regionsOf } from "../text/regions.ts";
import { summaryLayout } from "../text/summary.ts";
import { fromLine, type Origin } from "./origin.ts";

/** As R, Stata and Python echo a command. A line that ends in a run of numbers is a row, however it starts. */
const COMMAND =
  /^(?!.*\d +[-−]?\d*\.\d+\**$)(?:R?> {2}(?![\d.\s]*$)|\. (?![\s\d.,|-]*\d[\s\d.,|-]*$)|\.$|>>> |In \[\d+\]: )/;
const CONTINUATION = /^(?:[+>] |\.\.\. |\s*\d+\.(?: (?!\|)|$))/;
/** What knitr puts before each line of output. */
const COMMENT = /^(?:##|#>)(?: |$)/;
const TAB_STOP = 8;
/** Lines are read so many at a time, up to the next empty one, or at most ten times as many. */
const BATCH = 3000;

export function* consoleBlocks(written: string[], origin: Origin): Generator<Block> {
  const isCommented = written.every((line) => COMMENT.test(line) || !line.trim());
  const lines = isCommented ? written.map((line) => line.replace(COMMENT, "")) : written;
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    if (COMMAND.test(lines[start])) {
      while (end < lines.length && (COMMAND.test(lines[end]) || CONTINUATION.test(lines[end]))) end++;
      yield codeBlock(lines.slice(start, end), fromLine(origin, start));
      continue;
    }
    const isFull = (): boolean => end - start > (lines[end] === "" ? BATCH : 10 * BATCH);
    while (end < lines.length && !COMMAND.test(lines[end]) && !isFull()) end++;
    yield* outputBlocks(lines.slice(start, end), fromLine(origin, start));
  }
}

export function codeBlock(lines: string[], { file, positionOf }: Origin): Lines {
  const passages = lines.flatMap((text, at) => (text.trim() ? toPassage({ text, position: positionOf(at) }) : []));
  return { kind: "lines", file, role: "code", passages };
}

function* outputBlocks(written: string[], origin: Origin): Generator<Block> {
  const fragments = written.map((text, at) => ({ text: withoutTabs(text), position: origin.positionOf(at) }));
  let done = 0;
  for (let at = 0; at < fragments.length; at++) {
    const summary = summaryLayout(fragments, at);
    if (!summary) continue;
    yield* alignedBlocks(fragments.slice(done, at), origin);
    yield* toTables(summary, origin.file, origin.role);
    done = at + summary.rows.length;
  }
  yield* alignedBlocks(fragments.slice(done), origin);
}

function* alignedBlocks(fragments: Fragment[], { file, role, isKnown }: Origin): Generator<Block> {
  const lines = withRaisedLinesLowered(fragments.map(({ text, position }) => wordsOf(text, position))).map(textLine);
  let done = 0;
  for (const { start, end } of [...regionsOf(lines), { start: lines.length, end: lines.length }]) {
    const passages: Lines["passages"] = [];
    for (let at = done; at <= start; at++) {
      if (at < start && lines[at].pieces.length > 0) passages.push(toPassage(fragments[at]));
      else if (passages.length > 0 && (at === start || lines[at].kind === "blank"))
        yield { kind: "lines", file, role, passages: passages.splice(0) };
    }
    if (end > start) yield* toTables(layoutOfLines(lines.slice(start, end), isKnown), file, role);
    done = end;
  }
}

function withoutTabs(line: string): string {
  if (!line.includes("\t")) return line;
  return line
    .split("\t")
    .reduce((text, part) => text.padEnd(TAB_STOP * Math.ceil((text.length + 2) / TAB_STOP)) + part);
}
