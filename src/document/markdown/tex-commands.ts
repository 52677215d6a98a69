// LaTeX in prose. Pandoc drops it from a web page without a word; here it is understood, or refused.
import type { MarkdownIt, StateInline } from "markdown-it";
import { isSpace, printTex, type Tex, texNodes } from "../../formats/tex/parse.ts";
import { TexCursor } from "../../formats/tex/rewrite.ts";
import { kindsOf } from "../labels.ts";
import { type Inlines, inlines, paragraph, span } from "../nodes.ts";
import type { CitedItem, Inline, ReferenceForm, Style } from "../tree.ts";
import { MATH_ENVIRONMENTS } from "./equations.ts";
import {
  type BlockMatch,
  blockRule,
  type InlineMatch,
  inlineRule,
  type Lines,
  matchAt,
  patternRule,
  type Reader,
} from "./reader.ts";

/** The argument in braces, the optional ones before it, and a way to read any of them as Markdown. */
type Command = (call: { argument: string; options: string[]; read(text?: string): Inline[] }) => Inline;

const style =
  (type: Style): Command =>
  ({ argument, read }) => ({ type, content: read(argument) });
const refer =
  (form: ReferenceForm): Command =>
  ({ argument }) => ({ type: "reference", label: argument.trim(), form, content: [] });
const cite =
  (mode: CitedItem["mode"]): Command =>
  ({ argument, options, read }) => ({
    type: "citation",
    content: [],
    items: argument.split(",").map((key, index, keys) => ({
      key: key.trim(),
      mode: mode === "AuthorInText" && index > 0 ? "NormalCitation" : mode,
      prefix: index === 0 ? read(options.at(-2)) : [],
      suffix: index === keys.length - 1 && options.at(-1) ? inlines(", ", read(options.at(-1))) : [],
    })),
  });

const COMMANDS = new Map<string, Command>(
  Object.entries({
    emph: style("emph"),
    textit: style("emph"),
    textbf: style("strong"),
    textsc: style("smallCaps"),
    underline: style("underline"),
    textsubscript: style("subscript"),
    textsuperscript: style("superscript"),
    enquote: ({ argument, read }) => span({}, "“", read(argument), "”"),
    mbox: ({ argument, read }) => span({}, read(argument)),
    textrm: ({ argument, read }) => span({}, read(argument)),
    texttt: ({ argument }) => ({ type: "code", text: argument.replace(/\\([_%&#$])/g, "$1") }),
    url: ({ argument }) => ({ type: "link", url: argument, content: inlines(argument) }),
    footnote: ({ argument, read }) => ({ type: "note", content: [paragraph(read(argument))] }),
    thanks: ({ argument, read }) => ({ type: "note", content: [paragraph(read(argument))] }),
    ref: refer("number"),
    eqref: refer("bracketed"),
    autoref: refer("named"),
    cref: refer("named"),
    Cref: refer("named"),
    cite: cite("NormalCitation"),
    citep: cite("NormalCitation"),
    parencite: cite("NormalCitation"),
    autocite: cite("NormalCitation"),
    citet: cite("AuthorInText"),
    textcite: cite("AuthorInText"),
    citeyearpar: cite("SuppressAuthor"),
  } satisfies Record<string, Command>),
);

const WORDS = new Map<string, Inlines>(
  Object.entries({
    LaTeX: "LaTeX",
    TeX: "TeX",
    ldots: "…",
    dots: "…",
    S: "§",
    ss: "ß",
    textdegree: "°",
    textmu: "µ",
    textpm: "±",
    textendash: "–",
    textemdash: "—",
    // A proof gets its closing mark anyway.
    qed: "",
    qedhere: "",
    newline: { type: "lineBreak" } as const,
  }),
);
/** These say nothing, and only space or size the printed page. */
const LAYOUT =
  /\\(?:noindent|centering|(?:big|med|small)skip|[hv]fill|FloatBarrier|(?:single|double|onehalf)spacing|small|footnotesize|normalsize|[hv]space\*?\{[^{}]*\})(?![a-zA-Z])/y;

export function texCommands(md: MarkdownIt): void {
  blockRule(md, { before: "lheading", interrupts: true }, blockCommand);
  inlineRule(md, "\\", command);
  inlineRule(md, "~", tie);
  // Pandoc reads an escaped comma, and so turns 10\,000 into 10,000 and 5\,mg into 5,mg.
  patternRule(md, "\\", /\\,/y, () => inlines("\u202f"));
  // bookdown's references.
  patternRule(md, "\\", /\\@ref\(([^()\s]+)\)/y, ([, label], reader, line) => ({
    type: "reference",
    label,
    form: label.startsWith("eq:") ? "bracketed" : "number",
    place: reader.placeOf(line),
    content: [],
  }));
}

function refusal(reader: Reader, line: number, written: string): never[] {
  const isTheorem = [...kindsOf("theorem"), "proof"].some((kind) => written === `\\begin{${kind}}`);
  const remedy = isTheorem
    ? 'Write it as a block, from a line such as ::: {#thm-name name="Title"} or ::: proof to a line of three colons.'
    : "Write it in Markdown, put maths between dollar signs, or keep it for LaTeX alone in a ```{=latex} block. " +
      "For a backslash, write \\\\.";
  return reader.refuse(line, `recount cannot show the LaTeX ${written}.`, remedy);
}

function blockCommand(lines: Lines): BlockMatch | undefined {
  const text = lines.at(0)?.trim() ?? "";
  if (/^\\(newpage|clearpage|pagebreak)(\{\})?$/.test(text)) return { length: 1, build: () => ({ type: "pageBreak" }) };
  if (text === "\\appendix") return { length: 1, build: () => ({ type: "rawBlock", format: "latex", text }) };
  const [opening, name] = /^\\begin\{([^{}]*)\}/.exec(text) ?? [];
  if (!opening || MATH_ENVIRONMENTS.includes(name.replace("*", ""))) return undefined;
  const last = lines.find(0, (line) => line.includes(`\\end{${name}}`));
  if (lines.at(last) !== undefined)
    return { length: last + 1, build: (reader, line) => refusal(reader, line, opening) };
  return {
    length: 1,
    build: (reader, line) => reader.refuse(line, `${opening} is never closed.`, `Add \\end{${name}}.`),
  };
}

/** The unbreakable space in `Table~\ref{a}`. */
function tie({ src, pos }: StateInline): InlineMatch | undefined {
  return matchAt(/~\\(\w*ref|\w*cite)/y, src, pos) ? { length: 1, build: () => inlines("\u00a0") } : undefined;
}

function command({ src, pos }: StateInline): InlineMatch | undefined {
  const layout = matchAt(LAYOUT, src, pos)?.[0];
  // Not the backslashes of a path such as C:\data\small.
  const isInPath = /(^|\s)([A-Za-z]:|\.\.?|(?![\d.]+$)\w[\w.-]*(?=\\|$))(\\[\w.-]+)*$/.test(
    src.slice(Math.max(0, pos - 200), pos),
  );
  const [written, name] = matchAt(/\\([a-zA-Z]+)/y, src, pos) ?? [];
  if (!written || (isInPath && src[pos + written.length] !== "{" && !/^cite/.test(name))) return undefined;
  if (layout) return { length: layout.length, build: () => ({ type: "rawInline", format: "latex", text: layout }) };
  const end = pos + written.length;
  if (WORDS.has(name)) {
    // A sign is part of a word, as in \textmu g, so the space after it only ends its name.
    const ending = matchAt(/^(text|ss$)/.test(name) ? /\{\}| (?=\p{L})/uy : /\{\}/y, src, end)?.[0] ?? "";
    return { length: written.length + ending.length, build: () => inlines(WORDS.get(name)) };
  }
  const known = COMMANDS.get(name);
  const call = known && readCall(src.slice(end));
  if (!call) return { length: written.length, build: (reader, line) => refusal(reader, line, written) };
  return {
    length: written.length + call.length,
    build: (reader, line) => ({
      ...known({ ...call, read: (text = "") => reader.inlines({ text, line }) }),
      place: reader.placeOf(line),
    }),
  };
}

/** The arguments that the text starts with: any in brackets, and then one in braces. */
function readCall(text: string): { options: string[]; argument: string; length: number } | undefined {
  const before: Tex = [];
  let isInBrackets = false;
  for (const node of texNodes(text)) {
    if (node === "[" || node === "]") isInBrackets = node === "[";
    else if (!isInBrackets && !isSpace(node)) {
      if (typeof node === "string") return undefined;
      const [cursor, options] = [new TexCursor(before), [] as string[]];
      for (let option = cursor.option(); option; option = cursor.option())
        options.push(printTex(option).replaceAll("~", "\u00a0"));
      return { options, argument: printTex(node.content), length: printTex([...before, node]).length };
    }
    before.push(node);
  }
  return undefined;
}
