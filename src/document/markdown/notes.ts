import type { MarkdownIt, StateInline } from "markdown-it";
import { paragraph } from "../nodes.ts";
import type { Inline } from "../tree.ts";
import { hangingText } from "./lists.ts";
import {
  asTyped,
  type BlockMatch,
  blockRule,
  closingBracket,
  type InlineMatch,
  inlineRule,
  type Lines,
  patternRule,
  type Reader,
  readWithin,
} from "./reader.ts";

const DEFINITION = /^ {0,3}\[\^([^\s\]]+)\]:[ \t]*/;

/** Footnotes: `[^name]` with its text elsewhere, and `^[text]`. */
export function notes(md: MarkdownIt): void {
  blockRule(md, { before: "reference", interrupts: true }, noteDefinition);
  patternRule(md, "[", /\[\^([^\s\][]+)\](?!\()/y, namedNote);
  inlineRule(md, "^", inlineNote);
}

function noteDefinition(lines: Lines): BlockMatch | undefined {
  const [marker, name] = DEFINITION.exec(lines.at(0) ?? "") ?? [];
  if (!marker) return undefined;
  const { text, end } = hangingText(lines, 0, { marker, indent: 4, next: DEFINITION });
  return {
    length: end,
    declare(reader, line) {
      if (reader.notes.has(name))
        reader.refuse(line, `The footnote [^${name}] has two texts.`, "Rename one of them.", "The last is used.");
      reader.notes.set(name, { text, line });
    },
  };
}

function namedNote([mark, name]: string[], reader: Reader, line: number): Inline | Inline[] {
  const excerpt = reader.notes.get(name);
  if (!excerpt) {
    return asTyped(reader, line, mark, `The footnote ${mark} has no text.`, `Add a line that starts with "${mark}:".`);
  }
  if (reader.within.includes("note")) return reader.refuse(line, "A footnote cannot hold another.", "Merge the two.");
  excerpt.isUsed = true;
  const content = readWithin(reader, "note", line, () => reader.blocks(excerpt));
  return { type: "note", place: reader.placeOf(line), content };
}

function inlineNote(state: StateInline): InlineMatch | undefined {
  const end = closingBracket(state, state.pos + 1);
  if (end < 0) return undefined;
  const text = state.src.slice(state.pos + 2, end);
  return {
    length: end + 1 - state.pos,
    build: (reader, line) => ({
      type: "note",
      place: reader.placeOf(line),
      content: [paragraph(reader.inlines({ text, line }))],
    }),
  };
}
