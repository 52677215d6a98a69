// Fills in what a node means: its value, its number, its citation, or where it leads.

import type { Place } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { expandMacros, type Macro } from "../../formats/tex/macros.ts";
import { parseTex, printTex, type Tex } from "../../formats/tex/parse.ts";
import { rewriteTex } from "../../formats/tex/rewrite.ts";
import { texText } from "../../formats/tex/text.ts";
import { PageContext, type Target } from "../context.ts";
import { labelKind } from "../labels.ts";
import { plainFormula } from "../latex/plain-tex.ts";
import { inlines } from "../nodes.ts";
import { formulaFault } from "../renderers/formula-fault.ts";
import { isForAnotherTool } from "../tolerated-faults.ts";
import type { Block, Citation, Inline, Node, NodeOf } from "../tree.ts";
import { type Rewrite, rewrite, rewriteWithin } from "../walk.ts";
import { withNumberColumns } from "./columns.ts";
import { destinationOf, pictureOf } from "./links.ts";
import { fillAlt, fillValues, resolveValue } from "./values.ts";

const UNKNOWN = "??";

/** The citations as their style sets them. */
export interface Cited {
  contentOf(citation: Citation): Inline[];
  references: Block[];
  /** The page that lists the references. */
  path: string;
}

/** `ownMacros` are the page's, which win over those of the rest of the report. */
export function resolver(context: PageContext, ownMacros: Macro[], cited?: Cited): Rewrite {
  const { labels, macros } = context.materials;

  function targetOf(label: string, place?: Place): Target | undefined {
    const target = labels.get(label);
    if (target) return target;
    const ofItsKind = [...labels.keys()].filter((other) => labelKind(other) === labelKind(label));
    const instead = `It is shown as ${UNKNOWN}.`;
    context.gathered.problems.push({
      place,
      cause: `Unknown reference @${label}.`,
      remedy: suggest(label, ofItsKind),
      instead,
    });
    return undefined;
  }

  function reference(node: NodeOf<"reference">): Inline {
    const found = targetOf(node.label, node.place);
    if (!found) return { type: "strong", content: inlines(UNKNOWN) };
    const { path, title = [], ...target } = found;
    // A tag may hold another equation's number.
    const [name, number] = [target.name, target.number].map(
      (text) => text && withNumbers(parseTex(text), String, node.place),
    );
    const short = node.form === "bracketed" ? `(${number})` : number;
    const words = number && node.form !== "named" ? short : name;
    // Within a title, a reference to an unnumbered section could lead back to that title.
    const quoted: Rewrite = (inner) =>
      inner.type === "reference" ? inlines(labels.get(inner.label)?.name ?? "…") : resolveRepeated(inner);
    const content = words ? inlines(words) : withoutLinks(rewrite(title, quoted));
    return { ...node, name, number, to: { path, fragment: node.label }, content };
  }

  /** Replaces each `\ref` and `\eqref` by the number that it stands for. */
  function withNumbers(tex: Tex, wrap: (number: string) => string, place?: Place): string {
    const numbered = rewriteTex(tex, (node, after) => {
      const label = (node === "\\ref" || node === "\\eqref") && after.argument();
      if (!label) return undefined;
      const { number = "" } = targetOf(printTex(label).trim(), place) ?? { number: UNKNOWN };
      return [wrap(node === "\\eqref" ? `(${number})` : number)];
    });
    return printTex(numbered);
  }

  function formula(written: string, place: Place = { file: context.path }): string {
    const find = (name: string): Macro | undefined => {
      const own = ownMacros.filter((macro) => macro.name === name);
      const isBefore = (macro: Macro): boolean =>
        macro.place.file !== place.file || (macro.place.line ?? 0) <= (place.line ?? 0);
      const macro = own.findLast(isBefore) ?? macros.get(name);
      return macro && { ...macro, body: fillValues(context, macro.body, place) };
    };
    const expanded = printTex(expandMacros(fillValues(context, written, place), find));
    return withNumbers(parseTex(plainFormula(expanded)), (number) => `\\text{${number}}`, place);
  }

  /** LaTeX knows commands that KaTeX does not. In any other page, a writer refuses the formula. */
  function orSource(node: NodeOf<"math" | "equation">): Inline {
    const { pipeline, cache } = context.materials;
    if (!isForAnotherTool(pipeline, node.place?.file)) return node;
    const fault = formulaFault(cache, node);
    if (!fault) return node;
    context.gathered.warnings.push({ place: node.place, cause: `Bad TeX: ${fault} Its source is shown.` });
    return node.type === "math"
      ? { type: "code", text: node.tex }
      : { ...node, rows: node.rows.map((row) => ({ ...row, tex: texText(row.tex) })) };
  }

  function resolveNode(node: Node): Node | Node[] | undefined {
    switch (node.type) {
      case "value":
        return resolveValue(context, node, resolve);
      case "reference":
        return reference(node);
      case "math":
        return orSource({ ...node, tex: formula(node.tex, node.place) });
      case "equation":
        return orSource({
          ...node,
          rows: node.rows.map((row) => {
            const number = row.number && withNumbers(parseTex(row.number), String, node.place);
            return { ...row, tex: formula(row.tex, node.place), number, tag: row.tag && number };
          }),
        });
      case "citation":
        return { ...rewriteWithin(node, resolve), content: rewrite(cited?.contentOf(node) ?? [], resolveRepeated) };
      case "bibliography":
        return { ...node, content: rewrite(cited?.references ?? [], resolveRepeated) };
      case "image":
        return node.to ? node : { ...node, to: pictureOf(context, node), alt: fillAlt(context, node) };
      case "link":
        return rewriteWithin({ ...node, to: node.to ?? destinationOf(context, node.url, node.place) }, resolve);
      case "rawBlock":
      case "rawInline": {
        const addresses = node.addresses?.map((address) => {
          // A phrase from a YAML file has a column, and all of it stands at that one place.
          const place = node.place && !node.place.column ? { ...node.place, line: address.line } : node.place;
          return { ...address, to: destinationOf(context, address.url, place) };
        });
        return { ...node, addresses };
      }
      case "table":
        return withNumberColumns(rewriteWithin(node, resolve));
      case "float": {
        const { computed, ...float } = rewriteWithin(node, resolve);
        const [values] = rewrite(computed?.values ? [computed.values] : [], resolve);
        return { ...float, computed: computed && { ...computed, values } };
      }
    }
    return undefined;
  }

  /** A node that cannot be resolved becomes a problem, and is left out. */
  function resolve(node: Node): Node | Node[] | undefined {
    if (node.type === "text") return node;
    let resolved: Node | Node[] | undefined = [];
    context.attempt("place" in node ? node.place : undefined, () => {
      resolved = resolveNode(node);
    });
    return resolved;
  }

  let resolveUncounted: Rewrite | undefined;

  /** For nodes that repeat what is written elsewhere, so that a value in them is not counted as quoted twice. */
  function resolveRepeated(node: Node): Node | Node[] | undefined {
    if (node.type === "link" && node.url.startsWith("#ref-") && cited) {
      const to = { path: cited.path, fragment: node.url.slice(1) };
      return rewriteWithin({ ...node, to, classes: ["citation"] }, resolveRepeated);
    }
    if (!["value", "reference", "math", "equation", "link", "citation"].includes(node.type)) return undefined;
    resolveUncounted ??= resolver(new PageContext(context.materials, context.path), ownMacros, cited);
    return resolveUncounted(node);
  }

  return resolve;
}

/** For text that goes inside a link, which cannot hold another. */
export function withoutLinks(content: Inline[]): Inline[] {
  return rewrite(content, (node) => {
    if (node.type === "note") return [];
    const isLink =
      node.type === "link" || node.type === "value" || node.type === "reference" || node.type === "citation";
    return isLink ? withoutLinks(node.content) : undefined;
  });
}
