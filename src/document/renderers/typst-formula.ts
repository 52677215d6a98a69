// A formula as Typst, written from KaTeX's parse tree, so that the PDF reads TeX just as the web does.
import katex from "katex";
import { hexColour } from "../../formats/tex/colours.ts";
import { quoted, typstArray } from "../../formats/typst.ts";
import { withKatex } from "./typeset.ts";
import { accentMark, accentMarkBelow, classed, delimiter, escaped, signOf, symbol } from "./typst-signs.ts";

/** KaTeX does not publish these types. They are in its src/types/nodes.ts, and may change with its version. */
// biome-ignore lint/suspicious/noExplicitAny: the fields depend on `type`.
type KatexNode = { type: string; [field: string]: any };

/** KaTeX builds these from kerns, and in Typst a kern takes the place of the space around an operator. */
const MACROS = { "\\bmod": "\\;\\mathrm{mod}\\;", "\\colon": "\\mathpunct{:}" };
/** Typst's functions for each of KaTeX's fonts and styles, from the outside in. */
const STYLES: Record<string, string> = {
  mathrm: "serif upright",
  mathbf: "bold upright",
  boldsymbol: "bold",
  mathit: "italic",
  mathbb: "bb",
  mathcal: "cal",
  mathscr: "scr",
  mathfrak: "frak",
  mathsf: "sans upright",
  mathsfit: "sans italic",
  mathtt: "mono",
  "\\textbf": "bold",
  "\\textit": "italic",
  "\\emph": "italic",
  "\\textsf": "sans",
  "\\texttt": "mono",
  display: "display",
  text: "inline",
  script: "script",
  scriptscript: "sscript",
};
/** What \not stands for: a stroke through the sign that follows. */
const NEGATION = "\u0338";
/** The length of each unit. The others are points, or near enough. */
const EMS: Record<string, number> = { em: 1, mu: 1 / 18, ex: 0.431, pt: 0.1, pc: 1.2, mm: 0.285, cm: 2.85, in: 7.23 };
const ENCLOSURES: Record<string, string> = {
  "\\cancel": "cancel(X)",
  "\\bcancel": "cancel(X, inverted: #true)",
  "\\xcancel": "cancel(X, cross: #true)",
  "\\sout": "cancel(X, angle: #90deg)",
  "\\colorbox": "X",
};

export function typstFormula(tex: string, isDisplayed: boolean): { typst: string } | { fault: string } {
  return withKatex(isDisplayed, (options) => {
    const nodes: KatexNode[] = Reflect.get(katex, "__parse")(tex, {
      ...options,
      macros: { ...options.macros, ...MACROS },
    });
    const [first, ...rest] = nodes;
    // Lines that make up the whole formula are Typst's own, which fit.typ can align with other rows.
    const isLines =
      isDisplayed && /align|gather/.test(first?.colSeparationType) && rest.every(({ text }) => /^[.,;]$/.test(text));
    return { typst: isLines ? joined([lines(first), ...rest.map(writeNode)]) : write(nodes) };
  });
}

/** Beside text a space would show, so there is one only where two names would run together. */
function joined(parts: string[]): string {
  const written = parts.filter(Boolean);
  const runsOn = (at: number): boolean =>
    /^[\p{L}\d] [\p{L}\d]$/u.test(`${[...written[at - 1].slice(-2)].at(-1)} ${[...written[at].slice(0, 2)][0]}`);
  return written.map((part, at) => (at > 0 && runsOn(at) ? ` ${part}` : part)).join("");
}

function write(given: KatexNode | KatexNode[]): string {
  const nodes = [given].flat();
  if (nodes.length === 1 && nodes[0].type === "ordgroup") return write(nodes[0].body);
  const parts: string[] = [];
  for (let at = 0; at < nodes.length; at++) {
    let text = "";
    while (at < nodes.length && textOf(nodes[at]) !== undefined) text += textOf(nodes[at++]);
    if (text) parts.push(quoted(text));
    if (nodes[at]?.mathml?.[0]?.text === NEGATION) {
      // A kern after \not only moves its stroke.
      while (nodes[at + 1]?.type === "kern") at++;
      parts.push(negated(nodes[++at]));
    } else if (at < nodes.length) parts.push(writeNode(nodes[at]));
  }
  // An empty string is an empty group: an argument, or something for an operator to follow.
  return joined(parts) || '""';
}

/** The characters of a node that is plain text. */
function textOf({ type, mode, text, label, base }: KatexNode): string | undefined {
  if (mode !== "text") return undefined;
  if (type === "textord" || type === "spacing" || type === "atom") return signOf(text, "\\text");
  const letter =
    type === "accent" && label !== "\\textcircled" ? textOf(base.body?.length === 1 ? base.body[0] : base) : undefined;
  return letter && (letter.replace("ı", "i") + accentMark(`\\text{${label}{}}`)).normalize();
}

function writeNode(node: KatexNode): string {
  const { type, body, base, label } = node;
  switch (type) {
    case "mathord":
    case "textord":
      return symbol(node.text, "ord");
    case "atom":
      return symbol(node.text, node.family);
    case "ordgroup":
      // Braces take the space from an operator at their edge. Other groups stay open, so that lines can break in them.
      return [body[0], body.at(-1)].some((edge) => /bin|rel|punct/.test(edge?.family))
        ? classed("ord", write(body))
        : write(body);
    case "mclass":
      return classed(node.mclass.slice(1), write(body));
    case "op":
      if (node.symbol) return symbol(node.name, "op");
      return `op(${body ? write(body) : ownFont(quoted(node.name.slice(1)))})`;
    case "operatorname":
      return `op(${styled("mathrm", write(body.map(asText)))})`;
    case "supsub":
      return scripts(node);
    case "genfrac": {
      const [above, below] = [write(node.numer), write(node.denom)];
      if (!node.hasBarLine && node.leftDelim === "(") return `binom(${above}, ${below})`;
      const stacked = node.hasBarLine ? `frac(${above}, ${below})` : `vec(delim: #none, ${above}, ${below})`;
      return node.leftDelim || node.rightDelim ? fenced(node.leftDelim, stacked, node.rightDelim) : stacked;
    }
    case "sqrt":
      return node.index ? `root(${write(node.index)}, ${write(body)})` : `sqrt(${write(body)})`;
    case "leftright":
      return fenced(node.left, write(body), node.right);
    case "middle":
      return `mid(${delimiter(node.delim)})`;
    case "delimsizing":
      return classed(node.mclass.slice(1), `stretch(${delimiter(node.delim)}, size: #${60 + 60 * node.size}%)`);
    case "accent":
      if (label === "\\textcircled") return `#circled($${write(base)}$);`;
      return `accent(${write(base)}, ${quoted(accentMark(`${label}{}`))})`;
    case "accentUnder":
      return `accent(${write(base)}, ${quoted(accentMarkBelow(`${label}{}`))})`;
    case "overline":
    case "underline":
      return `${type}(${write(body)})`;
    case "horizBrace":
      return `${label.slice(1)}(${write(base)})`;
    case "xArrow": {
      const arrow = classed("rel", `stretch(${escaped(signOf(`${label}{}`))}, size: #(100% + 0.8em))`);
      return `attach(limits(${arrow}), t: ${write(body)}, b: ${write(node.below ?? [])})`;
    }
    case "array":
      if (node.colSeparationType === "CD") throw new Error("The PDF cannot show the environment CD");
      return node.colSeparationType === "small" && node.cols?.length === 1 ? lines(node) : matrix(node);
    case "font":
    case "styling":
      return styled(node.font ?? node.style, write(body));
    case "text": {
      const text = styled(node.font, write(body));
      return node.mode === "math" ? ownFont(text) : text;
    }
    case "pmb":
      return styled("boldsymbol", write(body));
    case "verb":
      return `mono(${quoted(body)})`;
    case "enclose":
      return ENCLOSURES[label]?.replace("X", () => write(body)) ?? `#boxed($${write(body)}$);`;
    case "phantom":
      return `#hide($${write(body)}$);`;
    case "vphantom":
      return `#strut($${write(body)}$);`;
    case "spacing":
      return /break$/.test(node.text) ? "" : '" "';
    case "kern":
      return `#h(${length(node.dimension)});`;
    case "rule":
      return node.width.number
        ? `#box(fill: black, width: ${length(node.width)}, height: ${length(node.height)});`
        : "";
    case "cr":
      return node.newLine ? "\\ " : "";
    case "tag":
      return `${write(body)}#h(2em);${write(node.tag)}`;
    case "htmlmathml":
      return write(node.mathml);
    case "mathchoice":
      return write(node.text);
    case "color": {
      const colour = hexColour(node.color);
      if (!colour) throw new Error(`The PDF knows no colour ${node.color}. Give it in digits, as in #228b22`);
      return `#text(fill: rgb("${colour}"), $${write(body)}$.body);`;
    }
    // These only adjust sizes and positions.
    case "sizing":
    case "smash":
    case "lap":
    case "raisebox":
    case "vcenter":
    case "hbox":
      return write(body);
    default:
      throw new Error(`The PDF cannot show KaTeX's ${type}`);
  }
}

/** In an operator's name, letters are text, and so are a hyphen and a star. */
function asText(node: KatexNode): KatexNode {
  if (node.type === "mathord") return { type: "textord", mode: "text", text: signOf(node.text) };
  return /^[-*]$/.test(node.text) ? { ...node, mode: "text" } : node;
}

/** In TeX, a font such as \mathcal does not reach the words within it. */
function ownFont(words: string): string {
  return `serif(${words})`;
}

function scripts({ base, sup, sub }: KatexNode): string {
  const isAlways = base?.type === "horizBrace" || (base?.limits && base.alwaysHandleSupSub);
  const hasLimits = isAlways || base?.limits || (base?.type === "operatorname" && base.alwaysHandleSupSub);
  const written = base ? writeNode(base) || '""' : '""';
  const isPrimes =
    sup?.type === "ordgroup" && sup.body.length > 0 && sup.body.every(({ text }: KatexNode) => text === "\\prime");
  const side = hasLimits ? "" : "r";
  const parts = [
    hasLimits ? `limits(${written}, inline: #${Boolean(isAlways)})` : written,
    sup && `t${side}: ${isPrimes ? `primes(#${sup.body.length})` : write(sup)}`,
    sub && `b${side}: ${write(sub)}`,
  ];
  return `attach(${parts.filter(Boolean).join(", ")})`;
}

function negated(node: KatexNode | undefined): string {
  const sign = node?.text && (signOf(node.text) + NEGATION).normalize();
  // Left to itself, the stroke would lie almost flat in a low sign such as =.
  return classed(
    "rel",
    sign?.length === 1 ? escaped(sign) : `cancel(${write(node ?? [])}, angle: #25deg, length: #1em)`,
  );
}

/** KaTeX wraps each cell in the style that it is set in, which Typst's own lines have already. */
function lines({ body, cols }: KatexNode): string {
  const contents = (row: KatexNode[]): string[] => row.map((cell) => write(cell.body));
  return body.map((row: KatexNode[]) => alignedRow(contents(row), cols)).join("\\ ");
}

/** A column has a gap before it if it starts a further pair. */
function alignedRow(cells: string[], columns: KatexNode[] = []): string {
  return cells.map((cell, at) => (columns[at]?.pregap ? `#h(1em);${cell}` : cell)).join("&");
}

function matrix({ body, cols = [], hLinesBeforeRow, addJot, colSeparationType }: KatexNode): string {
  const aligns: string[] = [];
  const uprights = new Set<number>();
  for (const { type, align } of cols) {
    if (type === "align") aligns.push(align);
    else uprights.add(aligns.length);
  }
  // Within a cell, what is before a mark is set to the right, and what is after it to the left.
  const cell = (node: KatexNode, at: number): string =>
    `${aligns[at] === "l" ? "&" : ""}${write(node)}${aligns[at] === "r" ? "&" : ""}`;
  const rows = body.map((row: KatexNode[]) => (addJot ? alignedRow(row.map(write), cols) : row.map(cell).join(", ")));
  // Typst misplaces a rule at the edge, so those are drawn by a box around it.
  const inner = (positions: number[], count: number): number[] => positions.filter((at) => at > 0 && at < count);
  const rules = inner(
    hLinesBeforeRow.map((some: boolean[], at: number) => (some.length > 0 ? at : 0)),
    body.length,
  );
  const width = Math.max(...body.map((row: KatexNode[]) => row.length));
  const augment = `#(hline: ${typstArray(rules)}, vline: ${typstArray(inner([...uprights], width))})`;
  const gaps = `row-gap: #${addJot || rules.length > 0 ? 0.5 : 0.2}em, column-gap: #${colSeparationType === "small" ? 0.3 : 1}em`;
  const written = `mat(delim: #none, ${gaps}, augment: ${augment}, ${rows.join(" ; ")})`;
  const edges = Object.entries({
    left: uprights.has(0),
    right: [...uprights].some((at) => at >= width),
    top: hLinesBeforeRow[0]?.length > 0,
    bottom: hLinesBeforeRow[body.length]?.length > 0,
  }).flatMap(([side, isRuled]) => (isRuled ? `${side}: 0.5pt` : []));
  return edges.length > 0 ? `#boxed($${written}$, stroke: (${edges.join(", ")}));` : written;
}

function fenced(left: string | null, inside: string, right: string | null): string {
  return `lr(${classed("open", delimiter(left))}${inside} ${classed("close", delimiter(right))})`;
}

function styled(name: string, typst: string): string {
  return (STYLES[name]?.split(" ") ?? []).reduceRight((inner, call) => `${call}(${inner})`, typst);
}

function length({ number, unit }: { number: number; unit: string }): string {
  return `${Number((number * (EMS[unit] ?? EMS.pt)).toFixed(4))}em`;
}
