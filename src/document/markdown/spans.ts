// Pandoc's additions to inline Markdown: attributes, spans, subscripts and superscripts.

import type { MarkdownIt, StateInline } from "markdown-it";
import { labelKind } from "../labels.ts";
import { span } from "../nodes.ts";
import type { Attributed, Inline, Style } from "../tree.ts";
import { isEverShown } from "../visibility.ts";
import { ATTRIBUTES, parseAttributes } from "./attributes.ts";
import { closingBracket, type InlineMatch, inlineRule, matchAt, patternRule } from "./reader.ts";

const TAKES_ATTRIBUTES = new Set(["link_close", "image", "code_inline"]);
const STYLE_CLASSES = new Map<string, Style>([
  ["smallcaps", "smallCaps"],
  ["underline", "underline"],
]);

/** As `pandoc --track-changes=all` writes a co-author's remarks and what they struck out. */
const FOR_WORD_ALONE = ["comment-start", "comment-end", "deletion"];

export function spans(md: MarkdownIt): void {
  md.inline.ruler.before("escape", "attributes", attributes);
  inlineRule(md, "[", bracketedSpan);
  inlineRule(md, "{", strayLabel);
  inlineRule(md, "{", strayCondition);
  patternRule(md, "\\", /\\ /y, () => ({ type: "text", text: "\u00a0" }));
  const scripts = [
    ["subscript", "~", /(?<!~)~((?:\\.|[^\s~\\])+)~(?!~)/y],
    ["superscript", "^", /\^(?!\[)((?:\\.|\{\{[^{}]*\}\}|[^\s^\\])+)\^/y],
  ] as const;
  for (const [type, mark, pattern] of scripts) {
    patternRule(md, mark, pattern, ([, text], reader, line) => ({ type, content: reader.inlines({ text, line }) }));
  }
}

/** Those that follow a link, a picture or code. `{=html}` makes code raw. */
function attributes(state: StateInline, silent: boolean): boolean {
  const { src, pos, pending, tokens } = state;
  if (src[pos] !== "{" || silent || pending || !TAKES_ATTRIBUTES.has(tokens.at(-1)?.type ?? "")) return false;
  const raw = matchAt(/\{=(\w+)\}/y, src, pos);
  const braced = (raw ?? matchAt(ATTRIBUTES, src, pos))?.[0];
  if (!braced) return false;
  state.push("attributes", "", 0).meta = { ...(raw ? { attributes: { "=": raw[1] } } : parseAttributes(braced)) };
  state.pos += braced.length;
  return true;
}

function bracketedSpan(state: StateInline): InlineMatch | undefined {
  const { src, pos } = state;
  const end = closingBracket(state, pos);
  const braced = end >= 0 && matchAt(ATTRIBUTES, src, end + 1)?.[0];
  if (!braced) return undefined;
  return {
    length: end + 1 + braced.length - pos,
    build(reader, line) {
      const given = reader.settle(parseAttributes(braced), line);
      return isEverShown(given) ? styled(given, reader.inlines({ text: src.slice(pos + 1, end), line })) : [];
    },
  };
}

function styled(given: Attributed, content: Inline[]): Inline {
  if (given.classes?.some((name) => FOR_WORD_ALONE.includes(name))) {
    // A comment's id pairs its two ends, and names no place.
    const mark = span(
      { classes: given.classes, attributes: { ...given.attributes, ...(given.id && { id: given.id }) } },
      content,
    );
    return span({ classes: ["content-visible"], attributes: { "when-format": "docx" } }, mark);
  }
  const style = given.classes?.length === 1 && !given.id && STYLE_CLASSES.get(given.classes[0]);
  return style ? { type: style, content } : { type: "span", ...given, content };
}

function strayLabel({ src, pos }: StateInline): InlineMatch | undefined {
  const braced = matchAt(ATTRIBUTES, src, pos)?.[0];
  if (!braced || !labelKind(parseAttributes(braced).id)) return undefined;
  const remedy = "Put it straight after a picture or a closing $$, or at the end of a heading or a table's caption.";
  return {
    length: braced.length,
    build: (reader, line) => reader.refuse(line, `${braced} labels nothing.`, remedy, "It is left out."),
  };
}

/** What it was meant to hide would be published. */
function strayCondition({ src, pos }: StateInline): InlineMatch | undefined {
  const braced = matchAt(/\{[^{}]*\.(content-(hidden|visible)|hidden)\b[^{}]*\}/y, src, pos)?.[0];
  if (!braced || src[pos + 1] === "{") return undefined;
  const remedy = "Put it straight after [text], with no space between, or on a ::: block.";
  return { length: braced.length, build: (reader, line) => reader.refuse(line, `${braced} hides nothing.`, remedy) };
}
