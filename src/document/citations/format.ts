// Sets every citation of a report, and its list of references, in one CSL style.
import type { NamedFile } from "../../config/print.ts";
import { collect, type Place, type Problem, throwIfAny } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { documentJson, type Element, element, metadata } from "../../formats/pandoc/ast.ts";
import { inlines, plainText } from "../nodes.ts";
import type { Block, Citation, Inline } from "../tree.ts";
import { citationOf, citeElement, type ElementContext, textOrHeld, toInlines, toParagraphs } from "./elements.ts";
import { askPandoc } from "./engine.ts";
import { type Bibliography, type Library, readLibrary } from "./library.ts";
import { citationFormat, readCitationStyle } from "./style.ts";
import { readWorks, type Work, withoutAddresses } from "./works.ts";

/** A suggestion looks at every key, so with a whole file missing the cost would be quadratic. */
const MOST_SUGGESTIONS = 50;

export interface CitationOptions {
  bibliographyFiles?: Bibliography[];
  csl?: NamedFile;
  lang: string;
  /** Works to list although nothing cites them. The key "*" stands for all. */
  nocite?: { key: string; place?: Place }[];
  /** Repositories whose address no work may give. */
  withheld?: string[];
  /** The footnote that a citation stands in, as a style that cites in notes makes no note within a note. */
  noteOf?: ReadonlyMap<Citation, object>;
}

export interface FormattedCitations {
  /** In the order given. They link to "#ref-KEY". */
  citations: Inline[][];
  /** A div for each work, with the id "ref-KEY". */
  references: Block[];
  /** What each listed work is, for a writer that leaves the setting of citations to another program. */
  works: Map<string, Work>;
  problems: Problem[];
}

/** The citations must be in reading order, as numbers and short forms depend on it. */
export async function formatCitations(
  root: string,
  { bibliographyFiles = [], csl, lang, nocite = [], noteOf, withheld }: CitationOptions,
  citations: Citation[],
): Promise<FormattedCitations> {
  const problems: Problem[] = [];
  const unset = { citations: citations.map(() => []), references: [], works: new Map(), problems };
  const style = csl && collect(problems, () => readCitationStyle(root, csl));
  if (citations.length + nocite.length + bibliographyFiles.length === 0) return unset;
  const library = readLibrary(root, bibliographyFiles, problems);
  const listed = nocite.flatMap((each) =>
    each.key === "*" ? [...library.entries.keys()].map((key) => ({ ...each, key })) : each,
  );
  const mentions = [...citations.flatMap(({ items, place }) => items.map(({ key }) => ({ key, place }))), ...listed];
  problems.push(...unknownKeys(mentions, library));
  const keys = mentions.map(({ key }) => key).filter((key) => library.entries.has(key));
  const works = await readWorks(root, library, keys, problems);
  if (withheld) for (const [key, work] of works) works.set(key, withoutAddresses(work, withheld));
  if (problems.some(({ instead }) => !instead) || mentions.length === 0) return unset;

  const held: Inline[] = [];
  const meta = metadata({
    lang,
    "link-citations": true,
    "notes-after-punctuation": false,
    references: [...works.values()].map((work) => element("MetaMap", work)),
    nocite: listed.length > 0 ? element("MetaInlines", [citeElement(citationOf(listed), () => [])]) : undefined,
  });
  const { text, error } = await askPandoc(root, {
    options: { from: "json", to: "json", citeproc: true, ...(style !== undefined && { csl: "style.csl" }) },
    input: documentJson(meta, paragraphs(citations, noteOf, held)),
    files: style === undefined ? {} : { "style.csl": style },
  });
  if (error) {
    const cause = `The citations cannot be set in ${csl?.file ?? "the default style"}: ${error.trim()}`;
    problems.push({ place: csl?.place, cause, remedy: "Check that the style is a CSL 1.0 file, and check `lang`." });
    return unset;
  }

  const blocks: Element[] = JSON.parse(text).blocks;
  const list: Element[] = blocks.at(-1)?.t === "Div" ? blocks.pop()?.c[1] : [];
  const contextOf = (key: string): ElementContext => ({ held, place: library.entries.get(key)?.[0].place });
  const cites = blocks.flatMap(({ c }): Element[][] =>
    c[0]?.t === "Note" ? c[0].c.map((paragraph: Element) => paragraph.c) : [c],
  );
  const set = cites.map((cite, index) => toInlines(cite, contextOf(citations[index].items[0].key)));
  const isNumeric = style !== undefined && citationFormat(style) === "numeric";
  return {
    citations: isNumeric ? await withAuthors(root, { bibliographyFiles, lang }, citations, set) : set,
    references: list.map(({ c: [[id], content] }) => ({
      type: "div",
      id,
      classes: ["csl-entry"],
      attributes: { key: id.replace(/^ref-/, "") },
      content: toParagraphs(content, contextOf(id.replace(/^ref-/, ""))),
    })),
    works,
    problems,
  };
}

/** In "@key showed", a numeric style gives only the number, and the sentence would have no subject. */
async function withAuthors(
  root: string,
  options: CitationOptions,
  citations: Citation[],
  set: Inline[][],
): Promise<Inline[][]> {
  const keyOf = ({ items: [first] }: Citation, index: number): string | undefined =>
    first.mode === "AuthorInText" && !/^\p{L}/u.test(plainText(set[index])) ? first.key : undefined;
  const keys = [...new Set(citations.flatMap((citation, index) => keyOf(citation, index) ?? []))];
  if (keys.length === 0) return set;
  const named = await authorsAndYears(root, options, keys);
  return citations.map((citation, index) => {
    const authors = named.get(keyOf(citation, index) ?? "")?.authors;
    return authors ? inlines(authors, set[index][0]?.type !== "superscript" && "\u00a0", set[index]) : set[index];
  });
}

/** Such as "Gart et al." and "1967a". The style must be one of authors and years, as the default is. */
export async function authorsAndYears(
  root: string,
  options: CitationOptions,
  keys: string[],
): Promise<Map<string, { authors: string; year: string }>> {
  const { citations, problems } = await formatCitations(
    root,
    options,
    keys.map((key) => citationOf([{ key }], "AuthorInText")),
  );
  throwIfAny(problems);
  return new Map(
    keys.map((key, index) => {
      const [, authors = "", year = ""] =
        /^(.*?)\s*(?:[([]([^()[\]]*)[)\]])?$/s.exec(plainText(citations[index])) ?? [];
      return [key, { authors, year }];
    }),
  );
}

function unknownKeys(mentions: { key: string; place?: Place }[], { entries }: Library): Problem[] {
  const unknown = mentions.filter(({ key }) => !entries.has(key));
  return unknown.map(({ key, place }, index) => ({
    place,
    cause: `Unknown citation @${key}.`,
    instead: "Its key is shown, with a question mark.",
    remedy: `${index < MOST_SUGGESTIONS ? `${suggest(key, entries.keys())} ` : ""}Add it to the bibliography, or write \\@ for an at sign.`,
  }));
}

/** A paragraph for each citation. Those of one footnote stand within one note. */
function paragraphs(citations: Citation[], noteOf: CitationOptions["noteOf"], held: Inline[]): Element[] {
  const blocks: Element[] = [];
  const notes = new Map<object, Element[]>();
  for (const citation of citations) {
    const paragraph = element("Para", [citeElement(citation, (nodes) => textOrHeld(nodes, held))]);
    const note = noteOf?.get(citation);
    const begun = note && notes.get(note);
    if (begun) begun.push(paragraph);
    else if (note) {
      const content = [paragraph];
      notes.set(note, content);
      blocks.push(element("Para", [element("Note", content)]));
    } else blocks.push(paragraph);
  }
  return blocks;
}
