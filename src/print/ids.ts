// One document has one set of ids, where a site has one for each page.
import { div, span } from "../document/nodes.ts";
import type { Destination, Node } from "../document/tree.ts";
import { rewrite, rewriteWithin, walk } from "../document/walk.ts";
import { type Manuscript, rewriteAll } from "./manuscript.ts";

/** Letters, digits and hyphens mean the same to LaTeX, Typst and Word. */
export function safeName(name: string): string {
  const safe = name.replace(/[^A-Za-z0-9_-]/gu, (sign) => `u${sign.codePointAt(0)?.toString(16)}`);
  return /^[A-Za-z]/.test(safe) ? safe : `id-${safe}`;
}

/**
 * Gives every id a unique and safe spelling. A link within the manuscript then has the url "#id", and a reference has
 * the id as its label. One to anything else of the site, such as a download or another part, becomes its text.
 */
export function withUniqueIds(manuscript: Manuscript): Manuscript {
  const targets = new Map<string, string>();
  const taken = new Set<string>();
  function declare<Item extends { id?: string }>(item: Item, path: string): Item {
    if (!item.id) return item;
    let id = safeName(item.id);
    for (let count = 2; taken.has(id); count++) id = `${safeName(item.id)}-${count}`;
    taken.add(id);
    // A work is listed on one page and cited from all.
    const key = item.id.startsWith("ref-") ? `#${item.id}` : `${path}#${item.id}`;
    if (!targets.has(key)) targets.set(key, id);
    return { ...item, id };
  }
  const declared = rewriteAll(manuscript, (nodes, path) => {
    const rename = (node: Node): Node =>
      node.type === "equation"
        ? { ...node, rows: node.rows.map((row) => declare(row, path)) }
        : rewriteWithin("id" in node ? declare(withIdAround(node), path) : node, rename);
    return rewrite(nodes, rename);
  });
  for (const { path, blocks } of declared.chapters) {
    walk(blocks.slice(0, 1), (first) => {
      if (first.type === "heading" && first.id && !targets.has(`${path}#`)) targets.set(`${path}#`, first.id);
      return false;
    });
  }

  const find = ({ path, fragment = "" }: Destination): string | undefined =>
    targets.get(`${path}#${fragment}`) ?? targets.get(`#${fragment}`);
  const relink = (node: Node): Node | Node[] | undefined => {
    if (node.type !== "link" && node.type !== "reference") return undefined;
    if (node.type === "link" && !node.to && !node.url.startsWith("#")) return undefined;
    const id = node.to ? find(node.to) : node.type === "link" ? targets.get(node.url) : undefined;
    const content = rewrite(node.content, relink);
    if (!id) return content;
    return node.type === "link" ? { ...node, url: `#${id}`, content } : { ...node, label: id, content };
  };
  return rewriteAll(declared, (nodes) => rewrite(nodes, relink));
}

/** The writers mark the place of a div or a span, and not of these. */
function withIdAround(node: Node & { id?: string }): Node & { id?: string } {
  const { id } = node;
  if (id && node.type === "codeBlock") return div({ id }, { ...node, id: undefined });
  const isInline = node.type === "code" || node.type === "image" || node.type === "link";
  return id && isInline ? span({ id }, { ...node, id: undefined }) : node;
}
