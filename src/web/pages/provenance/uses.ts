// Where the site's pages use each result. What only the manuscript shows is not published here, and is passed over.

import { posix } from "node:path";
import type { Place } from "../../../core/errors.ts";
import { groupBy } from "../../../core/group.ts";
import type { Materials } from "../../../document/context.ts";
import { inlines } from "../../../document/nodes.ts";
import { BESIDE } from "../../../document/passes/links.ts";
import { nodesOf } from "../../../document/passes/page.ts";
import { withoutLinks } from "../../../document/passes/resolve.ts";
import type { Page, Quote, Report } from "../../../document/report.ts";
import type { Destination, Float, Inline, Node } from "../../../document/tree.ts";
import { isShownIn } from "../../../document/visibility.ts";
import { walk } from "../../../document/walk.ts";

/** A section of a page, or the text before its first. */
export interface Section {
  to: Destination;
  title: Inline[];
}

export interface Uses {
  /** By step id. */
  quotes: Map<string, (Quote & { section: Section })[]>;
  /** By step id. */
  floats: Map<string, { float: Float; section: Section }>;
  /** The sections that show a step's output or a claim's verdict, by step id. */
  mentions: Map<string, Set<Section>>;
  /** Where the site has a copy of an output, by the output's path. */
  copies: Map<string, Destination>;
}

export function findUses(report: Report, { results, layout }: Materials): Uses {
  const uses: Omit<Uses, "quotes"> = { floats: new Map(), mentions: new Map(), copies: new Map() };
  const sectionAt = new Map<Place, Section>();
  const mention = (id: string, section: Section): void =>
    void uses.mentions.set(id, (uses.mentions.get(id) ?? new Set()).add(section));

  function note(node: Node, section: Section): void {
    const mayQuote = node.type === "value" || node.type === "math" || node.type === "equation";
    if (mayQuote && node.place) sectionAt.set(node.place, section);
    if (node.type === "float" && node.computed) uses.floats.set(node.computed.step, { float: node, section });
    if ((node.type !== "link" && node.type !== "image") || !node.to) return;
    if (node.classes?.includes("verdict-link")) mention(node.attributes?.["data-step"].split(" ")[0] ?? "", section);
    const file = node.to.path.startsWith(BESIDE)
      ? node.to.path.slice(BESIDE.length)
      : posix.join(layout.folder, node.to.path);
    const producer = results.producerOf(file);
    if (!producer) return;
    mention(producer.id, section);
    uses.copies.set(file, { path: node.to.path });
  }

  for (const page of report.pages) walkSections(page, note);
  const shown = report.quotes.flatMap((quote) => {
    const section = sectionAt.get(quote.place);
    return section ? { ...quote, section } : [];
  });
  return { ...uses, quotes: groupBy(shown, ({ step }) => step.id) };
}

function walkSections(page: Page, visit: (node: Node, section: Section) => void): void {
  const titled = (number: string | undefined, title: Inline[]): Inline[] =>
    inlines(number && `${number}\u00a0`, withoutLinks(title));
  let section: Section = { to: { path: page.path }, title: titled(page.number, page.title) };
  walk(nodesOf(page), (node) => {
    if ("classes" in node && !isShownIn("html", node)) return false;
    if (node.type === "heading" && node.id) {
      // Without a number, a title such as "Results" does not say which page it is on.
      const title = node.number ? node.content : inlines(page.title, " › ", node.content);
      section = { to: { path: page.path, fragment: node.id }, title: titled(node.number ?? page.number, title) };
    }
    return visit(node, section);
  });
}
