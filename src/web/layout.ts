// The frame around a page's text: its head, the banner, the contents and the way to the next page.
import { posix } from "node:path";
import { relativeAddress } from "../document/addresses.ts";
import type { Words } from "../document/words.ts";
import { type Content, type Html, html, raw } from "../formats/html.ts";

interface ContentsEntry {
  path: string;
  part?: string;
  title: Html;
}

export interface FrameParts {
  title: string;
  lang: string;
  words: Words;
  styles: string[];
  /** In reading order. */
  entries: ContentsEntry[];
  downloads: { label: string; path: string }[];
}

/** A page whose text is written, before it is set among the others. */
export interface WrittenPage {
  path: string;
  title: string;
  head?: Html;
  body: Html;
  sections: { id: string; title: Html }[];
  scripts: string[];
}

export class Frame {
  readonly #parts: FrameParts;
  /** The contents' links are the same from every page of a folder. */
  readonly #itemsByFolder = new Map<string, string[]>();

  constructor(parts: FrameParts) {
    this.#parts = parts;
  }

  /** A page of the report, with the contents beside it. */
  page(page: WrittenPage): string {
    const { entries, words, title, downloads } = this.#parts;
    const { path } = page;
    const index = entries.findIndex((entry) => entry.path === path);
    const neighbour = (rel: string, word: string, other: ContentsEntry | undefined): Content =>
      index >= 0 &&
      other &&
      html`<a rel="${rel}" href="${relativeAddress(path, other)}"><small>${word}</small><span>${other.title}</span></a>`;
    const pager = [
      neighbour("prev", words.previous, entries[index - 1]),
      neighbour("next", words.next, entries[index + 1]),
    ];
    const files = downloads.map(
      (file) => html`<li><a href="${relativeAddress(path, file)}" download>${file.label}</a></li>`,
    );
    const manuscripts = files.length > 0 && html`<ul class="manuscripts">${files}</ul>`;
    const menu = html`<button type="button" popovertarget="site-contents">${words.contents}</button>`;
    return this.#document(
      {
        ...page,
        title: index === 0 ? page.title : `${page.title} · ${title}`,
        scripts: [...page.scripts, "assets/contents.js"],
      },
      html`${this.#banner(path, menu)}
<div class="frame">
<nav id="site-contents" aria-label="${words.contents}" popover>${manuscripts}${this.#contents(page, index)}</nav>
<main id="page-text"${index === 0 && raw(' class="front"')}>
${index === 0 && manuscripts}${page.body}
<nav class="pager" aria-label="${words.previous}, ${words.next}">${pager}</nav>
</main>
</div>`,
    );
  }

  /** A page outside the reading order. There may be thousands, so they go without the contents. */
  sidePage(page: WrittenPage): string {
    const main = html`<main id="page-text" class="aside">${page.body}</main>`;
    return this.#document({ ...page, title: `${page.title} · ${this.#parts.title}` }, [this.#banner(page.path), main]);
  }

  #document({ path, title, head, scripts }: WrittenPage, body: Content): string {
    const { lang, styles } = this.#parts;
    const address = (file: string): string => relativeAddress(path, { path: file });
    return html`<!doctype html>
<html lang="${lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<link rel="icon" href="data:,">
${styles.map((style) => html`<link rel="stylesheet" href="${address(style)}">\n`)}${head}</head>
<body>
${body}
${scripts.map((script) => html`<script defer src="${address(script)}"></script>\n`)}</body>
</html>
`.text;
  }

  #banner(path: string, menu?: Html): Html {
    const { title, words } = this.#parts;
    const [home, search] = ["index.html", "search.html"].map((page) => relativeAddress(path, { path: page }));
    return html`<header class="banner"><a class="skip" href="#page-text">${words.skip}</a>${menu}<a class="site-title" href="${home}">${title}</a><a class="search-link" href="${search}">${words.search}</a></header>`;
  }

  #contents({ path, sections }: WrittenPage, current: number): Html {
    const folder = posix.dirname(path);
    const items = this.#itemsByFolder.get(folder) ?? this.#parts.entries.map((_, index) => this.#item(path, index));
    this.#itemsByFolder.set(folder, items);
    const own = sections.map(({ id, title }) => html`<li><a href="#${encodeURIComponent(id)}">${title}</a></li>`);
    const shown = current < 0 ? items : items.with(current, this.#item(path, current, own));
    return raw(`<ol>\n${shown.join("")}</ol>`);
  }

  /** The current page is the one whose `sections` are given. */
  #item(from: string, index: number, sections?: Html[]): string {
    const { entries, words } = this.#parts;
    const entry = entries[index];
    const startsPart = entry.part !== entries[index - 1]?.part;
    const part = startsPart && entry.part && html`<li class="part">${entry.part}</li>`;
    const title = index === 0 && entries.length > 1 ? words.overview : entry.title;
    const link = html`<a href="${relativeAddress(from, entry)}"${sections && raw(' aria-current="page"')}>${title}</a>`;
    const list = sections && sections.length > 0 && html`<ol>${sections}</ol>`;
    return html`${part}<li${startsPart && !entry.part && raw(' class="apart"')}>${link}${list}</li>\n`.text;
  }
}
