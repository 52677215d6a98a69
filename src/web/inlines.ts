import { isPdf } from "../core/files.ts";
import { drawingPath } from "../document/addresses.ts";
import { withShareInPercent } from "../document/latex/lengths.ts";
import { withoutLinks } from "../document/passes/resolve.ts";
import type { Attributed, Equation, Inline, NodeOf, Style } from "../document/tree.ts";
import { walk } from "../document/walk.ts";
import { type Content, type Html, html, raw } from "../formats/html.ts";
import { texText } from "../formats/tex/text.ts";
import type { Writer } from "./writer.ts";

const TAGS: Record<Exclude<Style, "smallCaps">, string> = {
  emph: "em",
  strong: "strong",
  strikeout: "s",
  underline: "u",
  subscript: "sub",
  superscript: "sup",
};

export function writeInline(writer: Writer, node: Inline): Content {
  switch (node.type) {
    case "text":
      return node.text;
    case "lineBreak":
      return raw("<br>\n");
    case "code":
      return html`<code${writer.attributes(node)}>${node.text}</code>`;
    case "math":
      return writer.formula(node.tex, false, node.place);
    case "equation":
      return equation(writer, node);
    case "link":
      return link(writer, node);
    case "image":
      return picture(writer, node);
    case "span":
      return html`<${node.tag ?? "span"}${writer.attributes(node)}>${writer.write(node.content)}</${node.tag ?? "span"}>`;
    case "smallCaps":
      return html`<span class="smallcaps">${writer.write(node.content)}</span>`;
    case "rawInline":
      return writer.passOn(node);
    case "note": {
      const number = writer.notes.push(node.content);
      return html`<sup class="footnote-ref"><a href="#fn${number}" id="fnref${number}">${number}</a></sup>`;
    }
    case "citation":
      return writer.write(node.content);
    case "reference":
      if (writer.materials.labels.get(node.label)?.isOffWeb) return writer.write(node.content);
      return html`<a href="${node.to && writer.address(node.to)}">${writer.write(node.content)}</a>`;
    case "value":
      return html`<a${writer.attributes(node, "value")} href="${node.to && writer.address(node.to)}" title="Computed: ${node.path}">${writer.write(node.content)}</a>`;
    case "verdict": {
      const attributes = node.assumes ? { title: `Assumes: ${node.assumes}` } : undefined;
      const tag = writer.attributes({ attributes }, "verdict", node.verdict, node.assumes && "assuming");
      return html`<span${tag}>${writer.write(node.content)}</span>`;
    }
    default:
      return html`<${TAGS[node.type]}>${writer.write(node.content)}</${TAGS[node.type]}>`;
  }
}

/** A link cannot hold another, so the marks of footnotes in its words come after it. */
function link(writer: Writer, node: NodeOf<"link">): Html {
  const notes: Inline[] = [];
  walk(node.content, (inner) => {
    if (inner.type === "note") notes.push(inner);
    return inner.type !== "note";
  });
  const address = node.to ? writer.address(node.to) : node.url;
  return html`<a${writer.attributes(node)} href="${address}">${writer.write(withoutLinks(node.content))}</a>${writer.write(notes)}`;
}

function picture(writer: Writer, node: NodeOf<"image">): Html {
  const to = node.to && isPdf(node.to.path) ? { path: drawingPath(node.to.path) } : node.to;
  const [tag, address] = [writer.attributes(sized(node)), to ? writer.address(to) : node.url];
  if (/\.(pdf|e?ps|tiff?|[ew]mf)$/i.test(address)) {
    const remedy = "Save it in the project as PDF, SVG, PNG or JPEG.";
    writer.problems.push({ place: node.place, cause: `A browser cannot show ${node.url}.`, remedy });
  }
  return html`<img${tag} src="${address}" alt="${node.alt}">`;
}

/** Turns a width and height, which may be in Pandoc's units or be a share of LaTeX's line, into a style. */
export function sized<Sized extends Attributed>(node: Sized): Sized {
  const { width, height, style, ...rest } = node.attributes ?? {};
  const length = (written: string): string => withShareInPercent(written).replace(/^[\d.]+$/, "$&px");
  const rules = [width && `width:${length(width)}`, height && `height:${length(height)}`, style].filter(Boolean);
  return rules.length > 0 ? { ...node, attributes: { ...rest, style: rules.join(";") } } : node;
}

function equation(writer: Writer, { layout, rows, place }: Equation): Html {
  const [first] = rows;
  const scrolling = (tex: string): Html =>
    html`<span class="scroll" tabindex="0">${writer.formula(tex, true, place)}</span>`;
  if (layout) {
    // KaTeX alone knows where each row is, so it sets their numbers.
    const lines = rows.map(({ tex, number }) => (number ? `${tex}\\tag{${texText(number)}}` : tex));
    const anchors = rows.map(({ id }) => id && html`<span id="${id}"></span>`);
    return html`<span class="equation rows">${anchors}${scrolling(`\\begin{${layout}*}${lines.join("\\\\ ")}\\end{${layout}*}`)}</span>`;
  }
  const number = first.id
    ? html`<a class="equation-number" href="#${first.id}">(${first.number})</a>`
    : first.number && html`<span class="equation-number">(${first.number})</span>`;
  return html`<span class="equation"${first.id && html` id="${first.id}"`}>${scrolling(first.tex)}${number}</span>`;
}
