// Markdown as people, knitr and Quarto write it. It is read line by line, since each number needs its own.
import type { Block } from "../blocks.ts";
import { toProse } from "../passage.ts";
import { withCaptions } from "./captions.ts";
import { codeBlock } from "./console.ts";
import { embeddedTable } from "./embedded.ts";
import { logBlocks } from "./log.ts";
import { markdownToText } from "./markdown-text.ts";
import { fromLine, type Origin, runOn } from "./origin.ts";

const FENCE = /^\s*(`{3,}|~{3,})\s*([^`]*)$/;
/** What a fence says of itself if it holds no code. */
const PRINTED = /^(?:|text|txt|plain|console|output|stdout|\{=\w+\}|\{.*output.*\})$/;
const HEADING = /^#{1,6}\s+|\s*\{[#.][^}]*\}\s*$/g;
const ITEM = /^\s*(?:[-*+>]|\d{1,3}[.)])\s+/;
/** Pandoc's simple, multiline and grid tables line up as a console's do. */
const TABLE_RULE = /^\s*-{3,}(?: +-{2,})+\s*$|^\s*\+[-=:]{3,}[-=:+]*$/;
/** Comments, styles and scripts. */
const UNREAD: [open: RegExp, close: RegExp][] = [
  [/^\s*<!--/, /-->/],
  [/^\s*<(?:style|script)/, /<\/(?:style|script)>/],
];
const FORMULA = { open: /^\s*\$\$/, close: /\S\s*\$\$|^\s*\$\$\s*(?:\{.*\})?$/ };

export function markdownBlocks(source: string, origin: Origin): Block[] {
  const lines = source.split("\n");
  const blocks: Block[] = [];
  const endAt = (from: number, isEnd: (line: string, at: number) => boolean): number => {
    let at = from;
    while (at < lines.length && !isEnd(lines[at], at)) at++;
    return at;
  };

  /** Adds what starts on a line, and gives the line after it. */
  function read(start: number): number {
    const line = lines[start];
    if (!line.trim() || /^\s*(?::{3}|[-=*]{3,}\s*$)/.test(line)) return start + 1;
    const [, fence, info] = FENCE.exec(line) ?? [];
    if (fence) {
      const end = endAt(start + 1, (other) => other.trim().startsWith(fence));
      const [inner, within] = [lines.slice(start + 1, end), fromLine(origin, start + 1, "output")];
      if (PRINTED.test(info.trim())) blocks.push(...logBlocks(inner.join("\n"), within));
      else blocks.push(codeBlock(inner, within));
      return end + 1;
    }
    const [, close] = UNREAD.find(([open]) => open.test(line)) ?? [];
    if (close) return 1 + endAt(start, (other) => close.test(other));
    if (FORMULA.open.test(line)) {
      const end = 1 + endAt(line.trim() === "$$" ? start + 1 : start, (other) => FORMULA.close.test(other));
      blocks.push(codeBlock(lines.slice(start, end), fromLine(origin, start)));
      return end;
    }
    const table = embeddedTable(lines, start, origin);
    if (table) {
      blocks.push(...table.blocks);
      return table.end;
    }
    const isIndented = line.startsWith("    ") && !ITEM.test(line);
    if (isIndented || TABLE_RULE.test(line) || TABLE_RULE.test(lines[start + 1] ?? "")) {
      const isMultiline = /^\s*-{9,}\s*$/.test(lines[start - 1] ?? "");
      const end = endAt(start + 1, (other) =>
        isMultiline
          ? /^\s*-{9,}\s*$/.test(other)
          : isIndented && /^ {4}(?:##|#>)/.test(line)
            ? /^ {0,3}\S/.test(other)
            : !other.trim(),
      );
      const isOutput = isIndented && !lines.slice(start, end).some((other) => TABLE_RULE.test(other));
      const text = lines
        .slice(start, end)
        .map((other) =>
          isOutput ? other.slice(4) : other.replace(/\\(\W)/g, "$1").replace(/(?<!\S)\*\*([^\s*][^*]*)\*\*/g, "  $1  "),
        );
      blocks.push(...logBlocks(text.join("\n"), fromLine(origin, start, isOutput ? "output" : origin.role)));
      return end;
    }
    const isHeading = /^#{1,6}\s/.test(line) || /^(?:={3,}|-{3,})\s*$/.test(lines[start + 1] ?? "");
    const startsBlock = (other: string, at: number): boolean =>
      !other.trim() ||
      ITEM.test(other) ||
      /^\s*(?:#{1,6}\s|:::|```)/.test(other) ||
      embeddedTable(lines, at, origin) !== undefined;
    const end = isHeading ? start + 1 : endAt(start + 1, startsBlock);
    const written = lines.slice(start, end).join("\n");
    const unmarked = isHeading ? written.replace(HEADING, "") : written.replace(/^\* p\s*</, "\\$&").replace(ITEM, "");
    const fragment = runOn(unmarked.split("\n").map(markdownToText).join("\n"), start, origin);
    if (fragment.text) blocks.push({ ...toProse(fragment, origin.file, origin.role), isHeading });
    return end;
  }

  const frontMatter = lines[0] === "---" ? endAt(1, (line) => /^(?:---|\.\.\.)\s*$/.test(line)) : -1;
  if (frontMatter > 0) blocks.push(codeBlock(lines.slice(0, frontMatter), origin));
  for (let at = frontMatter + 1; at < lines.length; ) at = read(at);
  return withCaptions(blocks);
}
