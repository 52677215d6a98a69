import type { MarkdownIt, StateInline } from "markdown-it";
import { collect } from "../../core/errors.ts";
import { countLines } from "../../core/text.ts";
import { DEFINING_COMMAND, takeDefinitions } from "../../formats/tex/macros.ts";
import { parseTex } from "../../formats/tex/parse.ts";
import { withoutTexComments } from "../../formats/tex/text.ts";
import { paragraph } from "../nodes.ts";
import type { Inline } from "../tree.ts";
import { isConditional } from "../visibility.ts";
import { ATTRIBUTES, parseAttributes } from "./attributes.ts";
import { MATH_ENVIRONMENTS, readEquation, splitAtIntertext } from "./equations.ts";
import {
  type BlockMatch,
  blockRule,
  type Excerpt,
  type InlineMatch,
  inlineRule,
  type Lines,
  matchAt,
  patternRule,
  type Reader,
} from "./reader.ts";

// Pandoc's rule, which leaves prices alone: no space inside either dollar sign, and no digit after the second.
// A currency sign in brackets, as in "Cost ($)", is left alone too. Text within a formula may hold another.
export const INLINE_MATH = /\$(?![\s$)])((?:\\text\{[^{}]*\}|\\(?!text\{[^{}]*\})[\s\S]|[^\\$`])+)(?<![\s(])\$(?!\d)/y;
// Escaped brackets are maths, as in R Markdown, only if they hold what prose would not.
const HOLDS_TEX = String.raw`(?=(?:(?!\\[)\]]).)*?(?:\\[a-zA-Z]|[_^=]))`;
const ROUND = new RegExp(String.raw`\\\(${HOLDS_TEX}(.+?)\\\)`, "sy");
const ENVIRONMENT = String.raw`\\begin\{((?:${MATH_ENVIRONMENTS.join("|")})\*?)\}`;
const DISPLAY = new RegExp(
  String.raw`\$\$((?:\\.|[^\\$]|\$(?!\$))+)\$\$|\\\[${HOLDS_TEX}(.+?)\\\]|${ENVIRONMENT}.*?\\end\{\3\}`,
  "sy",
);
// After a number or a value, on the line that closes the formula, this is hardly a comment.
const MEANT_AS_PER_CENT = /(?:\d|\}\})(?:%[^\n]*| %[ \t]*)$/;
const OPENING = new RegExp(String.raw`\$|\\\[\s*$|${ENVIRONMENT}`);
const CODE_OR_FORMULA = new RegExp(String.raw`${DISPLAY.source}|${INLINE_MATH.source}|\\[^[a-z]|\`[^\`\n]*\``, "gs");

export function math(md: MarkdownIt): void {
  blockRule(md, { before: "lheading", interrupts: true }, formulaOverLines);
  blockRule(md, { before: "code", interrupts: true }, definitions);
  inlineRule(md, "$\\", displayed);
  patternRule(md, "$", INLINE_MATH, inlineFormula);
  patternRule(md, "\\", ROUND, inlineFormula);
  patternRule(md, "$", /^\$\$(?!\$)/my, (_, reader, line) =>
    reader.refuse(line, "This $$ is never closed.", "Close it before the next blank line, or write \\$\\$."),
  );
}

/** A formula without its comments, and without its definitions, which go to the page's macros. */
function cleanTex({ text, line }: Excerpt, reader: Reader): string {
  if (MEANT_AS_PER_CENT.test(text)) {
    reader.refuse(line, `In "${text.trim().slice(-60)}", TeX reads % as the start of a comment.`, "Write \\%.");
  }
  if (/\{\{<.*>\}\}/.test(text)) {
    reader.refuse(line, "A formula cannot hold a shortcode.", "Close the formula before it, or define a macro.");
  }
  const define = (): string => takeDefinitions(withoutTexComments(text), reader.placeOf(line), reader.macros);
  return (collect(reader.problems, define) ?? "").trim();
}

function inlineFormula([, text]: string[], reader: Reader, line: number): Inline | Inline[] {
  const tex = cleanTex({ text, line }, reader);
  return tex ? { type: "math", tex, place: reader.placeOf(line) } : [];
}

function displayed({ src, pos }: StateInline): InlineMatch | undefined {
  const [whole, dollars, brackets] = matchAt(DISPLAY, src, pos) ?? [];
  if (!whole) return undefined;
  const gap = matchAt(/\s*/y, src, pos + whole.length)?.[0] ?? "";
  const braced = matchAt(ATTRIBUTES, src, pos + whole.length + gap.length)?.[0];
  return {
    length: whole.length + (braced ? gap.length + braced.length : 0),
    build(reader, line) {
      const tex = cleanTex({ text: dollars ?? brackets ?? whole, line }, reader);
      const given = reader.settle(parseAttributes(braced ?? ""), line);
      if (isConditional(given)) {
        return reader.refuse(line, "An equation cannot have a condition.", "Put it within a ::: block that has one.");
      }
      const { id } = given;
      if (!tex) return [];
      const pieces = id ? [tex] : splitAtIntertext(tex);
      return pieces.flatMap((text, index) => {
        const isProse = index % 2 === 1;
        if (isProse) return reader.inlines({ text: ` ${text} `, line });
        return text ? readEquation({ text, line }, id, reader) : [];
      });
    },
  };
}

/** Keeps a formula's lines together, as one that starts with "-", ">" or "=" would begin a list, quote or heading. */
function formulaOverLines(lines: Lines): BlockMatch | undefined {
  const [opening, environment] = OPENING.exec(lines.at(0)?.replace(CODE_OR_FORMULA, "") ?? "") ?? [];
  if (!opening) return undefined;
  // Only an environment may hold blank lines.
  const closing = environment ? lines.find(0, (text) => text.includes(`\\end{${environment}}`)) : 0;
  const end = lines.find(closing, (line) => line.trim() === "");
  const text = lines.slice(0, end).join("\n");
  let length = 1;
  for (const { 0: found, index } of text.matchAll(CODE_OR_FORMULA)) {
    if (countLines(text.slice(0, index)) >= length) break;
    length = countLines(text.slice(0, index + found.length)) + 1;
  }
  return length > 1 ? { length, runsOn: lines.slice(0, length).join("\n") } : undefined;
}

/** `\newcommand` and its kin, on lines of their own. */
function definitions(lines: Lines): BlockMatch | undefined {
  if (!DEFINING_COMMAND.test(lines.at(0)?.trimStart() ?? "")) return undefined;
  let written = "";
  const last = lines.find(0, (text) => {
    written += `${withoutTexComments(text)}\n`;
    // Only a brace that is still open is a token.
    return !parseTex(written).includes("{") || text.trim() === "";
  });
  const length = lines.isBlank(last) ? last : last + 1;
  const text = lines.slice(0, length).join("\n");
  return {
    length,
    build(reader, line) {
      const rest = cleanTex({ text, line }, reader);
      return rest ? paragraph(reader.inlines({ text: rest, line })) : [];
    },
  };
}
