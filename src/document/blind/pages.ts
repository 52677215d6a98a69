import { addressPattern, WITHHELD } from "../../core/repository.ts";
import { inlines } from "../nodes.ts";
import { rewritePage } from "../passes/page.ts";
import type { Page } from "../report.ts";
import type { Node } from "../tree.ts";
import { rewrite, rewriteWithin } from "../walk.ts";
import { withoutMetadata } from "./pictures.ts";

const EMBEDDED = /(?<=^data:[^,]*;base64,).*/s;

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
  return rewritePage({ ...page, title: withoutNotes(title), front: unsigned }, function withhold(node):
    | Node
    | Node[]
    | undefined {
    // Word's comments and tracked changes.
    if (node.type === "span" && node.attributes?.author)
      return rewriteWithin({ ...node, attributes: { ...node.attributes, author: "Anonymous" } }, withhold);
    if (node.type === "link" && node.url.search(address) >= 0) return inlines(WITHHELD);
    if (node.type === "image") return { ...node, url: node.url.replace(EMBEDDED, bareEmbedded) };
    return "text" in node && !("format" in node) ? { ...node, text: node.text.replace(address, WITHHELD) } : undefined;
  });
}

function bareEmbedded(encoded: string): string {
  return withoutMetadata(Buffer.from(encoded, "base64")).toString("base64");
}
