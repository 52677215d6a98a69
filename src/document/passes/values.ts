// Computed values, in prose and in formulas.

import { stepsOfKind } from "../../config/pipeline.ts";
import { describePlace, type Place, UserError } from "../../core/errors.ts";
import { texText } from "../../formats/tex/text.ts";
import { lookUp } from "../../runner/look-up.ts";
import { splitAtBars } from "../../runner/value-path.ts";
import { provenancePage } from "../addresses.ts";
import type { InlineValue } from "../code/inline-values.ts";
import type { PageContext } from "../context.ts";
import { inlines } from "../nodes.ts";
import { formatNumber, numberInlines, numberTex, PROSE_DIGITS, shownText } from "../number-format.ts";
import type { Quote } from "../report.ts";
import type { Inline, NodeOf } from "../tree.ts";
import { findAll, type Rewrite, rewriteWithin } from "../walk.ts";

/** How far back a repeated quote is sought, as looking through them all would be quadratic. */
const MOST_QUOTES_IN_A_LINE = 20;
const LINKED = ["link", "citation", "reference", "note"] as const;
const IN_FORMULA = /\{\{(\s*([A-Za-z_][\w-]*)[^{}]*)\}\}/g;

/** Undefined if its experiment has failed, or has yet to run. */
function quote(context: PageContext, path: string, format: string | undefined, place: Place) {
  const found = lookUp(context.materials.results, path);
  if (!found) return undefined;
  const { value } = found;
  if (format && typeof value !== "number") {
    const cause = `{{ ${path} }} is ${JSON.stringify(value)}, which is not a number.`;
    throw new UserError({ cause, remedy: `Remove "| ${format}".` });
  }
  const isNumber = typeof value === "number";
  const { thousands } = context.materials.words;
  const text = isNumber ? formatNumber(value, format, PROSE_DIGITS).replaceAll(",", thousands) : String(value);
  const shown = isNumber ? shownText(value, format).replaceAll(",", thousands) : text;
  const quoted: Quote = {
    ...found,
    format,
    shown,
    tex: isNumber ? numberTex(text).replaceAll("\u202f", "\\,") : texText(text),
    place,
  };
  const { quotes } = context.gathered;
  // A picture's caption is also its description, and a macro may be used twice in a formula.
  const isSame = (other: Quote): boolean =>
    other.path === found.path && other.format === format && describePlace(other.place) === describePlace(place);
  if (!quotes.slice(-MOST_QUOTES_IN_A_LINE).some(isSame)) quotes.push(quoted);
  return { ...quoted, content: isNumber ? numberInlines(text) : inlines(text) };
}

/** The id of a quoted value on its step's provenance page. An id may hold no spaces. */
export function valueId(path: string): string {
  return `value-${path.replace(/[\s%]/g, encodeURIComponent)}`;
}

export function inlineQuotes({ materials }: PageContext, values: InlineValue[]): Quote[] {
  return values.flatMap(({ step: id, path, text, place }) => {
    const step = materials.pipeline.steps.get(id);
    return step ? { step, task: id, fields: [], path, value: text, shown: text, tex: text, place } : [];
  });
}

export function resolveValue(context: PageContext, node: NodeOf<"value">, resolve: Rewrite): Inline | Inline[] {
  const { pipeline } = context.materials;
  // With no experiments, doubled braces can only be the author's text.
  if (!node.page && pipeline.manuscript && stepsOfKind(pipeline, "experiment").length === 0) {
    return inlines(`{{${[node.path, node.format].filter(Boolean).join("|")}}}`);
  }
  const quoted = node.page
    ? { ...rewriteWithin(node, resolve), step: pipeline.steps.get(node.page) }
    : quote(context, node.path, node.format, node.place ?? { file: context.path });
  if (!quoted?.step) return { type: "text", text: "…" };
  const { step, path, content } = quoted;
  // One link cannot hold another.
  if (LINKED.some((type) => findAll(content, type).length > 0)) return content;
  const to = { ...provenancePage(pipeline, step), fragment: valueId(path) };
  return { ...node, path, content, to, attributes: { "data-step": step.id } };
}

/** A picture's description, with the values that it quotes. */
export function fillAlt(context: PageContext, { alt, place = { file: context.path } }: NodeOf<"image">): string {
  return alt.replace(/\{\{ ([^{}]*) \}\}/g, (whole, inside: string) => {
    const [path, format] = splitAtBars(inside);
    const isValue = context.materials.results.steps.has(/^[\w-]*/.exec(path)?.[0] ?? "");
    return isValue ? (quote(context, path, format, place)?.shown ?? "…") : whole;
  });
}

/** Doubled braces are also TeX, and stay so unless they name an experiment. */
export function fillValues(context: PageContext, tex: string, place: Place): string {
  const { results } = context.materials;
  return tex.replace(IN_FORMULA, (whole, inside: string, name: string) => {
    const [path, format] = splitAtBars(inside);
    const hasFormat = /^(fixed|sig|percent|pvalue|int)\b/.test(format ?? "");
    if (!hasFormat && !results.steps.has(name)) {
      if (/^\s+[\w-]{2,}(\[.+=.+\])?(\.[\w-]+)+\s+$/.test(inside)) {
        context.gathered.warnings.push({ place, cause: `${whole} names no experiment, so it is set as TeX.` });
      }
      return whole;
    }
    // An experiment may happen to be called n, and \frac{{n}}{2} or {{n \choose k}} is then still TeX.
    const isBareObject = inside === name && typeof results.value(name) === "object";
    const isPath = path === name || /^[.[]/.test(path.slice(name.length));
    if (!hasFormat && (isBareObject || !isPath)) return whole;
    const filled = quote(context, path, format, place)?.tex ?? "\\ldots";
    // A relation within braces would lose the space around it.
    return /^[=<]/.test(filled) ? filled : `{${filled}}`;
  });
}
