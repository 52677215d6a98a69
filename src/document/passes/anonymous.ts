// A manuscript for blind review.
import type { Problem } from "../../core/errors.ts";
import { inlines, plainText } from "../nodes.ts";
import type { FrontMatter, Page } from "../report.ts";
import type { Node } from "../tree.ts";
import { rewrite, walk } from "../walk.ts";
import { nodesOf, rewritePage } from "./page.ts";

export const WITHHELD = "[withheld]";

/** What would tell a reviewer who wrote it. */
export function namesIn({ authors, affiliations }: FrontMatter): string[] {
  const own = authors.flatMap(({ name, email, orcid, url }) => [plainText(name), email, orcid, url]);
  return [...own, ...affiliations.flatMap(({ text }) => text.split(", ").filter((part) => part.includes(" ")))].flatMap(
    (name) => name || [],
  );
}

/** Without its authors, its thanks, its DOI and its links to these repositories. */
export function anonymised(page: Page, repositories: string[]): Page {
  const bare = repositories.map((address) =>
    address.replace(/^\w+:\/\/(www\.)?|(\.git)?\/?$/g, "").replace(/\W/g, "\\$&"),
  );
  const address = new RegExp(String.raw`(\w+://)?(www\.)?(${bare.join("|") || "(?!)"})(\S*[\w/])?`, "gi");
  const withoutNotes = <Item extends Node>(nodes: Item[]): Item[] =>
    rewrite(nodes, ({ type }) => (type === "note" ? [] : undefined));
  const { front, title } = page;
  const unsigned = {
    ...front,
    authors: [],
    affiliations: [],
    thanks: [],
    doi: undefined,
    subtitle: withoutNotes(front.subtitle),
  };
  return rewritePage({ ...page, title: withoutNotes(title), front: unsigned }, (node) => {
    if (node.type === "link" && node.url.search(address) >= 0) return inlines(WITHHELD);
    return "text" in node && !("format" in node) ? { ...node, text: node.text.replace(address, WITHHELD) } : undefined;
  });
}

/** A warning for each paragraph that still has one of the names. */
export function namesLeftIn(page: Page, names: string[]): Problem[] {
  const warnings: Problem[] = [];
  walk(nodesOf(page), (node) => {
    if (!("place" in node) || !/^(paragraph|plain|heading|table|float|codeBlock|rawBlock|link)$/.test(node.type))
      return true;
    const text = node.type === "link" ? node.url : plainText([node], { hasNotes: true });
    const name = names.find((each) => text.includes(each));
    const remedy = 'If it gives you away, mark it as in [text]{.content-hidden when-meta="anonymous"}.';
    if (name) warnings.push({ place: node.place, cause: `The anonymous manuscript still says "${name}".`, remedy });
    return !name;
  });
  return warnings;
}
