// Any node as HTML.

import { figureHtml } from "../displays/figure/markup.ts";
import { captionLocation, figureAlign, isCaptionAbove, layoutRows, verticalAlign } from "../document/layout.ts";
import { inlines, paragraph, span } from "../document/nodes.ts";
import type { Block, Callout, Float, Heading, Inline, List, Node, NodeOf, Theorem } from "../document/tree.ts";
import { nameWith } from "../document/words.ts";
import { type Content, type Html, html, joined, raw } from "../formats/html.ts";
import { sized, writeInline } from "./inlines.ts";
import { writeTable } from "./table.ts";
import type { Writer } from "./writer.ts";

export function writeNode(writer: Writer, node: Node): Content {
  switch (node.type) {
    case "paragraph":
      return html`<p${writer.attributes(node)}>${writer.write(node.content)}</p>\n`;
    case "plain":
      return writer.write(node.content);
    case "heading":
      return html`<h${node.level}${writer.attributes(node)}>${numberedTitle(writer, node.number, node.content)}</h${node.level}>\n`;
    case "codeBlock":
      return listing(writer, node);
    case "blockQuote":
      return html`<blockquote>\n${writer.write(node.content)}</blockquote>\n`;
    case "list":
      return list(writer, node);
    case "definitionList":
      return definitions(writer, node);
    case "horizontalRule":
      return raw("<hr>\n");
    case "table":
      return writeTable(writer, node);
    case "div": {
      if (node.classes?.includes("panel-tabset") && node.content.some(({ type }) => type === "heading"))
        return tabset(writer, node);
      const tag = node.tag ?? "div";
      return html`<${tag}${writer.attributes(sized(node))}>${laidOut(writer, node)}</${tag}>\n`;
    }
    case "rawBlock":
      return writer.passOn(node);
    case "float":
      return float(writer, node);
    case "plot":
      return raw(figureHtml(node.figure));
    case "theorem":
      return theorem(writer, node);
    case "callout":
      return callout(writer, node);
    case "bibliography":
      return html`<div id="refs" class="references">\n${writer.write(node.content)}</div>\n`;
    case "pageBreak":
      return raw('<div class="page-break"></div>\n');
    case "shortcode":
      return undefined;
    default:
      return writeInline(writer, node);
  }
}

export function numberedTitle(writer: Writer, number: string | undefined, title: Inline[]): Html {
  return html`${number && html`<span class="section-number">${number}</span> `}${writer.write(title)}`;
}

/** The footnotes of all that has been written so far. */
export function footnotes(writer: Writer): Content {
  const items: Html[] = [];
  // A note may add another as it is written.
  for (const [index, content] of writer.notes.entries()) {
    const back: Inline = {
      type: "link",
      url: `#fnref${index + 1}`,
      classes: ["footnote-backref"],
      content: inlines("↩︎"),
    };
    items.push(html`<li id="fn${index + 1}">${writer.write(withEnding(content, inlines(" ", back)))}</li>\n`);
  }
  return items.length > 0 && html`<hr>\n<section class="footnotes"><ol>\n${items}</ol></section>\n`;
}

function withEnding(content: Block[], ending: Inline[]): Block[] {
  const last = content.at(-1);
  if (last?.type !== "paragraph") return [...content, paragraph(ending)];
  return [...content.slice(0, -1), { ...last, content: [...last.content, ...ending] }];
}

function listing(writer: Writer, { text, ...given }: NodeOf<"codeBlock">): Html {
  const [language, ...classes] = given.classes ?? [];
  const { filename, "code-line-numbers": numbers, ...attributes } = given.attributes ?? {};
  const isNumbered = numbers === "true" || classes.some((name) => /^number-?lines$/i.test(name));
  const coloured = language && writer.materials.cache.call("highlight", text, language.toLowerCase());
  const lines: Content[] = coloured ? coloured.map(raw) : text.split("\n");
  const code = joined(isNumbered ? lines.map((line) => html`<span class="line">${line}</span>`) : lines, "\n");
  const tag = writer.attributes({ ...given, classes, attributes }, isNumbered && "numbered");
  // A box that scrolls must be reachable by keyboard.
  const box = html`<pre${tag} tabindex="0"><code${language && html` class="language-${language}"`}>${code}</code></pre>\n`;
  return filename ? html`<div class="named-code"><p>${filename}</p>${box}</div>\n` : box;
}

function list(writer: Writer, node: List): Html {
  const items = node.items.map((item) => html`<li${writer.attributes(item)}>${writer.write(item.content)}</li>\n`);
  if (!node.numbering) return html`<ul${writer.attributes(node)}>\n${items}</ul>\n`;
  const { start, style, delimiter } = node.numbering;
  const tag = writer.attributes(node, delimiter === "()" && `bracketed-${style}`);
  return html`<ol${tag}${start !== 1 && html` start="${start}"`}${style !== "1" && html` type="${style}"`}>\n${items}</ol>\n`;
}

function definitions(writer: Writer, node: NodeOf<"definitionList">): Html {
  const items = node.items.map((item) => {
    const term = writer.write(item.term);
    const meanings = item.definitions.map(({ content }) => html`<dd>${writer.write(content)}</dd>`);
    return html`<div${writer.attributes(item)}><dt>${term}</dt>${meanings}</div>\n`;
  });
  return html`<dl${writer.attributes(node)}>\n${items}</dl>\n`;
}

/** Sets blocks side by side, if `layout-ncol`, `layout-nrow` or `layout` asks. */
function laidOut(writer: Writer, node: NodeOf<"div" | "float">): Html {
  const rows = layoutRows(node)?.map((row) => {
    const panels = row.map(
      ({ block, share }) => html`<div style="--share:${share.toFixed(4)}">${block && writer.write([block])}</div>`,
    );
    return html`<div class="side-by-side ${verticalAlign(node, row)}-aligned">${panels}</div>`;
  });
  return rows ? html`${rows}` : writer.write(node.content);
}

/** A tab for each heading. They are radio buttons, so that they work by keyboard and with no script. */
function tabset(writer: Writer, node: NodeOf<"div">): Html {
  const first = node.content.findIndex(({ type }) => type === "heading");
  const { level, id: group } = node.content[first] as Heading;
  const starts = node.content.flatMap((block, at) => (block.type === "heading" && block.level <= level ? at : []));
  const tabs = starts.map((start, at) => {
    const { id, content } = node.content[start] as Heading;
    const button = html`<input type="radio" name="tabs-${group}"${at === 0 && raw(" checked")}>`;
    return html`<label id="${id}">${button}${writer.write(content)}</label><div>${writer.write(node.content.slice(start + 1, starts[at + 1]))}</div>`;
  });
  return html`${writer.write(node.content.slice(0, first))}<div${writer.attributes(node, "tabs")}>${tabs}</div>\n`;
}

function float(writer: Writer, node: Float): Html {
  const { kind, name, number, computed } = node;
  const isPart = number !== undefined && name?.endsWith(`(${number})`);
  const label = name && html`<span class="caption-label">${isPart ? `(${number})` : `${name}.`}</span> `;
  const links = computed && html` <span class="downloads">${writer.write(computed.links)}</span>`;
  const caption = (): Content =>
    (label || node.caption.length > 0) && html`<figcaption>${label}${writer.write(node.caption)}${links}</figcaption>`;
  const body = (): Html => laidOut(writer, node);
  const attributes = computed ? { "data-step": computed.step } : undefined;
  const align = figureAlign(node);
  const isInMargin = captionLocation(node) === "margin";
  const tag = writer.attributes(
    { ...node, attributes },
    kind,
    align !== "center" && `${align}-aligned`,
    isInMargin && "margin-caption",
  );
  const figure = html`<figure${tag}>${isCaptionAbove(node) || isInMargin ? [caption(), body()] : [body(), caption()]}</figure>`;
  if (!computed?.values) return html`${figure}\n`;
  const summary = nameWith(writer.materials.words.values, name ?? "");
  return html`${figure}<details class="values"><summary>${summary}</summary>${writeTable(writer, computed.values)}</details>\n`;
}

function theorem(writer: Writer, node: Theorem): Html {
  const title = node.title.length > 0 && [" (", node.title, ")"];
  const lead = inlines(span({ classes: ["theorem-title"] }, node.name, title, "."), " ");
  const [first, ...rest] = node.content;
  const content =
    first?.type === "paragraph"
      ? [{ ...first, content: [...lead, ...first.content] }, ...rest]
      : [paragraph(lead), ...node.content];
  const ended = node.kind === "proof" ? withEnding(content, [span({ classes: ["proof-end"] }, "□")]) : content;
  // The theme has another use for a class such as "remark".
  const classes = node.classes?.filter((name) => name !== node.kind);
  return html`<div${writer.attributes({ ...node, classes }, "theorem", `theorem-${node.kind}`)}>\n${writer.write(ended)}</div>\n`;
}

function callout(writer: Writer, node: Callout): Html {
  const collapse = node.attributes?.collapse;
  const tag = writer.attributes({ ...node, attributes: undefined }, "callout", `callout-${node.kind}`);
  const [title, body] = [writer.write(node.title), writer.write(node.content)];
  if (collapse === undefined) return html`<div${tag}><p class="callout-title">${title}</p>\n${body}</div>\n`;
  return html`<details${tag}${collapse === "false" && raw(" open")}><summary class="callout-title">${title}</summary>\n${body}</details>\n`;
}
