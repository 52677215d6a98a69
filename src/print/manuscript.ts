import type { Work } from "../document/citations/works.ts";
import { nodesOf, rewriteFront } from "../document/passes/page.ts";
import type { FrontMatter, Report } from "../document/report.ts";
import type { Block, Inline, Node } from "../document/tree.ts";
import { rewrite, rewriteWithin } from "../document/walk.ts";

export interface Manuscript {
  /** An article's sections have headings of level 1. In a report, those are its chapters. */
  isArticle: boolean;
  title: Inline[];
  front: FrontMatter;
  /** The first holds no heading, and is what stands between the title and the first chapter. */
  chapters: Chapter[];
  /** The works that it lists, by key. */
  works: Map<string, Work>;
  report: Report;
}

export interface Chapter {
  /** Its page's path in the site. */
  path: string;
  /** The title of the part that starts here. */
  opensPart?: string;
  /** It then starts a page, even in an article. */
  isSupplement?: boolean;
  /** Its heading, if it has one, is the first. */
  blocks: Block[];
}

/** Rewrites every node of a manuscript, in reading order. `change` also gets the path of the page that holds them. */
export function rewriteAll(
  manuscript: Manuscript,
  change: <Item extends Node>(nodes: Item[], path: string) => Item[],
): Manuscript {
  const { title, front, chapters } = manuscript;
  const inFront = <Item extends Node>(nodes: Item[]): Item[] => change(nodes, chapters[0].path);
  return {
    ...manuscript,
    title: inFront(title),
    front: rewriteFront(front, inFront),
    chapters: chapters.map((chapter) => ({ ...chapter, blocks: change(chapter.blocks, chapter.path) })),
  };
}

export function allNodes({ title, front, chapters }: Manuscript): Node[] {
  return nodesOf({ title, front, blocks: chapters.flatMap(({ blocks }) => blocks) });
}

export function startsAppendix(block: Block): boolean {
  return block.type === "heading" && block.level === 1 && /^[A-Z]+$/.test(block.number ?? "");
}

export function raiseHeadings(blocks: Block[]): Block[] {
  const raise = (node: Node): Node | undefined =>
    node.type === "heading" ? rewriteWithin({ ...node, level: Math.max(1, node.level - 1) }, raise) : undefined;
  return rewrite(blocks, raise);
}
