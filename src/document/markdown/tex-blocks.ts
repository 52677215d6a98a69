// LaTeX's environments among Markdown's blocks.

import type { MarkdownIt } from "markdown-it";
import { withoutTexComments } from "../../formats/tex/text.ts";
import {
  onlyCounterChanges,
  STARTS_COUNTER_CHANGE,
  USUAL_SUPPLEMENT,
  withoutCounterChanges,
} from "../latex/counters.ts";
import { floatOf } from "../latex/floats.ts";
import { LatexReader } from "../latex/reader.ts";
import { TABULARS } from "../latex/tabular.ts";
import type { Block } from "../tree.ts";
import { MATH_ENVIRONMENTS } from "./equations.ts";
import { type BlockMatch, blockRule, type Excerpt, type Lines, type Reader } from "./reader.ts";

/** What scripts write before a table: a comment, an opening group, sizes and colours. */
const PRELUDE =
  /^\s*(%|\{\s*($|\\)|\\(begingroup|def\\sym|setlength|centering|fontsize|captionsetup|rowcolors|(resize|scale|adjust)box)\b)/;
const CLOSING = /^\s*(\\(par|endgroup|rowcolors\b.*)(\{\})?\s*)+$/;
const FLOAT_OR_TABLE = new RegExp(
  String.raw`\\begin\{(table|figure|sideways\w+|${TABULARS.replaceAll(" ", "|")})\*?\}`,
);

export function texBlocks(md: MarkdownIt): void {
  blockRule(md, { before: "code", interrupts: true }, counterCommands);
  blockRule(md, { before: "lheading", interrupts: true }, blockCommand);
}

export function hasFloatOrTable(latex: string): boolean {
  return FLOAT_OR_TABLE.test(withoutTexComments(latex));
}

export function readLatex(excerpt: Excerpt, page: Reader): Block[] {
  const reader = new LatexReader(excerpt, page);
  const nodes = reader.all();
  // \captionof needs no float around it.
  return floatOf({ ...reader.scope, label: reader.scope.caption && reader.scope.label, nodes }, reader, "");
}

/** They stay raw LaTeX, for the pass that numbers the page. This comes before the rule for macros. */
function counterCommands(lines: Lines): BlockMatch | undefined {
  const text = withoutTexComments(lines.at(0) ?? "").trim();
  const name = /^\\(\w*supplement\w*)(\{\})?$/i.exec(text)?.[1];
  if (!name && !STARTS_COUNTER_CHANGE.test(text)) return undefined;
  return {
    length: 1,
    build(reader, line) {
      const meant = name ? (reader.macros.findLast((macro) => macro.name === name)?.body ?? USUAL_SUPPLEMENT) : text;
      const rest = withoutCounterChanges(meant).trim();
      if (STARTS_COUNTER_CHANGE.test(rest)) {
        const remedy =
          "Write it as in \\renewcommand{\\thetable}{S\\arabic{table}}, or give a heading the class {.supplement}.";
        return reader.refuse(line, "recount cannot number in this way.", remedy);
      }
      return [
        { type: "rawBlock", format: "latex", text: onlyCounterChanges(meant) },
        ...readLatex({ text: rest, line }, reader),
      ];
    },
  };
}

function blockCommand(lines: Lines): BlockMatch | undefined {
  const text = lines.at(0)?.trim() ?? "";
  if (/^\\(newpage|clearpage|cleardoublepage|pagebreak)(\{\})?$/.test(text))
    return { length: 1, build: () => ({ type: "pageBreak" }) };
  if (text === "\\appendix") return { length: 1, build: () => ({ type: "rawBlock", format: "latex", text }) };
  const whole = (length: number): BlockMatch => ({
    length,
    build: (reader, line) => readLatex({ text: lines.slice(0, length).join("\n"), line }, reader),
  });
  if (/^\\(input|(sub){0,2}section\*?)\{.*\}$/.test(text)) return whole(1);
  if (!text.startsWith("\\begin") && !PRELUDE.test(text)) return undefined;
  const start = lines.find(
    0,
    (line) => withoutTexComments(line).includes("\\begin{") || !(PRELUDE.test(line) || line.trim() === ""),
  );
  const first = lines.at(start) ?? "";
  const [opening, name] = (PRELUDE.test(first) ? /\\begin\{([^{}]*)\}/ : /^\s*\\begin\{([^{}]*)\}/).exec(first) ?? [];
  if (!opening || MATH_ENVIRONMENTS.includes(name.replace("*", ""))) return undefined;
  let [depth, isOpened] = [0, false];
  const last = lines.find(0, (line) => {
    for (const [token] of withoutTexComments(line).matchAll(/\\(?:begin|end)\{[^{}]*\}|\\.|[{}]/g)) {
      depth += Number(/^(\{|\\begin)/.test(token)) - Number(/^(\}|\\end)/.test(token));
      isOpened ||= token === opening.trim();
    }
    return isOpened && depth <= 0;
  });
  if (lines.at(last) !== undefined) return whole(lines.find(last + 1, (line) => !CLOSING.test(line)));
  return {
    length: start + 1,
    build: (reader, line) =>
      reader.refuse(
        line + start,
        `${opening.trim()} is never closed.`,
        `Add \\end{${name}}, and close every brace within it.`,
      ),
  };
}
