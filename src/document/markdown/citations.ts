// `@key` for a label or a source, and `[see @key, p. 3; @other]`.
import type { MarkdownIt, StateInline } from "markdown-it";
import { labelKind } from "../labels.ts";
import { inlines, separated } from "../nodes.ts";
import type { CitedItem, Inline, NodeOf } from "../tree.ts";
import { closingBracket, type InlineMatch, inlineRule, matchAt, type Reader } from "./reader.ts";

type Mention = NodeOf<"citation" | "reference">;

// Chinese and Japanese put no space around a key, so there a key ends where its script does.
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]`;
const LETTER = String.raw`(?:(?!${UNSPACED})[\p{L}\p{M}\p{N}_])`;
// As in Pandoc, punctuation belongs to a key only between letters or digits.
const word = (letter: string): string => `${letter}(?:${letter}|[:./+#&-](?=${letter}))*`;
const KEY = String.raw`\{[^{}\s]+\}|${word(LETTER)}|${UNSPACED}+(?:[:-]?${word(LETTER)})?`;
// Not in an e-mail address or a URL, though "@fig-a/@fig-b" holds two references.
const AT = `(?:(?<!${LETTER}|[/.+=%])@|(?<=/)@(?=(?:eq|fig|tbl|sec)-))`;
const MENTION = new RegExp(`(?:(?<=^|[\\s[;(])(-))?${AT}(${KEY})`, "uy");
// Within brackets, where its end is plain, a key may mix any scripts.
const MIXED_KEY = new RegExp(String.raw`(?<=^|[\s;-])@(${word(String.raw`[\p{L}\p{M}\p{N}_]`)})(?=$|[\s,;])`, "gu");
const HAS_MENTION = new RegExp(`${AT}(?:${KEY})`, "u");

export function citations(md: MarkdownIt): void {
  inlineRule(md, "@-", mention);
  inlineRule(md, "[", bracketed);
}

function mention(state: StateInline, { examples }: Reader): InlineMatch | undefined {
  const { src, pos } = state;
  const [whole, minus, written] = matchAt(MENTION, src, pos) ?? [];
  if (!whole || state.linkLevel > 0) return undefined;
  const key = written.replace(/^\{|\}$/g, "");
  const label = key[0].toLowerCase() + key.slice(1);
  if (examples.labels.has(key)) return { length: whole.length, build: () => inlines(String(examples.labels.get(key))) };
  if (labelKind(label)) {
    const form = minus ? "number" : "named";
    return {
      length: whole.length,
      build: (reader, line) => ({ type: "reference", label, form, place: reader.placeOf(line), content: [] }),
    };
  }
  const locator = matchAt(/[ \n]\[(?!\^)([^[\]@]*)\](?![([{])/y, src, pos + whole.length);
  return {
    length: whole.length + (locator?.[0].length ?? 0),
    build(reader, line) {
      const suffix = locator ? reader.inlines({ text: locator[1], line }) : [];
      const item: CitedItem = { key, mode: minus ? "SuppressAuthor" : "AuthorInText", prefix: [], suffix };
      return { type: "citation", place: reader.placeOf(line), items: [item], content: [] };
    },
  };
}

function bracketed(state: StateInline): InlineMatch | undefined {
  const { src, pos } = state;
  const end = state.linkLevel === 0 ? closingBracket(state, pos) : -1;
  const inside = src.slice(pos + 1, end);
  if (end < 0 || src[end + 1] === "(" || !HAS_MENTION.test(inside)) return undefined;
  const text = inside.replace(MIXED_KEY, "@{$1}");
  return { length: end + 1 - pos, build: (reader, line) => group(reader.inlines({ text, line }), reader, line) };
}

function isMention(node: Inline): node is Mention {
  return node.type === "citation" || node.type === "reference";
}

/** Makes one citation of all the sources between a pair of brackets. */
function group(content: Inline[], reader: Reader, line: number): Inline | Inline[] {
  if (!content.some(isMention)) return inlines("[", content, "]");
  const parts = splitItems(content);
  if (!content.some(({ type }) => type === "citation")) return references(content, parts);
  const items = parts.flatMap((part) => {
    const at = part.findIndex(({ type }) => type === "citation");
    if (at < 0) return [];
    const [{ key, mode, suffix }] = (part[at] as NodeOf<"citation">).items;
    return {
      key,
      mode: mode === "SuppressAuthor" ? mode : ("NormalCitation" as const),
      prefix: trim(part.slice(0, at)),
      suffix: inlines(suffix.length > 0 && [", ", suffix], part.slice(at + 1)),
    };
  });
  return { type: "citation", place: reader.placeOf(line), items, content: [] };
}

/** Semicolons between references become commas. Where words join them, as in "@a and @b", they stay as written. */
function references(content: Inline[], parts: Inline[][]): Inline[] {
  const between = content.slice(content.findIndex(isMention), content.findLastIndex(isMention));
  const isProse = between.some((node) => node.type === "text" && /^[^;]*[^;,\s][^;]*$/.test(node.text));
  return isProse ? referenceItem(content) : separated(parts.map(referenceItem), ", ");
}

/** In Quarto, words before a label replace its name: `[Fig. @fig-a]` gives "Fig. 1". */
function referenceItem(part: Inline[]): Inline[] {
  const [first, second, ...rest] = part;
  const isName = first?.type === "text" && /^\p{Lu}\p{L}*\.? $/u.test(first.text) && second?.type === "reference";
  return isName ? inlines(first.text.replace(" ", "\u00a0"), { ...second, form: "number" }, rest) : part;
}

/** Splits at the last semicolon, or failing that the comma, before each source but the first. */
function splitItems(content: Inline[]): Inline[][] {
  const isItem = content.some(({ type }) => type === "citation")
    ? (node: Inline) => node.type === "citation"
    : isMention;
  const parts: Inline[][] = [[]];
  for (const node of content) {
    const part = parts[parts.length - 1];
    if (isItem(node) && part.some(isItem)) parts.splice(-1, 1, ...splitBeforeNext(part, isItem));
    parts[parts.length - 1].push(node);
  }
  return parts.map(trim);
}

/** Divides the nodes before a source into those of the source before, and those that lead up to it. */
function splitBeforeNext(nodes: Inline[], isItem: (node: Inline) => boolean): [Inline[], Inline[]] {
  const afterItem = nodes.findLastIndex(isItem) + 1;
  const semicolon = nodes.findLastIndex((node) => node.type === "text" && node.text.includes(";"));
  const at = semicolon >= afterItem ? semicolon : nodes.length - 1;
  const divider = nodes[at];
  if (divider.type !== "text") return [nodes, []];
  const [, before, after] = /^(.*);(.*)$/s.exec(divider.text) ?? /^(.*?),?(\s*)$/s.exec(divider.text) ?? [];
  return [inlines(nodes.slice(0, at), before), inlines(after, nodes.slice(at + 1))];
}

function trim(content: Inline[]): Inline[] {
  return content.flatMap((node, index) => {
    if (node.type !== "text") return node;
    const text = index === 0 ? node.text.trimStart() : node.text;
    return inlines(index === content.length - 1 ? text.trimEnd() : text);
  });
}
