// What a page's front matter becomes: the block under its title, and what indexers of scholarship read in its head.

import { plainText } from "../document/nodes.ts";
import type { Author, FrontMatter, Page } from "../document/report.ts";
import type { Node } from "../document/tree.ts";
import { type Content, type Html, html, joined } from "../formats/html.ts";
import { numberedTitle } from "./blocks.ts";
import type { Writer } from "./writer.ts";

export function titleBlock(writer: Writer, { id, number, title, front }: Page): Html {
  const { words } = writer.materials;
  const { subtitle, abstract, keywords } = front;
  const line = (name: string, content: Content): Html => html`<p class="${name}">${content}</p>\n`;
  return html`<h1 id="${id}">${numberedTitle(writer, number, title)}</h1>\n${[
    subtitle.length > 0 && line("subtitle", writer.write(subtitle)),
    byline(writer, front),
    abstract.length > 0 &&
      html`<div class="abstract">${line("abstract-title", words.abstract)}${writer.write(abstract)}</div>\n`,
    keywords.length > 0 && line("keywords", html`<b>${words.keywords}:</b> ${keywords.join(", ")}`),
  ]}`;
}

function byline(writer: Writer, { authors, affiliations, date, modified, doi, thanks }: FrontMatter): Content {
  const { words } = writer.materials;
  // One affiliation that all share needs no marks.
  const hasMarks =
    affiliations.length > 1 || authors.some((author) => author.affiliations.length < affiliations.length);
  const linked = (url: string | undefined, content: Content): Content =>
    url && /^(https?|mailto):/.test(url) ? html`<a href="${url}">${content}</a>` : content;
  const mail = ({ email }: Author): Content => linked(`mailto:${email}`, email);
  const names = authors.map((author) => {
    const numbers = hasMarks ? author.affiliations.map((index) => index + 1) : [];
    const marks = [...numbers, author.isEqualContributor && "†", author.isCorresponding && "*"].filter(Boolean);
    const orcid =
      author.orcid &&
      html` <a class="orcid" href="https://orcid.org/${author.orcid}" aria-label="ORCID iD ${author.orcid}">iD</a>`;
    return html`<span class="author">${linked(author.url, writer.write(author.name))}${marks.length > 0 && html`<sup>${marks.join()}</sup>`}${orcid}</span>`;
  });
  const corresponding = authors.filter(({ isCorresponding }) => isCorresponding);
  const time = (when: NonNullable<FrontMatter["date"]>): Content =>
    when.iso ? html`<time datetime="${when.iso}">${when.text}</time>` : when.text;
  const facts = [
    date && time(date),
    modified && [`${words.modified} `, time(modified)],
    doi && linked(`https://doi.org/${doi}`, `doi:${doi}`),
  ];
  const lines: Content[] = [
    ...affiliations.map(({ text, url }, index) => [hasMarks && html`<sup>${index + 1}</sup> `, linked(url, text)]),
    authors.some(({ isEqualContributor }) => isEqualContributor) && `† ${words["equal-contribution"]}`,
    corresponding.length > 0 && [
      `* ${words.corresponding}`,
      corresponding.map((author, at) => author.email && [at > 0 ? ", " : ": ", mail(author)]),
    ],
    ...authors.map((author) => author.email && !author.isCorresponding && [plainText(author.name), ": ", mail(author)]),
    ...authors.map(({ name, note }) => note.length > 0 && [plainText(name), ": ", writer.write(note)]),
    thanks.length > 0 && writer.write(thanks),
    facts.some(Boolean) && joined(facts.filter(Boolean), " · "),
  ].filter(Boolean);
  if (names.length + lines.length === 0) return undefined;
  const people = names.length > 0 && html`<p class="authors">${joined(names, " · ")}</p>`;
  return html`<div class="byline">${people}${lines.map((content) => html`<p>${content}</p>`)}</div>\n`;
}

/** Highwire Press's tags, which Google Scholar and reference managers read. */
export function metaTags({ title, front }: Page, lang: string, spell: (nodes: Node[]) => string): Html {
  const { authors, affiliations, date, keywords, doi, abstract } = front;
  const scholarly = [
    ["citation_title", spell(title)],
    ...authors.flatMap((author) => [
      ["citation_author", plainText(author.name)],
      ...author.affiliations.map((index) => ["citation_author_institution", affiliations[index].text]),
      ["citation_author_orcid", author.orcid],
    ]),
    ["citation_publication_date", date?.iso?.replaceAll("-", "/")],
    ["citation_abstract", spell(abstract)],
    ["citation_keywords", keywords.join("; ")],
    ["citation_doi", doi],
    ["citation_language", lang],
  ];
  const tags = [
    ["description", front.description ?? spell(abstract)],
    ["keywords", keywords.join(", ")],
    ...authors.map(({ name }) => ["author", plainText(name)]),
    ...(authors.length > 0 ? scholarly : []),
  ];
  return html`${tags.map(([name, content]) => content && html`<meta name="${name}" content="${content}">\n`)}`;
}
