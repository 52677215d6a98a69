import { type Html, html, plainText, raw } from "../html.ts";
import type { WrittenPage } from "../layout.ts";

export const SEARCH_INDEX = "assets/search-index.js";

export interface SearchEntry {
  address: string;
  title: string;
  page: string;
  text: string;
}

export function searchPage(): Html {
  return html`<form class="search-form" role="search" aria-label="This report"><input id="query" type="search" name="q" aria-label="Search terms" placeholder="Search this report"></form>
<noscript><p>Search needs JavaScript. The contents list every page.</p></noscript>
<p id="search-count" role="status"></p>
<ol id="search-results"></ol>
<script defer src="${SEARCH_INDEX}"></script><script defer src="assets/search.js"></script>`;
}

/** The text of every section. It is a script, since a page opened from disk may not fetch a data file. */
export function searchIndex(pages: WrittenPage[]): string {
  const entries = pages.flatMap(({ address, title, body }) =>
    body.text
      .replace(/<details.*?<\/details>/gs, "")
      .split(/(?=<h[123] id=|<section class="claim")/)
      .flatMap((section): SearchEntry[] => {
        const [opening, id, heading] = /^<[^>]* id="([^"]*)">(.*?)<\/h\d>/s.exec(section) ?? [];
        if (!opening) return [];
        const text = plainText(raw(section.slice(opening.length)));
        return [{ address: `${address}#${id}`, title: plainText(raw(heading)), page: plainText(title), text }];
      }),
  );
  return `window.searchEntries = ${JSON.stringify(entries)};\n`;
}
