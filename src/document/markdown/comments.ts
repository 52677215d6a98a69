// Comments go before Markdown sees the text, since one may span paragraphs or hold anything at all.
import { UserError } from "../../core/errors.ts";
import { countLines } from "../../core/text.ts";
import type { Attributed } from "../tree.ts";
import { isConditional } from "../visibility.ts";
import { hiddenElementLength } from "./raw-html.ts";

const FENCED_CODE =
  /^[ \t>]*(?:[-*+] +|\d+[.)] +)?(?<fence>`{3,}(?=[^`\n]*$)|~{3,})[\s\S]*?(?:^[ \t>]*\k<fence>[`~]*[ \t]*$|(?![\s\S]))/;
const CODE_SPAN = /(?<!`)(?<ticks>`+)(?!`)(?:[^\n]|\n(?![ \t]*\n))*?(?<!`)\k<ticks>(?!`)/;
const HIDDEN_ELEMENT = /(?<element><[a-zA-Z]\w*\s[^<>]*(?:\bclass\b[^<>]*(?:hidden|visible)|(?:when|unless)-))/;
/** The elements that can be hidden, since their end can be found. */
const REMOVABLE = /^(div|span|p|section|aside|details|figure|table|blockquote|[uo]l)$/;
const SCANNER = new RegExp(
  String.raw`${FENCED_CODE.source}|${CODE_SPAN.source}|\\.|(?<comment><!--)|${HIDDEN_ELEMENT.source}`,
  "gm",
);

export interface Uncommented {
  text: string;
  /** For each line of the text, its line in the source. Both count from 0. */
  sourceLines: number[];
  /** The source's line, if a comment that starts there never ends. */
  unclosed?: number;
}

/** As `Reader.settle`, at a line of the source. `check` may refuse what the conditions come to. */
type Settle = (given: Attributed, line: number, check: (settled: Attributed) => void) => Attributed;

/** Removes HTML comments and hidden HTML elements, other than those that are shown as code. */
export function withoutComments(source: string, settle: Settle): Uncommented {
  const result: Uncommented = { text: "", sourceLines: [0] };
  let [copied, line] = [0, 0];
  function copyTo(end: number): void {
    const piece = source.slice(copied, end);
    for (let count = countLines(piece); count > 0; count--) result.sourceLines.push(++line);
    result.text += piece;
  }

  const scanner = new RegExp(SCANNER);
  for (let match = scanner.exec(source); match; match = scanner.exec(source)) {
    const [start, isComment, isElement] = [match.index, match.groups?.comment, match.groups?.element];
    const isHidden = (tag: string, given: Attributed): boolean => {
      const here = line + countLines(source.slice(copied, start));
      const { classes } = settle(given, here, (settled) => checkElement(tag, given, settled));
      return REMOVABLE.test(tag) && Boolean(classes?.includes("hidden"));
    };
    const length = isElement ? hiddenElementLength(source.slice(start), isHidden) : 0;
    if (isComment ? isInIndentedCode(source, start) : length === 0) continue;
    copyTo(start);
    let end = isComment ? source.indexOf("-->", start + 2) + 3 : start + length;
    if (end < start) return { ...result, unclosed: line };
    const lineStart = result.text.lastIndexOf("\n") + 1;
    const restOfLine = /^[ \t]*\n/.exec(source.slice(end, end + 200))?.[0];
    const isAlone = restOfLine !== undefined && result.text.slice(lineStart).trim() === "";
    // After a blank line an empty comment stays, as it may be there to end a list. Elsewhere its line goes too.
    const endsBlock = isAlone && result.text.endsWith("\n\n");
    if (endsBlock) result.text += "<!---->";
    else if (isAlone) {
      result.text = result.text.slice(0, lineStart);
      end += restOfLine.length;
    }
    line += countLines(source.slice(start, end));
    if (isAlone) result.sourceLines[result.sourceLines.length - 1] = line;
    copied = scanner.lastIndex = end;
  }
  copyTo(source.length);
  return result;
}

/**
 * Whether a comment stands after some code, on a line of an indented block. Under a list, a note or HTML the same
 * indentation continues the text, and in any doubt the comment goes.
 */
function isInIndentedCode(source: string, at: number): boolean {
  const lineStart = source.lastIndexOf("\n", at) + 1;
  const lineEnd = source.indexOf("\n", at);
  if (
    !/^( {4}|\t)\s*\S/.test(source.slice(lineStart, at)) ||
    !source.slice(at, lineEnd < 0 ? undefined : lineEnd).includes("-->")
  )
    return false;
  const above = source
    .slice(Math.max(0, lineStart - 5000), lineStart)
    .split("\n")
    .slice(0, -1);
  const last = above.findLastIndex((line) => !/^( {4}|\t|\s*$)/.test(line));
  const paragraph = above.slice(above.findLastIndex((line, index) => index < last && !line.trim()) + 1, last + 1);
  return (
    last >= 0 &&
    above[last + 1]?.trim() === "" &&
    paragraph.every((line) => /^(#|\p{L}{2,}[^.)]|[\p{Lu}] )/u.test(line))
  );
}

/** An element is either removed from every format or passed on as it is. */
function checkElement(tag: string, given: Attributed, settled: Attributed): void {
  if (given.classes?.includes("hidden") || !isConditional(settled)) return;
  if (REMOVABLE.test(tag) && settled.classes?.includes("hidden")) return;
  const remedy = "Put the condition on a ::: block around it, or on [text]{…}.";
  throw new UserError({ cause: `recount cannot apply this condition to HTML's <${tag}>.`, remedy });
}
