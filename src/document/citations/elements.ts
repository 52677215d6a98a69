// Citations to Pandoc's elements, and what citeproc makes of them back to nodes.
import type { Place } from "../../core/errors.ts";
import { type Element, element, words } from "../../formats/pandoc/ast.ts";
import { joinedTexts } from "../nodes.ts";
import type { Block, Citation, CitedItem, Inline, Style } from "../tree.ts";

/** Citeproc leaves a formula alone, so a node that is held back is sent as one that starts thus. */
const HELD = "%held ";
const STYLES: Record<string, Style> = {
  Emph: "emph",
  Strong: "strong",
  Strikeout: "strikeout",
  Underline: "underline",
  Subscript: "subscript",
  Superscript: "superscript",
  SmallCaps: "smallCaps",
};

export function citationOf(works: { key: string }[], mode: CitedItem["mode"] = "NormalCitation"): Citation {
  const items = works.map(({ key }) => ({ key, mode, prefix: [], suffix: [] }));
  return { type: "citation", items, content: [] };
}

/** `write` gives the elements of a prefix or suffix. */
export function citeElement({ items }: Citation, write: (nodes: Inline[]) => Element[]): Element {
  const cited = items.map(({ key, mode, prefix, suffix }) => ({
    citationId: key,
    citationPrefix: write(prefix),
    citationSuffix: write(suffix),
    citationMode: element(mode),
    citationNoteNum: 0,
    citationHash: 0,
  }));
  return element("Cite", [cited, []]);
}

/**
 * Citeproc needs the text around a key, to find the locator. Any other node is added to `held`, and only its position
 * there is sent, so it comes back untouched and a changed value does not change the request.
 */
export function textOrHeld(nodes: Inline[], held: Inline[]): Element[] {
  return nodes.flatMap((node) =>
    node.type === "text" ? words(node.text) : element("Math", [element("InlineMath"), HELD + (held.push(node) - 1)]),
  );
}

export interface ElementContext {
  held: Inline[];
  /** Where a fault in a formula or link is to be reported. */
  place?: Place;
}

export function toInlines(elements: Element[], context: ElementContext): Inline[] {
  return joinedTexts(elements.flatMap((each) => toInline(each, context)));
}

function toInline({ t, c }: Element, context: ElementContext): Inline | Inline[] {
  const { held, place } = context;
  const text = (characters: string): Inline => ({ type: "text", text: characters });
  switch (t) {
    case "Str":
      return text(c);
    case "Space":
    case "SoftBreak":
    case "LineBreak":
      return text(" ");
    case "Code":
      return { type: "code", text: c[1] };
    case "Math":
      if (c[1].startsWith(HELD)) return held[Number(c[1].slice(HELD.length))];
      return { type: "math", tex: c[1], place };
    case "Quoted": {
      const [open, close] = c[0].t === "SingleQuote" ? "‘’" : "“”";
      return [text(open), ...toInlines(c[1], context), text(close)];
    }
    case "Link": {
      const [, label, [url]] = c;
      const content = toInlines(label, context);
      // An entry may hold any address, and one such as javascript: must not become a link.
      return /^(#ref-|(https?|ftp):\/\/)/i.test(url) ? { type: "link", url, content } : content;
    }
    case "Span": {
      const classes = c[0][1].filter((name: string) => name.startsWith("csl-"));
      const content = toInlines(c[1], context);
      return classes.length > 0 ? { type: "span", classes, content } : content;
    }
    case "Cite":
      return toInlines(c[1], context);
    case "Note":
      return { type: "note", content: toParagraphs(c, context) };
    default:
      return t in STYLES ? { type: STYLES[t], content: toInlines(c, context) } : [];
  }
}

export function toParagraphs(blocks: Element[], context: ElementContext): Block[] {
  return blocks.map(({ c }) => ({ type: "paragraph", content: toInlines(c, context) }));
}
