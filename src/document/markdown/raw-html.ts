// An author's own HTML, read by the tokenizer of the HTML standard. A page's pieces of HTML need not be balanced, as
// Markdown may stand between them, so no tree is built.

import { type Token, Tokenizer, TokenizerMode } from "parse5";
import { countLines } from "../../core/text.ts";
import { toHtml } from "../../formats/html.ts";
import { isExternal } from "../addresses.ts";
import { plain } from "../nodes.ts";
import type { Attributed, Block, Inline, Raw } from "../tree.ts";
import type { Excerpt, Reader } from "./reader.ts";

const ADDRESS_ATTRIBUTES = new Set(["href", "src", "srcset", "poster", "data", "xlink:href"]);
const TEXT_MODES = new Map<string, Tokenizer["state"]>([
  ["script", TokenizerMode.SCRIPT_DATA],
  ["style", TokenizerMode.RAWTEXT],
  ["textarea", TokenizerMode.RCDATA],
]);
const WITHOUT_MARKDOWN = new Set([
  ...TEXT_MODES.keys(),
  "pre",
  "code",
  "kbd",
  "svg",
  "math",
  "select",
  "a",
  "template",
]);
const WITHOUT_WORDS = new Set(["script", "style", "svg", "template"]);
const ENDS_A_WORD = /^(p|div|li|t[dh]|h\d|label|option)$/;
/** A srcset is a list of addresses, each followed by its size. */
const ADDRESS_IN_SRCSET = /(?<=^\s*|,\s+|\d[wx],)([^\s,]\S*[^\s,])/;

export type HtmlToken = { start: number; end: number; within: string[] } & (
  | { kind: "open" | "close"; tag: Token.TagToken }
  | { kind: "text"; words: string }
  | { kind: "comment" }
);

export function tokenize(source: string): HtmlToken[] {
  const pieces: HtmlToken[] = [];
  let within: string[] = [];
  const extent = ({ location }: { location: Token.Location | null }) => ({
    start: pieces.at(-1)?.end ?? 0,
    end: location?.endOffset ?? source.length,
    within,
  });
  const onText = (token: Token.CharacterToken): void => {
    const [last, { end }] = [pieces.at(-1), extent(token)];
    if (last?.kind === "text") Object.assign(last, { end, words: last.words + token.chars });
    else pieces.push({ kind: "text", words: token.chars, ...extent(token) });
  };
  const tokenizer: Tokenizer = new Tokenizer(
    { sourceCodeLocationInfo: true },
    {
      onStartTag(tag) {
        pieces.push({ kind: "open", tag, ...extent(tag) });
        if (WITHOUT_MARKDOWN.has(tag.tagName) && !tag.selfClosing) within = [...within, tag.tagName];
        tokenizer.state = TEXT_MODES.get(tag.tagName) ?? tokenizer.state;
      },
      onEndTag(tag) {
        pieces.push({ kind: "close", tag, ...extent(tag) });
        if (within.includes(tag.tagName)) within = within.slice(0, within.lastIndexOf(tag.tagName));
      },
      onComment: (token) => void pieces.push({ kind: "comment", ...extent(token) }),
      onDoctype: (token) => void pieces.push({ kind: "comment", ...extent(token) }),
      onCharacter: onText,
      onWhitespaceCharacter: onText,
      onNullCharacter: onText,
      // A tag that a blank line cuts short is passed on as it is.
      onEof: () => void pieces.push({ kind: "text", words: "", ...extent({ location: null }), within: ["script"] }),
    },
  );
  tokenizer.write(source, true);
  return pieces;
}

/** If `source` starts with an element that `isHidden`, the length of all of it; otherwise 0. */
export function hiddenElementLength(
  source: string,
  isHidden: (tag: string, given: Attributed) => boolean,
  lookAhead: number = 2000,
): number {
  // Reading to the end of the page for each such element would be quadratic.
  const [first, ...rest] = tokenize(source.slice(0, lookAhead));
  const further = (otherwise: number): number =>
    lookAhead < source.length ? hiddenElementLength(source, isHidden, lookAhead * 4) : otherwise;
  if (first.kind !== "open") return further(0);
  const named = first.tag.attrs.map(({ name, value }) => [name.replace("data-", ""), value]);
  const { class: classes, id: _id, ...attributes } = Object.fromEntries(named);
  if (!isHidden(first.tag.tagName, { classes: classes?.split(/\s+/), attributes })) return 0;
  let depth = 1;
  for (const piece of rest) {
    if ("tag" in piece && piece.tag.tagName === first.tag.tagName) depth += piece.kind === "open" ? 1 : -1;
    if (depth === 0) return piece.end;
  }
  return further(source.length);
}

/** HTML without its comments, and with its addresses, ids and words picked out. */
export function readHtml(excerpt: Excerpt, reader: Reader, pieces: HtmlToken[] = tokenize(excerpt.text)): Raw {
  const source = excerpt.text;
  const raw = { format: "html", text: "", addresses: [], ids: [], words: "" } as Required<
    Omit<Raw, "place" | "isExplicit" | "fault">
  >;

  /** Copies a tag, with each address in it written out anew between double quotes, and noted. */
  function copyOpeningTag({ tagName, attrs, location }: Token.TagToken, start: number, end: number): void {
    let copied = start;
    for (const { name, value } of attrs) {
      if (name === "id" || (name === "name" && tagName === "a")) raw.ids.push(value);
      const written = (location as Token.LocationWithAttributes).attrs?.[name];
      if (!written || !ADDRESS_ATTRIBUTES.has(name) || (isExternal(value) && name !== "srcset")) continue;
      raw.text += `${source.slice(copied, written.startOffset)}${name}="`;
      const { line } = reader.placeOf(excerpt.line + written.startLine - 1);
      // Every second part is an address.
      const parts = name === "srcset" ? value.split(ADDRESS_IN_SRCSET) : ["", value];
      for (const [index, part] of parts.entries()) {
        const from = raw.text.length;
        raw.text += toHtml(part);
        if (index % 2 && !isExternal(part)) raw.addresses.push({ start: from, end: raw.text.length, url: part, line });
      }
      raw.text += '"';
      copied = written.endOffset;
    }
    raw.text += source.slice(copied, end);
  }

  for (const piece of pieces) {
    if (piece.kind === "open") copyOpeningTag(piece.tag, piece.start, piece.end);
    else if (piece.kind !== "comment") raw.text += source.slice(piece.start, piece.end);
    if (piece.kind === "text" && !piece.within.some((name) => WITHOUT_WORDS.has(name))) raw.words += piece.words;
    if (piece.kind === "close" && ENDS_A_WORD.test(piece.tag.tagName)) raw.words += " ";
  }
  return { ...raw, place: reader.placeOf(excerpt.line) };
}

/** A block of HTML. As in Pandoc, the text between its tags may hold Markdown, such as a formula or a value. */
export function readHtmlBlock(excerpt: Excerpt, reader: Reader): Block[] {
  const content: Inline[] = [];
  let run: HtmlToken[] = [];
  for (const piece of tokenize(excerpt.text)) {
    const text = excerpt.text.slice(piece.start, piece.end);
    const mayBeMarkdown = piece.kind === "text" && piece.within.length === 0 && /[{$@*_`[]/.test(text);
    const lineOf = (): number => excerpt.line + countLines(excerpt.text.slice(0, piece.start));
    const parsed = mayBeMarkdown ? reader.inlines({ text, line: lineOf() }) : [];
    if (parsed.every(({ type }) => type === "text")) run.push(piece);
    else {
      content.push({ type: "rawInline", ...readHtml(excerpt, reader, run) }, ...parsed);
      run = [];
    }
  }
  const rest = readHtml(excerpt, reader, run);
  if (content.length > 0) return [plain(content, { type: "rawInline", ...rest })];
  return rest.text.trim() ? [{ type: "rawBlock", ...rest }] : [];
}
