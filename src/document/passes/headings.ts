// A page's title, the ids of its headings, and the heading that its references go under.

import { posix } from "node:path";
import { slug } from "github-slugger";
import type { Header } from "../markdown/front-matter.ts";
import { plainText } from "../nodes.ts";
import type { Block, Heading } from "../tree.ts";
import { findAll, rewrite, walk } from "../walk.ts";

const REFERENCES = /^(references|bibliography|works cited|literatur\w*|r[eé]f[eé]r[eê]nc\w+|bibliogra\w+|参考文献)$/i;

/** A page's first heading is its title, if it is of level 1. Sections that are written with one # move down. */
export function takeTitle(
  blocks: Block[],
  header: Header,
  standsAlone: boolean,
): { titleHeading?: Heading; body: Block[] } {
  const headings = findAll(blocks, "heading");
  // In a document of its own, one of several such headings is a section like the others.
  const isSection = standsAlone && headings.filter(({ level }) => level === 1).length > 1;
  const titleHeading = !header.title && !isSection && headings[0]?.level === 1 ? headings[0] : undefined;
  const shift = Number(headings.some((heading) => heading !== titleHeading && heading.level === 1));
  const body = rewrite(blocks, (node) => {
    if (node.type !== "heading") return undefined;
    return node === titleHeading ? [] : { ...node, level: Math.min(node.level + shift, 6) };
  });
  return { titleHeading, body };
}

export function titleFromName(name: string): string {
  const words = posix
    .parse(name)
    .name.replace(/^\d+[-_]/, "")
    .replace(/[-_]/g, " ");
  return words.replace(/^./, (letter) => letter.toUpperCase());
}

export function slugOf(content: Heading["content"]): string {
  return slug(plainText(content)) || "section";
}

export function withIds(blocks: Block[], titleId: string): Block[] {
  const taken = new Set([titleId]);
  walk(blocks, (node) => {
    if ("id" in node && node.id) taken.add(node.id);
  });
  return rewrite(blocks, (node) => {
    if (node.type !== "heading" || node.id) return undefined;
    const base = slugOf(node.content);
    let id = base;
    for (let count = 1; taken.has(id); count++) id = `${base}-${count}`;
    taken.add(id);
    return { ...node, id };
  });
}

/** As in Pandoc, the list of references goes under a last heading that is left open for it. */
export function withReferences(blocks: Block[]): Block[] {
  const last = blocks.at(-1);
  if (last?.type !== "heading" || !REFERENCES.test(plainText(last.content))) return blocks;
  const heading = { ...last, classes: [...(last.classes ?? []), "unnumbered"] };
  return [...blocks.slice(0, -1), heading, { type: "bibliography", place: last.place, content: [] }];
}
