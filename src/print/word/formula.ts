// Pandoc turns each formula into Word's, and knows less TeX than KaTeX. LibreOffice then reads it as an expression, and
// shows an error at a bracket or operator that lacks its partner. So it is first rewritten for both.

import { hexColour } from "../../formats/tex/colours.ts";
import {
  braced,
  endsRow,
  environment,
  environmentName,
  parseFormula,
  printTex,
  rowsOf,
  splitTex,
  type Tex,
  type TexGroup,
  type TexNode,
} from "../../formats/tex/parse.ts";
import { rewriteTex, TexCursor, type TexVisitor } from "../../formats/tex/rewrite.ts";
import { katexDefinition } from "../maths/katex.ts";
import { BENEATH, COLOUR, inAlphabet } from "./math-xml.ts";

const SYNONYMS: Record<string, string> = {
  "\\cfrac": "\\dfrac",
  "\\tfrac": "\\frac",
  "\\pmb": "\\boldsymbol",
  "\\mathbbm": "\\mathbb",
  "\\mathds": "\\mathbb",
  "\\hbox": "\\text",
  "\\emph": "\\textit",
  "\\cr": "\\\\",
};
const INFIXES = new Map<TexNode, string>(Object.entries({ "\\over": "\\frac", "\\choose": "\\binom" }));
/** These only adjust sizes and spaces. */
const ADJUSTMENT =
  /^\\(?:math[lrc]lap|tiny|(?:script|footnote|normal)size|small|[lL]arge|LARGE|[hH]uge|(?:allow|no)break|mathstrut|qedhere)$/;
const OPENERS: Tex = ["(", "[", "\\{", "\\lvert", "\\lVert", "\\langle", "\\lceil", "\\lfloor"];
const CLOSERS: Tex = [")", "]", "\\}", "\\rvert", "\\rVert", "\\rangle", "\\rceil", "\\rfloor"];
const BARS: Tex = ["|", "\\|", "\\vert", "\\Vert"];
/** Something for an operator to follow. */
const NOTHING = "\\text{\u200b}";

export function wordTex(source: string): string {
  const known = printTex(rewriteTex(parseFormula(source), asPandocKnowsIt));
  return printTex(restructured(parseFormula(known)));
}

const asPandocKnowsIt: TexVisitor = (node, after) => {
  if (typeof node !== "string") return undefined;
  if (node === "\\underbrace") {
    const brace = braced([
      "\\overbrace",
      braced([`\\text{${BENEATH}}`, ...rewriteTex(after.argument() ?? [], asPandocKnowsIt)]),
    ]);
    return after.token(/^_$/)
      ? ["\\underset", braced(rewriteTex(after.argument() ?? [], asPandocKnowsIt)), brace]
      : [brace];
  }
  // Pandoc would slant it, as it does \boldsymbol.
  if (node === "\\mathbf") {
    const letters = after.argument() ?? [];
    const isPlain = /^[A-Za-z\d]+$/.test(printTex(letters));
    return isPlain
      ? ["\\text", braced([[...printTex(letters)].map((letter) => inAlphabet(letter, "b")).join("")])]
      : [node, braced(rewriteTex(letters, asPandocKnowsIt))];
  }
  if (node === "\\not" && after.token(/^\\exists$/)) return ["∄"];
  if (node === "\\perp" && after.token(/^\\!/)) {
    while (after.token(/^\\!/));
    return [after.token(/^\\perp$/) ? "⫫" : node];
  }
  if (node === "\\color" || node === "\\textcolor") return coloured(node, after);
  if (node === "\\vphantom") after.argument();
  // A full stop is the bracket that shows nothing.
  else if (/^\\[bB]igg?[lrm]?$/.test(node)) after.token(/^\.$/);
  else if (node === "\\smash") after.option();
  else if (/^\\m?kern$/.test(node)) skipLength(after);
  else if (!ADJUSTMENT.test(node)) return [SYNONYMS[node] ?? katexDefinition(node) ?? node];
  return [" "];
};

/** An unknown colour is left for Pandoc to refuse. */
function coloured(command: string, after: TexCursor): Tex {
  const colour = hexColour(printTex(after.argument() ?? []));
  if (!colour) return ["\\unknowncolour"];
  const content = command === "\\color" ? untilCellEnds(after) : (after.argument() ?? []);
  const mark = (text: string): string => `\\text{${COLOUR}${text}}`;
  return [braced([mark(colour), ...rewriteTex(content, asPandocKnowsIt), mark("")])];
}

function untilCellEnds(after: TexCursor): Tex {
  const taken: Tex = [];
  const next = (): TexNode | undefined => after.group() ?? after.token(/^(?!&|\\\\)/);
  for (let node = next(); node !== undefined; node = next()) taken.push(node);
  return taken;
}

function skipLength(after: TexCursor): void {
  while (after.token(/^[-\d.]/));
  // The two letters of its unit, unless all of it is in braces.
  if (after.argument()?.length === 1) after.argument();
}

/** For a group or a cell. TeX's old commands, such as \over and \rm, act on all or the rest of theirs. */
function restructured(tex: Tex): Tex {
  const at = tex.findIndex((node) => INFIXES.has(node));
  const sides = at < 0 ? [] : [tex.slice(0, at), tex.slice(at + 1)];
  if (at >= 0) return [INFIXES.get(tex[at]) as string, ...sides.map((side) => braced(restructured(side)))];
  const rewritten = rewriteTex(tex, (node, after) => {
    if (typeof node !== "string")
      return [environmentName(node) ? byCells(node) : { ...node, content: restructured(node.content) }];
    if (/^\\(?:rm|bf|it|sf|tt|cal)$/.test(node)) return [`\\math${node.slice(1)}`, braced(restructured(after.rest()))];
    if (/^\\(?:text(?!style)[a-z]*|mbox)$/.test(node)) return [node, braced(withKeptSpaces(after.argument() ?? []))];
    const option = /^\\(?:sqrt|x\w+arrow)$/.test(node) && after.option();
    return option
      ? [node, { open: "[", content: restructured(option), close: "]" }]
      : node === '"'
        ? ["''"]
        : undefined;
  });
  return withPairedBrackets(rewritten);
}

/** Pandoc would swallow the space after an escaped sign. */
function withKeptSpaces(text: Tex): Tex {
  return text.map((node, at) => (node === " " && /^\\[%&_#$]$/.test(String(text[at - 1])) ? "\\ " : node));
}

/** Aligned lines become an array, since only Word itself understands the alignment marks that Pandoc would write. */
function byCells(group: TexGroup): TexGroup {
  const name = environmentName(group);
  const cursor = new TexCursor(group.content);
  // Pandoc would print the alignment of \begin{pmatrix*}[r].
  if (name?.endsWith("matrix*")) cursor.option();
  const lines = rowsOf(cursor.rest());
  const rows = lines.map((row) =>
    splitTex(
      row.filter((node) => !isRule(node)),
      (node) => node === "&",
    ).map((cell) => printTex(restructured(cell))),
  );
  const content = (some: string[][]): Tex => [some.map((cells) => cells.join("&")).join("\\\\ ")];
  if (/[|:]/.test(group.open) || lines.flat().some(isRule)) {
    const [open, ruled] = withRules(
      group.open,
      rows,
      lines.map((line) => line.some(isRule)),
    );
    return { ...group, open, content: content(ruled) };
  }
  if (name === "dcases") return environment("cases", content(rows));
  if (name !== "aligned" && name !== "split") return { ...group, content: content(rows) };
  const count = Math.max(1, ...rows.map((cells) => cells.length));
  // Without a last, centred column, Pandoc would take the array for aligned lines again.
  const padded = rows.map((cells) =>
    Array.from({ length: count + 1 }, (_, at) => `${NOTHING} ${cells[at] ?? ""} ${NOTHING}`),
  );
  return environment("array", [`{${"rl".repeat(count).slice(0, count)}c}`, ...content(padded)]);
}

function isRule(node: TexNode): boolean {
  return node === "\\hline" || node === "\\hdashline";
}

/** Word's matrices have no rules, so each becomes a column or a row of strokes. `areRuled` tells of the rule above each row. */
function withRules(open: string, rows: string[][], areRuled: boolean[]): [open: string, rows: string[][]] {
  const specification = /\{array\}\s*\{(.*)\}/.exec(open)?.[1];
  const columns = specification?.match(/[lcr|:]/g) ?? Array(Math.max(...rows.map((cells) => cells.length))).fill("c");
  const across = (cellAt: (at: number) => string, upright: string): string[] => {
    let at = 0;
    return columns.map((column) => (/[|:]/.test(column) ? `\\text{${upright}}` : cellAt(at++)));
  };
  const ruled = rows.flatMap((cells, row) => [
    ...(areRuled[row] ? [across(() => "\\text{―}", "―")] : []),
    // The last rule stands in a row of its own.
    ...(cells.join("").trim() ? [across((at) => cells[at]?.trim() || NOTHING, "|")] : []),
  ]);
  return [specification ? `\\begin{array}{${columns.join("").replace(/[|:]/g, "c")}}` : open, ruled];
}

/** Makes each pair of brackets one object, as Word itself does when they are typed. A half-open interval's are a pair too. */
function withPairedBrackets(tex: Tex): Tex {
  const paired = [...tex];
  const open: number[] = [];
  for (const [at, node] of tex.entries()) {
    // As in \substack, whose rows are no environment's.
    if (endsRow(node)) open.length = 0;
    if (tex[at - 1] === "_" || tex[at - 1] === "^") continue;
    const closesBar = BARS.includes(node) && tex[open[open.length - 1]] === node;
    const partner = CLOSERS.includes(node)
      ? open.findLastIndex((each) => OPENERS.includes(tex[each]))
      : closesBar
        ? open.length - 1
        : -1;
    if (partner >= 0) {
      const [start] = open.splice(partner);
      [paired[start], paired[at]] = [`\\left${tex[start]}`, `\\right${node}`];
    } else if (OPENERS.includes(node) || BARS.includes(node)) open.push(at);
  }
  return paired;
}
