import { relativeAddress } from "../addresses.ts";
import type { PageContext } from "../context.ts";
import { plainText } from "../nodes.ts";
import { nodesOf } from "../passes/page.ts";
import type { Page } from "../report.ts";
import type { Block, Node } from "../tree.ts";

export const SEARCH_INDEX = "assets/search-index.js";

export interface SearchEntry {
  address: string;
  title: string;
  page: string;
  text: string;
}

const FORM = `<form class="search-form" role="search" aria-label="This report"><input id="query" type="search" name="q" aria-label="Search terms" placeholder="Search this report"></form>
<noscript><p>Search needs JavaScript. The contents list every page.</p></noscript>
<p id="search-count" role="status"></p>
<ol id="search-results"></ol>`;

export function searchBlocks(context: PageContext): Block[] {
  context.gathered.scripts.push(SEARCH_INDEX, "assets/search.js");
  return [{ type: "rawBlock", format: "html", text: FORM }];
}

/** The text of each section of a page, as the web shows it. */
export function searchEntries(page: Page): SearchEntry[] {
  if (page.generated === "search") return [];
  const titled = (number: string | undefined, content: Node[]): string => [number, plainText(content)].join(" ").trim();
  const pageTitle = titled(page.number, page.title);
  const sections = [{ id: page.id, title: pageTitle, nodes: nodesOf({ ...page, title: [], blocks: [] }) }];
  function add(block: Block, holderId?: string): void {
    if (block.type === "heading" && block.level <= 3) {
      sections.push({ id: holderId ?? block.id ?? "", title: titled(block.number, block.content), nodes: [] });
    } else if (block.type !== "div") sections[sections.length - 1].nodes.push(block);
    else if (block.tag !== "details")
      for (const inner of block.content) add(inner, block.tag === "section" ? block.id : holderId);
  }
  for (const block of page.blocks) add(block);
  return sections.map(({ id, title, nodes }) => ({
    address: relativeAddress("", { path: page.path, fragment: id }),
    title,
    page: pageTitle,
    text: plainText(nodes, { hasNotes: true }),
  }));
}

/** A script, since a page opened from disk may not fetch a data file. */
export function searchIndex(entries: SearchEntry[]): string {
  return `window.searchEntries = ${JSON.stringify(entries)};\n`;
}
