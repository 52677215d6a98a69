// A manuscript for blind review.
import type { Problem } from "../../core/errors.ts";
import { addressPattern, WITHHELD } from "../../core/repository.ts";
import { inlines, plainText } from "../nodes.ts";
import type { FrontMatter, Page } from "../report.ts";
import type { Node } from "../tree.ts";
import { findAll, rewrite, walk } from "../walk.ts";
import { nodesOf, rewritePage } from "./page.ts";

/** What would tell a reviewer who wrote it. A surname does, as in "Quill, A.". */
export function namesIn({ authors, affiliations }: FrontMatter): string[] {
  const own = authors.flatMap(({ name, email, orcid, url }) => [plainText(name), email, orcid, url]);
  const places = affiliations.flatMap(({ text }) => text.split(", ").filter((part) => part.includes(" ")));
  const surnames = authors.map(({ name }) => /\p{Lu}[\p{L}'’-]{2,}$/u.exec(plainText(name))?.[0]);
  return [...own, ...places, ...surnames].flatMap((name) => name || []);
}

/** Without its authors, its thanks, its DOI and its links to these repositories. */
export function anonymised(page: Page, repositories: string[]): Page {
  const address = addressPattern(repositories);
  const withoutNotes = <Item extends Node>(nodes: Item[]): Item[] =>
    rewrite(nodes, ({ type }) => (type === "note" ? [] : undefined));
  const { front, title } = page;
  const unsigned = {
    ...front,
    authors: [],
    affiliations: [],
    thanks: [],
    doi: undefined,
    description: undefined,
    subtitle: withoutNotes(front.subtitle),
  };
  return rewritePage({ ...page, title: withoutNotes(title), front: unsigned }, (node) => {
    if (node.type === "link" && node.url.search(address) >= 0) return inlines(WITHHELD);
    return "text" in node && !("format" in node) ? { ...node, text: node.text.replace(address, WITHHELD) } : undefined;
  });
}

/** With one space around each, so that a name is found across a line's end, and not within a word. */
function wordsOf(text: string): string {
  return ` ${text.match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\d])+/gu)?.join(" ")} `;
}

/** A warning for each name that a paragraph, or the address of a link in it, still has. */
export function namesLeftIn(page: Page, names: string[]): Problem[] {
  const warnings: Problem[] = [];
  const remedy = 'If it gives you away, mark it as in [text]{.content-hidden when-meta="anonymous"}.';
  walk(nodesOf(page), (node) => {
    if (!("place" in node) || !/^(paragraph|plain|heading|table|float|codeBlock|rawBlock|link)$/.test(node.type))
      return true;
    const addresses = findAll([node], "link").map(({ url }) => url);
    const words = wordsOf([plainText([node], { hasNotes: true }), ...addresses].join(" "));
    const found = [...new Set(names)].filter((name) => words.includes(wordsOf(name)));
    for (const name of found.filter((each) => !found.some((other) => other !== each && other.includes(each))))
      warnings.push({ place: node.place, cause: `The anonymous manuscript still says "${name}".`, remedy });
    return found.length === 0;
  });
  return warnings;
}
