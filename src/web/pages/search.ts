// The search page, and the text that it searches. theme/scripts/search.ts does the searching.
import { relativeAddress } from "../../document/addresses.ts";
import type { PageContext } from "../../document/context.ts";
import { inlines, plain, plainText } from "../../document/nodes.ts";
import { nodesOf } from "../../document/passes/page.ts";
import type { RenderCache } from "../../document/renderers/cache.ts";
import { lowered, raised } from "../../document/renderers/small-letters.ts";
import type { Page } from "../../document/report.ts";
import type { Block, Node } from "../../document/tree.ts";
import { rewrite } from "../../document/walk.ts";
import type { SearchEntry } from "./search/find.ts";

export type { SearchEntry };

export const SEARCH_INDEX = "assets/search-index.js";

const FORM = `<form class="search-form" role="search" aria-label="This report"><input id="query" type="search" name="q" aria-label="Search terms" placeholder="Search this report"></form>
<noscript><p>Search needs JavaScript. The contents list every page.</p></noscript>
<p id="search-count" role="status"></p>
<ol id="search-results"></ol>`;

export function searchBlocks(context: PageContext): Block[] {
  context.gathered.scripts.push(SEARCH_INDEX, "assets/search.js");
  return [{ type: "rawBlock", format: "html", text: FORM }];
}

/** The text of each section of a page, as the web shows it. A claim's card is a section. */
export function searchEntries(page: Page, cache: RenderCache): SearchEntry[] {
  if (page.generated === "search") return [];
  const read = (nodes: Node[]): string => readable(nodes, cache);
  const titled = (number: string | undefined, content: Node[]): string => [number, read(content)].join(" ").trim();
  const pageTitle = titled(page.number, page.title);
  const sections = [{ id: page.id, title: pageTitle, nodes: nodesOf({ ...page, title: [], blocks: [] }) }];
  function add(block: Block, holderId?: string): void {
    if (block.type === "heading" && block.level <= 3) {
      sections.push({ id: holderId ?? block.id ?? "", title: titled(block.number, block.content), nodes: [] });
    } else if (block.type !== "div") sections[sections.length - 1].nodes.push(block);
    // A grid of cells is only numbers, and navigation repeats what is found elsewhere.
    else if (block.tag !== "details" && block.tag !== "nav") {
      for (const inner of block.content) add(inner, block.tag === "section" ? block.id : holderId);
    }
  }
  for (const block of page.blocks) add(block);
  return sections.map(({ id, title, nodes }) => ({
    address: relativeAddress("", { path: page.path, fragment: id }),
    title,
    page: pageTitle,
    text: read(nodes),
    isGenerated: page.generated !== undefined,
  }));
}

/** Plain text in which formulas and powers read as they look. */
function readable(nodes: Node[], cache: RenderCache): string {
  const formula = (tex: string): string => cache.call("formulaText", tex);
  function spell(node: Node): Node | Node[] | undefined {
    if (node.type === "math") return inlines(formula(node.tex));
    if (node.type === "equation") {
      return inlines(node.rows.map(({ tex }) => ` ${formula(`\\begin{aligned}${tex}\\end{aligned}`)} `));
    }
    if (node.type === "verdict") return inlines("[", node.content, "]");
    if (node.type === "superscript") return inlines(raised(readable(node.content, cache)));
    if (node.type === "subscript") return inlines(lowered(readable(node.content, cache)));
    if (node.type === "definitionList") {
      const entries = node.items.flatMap(({ term, definitions }) => [
        plain(term, ":"),
        ...definitions.flatMap(({ content }) => content),
      ]);
      return rewrite(entries, spell);
    }
    // A claim is found by its card, and not wherever a page lists it.
    return "classes" in node && node.classes?.some((name) => /^(downloads|claim-list)$/.test(name)) ? [] : undefined;
  }
  return plainText(rewrite(nodes, spell), { hasNotes: true });
}

/** A script, since a page opened from disk may not fetch a data file. */
export function searchIndex(entries: SearchEntry[]): string {
  return `window.searchEntries = ${JSON.stringify(entries)};\n`;
}
