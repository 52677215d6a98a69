// Pieces that several generated pages are made of.
import type { Place } from "../core/errors.ts";
import { PageContext } from "./context.ts";
import { type Blocks, div, type Inlines, inlines, link, plain, separated, span } from "./nodes.ts";
import { resolver, withoutLinks } from "./passes/resolve.ts";
import type { Attributed, Block, Definition, Destination, Inline } from "./tree.ts";
import { rewrite } from "./walk.ts";

export const ON_THE_WEB: Attributed = { classes: ["content-visible"], attributes: { "when-format": "html" } };
export const IN_PRINT: Attributed = { classes: ["content-hidden"], attributes: { "when-format": "html" } };

export function webOnly(...content: Blocks[]): Block {
  return div(ON_THE_WEB, content);
}

/** A link on the web, and its mere words in print. */
export function webLink(to: Destination, content: Inlines): Inlines {
  return [span(ON_THE_WEB, link(to, content)), span(IN_PRINT, content)];
}

/** A title in Markdown, where it is repeated as the words of a link. Its faults are reported where it stands in full. */
export function repeatedTitle({ materials, path }: PageContext, title: string, place: Place): Inline[] {
  const unreported = new PageContext(materials, path);
  return withoutLinks(rewrite(unreported.phrase(title, place), resolver(unreported, [])));
}

/** A term with a line for each thing said of it, or nothing if there are none. */
export function entry(term: string, lines: Inlines[], attributes?: Attributed): Definition[] {
  const said = lines.filter(Boolean).map((line) => plain(line));
  const content = said.length > 1 ? said.map((line) => div({}, line)) : said;
  return said.length > 0 ? [{ ...attributes, term: inlines(term), definitions: [{ content }] }] : [];
}

export function small(...content: Inlines[]): Inline {
  return span({ tag: "small" }, content);
}

/** The first few, and how many more there are. */
export function firstFew(items: Inlines[], most: number): Inlines {
  return [separated(items.slice(0, most), ", "), items.length > most && ` and ${items.length - most} more`];
}
