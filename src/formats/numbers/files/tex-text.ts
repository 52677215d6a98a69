// What LaTeX would print. A macro that is neither known nor defined keeps its name, since it may be a sign.
import { collect } from "../../../core/errors.ts";
import { countLines } from "../../../core/text.ts";
import { expandMacros, type Macro } from "../../tex/macros.ts";
import { parseTex, printTex, type Tex, texNodes, tokensWith } from "../../tex/parse.ts";
import { rewriteTex, type TexCursor, type TexVisitor } from "../../tex/rewrite.ts";

/** In the order of their code points, from α. */
export const GREEK =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega".split(
    " ",
  );

export type Macros = ReadonlyMap<string, Macro>;

const TOKENS = tokensWith(
  /\\(?:begin|end) ?(?=\{)/,
  /\\cmidrule(?:\[[^\]]*\])?\s*\([^)]*\)/,
  /\\[a-zA-Z]+\*(?=[{[])/,
  /\\(?:[hv]skip|kern)\s*-?[\d.]+\s*[a-z]{2}/,
);

/** Commands that print only their last argument or nothing, by how many arguments they have before that. */
const UNPRINTED = byName([
  "textbf textit textsc texttt textrm textsf textsl textup textnormal text emph underline uline mbox hbox fbox mathbf mathit mathrm mathsf mathtt mathcal mathbb boldsymbol bm operatorname ensuremath hat widehat bar overline tilde widetilde vec dot num tablenum numprint si unit makecell thead shortstack specialcell llap rlap clap smash bf it sc tt rm sf sl em bfseries itshape scshape ttfamily rmfamily sffamily upshape mdseries normalfont boldmath selectfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge displaystyle textstyle scriptstyle centering raggedright raggedleft arraybackslash justifying noindent indent hline toprule midrule bottomrule addlinespace morecmidrules hdashline smallskip medskip bigskip hfill vfill hfil strut relax protect xspace left right big Big bigl bigr nobreak nopagebreak pagebreak newpage clearpage maketitle appendix endhead endfirsthead endfoot endlastfoot begingroup endgroup singlespacing onehalfspacing doublespacing FloatBarrier unskip ignorespaces footnotemark url tableofcontents nonumber notag caption floatfoot tablenotes centerline",
  "label cline cmidrule hhline cdashline Xhline hspace vspace phantom hphantom vphantom rowcolor cellcolor color textcolor colorbox arrayrulecolor noalign rotatebox parbox scalebox raisebox adjustbox href hyperlink hypertarget includegraphics bibliography bibliographystyle usepackage documentclass index captionsetup captionof pagestyle thispagestyle SetCell SetRow setstretch linespread bibitem nocite sisetup arraystretch rowfont",
  "multicolumn multirow rule resizebox setlength addtolength setcounter addtocounter fontsize",
  "specialrule addcontentsline rowcolors definecolor",
]);
const ENVIRONMENT_ARGUMENTS = byName([
  "",
  "tabular array minipage adjustbox subtable subfigure spacing thebibliography multicols",
  "tabular* tabularx wraptable",
]);
const REFERENCE = /^(?:[a-zA-Z]*cite[a-zA-Z]*|(?:eq|auto|page|name|[cCv])?ref|input|include)$/;
const RAISING = /^(?:textsuperscript|tnote|tmark|sym)$/;
const SYMBOLS: Record<string, string> = {
  ...{ times: "×", cdot: "·", pm: "±", textpm: "±", infty: "∞", ast: "*", star: "*", textasteriskcentered: "*" },
  ...{
    dagger: "†",
    dag: "†",
    ddagger: "‡",
    ddag: "‡",
    checkmark: "✓",
    cmark: "✓",
    xmark: "✗",
    textbar: "|",
    mid: "|",
    vert: "|",
  },
  ...{ le: "≤", leq: "≤", leqslant: "≤", ge: "≥", geq: "≥", geqslant: "≥", lt: "<", gt: ">", approx: "≈", sim: "~" },
  ...{ textless: "<", textgreater: ">", textminus: "−", textendash: "–", textemdash: "—", textdollar: "$" },
  ...{ ldots: "…", dots: "…", cdots: "…", textunderscore: "_", pounds: "£", euro: "€", S: "§", neq: "≠", circ: "°" },
  ...{ quad: " ", qquad: " ", enspace: " ", newline: " ", linebreak: " ", par: " ", item: " ", tabularnewline: " " },
  ...{ log: "log ", ln: "ln ", exp: "exp ", uparrow: "↑", downarrow: "↓", varepsilon: "ε", Delta: "Δ", Sigma: "Σ" },
  ...{ ",": "\u2009", thinspace: "\u2009", ";": " ", ":": " ", " ": " ", "\\": " ", "\n": "\n" },
  ...Object.fromEntries(GREEK.map((name, at) => [name, String.fromCharCode("α".charCodeAt(0) + at)])),
};

function byName(lists: string[]): Map<string, number> {
  return new Map(lists.flatMap((list, count) => list.split(" ").map((name) => [name, count] as const)));
}

/** The text keeps every line break of the source, so that each word's line can be told. */
export function texToText(source: string, macros: Macros = new Map()): string {
  if (!/[\\{}$~]|--/.test(source)) return source;
  // esttab defines \sym with conditions, which need not be followed to know what it prints.
  const find = (name: string): Macro | undefined =>
    RAISING.test(name) || UNPRINTED.has(name) ? undefined : macros.get(name);
  const expanded = macros.size > 0 && collect([], () => printTex(expandMacros(source, find)));
  return rewriteTex(parseTex(expanded || source, TOKENS), asText)
    .join("")
    .replace(/---?/g, (dashes) => (dashes.length === 2 ? "–" : "—"))
    .replace(/\^ ?(?=[*†‡\s]|$)/g, "");
}

export function firstGroup(source: string): string {
  const [node] = texNodes(source);
  return node ? printTex([node]) : "";
}

/** Takes a command out of some source, but for its line breaks. `offset` counts the lines before its argument. */
export function cutCommand(source: string, command: RegExp): { argument: string; offset: number; rest: string } {
  const found = command.exec(source);
  if (!found) return { argument: "", offset: 0, rest: source };
  const start = found.index + found[0].length;
  const argument = firstGroup(source.slice(start));
  const rest = source.slice(0, found.index) + "\n".repeat(countLines(argument)) + source.slice(start + argument.length);
  return { argument, offset: countLines(source.slice(0, start)), rest };
}

const asText: TexVisitor = (node, after) => {
  if (typeof node !== "string") return rewriteTex(node.content, asText);
  if (!node.startsWith("\\")) return "{}$".includes(node) ? [] : [node === "~" ? " " : node];
  const name = /^\\([a-zA-Z]+|[^a-zA-Z])/.exec(node)?.[1] ?? "";
  if (name === "begin" || name === "end") {
    const environment = printTex(after.argument() ?? []);
    return [" ", name === "begin" ? skip(after, ENVIRONMENT_ARGUMENTS.get(environment) ?? 0) : ""];
  }
  if (/^(?:[hv]skip|kern)$/.test(name)) return [];
  if (name === "\\" || name === "item")
    return [" ", ...rewriteTex(name === "item" ? (after.option() ?? []) : [], asText)];
  if (Object.hasOwn(SYMBOLS, name)) return [SYMBOLS[name]];
  if (UNPRINTED.has(name))
    return [
      /^(?:left|right|[bB]ig)/.test(name)
        ? ""
        : skip(after, UNPRINTED.get(name) ?? 0, /rule|space|cell|stack|caption|num|mark/.test(name)),
    ];
  if (REFERENCE.test(name)) return [name.includes("cite") ? "[citation]" : "[reference]", skip(after, 1)];
  if (RAISING.test(name)) return ["^"];
  if (name === "SI" || name === "qty") return [skip(after, 0), ...rewriteTex(after.argument() ?? [], asText), " "];
  if (name === "footnote" || name === "thanks") return [" (", ...rewriteTex(after.argument() ?? [], asText), ")"];
  if (/^[a-zA-Z]/.test(name)) return [`\\${name} `];
  // Of the rest, only an escaped sign such as \% prints.
  return /[()[\]!'"`^~=./@-]/.test(name) ? [] : [name];
};

/** Passes over some arguments and the options among them, and gives the line breaks that they held. */
function skip(after: TexCursor, count: number, hasOptions: boolean = true): string {
  const skipped: Tex[] = [];
  const skipOptions = (): void => {
    for (let option = after.option(); option; option = after.option()) skipped.push(option);
  };
  if (count > 0 || hasOptions) skipOptions();
  for (let taken = 0; taken < count; taken++) {
    if (taken > 0) skipOptions();
    skipped.push(after.argument() ?? []);
  }
  return printTex(skipped.flat()).replace(/[^\n]+/g, "");
}
