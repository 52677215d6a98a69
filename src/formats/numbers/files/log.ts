// Any text: a console's log, which may also hold tables in LaTeX, HTML or Markdown, or a table that was pasted.
import type { Block } from "../blocks.ts";
import { consoleBlocks } from "./console.ts";
import { embeddedTable } from "./embedded.ts";
import { fromLine, type Origin } from "./origin.ts";
import { unwrapped, withoutSmcl } from "./stata.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: the codes that colour a terminal's text
const COLOURS = /\x1b\[[\d;]*m/g;

export function* logBlocks(text: string, origin: Origin): Generator<Block> {
  const plain = text.startsWith("{smcl}") ? withoutSmcl(text) : text.replace(COLOURS, "");
  const { lines, numbers } = unwrapped(plain.split("\n"));
  const whole: Origin = numbers ? { ...origin, positionOf: (line) => origin.positionOf(numbers[line]) } : origin;
  let start = 0;
  for (let at = 0; at < lines.length; at++) {
    const table = embeddedTable(lines, at, whole);
    if (!table) continue;
    yield* consoleBlocks(lines.slice(start, at), fromLine(whole, start));
    yield* table.blocks;
    start = table.end;
    at = start - 1;
  }
  yield* consoleBlocks(lines.slice(start), fromLine(whole, start));
}
