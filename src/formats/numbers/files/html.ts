// A web page: its tables, listings and paragraphs.
import { type DefaultTreeAdapterTypes as Dom, parse, parseFragment } from "parse5";
import { UserError } from "../../../core/errors.ts";
import type { Block, Fragment, Layout } from "../blocks.ts";
import { squeezed, toProse } from "../passage.ts";
import { toTables } from "../table/table.ts";
import { withCaptions } from "./captions.ts";
import { codeBlock, consoleBlocks } from "./console.ts";

import { fromLine, type Origin, wholeFile } from "./origin.ts";
import { texToText } from "./tex-text.ts";

const UNSEEN = /^(?:head|script|style|svg|nav|button|annotation|template|noscript)$/;
const INLINE =
  /^(?:a|abbr|b|big|br|cite|code|del|em|font|i|img|ins|kbd|mark|math|m[a-z]+(?<!main|menu)|q|s|samp|small|span|strong|sub|sup|time|tt|u|var|#text|#comment)$/;
/** The classes by which Pandoc, knitr and Jupyter mark code. */
const CODE = /\b(?:sourceCode|r|python|stata|julia|language-\w+|highlight|input_area)\b/;
const OUTPUT = /(?:^|\s)(?:output(?:_\w+)?|cell-output\S*|jp-OutputArea)(?:\s|$)/;
/** Such as "In [3]:". */
const PROMPT = /\b(?:prompt|jp-(?:In|Out)putPrompt)\b/;
const MOST_SPANNED = 999;
/** As deep as browsers go. */
const DEEPEST = 512;

export function htmlBlocks(source: string, origin: Origin): Block[] {
  const blocks: Block[] = [];

  function visit(parent: Dom.ParentNode, within: Origin): void {
    let run: Dom.ChildNode[] = [];
    const endRun = (): void => {
      const fragment = textOf(run, within);
      if (fragment.text)
        blocks.push({ ...toProse(fragment, within.file, within.role), isHeading: /^h\d$/.test(parent.nodeName) });
      run = [];
    };
    for (const node of parent.childNodes) {
      if (INLINE.test(node.nodeName) && !descendants(node, "table").length) run.push(node);
      else if ("tagName" in node && !UNSEEN.test(node.tagName)) {
        endRun();
        if (PROMPT.test(attribute(node, "class"))) continue;
        const inner = OUTPUT.test(attribute(node, "class")) ? { ...within, role: "output" as const } : within;
        if (node.tagName === "pre") blocks.push(...listing(node, inner));
        else if (node.tagName !== "table" || descendants(node, "table").length > 0) visit(node, inner);
        else blocks.push(...toTables(layoutOf(node, inner), inner.file, inner.role));
      }
    }
    endRun();
  }

  const page = parse(source, { sourceCodeLocationInfo: true });
  refuseIfTooDeep(page, origin.file);
  visit(page, origin);
  return withCaptions(blocks);
}

export function htmlToText(source: string): string {
  const fragment = parseFragment(source);
  refuseIfTooDeep(fragment);
  return textOf(fragment.childNodes, wholeFile("")).text;
}

function refuseIfTooDeep(root: Dom.ParentNode, file?: string): void {
  let level: Dom.Node[] = [root];
  for (let depth = 0; level.length > 0 && depth < DEEPEST; depth++)
    level = level.flatMap((node) => ("childNodes" in node ? node.childNodes : []));
  if (level.length === 0) return;
  throw new UserError({
    place: file ? { file } : undefined,
    cause: `HTML elements are nested over ${DEEPEST} deep.`,
    remedy: "Close them.",
  });
}

function listing(pre: Dom.Element, origin: Origin): Iterable<Block> {
  const text = descendants(pre, "#text")
    .map((node) => (node as Dom.TextNode).value)
    .join("");
  const first = fromLine(origin, lineOf(descendants(pre, "#text")[0] ?? pre), "output");
  const classes = [pre, pre.parentNode, pre.childNodes[0]].map((node) => attribute(node, "class")).join(" ");
  return CODE.test(classes) && origin.role !== "output"
    ? [codeBlock(text.split("\n"), first)]
    : consoleBlocks(text.split("\n"), first);
}

function layoutOf(table: Dom.Element, origin: Origin): Layout {
  const lines = descendants(table, "tr") as Dom.Element[];
  /** For each column, the last row that a cell from above reaches. */
  const reached: number[] = [];
  const rows = lines.map((line, at) => {
    const row: Layout["rows"][number] = [];
    let column = 0;
    for (const cell of line.childNodes.filter(({ nodeName }) => /^t[dh]$/.test(nodeName))) {
      const fragment = textOf([cell], origin);
      for (; reached[column] >= at; column++) row.push({ text: "", position: fragment.position });
      const [span, height] = ["colspan", "rowspan"].map((name) =>
        Math.min(Number(attribute(cell, name)) || 1, MOST_SPANNED),
      );
      row.push({ ...fragment, span });
      for (const end = column + span; column < end; column++) reached[column] = at + height - 1;
    }
    return row;
  });
  const headerRows = lines.filter(({ parentNode }) => parentNode?.nodeName === "thead").length || undefined;
  return { rows, headerRows, caption: descendants(table, "caption").map((caption) => textOf([caption], origin)) };
}

function textOf(nodes: Dom.ChildNode[], origin: Origin): Fragment {
  const fragmentsOf = (node: Dom.ChildNode): Fragment[] => {
    const mark = (text: string): Fragment => ({ text, position: origin.positionOf(lineOf(node)) });
    if (node.nodeName === "#text") {
      const text = (node as Dom.TextNode).value
        .replace(/(?<!\d)\u00a0|\u00a0(?!\d{3})/g, " ")
        .replace(/[\u200b\u2060\u00ad]/g, "");
      const shown = text.replace(/\\\((.*?)\\\)/g, (_, formula) => texToText(formula));
      return shown.split(/(?<=\n)/).map((line, at) => ({ text: line, position: origin.positionOf(lineOf(node) + at) }));
    }
    if (!("tagName" in node) || UNSEEN.test(node.tagName) || node.tagName === "del") return [];
    const inner = node.childNodes.flatMap(fragmentsOf);
    if (node.tagName === "sup") return /^[\p{L}\d−-]/u.test(inner[0]?.text ?? "") ? [mark("^"), ...inner] : inner;
    return node.tagName === "br" || !INLINE.test(node.tagName) ? [mark(" "), ...inner, mark(" ")] : inner;
  };
  return squeezed(nodes.flatMap(fragmentsOf));
}

function lineOf(node: Dom.ChildNode): number {
  return (node.sourceCodeLocation?.startLine ?? 1) - 1;
}

function attribute(node: Dom.Node | null | undefined, name: string): string {
  return (node && "attrs" in node && node.attrs.find((pair) => pair.name === name)?.value) || "";
}

/** The outermost nodes of a name within a node. */
function descendants(node: Dom.Node, name: string): Dom.ChildNode[] {
  return "childNodes" in node
    ? node.childNodes.flatMap((child) => (child.nodeName === name ? [child] : descendants(child, name)))
    : [];
}
