// A displayed formula's rows, labels and tags, so that Quarto's labels and LaTeX's share one numbering.

import { readGroup, replaceCommands, splitRows } from "../../formats/tex/scan.ts";
import { labelKind } from "../labels.ts";
import type { Equation, EquationRow } from "../tree.ts";
import type { Excerpt, Reader } from "./reader.ts";

/** For each environment: how its rows are laid out if each has a number, and the inner one that holds them all. */
const ENVIRONMENTS: Record<string, { layout?: Equation["layout"]; inner?: string }> = {
  equation: {},
  displaymath: {},
  multline: { inner: "gathered" },
  gather: { layout: "gather", inner: "gathered" },
  align: { layout: "align", inner: "aligned" },
  alignat: { layout: "align", inner: "aligned" },
  flalign: { layout: "align", inner: "aligned" },
  eqnarray: { layout: "align", inner: "aligned" },
};

export const MATH_ENVIRONMENTS = Object.keys(ENVIRONMENTS);

const WHOLE = new RegExp(String.raw`^\\begin\{(${MATH_ENVIRONMENTS.join("|")})(\*?)\}(.*)\\end\{\1\2\}$`, "s");

/** Formulas, and between each two the prose that `\intertext` sets between rows. */
export function splitAtIntertext(tex: string): string[] {
  const [, name, star, inside = ""] = WHOLE.exec(tex) ?? [];
  const command = /\\(?:short)?intertext(?![a-zA-Z])/.exec(inside);
  const prose = command && readGroup(inside, command.index + command[0].length);
  if (!prose) return [tex];
  const wrapped = (rows: string): string =>
    rows.trim() && `\\begin{${name}${star}}${rows.replace(/\\\\\s*$/, "")}\\end{${name}${star}}`;
  return [wrapped(inside.slice(0, command.index)), prose.text, ...splitAtIntertext(wrapped(inside.slice(prose.end)))];
}

/** `id` is the label that follows the formula, which numbers it as a whole. */
export function readEquation({ text, line }: Excerpt, id: string | undefined, reader: Reader): Equation {
  if (id && labelKind(id)?.family !== "equation") {
    reader.refuse(line, `An equation's label must start with "eq-": ${id}`);
  }
  const [, name, star, inside] = WHOLE.exec(text) ?? [];
  const { layout, inner } = ENVIRONMENTS[name] ?? {};
  // bookdown writes a label as (\#eq:name).
  let body = (inside ?? text).replace(/\(\\#(eq:[^()\s]+)\)/g, "\\label{$1}");
  // KaTeX would number an environment that is only part of the formula, by a count of its own.
  body = body.replace(/\\(begin|end)\{(align|gather)\*?\}/g, "\\$1{$2ed}").replace(/\\(begin|end)\{equation\*?\}/g, "");
  if (name === "alignat") body = body.replace(/^\s*\{\d+\}/, "");
  if (name === "eqnarray") body = body.replace(/(?<!\\)&([^&\n]*)(?<!\\)&/g, "&$1");
  const isCounted = name !== undefined && name !== "displaymath" && !star;
  const place = reader.placeOf(line);
  const read = (tex: string, label?: string): EquationRow => readRow({ text: tex, line }, label, isCounted, reader);
  const rows = layout && !id ? splitRows(body).map((tex) => read(tex)) : [];
  if (rows.some(({ isNumbered }) => isNumbered)) return { type: "equation", place, layout, rows };
  return { type: "equation", place, rows: [read(inner ? `\\begin{${inner}}${body}\\end{${inner}}` : body, id)] };
}

function readRow({ text, line }: Excerpt, given: string | undefined, isCounted: boolean, reader: Reader): EquationRow {
  const labels = given ? [given] : [];
  const tags: string[] = [];
  let isSuppressed = false;
  const tex = replaceCommands(text, (name, end) => {
    if (name === "nonumber" || name === "notag") {
      isSuppressed = true;
      return { text: "", end };
    }
    const argument = (name === "label" || name === "tag") && readGroup(text, end + Number(text[end] === "*"));
    if (!argument) return undefined;
    (name === "label" ? labels : tags).push(argument.text.trim());
    return { text: "", end: argument.end };
  });
  if (new Set(labels).size > 1 || tags.length > 1) {
    const remedy = "Keep one. To number several rows, write \\begin{align} with a \\label or \\tag in each.";
    reader.refuse(line, `This formula has one number, and more than one ${tags.length > 1 ? "tag" : "label"}.`, remedy);
  }
  const isNumbered = labels.length > 0 || tags.length > 0 || (isCounted && !isSuppressed);
  return { tex: tex.replace(/\n\s*\n/g, "\n").trim(), id: labels[0], tag: tags[0], isNumbered };
}
