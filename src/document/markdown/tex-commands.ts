// LaTeX in prose. Pandoc drops it from a web page without a word; here it is understood, or refused.
import type { MarkdownIt, StateInline } from "markdown-it";
import { collect } from "../../core/errors.ts";
import { isSpace, printTex, type Tex, texNodes } from "../../formats/tex/parse.ts";
import { TexCursor } from "../../formats/tex/rewrite.ts";
import { asLine } from "../flow.ts";
import { COMMANDS, SETTINGS, takeCall } from "../latex/commands.ts";
import { LATEX_REMEDY, LatexReader, withPlace } from "../latex/reader.ts";
import { accented, SIGNS } from "../latex/signs.ts";
import { type Inlines, inlines } from "../nodes.ts";
import { asTyped, type InlineMatch, inlineRule, matchAt, patternRule, type Reader } from "./reader.ts";

/** Such as {\bf text} or {\"o}. */
const GROUP_START =
  /\{\\(?:(?:bf|it|em|sc|bfseries|itshape|scshape|small|footnotesize|[lL]arge|color|ss|[oOlL]|aa|AA|ae)\b|['"`^~]\{?\w\}?\})/y;

/** The settings that the LaTeX export can follow. Others may need a package that it does not load. */
const PASSED_ON =
  /^(noindent|centering|(big|med|small)skip|[hv](fill|space)|FloatBarrier|(single|double|onehalf)spacing|setstretch|(no)?linenumbers|small|footnotesize|normalsize)$/;

export function texCommands(md: MarkdownIt): void {
  inlineRule(md, "\\", command);
  inlineRule(md, "{", group);
  inlineRule(md, "~", tie);
  // Pandoc reads an escaped comma, and so turns 10\,000 into 10,000 and 5\,mg into 5,mg.
  patternRule(md, "\\", /\\,/y, () => inlines("\u202f"));
  // Without braces, these are Markdown's escapes.
  patternRule(md, "\\", /\\(['"^~])\{(\w)\}/y, ([, accent, letter]) => inlines(accented(letter, accent)));
  // bookdown's references.
  patternRule(md, "\\", /\\@ref\(([^()\s]+)\)/y, ([, label], reader, line) => ({
    type: "reference",
    label,
    form: label.startsWith("eq:") ? "bracketed" : "number",
    place: reader.placeOf(line),
    content: [],
  }));
}

/** The unbreakable space in `Table~\ref{a}`. */
function tie({ src, pos }: StateInline): InlineMatch | undefined {
  return matchAt(/~\\(\w*ref|\w*cite)/y, src, pos) ? { length: 1, build: () => inlines("\u00a0") } : undefined;
}

function asLatex(text: string): InlineMatch {
  return { length: text.length, build: (reader, line) => asLine(new LatexReader({ text, line }, reader).all()) };
}

function group({ src, pos }: StateInline): InlineMatch | undefined {
  const [first] = matchAt(GROUP_START, src, pos) ? texNodes(src.slice(pos)) : [];
  return typeof first === "object" ? asLatex(printTex([first])) : undefined;
}

function command({ src, pos }: StateInline, page: Reader): InlineMatch | undefined {
  // Not the backslashes of a path such as C:\data\small.
  const isInPath = /(^|\s)([A-Za-z]:|\.\.?|(?![\d.]+$)\w[\w.-]*(?=\\|$))(\\[\w.-]+)*$/.test(
    src.slice(Math.max(0, pos - 200), pos),
  );
  const [written, name] = matchAt(/\\([a-zA-Z]+)/y, src, pos) ?? [];
  if (!written || (isInPath && src[pos + written.length] !== "{" && !/^(cite|text[a-z]{2})/.test(name)))
    return undefined;
  const end = pos + written.length;
  const macro = page.macros.findLast((each) => each.name === name);
  if (!macro && (SIGNS.has(name) || name === "newline" || name === "linebreak")) {
    // A sign is part of a word, as in \textmu g, so the space after it only ends its name.
    const ending = matchAt(/^(text|ss$)/.test(name) ? /\{\}| (?=\p{L})/uy : /\{\}/y, src, end)?.[0] ?? "";
    return { length: written.length + ending.length, build: () => inlines(SIGNS.get(name) ?? { type: "lineBreak" }) };
  }
  const known = COMMANDS.get(name);
  const takes = macro
    ? macro.parameters - Number(macro.firstByDefault !== undefined)
    : (known?.takes ?? SETTINGS.get(name));
  const rest = takes === undefined ? undefined : argumentsIn(src.slice(end), takes);
  if (!rest) return unknown(written, src.slice(end));
  const text = written + printTex(rest);
  if (macro) return asLatex(text);
  if (!known)
    return {
      length: text.length,
      build: () => (PASSED_ON.test(name) ? { type: "rawInline", format: "latex", text } : []),
    };
  return {
    length: text.length,
    build(reader, line) {
      const make = (): Inlines => {
        const { given, options } = takeCall(new TexCursor(rest), known.takes);
        return known.make({
          given,
          options: options.map((option) => option.replaceAll("~", "\u00a0")),
          read: (inner = "") => reader.inlines({ text: inner, line }),
        });
      };
      const place = reader.placeOf(line);
      return inlines(collect(reader.problems, make, place)).map((node) => withPlace(node, place));
    },
  };
}

/** An unknown command leaves the text in its braces. With none it is dropped if it looks like a setting, and else shown as typed. */
function unknown(written: string, after: string): InlineMatch {
  const groups = /^(?:\*?(?:\[[^\]\n]*\])*\{)/.test(after) ? argumentsIn(after, 1) : undefined;
  const setting = /^(?: *= *[\d.]+\w*)? *(?=\n|$|\\)/.exec(after)?.[0];
  const cause = `recount cannot show the LaTeX ${written}.`;
  const last = groups?.at(-1);
  return {
    length: written.length + (groups ? printTex(groups) : (setting ?? "")).length,
    build(reader, line) {
      if (typeof last !== "object" && setting === undefined) return asTyped(reader, line, written, cause, LATEX_REMEDY);
      reader.refuse(line, cause, LATEX_REMEDY, groups ? "Only the text within it is shown." : "It is left out.");
      return typeof last === "object" ? reader.inlines({ text: printTex(last.content), line }) : [];
    },
  };
}

/** The start of the text, up to the end of so many arguments in braces. Any in brackets may stand among them. */
function argumentsIn(text: string, count: number): Tex | undefined {
  if (count === 0) return text.startsWith("{}") ? ["{}"] : [];
  const taken: Tex = [];
  let [isInBrackets, found] = [false, 0];
  for (const node of texNodes(text)) {
    taken.push(node);
    if (node === "[" || node === "]") isInBrackets = node === "[";
    else if (isInBrackets || isSpace(node) || (node === "*" && taken.length === 1)) continue;
    // A length is set by its name, as in \setlength\parindent{0pt}.
    else if (typeof node === "string" && !(node.startsWith("\\") && taken.length === 1 && count > 1)) return undefined;
    else if (++found === count) return taken;
  }
  return undefined;
}
