import type { FrontMatter, Page } from "../report.ts";
import type { Node } from "../tree.ts";
import { type Rewrite, rewrite } from "../walk.ts";

/** Rewrites every node of a page, those of its front matter included, in reading order. */
export function rewritePage(page: Page, replace: Rewrite): Page {
  const each = <Item extends Node>(nodes: Item[]): Item[] => rewrite(nodes, replace);
  return { ...page, title: each(page.title), front: rewriteFront(page.front, each), blocks: each(page.blocks) };
}

export function rewriteFront(front: FrontMatter, each: <Item extends Node>(nodes: Item[]) => Item[]): FrontMatter {
  return {
    ...front,
    subtitle: each(front.subtitle),
    authors: front.authors.map((author) => ({ ...author, name: each(author.name), note: each(author.note) })),
    thanks: each(front.thanks),
    abstract: each(front.abstract),
  };
}

export function nodesOf({ title, front, blocks }: Pick<Page, "title" | "front" | "blocks">): Node[] {
  const authors = front.authors.flatMap(({ name, note }) => [...name, ...note]);
  return [...title, ...front.subtitle, ...authors, ...front.thanks, ...front.abstract, ...blocks];
}
