// amsmath's subequations, whose formulas share a number and differ by a letter.
import type { MarkdownIt } from "markdown-it";
import { countLines } from "../../core/text.ts";
import { div, paragraph } from "../nodes.ts";
import type { Inline } from "../tree.ts";
import { type BlockMatch, blockRule, type Lines } from "./reader.ts";

/** The class of the block that holds them. Its id labels the number that they share. */
export const SUBEQUATIONS = "subequations";

const [OPENING, CLOSING] = ["\\begin{subequations}", "\\end{subequations}"];
const WHOLE = /^(\s*\\begin\{subequations\}\s*(?:\\label\{([^{}]*)\}\s*)?)(.*?)\s*\\end\{subequations\}\s*$/s;

export function subequations(md: MarkdownIt): void {
  blockRule(md, { before: "code", interrupts: true }, lettered);
}

function lettered(lines: Lines): BlockMatch | undefined {
  if (!lines.at(0)?.trimStart().startsWith(OPENING)) return undefined;
  const length = lines.find(0, (text) => text.includes(CLOSING)) + 1;
  const written = lines.slice(0, length).join("\n");
  // Outside a formula, nothing else would remove a comment.
  const [, before, label, text] = WHOLE.exec(written.replace(/(?<![\\\d])%.*/g, "")) ?? [];
  if (text === undefined) return undefined;
  const latex = (source: string): Inline => ({ type: "rawInline", format: "latex", text: source });
  return {
    length,
    build(reader, line) {
      const content = reader.inlines({ text, line: line + countLines(before) });
      const given = { id: label?.trim(), classes: [SUBEQUATIONS], place: reader.placeOf(line) };
      return div(given, paragraph([latex(OPENING), content, latex(CLOSING)]));
    },
  };
}
