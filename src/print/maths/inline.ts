// A formula within a line, which no format breaks wherever it might. So a long one becomes several.
import {
  endsRow,
  isSpace,
  parseFormula,
  printTex,
  type Tex,
  type TexNode,
  texTokens,
} from "../../formats/tex/parse.ts";
import { LINE, termsOf, widthOf } from "./lines.ts";

/** LibreOffice sets a formula wide, and a fraction at its full size. */
const LINE_IN_WORD = 60;
/** In Word, short enough to fill a line well. In LaTeX, long enough to leave a gap that a line cannot stretch over. */
const PIECE = 20;
const TAKES_OPTION = /\\(?:sqrt|x[a-z]+|smash)\s*\[/;
const ACTS_ON_REST = /^\\(?:over|choose|atop|color|rm|bf|it|sf|tt|cal|[a-z]+style)$/;
const LEADING_STYLE = /^\s*\\(?:display|text)style\b\s*/;

/** No format ends a line at a comma within a formula, so a long list becomes a formula for each item. */
export function listItems(source: string): string[] {
  if (source.length < LINE || widthOf(parseFormula(source)) <= LINE / 2) return [source];
  return inPieces(source, (tex) => {
    const items: Tex[] = [[]];
    for (const [at, node] of tex.entries()) {
      items[items.length - 1].push(node);
      // One that is a script, or stands within a number, parts nothing.
      const around = printTex(tex.slice(Math.max(0, at - 1), at + 2));
      if (node === "," && !/^[_^]|,[_^']|\d,\d/.test(around)) items.push([]);
    }
    return items;
  });
}

/** LibreOffice never breaks a formula. Undefined if a piece is still wider than a line. */
export function piecesForWord(source: string): string[] | undefined {
  if (widthOf(parseFormula(source)) <= LINE / 2) return [source];
  const pieces = inPieces(source, (tex) => packed(termsOf(tex)));
  return pieces.some((piece) => widthOf(parseFormula(piece)) > LINE_IN_WORD) ? undefined : pieces;
}

/** TeX breaks at operators, but would sooner overrun than end a line early. Undefined if a term is wider than a line. */
export function withBreaksForLatex(source: string): string | undefined {
  if (widthOf(parseFormula(source)) <= PIECE) return source;
  const terms = termsOf(opened(parseFormula(source)));
  if (terms.some((term) => widthOf(term) > LINE)) return undefined;
  const mayBreak = (term: Tex, at: number): boolean =>
    widthOf(term) > PIECE && (at === 0 || !TAKES_OPTION.test(source));
  return printTex(terms.flatMap((term, at) => (mayBreak(term, at) ? ["\\breakhere", ...term] : term)));
}

/** `split` is given the formula with its long groups opened. One that would mean something else in pieces stays whole. */
function inPieces(source: string, split: (tex: Tex) => Tex[]): string[] {
  const style = LEADING_STYLE.exec(source)?.[0] ?? "";
  const tex = opened(parseFormula(source.slice(style.length)));
  if (TAKES_OPTION.test(source) || tex.some((node) => endsRow(node) || isSwitch(node))) return [source];
  return split(tex).flatMap((piece) => (piece.every(isSpace) ? [] : style + printTex(piece).trim()));
}

/** Nothing breaks within braces, or between \left and \right. */
function opened(tex: Tex): Tex {
  const isAlone = tex.filter((node) => !isSpace(node)).length === 1;
  return tex.flatMap((node): Tex => {
    if (typeof node === "string" || widthOf([node]) <= LINE_IN_WORD) return [node];
    if (node.open === "{") return isAlone && !node.content.some(isSwitch) ? opened(node.content) : [node];
    if (!node.open.startsWith("\\left") || node.content.some(isSwitch) || texTokens(node.content).some(endsRow))
      return [node];
    const sized = (token: string): string => token.replace(/^\\(l|m|r)(?:eft|iddle|ight)(?![a-zA-Z])/, "\\big$1");
    return [node.open, ...opened(node.content), node.close].map((part) =>
      typeof part === "string" ? sized(part) : part,
    );
  });
}

function isSwitch(node: TexNode): boolean {
  return typeof node === "string" && ACTS_ON_REST.test(node);
}

function packed(terms: Tex[]): Tex[] {
  const pieces = terms.slice(0, 1);
  for (const term of terms.slice(1)) {
    const last = pieces[pieces.length - 1];
    if (widthOf([...last, ...term]) > PIECE) pieces.push(term);
    else last.push(...term);
  }
  return pieces;
}
