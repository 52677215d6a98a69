// A page with code, as its prose and its code in turn. Chunks and inline code are found as knitr and Quarto find them.
import { type Place, UserError } from "../../core/errors.ts";
import { countLines } from "../../core/text.ts";

const CHUNK_START = /^(?<indent>[\t >]*)(?<fence>`{3,})\s*\{(?<language>\w+)(?<header> *[ ,].*)?\}\s*$/;
const CHUNK_END = /^[\t >]*(`{3,})\s*$/;
/** Quarto draws these in the browser, and gives them to no interpreter. */
const NOT_RUN = ["mermaid", "dot", "ojs"];
const INLINE = /(?<!^``)`(?:r[ #]|\{(?<language>\w+)\}[ \t])(?<code>[^`]+)`/gm;

interface Prose {
  type: "prose";
  text: string;
  place: Place;
}

export interface CodeCell {
  type: "chunk" | "inline";
  language: string;
  /** A chunk's lines, with those that start with #|. */
  code: string;
  /** What follows the language in a chunk's braces. */
  header?: string;
  /** What each line of a chunk starts with, in a list or a quotation. */
  indent?: string;
  /** Whether inline code has Quarto's spelling, whose text is never Markdown. */
  isLiteral?: boolean;
  /** What a notebook's cell has beside its code, as chunk options. */
  options?: Record<string, unknown>;
  /** The folder in which a child document's code runs, from the page's. */
  folder?: string;
  /** Of the first line of code. */
  place: Place;
  /** Which cell of a notebook it is, from 1. */
  number?: number;
}

export type Part = Prose | CodeCell;

export function splitIntoParts(text: string, { file, line: first = 1 }: Place): Part[] {
  const lines = text.split("\n");
  const parts: Part[] = [];
  let proseStart = 0;
  const placeAt = (index: number): Place => ({ file, line: first + index });
  const addProse = (end: number): void =>
    void parts.push(...splitProse(`${lines.slice(proseStart, end).join("\n")}\n`, placeAt(proseStart)));

  for (let at = 0; at < lines.length; at++) {
    const { indent, fence, language, header } = CHUNK_START.exec(lines[at])?.groups ?? {};
    if (!language || NOT_RUN.includes(language)) continue;
    const isEnd = (line: string): boolean => (CHUNK_END.exec(line)?.[1].length ?? 0) >= fence.length;
    const isNext = (line: string): boolean => CHUNK_START.exec(line)?.groups?.fence === fence;
    const length = lines.slice(at + 1).findIndex((line) => isEnd(line) || isNext(line));
    if (length < 0) {
      throw new UserError({ place: placeAt(at), cause: "This chunk is never closed.", remedy: `End it with ${fence}` });
    }
    const end = at + 1 + length;
    const unindented = (line: string): string => (line.startsWith(indent) ? line.slice(indent.length) : line);
    const code = lines.slice(at + 1, end).map((line) => (line === indent.trimEnd() ? "" : unindented(line)));
    if (at > proseStart) addProse(at);
    parts.push({ type: "chunk", language, header, indent, code: code.join("\n"), place: placeAt(at + 1) });
    // knitr lets the start of one chunk end another.
    proseStart = isEnd(lines[end]) ? end + 1 : end;
    at = proseStart - 1;
  }
  addProse(lines.length);
  return parts;
}

export function splitProse(text: string, { file, line: first = 1 }: Place): Part[] {
  const parts: Part[] = [];
  let [copied, line] = [0, first];
  function next(end: number): { text: string; place: Place } {
    const piece = { text: text.slice(copied, end), place: { file, line } };
    [copied, line] = [end, line + countLines(piece.text)];
    return piece;
  }
  for (const { 0: whole, index, groups = {} } of text.matchAll(INLINE)) {
    parts.push({ type: "prose", ...next(index) });
    const { language = "r", code } = groups;
    const { place } = next(index + whole.length);
    parts.push({ type: "inline", language, code, isLiteral: groups.language !== undefined, place });
  }
  return [...parts, { type: "prose", ...next(text.length) }];
}

/** Inline code as it was typed. */
export function spelled({ language, code, isLiteral }: CodeCell): string {
  return `\`${isLiteral ? `{${language}}` : language} ${code}\``;
}

/** The YAML in a chunk's first lines, and the code after it. */
export function splitOptions({ code }: CodeCell): { yaml: string; body: string; optionLines: number } {
  const [lines] = /^(?:(?:#|\/\/|--|%) ?\|.*(?:\n|$))*/.exec(code) as RegExpExecArray;
  const yaml = lines.replace(/^[^|]*\| ?/gm, "");
  return { yaml, body: code.slice(lines.length), optionLines: countLines(lines) };
}
