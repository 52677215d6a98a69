// A displayed formula's rows, labels and tags, so that Quarto's labels and LaTeX's share one numbering.

import {
  endsRow,
  environment,
  environmentName,
  isSpace,
  parseFormula,
  printTex,
  rowsOf,
  type Tex,
  type TexGroup,
} from "../../formats/tex/parse.ts";
import { rewriteTex, TexCursor, type TexVisitor } from "../../formats/tex/rewrite.ts";
import { labelKind } from "../labels.ts";
import type { Equation, EquationRow } from "../tree.ts";
import type { Excerpt, Reader } from "./reader.ts";

/** For each environment: how its rows are laid out if each has a number, and the inner one that holds them all. */
const ENVIRONMENTS: Record<string, { layout?: Equation["layout"]; inner?: string; asAlign?(body: Tex): Tex }> = {
  equation: {},
  displaymath: {},
  multline: { inner: "gathered" },
  gather: { layout: "gather", inner: "gathered" },
  align: { layout: "align", inner: "aligned" },
  alignat: { layout: "align", inner: "aligned", asAlign: withoutColumnCount },
  flalign: { layout: "align", inner: "aligned" },
  eqnarray: { layout: "align", inner: "aligned", asAlign: withoutSecondMarks },
};

export const MATH_ENVIRONMENTS = Object.keys(ENVIRONMENTS);

/** The environment that is the whole formula, if there is one, and what is in it. */
function outerEnvironment(tex: Tex): { name?: string; body: Tex } {
  const name = tex.length === 1 ? environmentName(tex[0]) : undefined;
  return name && MATH_ENVIRONMENTS.includes(name.replace("*", ""))
    ? { name, body: (tex[0] as TexGroup).content }
    : { body: tex };
}

/** Formulas, and between each two the prose that `\intertext` sets between rows. */
export function splitAtIntertext(source: string): string[] {
  const { name, body } = outerEnvironment(parseFormula(source));
  const at = body.findIndex((node) => node === "\\intertext" || node === "\\shortintertext");
  const after = new TexCursor(body.slice(at + 1));
  const prose = at >= 0 && after.argument();
  if (!name || !prose) return [source];
  const wrapped = (rows: Tex): string => {
    const end = rows.findLastIndex((node) => !isSpace(node) && !endsRow(node)) + 1;
    return end > 0 ? printTex([environment(name, rows.slice(0, end))]) : "";
  };
  return [wrapped(body.slice(0, at)), printTex(prose), ...splitAtIntertext(wrapped(after.rest()))];
}

/** `id` is the label that follows the formula, which numbers it as a whole. */
export function readEquation({ text, line }: Excerpt, id: string | undefined, reader: Reader): Equation {
  if (id && labelKind(id)?.family !== "equation") {
    reader.refuse(line, `An equation's label must start with "eq-": ${id}`);
  }
  // bookdown writes a label as (\#eq:name).
  const { name, body: written } = outerEnvironment(parseFormula(text.replace(/\(\\#(eq:[^()\s]+)\)/g, "\\label{$1}")));
  const { layout, inner, asAlign = (tex: Tex) => tex } = ENVIRONMENTS[name?.replace("*", "") ?? ""] ?? {};
  const body = asAlign(rewriteTex(written, unnumbered));
  const isCounted = name !== undefined && name !== "displaymath" && !name.endsWith("*");
  const place = reader.placeOf(line);
  const rows = layout && !id ? rowsOf(body).map((row) => readRow(row, undefined, isCounted, line, reader)) : [];
  if (rows.some(({ isNumbered }) => isNumbered)) return { type: "equation", place, layout, rows };
  const whole = inner ? [environment(inner, body)] : body;
  return { type: "equation", place, rows: [readRow(whole, id, isCounted, line, reader)] };
}

/** KaTeX would number an environment that is only part of the formula, by a count of its own. */
const unnumbered: TexVisitor = (node) => {
  const name = environmentName(node)?.replace("*", "");
  if (name !== "equation" && name !== "align" && name !== "gather") return undefined;
  const content = rewriteTex((node as TexGroup).content, unnumbered);
  return name === "equation" ? content : [environment(`${name}ed`, content)];
};

function withoutColumnCount(body: Tex): Tex {
  const cursor = new TexCursor(body);
  return /^\d+$/.test(printTex(cursor.argument() ?? [])) ? cursor.rest() : body;
}

/** eqnarray has an & on each side of its relation, where align has one before it. */
function withoutSecondMarks(body: Tex): Tex {
  let marks = 0;
  return body.filter((node) => {
    if (endsRow(node)) marks = 0;
    return node !== "&" || ++marks !== 2;
  });
}

function readRow(row: Tex, id: string | undefined, isCounted: boolean, line: number, reader: Reader): EquationRow {
  const labels = id ? [id] : [];
  const tags: string[] = [];
  let isSuppressed = false;
  const tex = rewriteTex(row, (node, after) => {
    if (node === "\\nonumber" || node === "\\notag") isSuppressed = true;
    else if (node === "\\label" || node === "\\tag") {
      after.token(/^\*/);
      const argument = after.argument();
      if (!argument) return undefined;
      (node === "\\label" ? labels : tags).push(printTex(argument).trim());
    } else return undefined;
    return [];
  });
  if (new Set(labels).size > 1 || tags.length > 1) {
    const remedy = "Keep one. To number several rows, write \\begin{align} with a \\label or \\tag in each.";
    reader.refuse(line, `This formula has one number, and more than one ${tags.length > 1 ? "tag" : "label"}.`, remedy);
  }
  const isNumbered = labels.length > 0 || tags.length > 0 || (isCounted && !isSuppressed);
  return {
    tex: printTex(tex)
      .replace(/\n\s*\n/g, "\n")
      .trim(),
    id: labels[0],
    tag: tags[0],
    isNumbered,
  };
}
