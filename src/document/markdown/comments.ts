// Comments go before Markdown sees the text, since one may span paragraphs or hold anything at all.
import { hiddenElementLength } from "./raw-html.ts";
import { countLines } from "./reader.ts";

const FENCED_CODE =
  /^[ \t>]*(?:[-*+] +|\d+[.)] +)?(?<fence>`{3,}(?=[^`\n]*$)|~{3,})[\s\S]*?(?:^[ \t>]*\k<fence>[`~]*[ \t]*$|(?![\s\S]))/;
const CODE_SPAN = /(?<!`)(?<ticks>`+)(?!`)(?:[^\n]|\n(?![ \t]*\n))*?(?<!`)\k<ticks>(?!`)/;
const HIDDEN_ELEMENT =
  /(?<element><(?:div|span|p|section|aside|details|figure|table|blockquote|[uo]l)\b[^<>]*\bclass\b[^<>]*hidden)/;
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

/** Removes HTML comments and hidden HTML elements, other than those that are shown as code. */
export function withoutComments(source: string): Uncommented {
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
    const length = isElement ? hiddenElementLength(source.slice(start)) : 0;
    if (!isComment && length === 0) continue;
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
