import { relativeAddress } from "./addresses.ts";
import { type Content, type Html, html, plainText, raw, withoutLinks } from "./html.ts";

/** A page whose content is finished, before it is set among the others. */
export interface WrittenPage {
  path: string;
  /** From the site's root. */
  address: string;
  part?: string;
  title: Html;
  body: Html;
}

export interface Frame {
  title: string;
  lang: string;
  styles: string[];
  /** In reading order. */
  pages: WrittenPage[];
}

export function htmlDocument({ lang, styles }: Frame, path: string, title: string, body: Content): string {
  const links = styles.map((style) => html`<link rel="stylesheet" href="${relativeAddress(path, style)}">\n`);
  return html`<!doctype html>
<html lang="${lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<link rel="icon" href="data:,">
${links}</head>
<body>
${body}
</body>
</html>
`.text;
}

/** A page of the report, with the contents beside it. */
export function layOut(frame: Frame, page: WrittenPage): string {
  const { path, title, body } = page;
  const index = frame.pages.indexOf(page);
  const neighbour = (rel: string, word: string, other: WrittenPage | undefined): Content =>
    index >= 0 &&
    other &&
    html`<a rel="${rel}" href="${relativeAddress(path, other.path)}"><small>${word}</small><span>${other.title}</span></a>`;
  const pager = [
    neighbour("prev", "Previous", frame.pages[index - 1]),
    neighbour("next", "Next", frame.pages[index + 1]),
  ];
  return htmlDocument(
    frame,
    path,
    index === 0 ? plainText(title) : `${plainText(title)} · ${frame.title}`,
    html`${banner(frame, path, html`<button type="button" popovertarget="site-contents">Contents</button>`)}
<div class="columns">
<nav id="site-contents" aria-label="Contents" popover>${contents(frame, path)}</nav>
<main id="page-text"${index === 0 && raw(' class="front"')}>
${body}
<nav class="pager" aria-label="Previous and next page">${pager}</nav>
</main>
</div>
<script defer src="${relativeAddress(path, "assets/contents.js")}"></script>`,
  );
}

/** A page outside the reading order. There may be thousands, so they go without the contents. */
export function layOutAside(frame: Frame, path: string, title: string, body: Html): string {
  const back = html`<p class="downloads"><a href="${relativeAddress(path, "pipeline.html")}">← The whole pipeline</a></p>`;
  const main = html`<main id="page-text" class="aside">${back}${body}</main>`;
  return htmlDocument(frame, path, `${title} · ${frame.title}`, [banner(frame, path), main]);
}

export function contents({ pages }: Frame, current: string): Html {
  const items = pages.map((page, index) => {
    const isCurrent = page.path === current;
    const startsPart = page.part !== pages[index - 1]?.part;
    const part = startsPart && page.part && html`<li class="part">${page.part}</li>`;
    const title = index === 0 && pages.length > 1 ? "Overview" : page.title;
    const link = html`<a href="${relativeAddress(current, page.path)}"${isCurrent && raw(' aria-current="page"')}>${title}</a>`;
    return html`${part}<li${startsPart && !page.part && raw(' class="apart"')}>${link}${isCurrent && sections(page)}</li>\n`;
  });
  return html`<ol>\n${items}</ol>`;
}

function sections({ body }: WrittenPage): Content {
  const items = [...body.text.matchAll(/<h2 id="([^"]*)">(.*?)<\/h2>/gs)].map(
    ([, id, title]) => html`<li><a href="#${raw(id)}">${withoutLinks(raw(title))}</a></li>`,
  );
  return items.length > 0 && html`<ol>${items}</ol>`;
}

function banner({ title }: Frame, path: string, menu?: Html): Html {
  const search = relativeAddress(path, "search.html");
  return html`<header class="banner"><a class="skip" href="#page-text">Skip to the text</a>${menu}<a class="site-title" href="${relativeAddress(path, "index.html")}">${title}</a><a class="search-link" href="${search}">Search</a></header>`;
}
