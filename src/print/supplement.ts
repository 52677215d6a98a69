// A supplement as a file of its own. Each half keeps the numbers of the whole, and lists the works that it cites.
import { UserError } from "../core/errors.ts";
import { inlines } from "../document/nodes.ts";
import type { Block } from "../document/tree.ts";
import { findAll } from "../document/walk.ts";
import { type Chapter, type Manuscript, raiseHeadings } from "./manuscript.ts";

export type Half = "main" | "supplement";

export function halfOf(manuscript: Manuscript, half: Half): Manuscript {
  const { chapters, front, title, report } = manuscript;
  if (!chapters.some(({ isSupplement }) => isSupplement)) {
    const remedy = "Give its first heading the class {.supplement}, or its page supplement: true in the front matter.";
    throw new UserError({ cause: "The manuscript has no supplement.", remedy });
  }
  const own = chapters.filter(({ isSupplement = false }) => isSupplement === (half === "supplement"));
  const references: Block[] = [
    { type: "heading", level: 1, id: "references", content: inlines(report.words.references) },
    { type: "bibliography", content: [] },
  ];
  const blocks = own.flatMap((chapter) => chapter.blocks);
  const lacksList = findAll(blocks, "citation").length > 0 && findAll(blocks, "bibliography").length === 0;
  const all: Chapter[] = [...own, ...(lacksList ? [{ path: "references.html", blocks: references }] : [])];
  if (half === "main") return { ...manuscript, chapters: all };
  // Its heading becomes its title.
  const [first, ...rest] = all;
  const [heading, ...text] = first.blocks;
  return {
    ...manuscript,
    isArticle: true,
    title: heading.type === "heading" ? heading.content : title,
    front: { ...front, subtitle: title, abstract: [], keywords: [], thanks: [] },
    chapters: [{ ...first, blocks: raised(text) }, ...rest].map((chapter) => ({ ...chapter, isSupplement: false })),
  };
}

/** Sections that stood under the heading take its level, unless others have that. */
function raised(blocks: Block[]): Block[] {
  const isTop = findAll(blocks, "heading").some(({ level }) => level === 1);
  return isTop ? blocks : raiseHeadings(blocks);
}
