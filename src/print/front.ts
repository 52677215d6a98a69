// The title block, which every format sets from the same lines.

import { type Inlines, inlines, inStyle, plainText, separated } from "../document/nodes.ts";
import type { Author, FrontMatter } from "../document/report.ts";
import type { Inline } from "../document/tree.ts";
import { type Element, element, type Metadata, metadata } from "../formats/pandoc/ast.ts";
import type { Manuscript } from "./manuscript.ts";
import type { PandocWriter } from "./writer.ts";

const SIGNS = ["∗", "†", "‡", "§", "¶"];

export interface TitleLines {
  /** Each name with its raised marks. */
  authors: Inline[][];
  affiliations: Inline[][];
  /** Whom to write to, who contributed equally, ORCIDs and thanks. */
  notes: Inline[][];
  keywords?: Inline[];
}

export function titleLines({ front, report: { words } }: Manuscript): TitleLines {
  const { authors, affiliations, keywords, thanks, doi } = front;
  const isShared = authors.every((author) => author.affiliations.length === affiliations.length);
  const marked = authorNotes(front, words).map((note, at) => ({
    ...note,
    sign: SIGNS[at % SIGNS.length].repeat(1 + Math.floor(at / SIGNS.length)),
  }));
  const raised = (marks: string[]): Inlines => marks.length > 0 && inStyle("superscript", marks.join());
  const numbers = (positions: number[]): string[] => (isShared ? [] : positions.map((at) => String(at + 1)));
  const signsOf = (author: Author): string[] => marked.filter(({ of }) => of.includes(author)).map(({ sign }) => sign);
  const contacts = authors.map(({ name, email, orcid, isCorresponding }): Inlines => {
    const profile = orcid && link(`https://orcid.org/${orcid.replace(/.*orcid\.org\//, "")}`);
    const links = separated([!isCorresponding && mailLink(email), profile], ", ");
    return links.length > 0 && [`${plainText(name)}: `, links];
  });
  const notes: Inlines[] = [
    ...marked.map(({ sign, content }) => [raised([sign]), content]),
    ...contacts,
    thanks,
    doi && link(`https://doi.org/${doi.replace(/.*doi\.org\//, "")}`),
  ];
  return {
    authors: authors.map((author) =>
      inlines(author.name, raised([...numbers(author.affiliations), ...signsOf(author)])),
    ),
    affiliations: affiliations.map(({ text }, at) => inlines(raised(numbers([at])), text)),
    notes: notes.map((note) => inlines(note)).filter((line) => line.length > 0),
    keywords:
      keywords.length > 0 ? inlines(inStyle("strong", `${words.keywords}:`), ` ${keywords.join(", ")}`) : undefined,
  };
}

function authorNotes({ authors }: FrontMatter, words: Record<string, string>): { of: Author[]; content: Inlines }[] {
  const corresponding = authors.filter(({ isCorresponding }) => isCorresponding);
  const links = corresponding.map(({ email }) => mailLink(email));
  const notes = [
    { of: corresponding, content: [words.corresponding, links.some(Boolean) && ": ", separated(links, ", ")] },
    { of: authors.filter(({ isEqualContributor }) => isEqualContributor), content: words["equal-contribution"] },
    ...authors.filter(({ note }) => note.length > 0).map((author) => ({ of: [author], content: author.note })),
  ];
  return notes.filter(({ of }) => of.length > 0);
}

function mailLink(email: string | undefined): Inlines {
  return email && link(`mailto:${email}`, email);
}

function link(url: string, label: string = url): Inline {
  return { type: "link", url, content: inlines(label) };
}

/** The variables that Pandoc's templates expect, so that a journal's own can be used. */
export function standardMetadata(
  writer: Pick<PandocWriter, "manuscript" | "inlines" | "blocks">,
  hasAuthorDetails: boolean,
): Metadata {
  const { title, front, report } = writer.manuscript;
  const line = (nodes: Inline[]): Element | undefined =>
    nodes.length > 0 ? element("MetaInlines", writer.inlines(nodes)) : undefined;
  const phrase = (value: string | undefined): Element | undefined => line(inlines(value));
  const list = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  const details = front.authors.map(({ name, affiliations, email, orcid, isCorresponding }) => ({
    name: line(name),
    affiliation: phrase(affiliations.map((at) => front.affiliations[at].text).join("; ")),
    email: phrase(email),
    orcid: phrase(orcid),
    corresponding: isCorresponding || undefined,
  }));
  return metadata({
    title: line(title),
    subtitle: line(front.subtitle),
    author: list<unknown>(hasAuthorDetails ? details : details.map(({ name }) => name)),
    date: phrase(front.date?.text),
    abstract: front.abstract.length > 0 ? element("MetaBlocks", writer.blocks(front.abstract)) : undefined,
    keywords: list(front.keywords.map(phrase)),
    thanks: line(front.thanks),
    lang: report.lang,
  });
}
