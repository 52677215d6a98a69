import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { GENERATED_PAGES, INDEX_PAGE, type PageEntry } from "../config/site.ts";
import { readText } from "../core/files.ts";
import type { RenderCache } from "./cache.ts";
import { type FrontMatter, splitFrontMatter } from "./front-matter.ts";
import { markup } from "./html.ts";
import { SLOT_MARK, type SlotOf, type Template } from "./template.ts";

export type Heading = SlotOf<"heading">;

export interface Page extends PageEntry {
  /** From the project's root. */
  file: string;
  /** In the site. */
  path: string;
  front: FrontMatter;
  template: Template;
  /** The first is the page's title, and the only one of level 1. */
  headings: Heading[];
  isChapter: boolean;
}

export function pagePath(name: string): string {
  return name.replace(/\.md$/, ".html");
}

export function readPage(root: string, entry: PageEntry, cache: RenderCache): Page {
  const { name } = entry;
  const file = `content/${name}`;
  const { front, markdown } = splitFrontMatter(existsSync(join(root, file)) ? readText(root, file) : "", file);
  const template = withTitle(cache.call("compileMarkdown", markdown, false), name);
  const headings = template.slots.filter((slot) => slot.type === "heading").sort((a, b) => a.line - b.line);
  const isChapter = headings[0].isNumbered && name !== INDEX_PAGE && !GENERATED_PAGES.includes(name);
  return { ...entry, file, path: pagePath(name), front, template, headings, isChapter };
}

/** Names an untitled page after its file, and moves down the sections of one that writes them with a single #. */
function withTitle(template: Template, name: string): Template {
  const headings = template.slots.filter((slot) => slot.type === "heading");
  const title = headings[0]?.level === 1 ? headings[0] : undefined;
  const shift = headings.some((heading) => heading !== title && heading.level === 1) ? 1 : 0;
  const slots = template.slots.map((slot) =>
    slot.type === "heading" && slot !== title ? { ...slot, level: Math.min(slot.level + shift, 6) } : { ...slot },
  );
  if (title) return { ...template, slots };
  const words = posix
    .basename(name, ".md")
    .replace(/^\d+[-_]/, "")
    .replace(/[-_]/g, " ");
  const text = markup(words.replace(/^./, (letter) => letter.toUpperCase()));
  const count = slots.push({
    type: "heading",
    line: 0,
    level: 1,
    id: "page-title",
    isLabelled: false,
    isNumbered: true,
    markup: text,
  });
  return { ...template, slots, markup: `${SLOT_MARK}${count - 1}${SLOT_MARK}${template.markup}` };
}
