import type { Page, Report } from "../document/report.ts";
import type { Inline, Node, Numbered } from "../document/tree.ts";
import { findAll, rewrite, rewriteWithin } from "../document/walk.ts";

/** Counts the chapters from 1. A reference to another part keeps its number, and says which part it means. */
export function renumbered(pages: Page[], whole: Report): Page[] {
  const chapters = pages.filter(({ number, isAppendix }) => number && !isAppendix);
  const fresh = new Map(chapters.map(({ number }, index) => [number, String(index + 1)]));
  const paths = new Set(pages.map(({ path }) => path));
  const rows = pages.flatMap(({ blocks }) => findAll(blocks, "equation")).flatMap((equation) => equation.rows);
  const tagged = new Set(rows.flatMap(({ id, tag }) => (tag ? id : [])));
  const renumber = (number: string): string => number.replace(/^\d+/, (chapter) => fresh.get(chapter) ?? chapter);
  // An unnumbered page counts its figures 1, 2, 3, which are no chapters.
  const isInChapter = (path: string | undefined): boolean => chapters.some((page) => page.path === path);
  function withNumber<Item extends Numbered & { tag?: string }>(item: Item): Item {
    const { number, name, tag } = item;
    if (!number || tag) return item;
    return { ...item, number: renumber(number), name: name?.replace(/\d+(?=[.\s(a-z)]|$)/, renumber) };
  }
  const change =
    (page: Page) =>
    (node: Node): Node | Node[] | undefined => {
      if (node.type === "reference") {
        const path = node.to?.path;
        if (path !== undefined && !paths.has(path)) return [...node.content, elsewhere(whole, path)];
        if (!isInChapter(path) || !node.number || tagged.has(node.label)) return node;
        const [from, to] = [node.number, renumber(node.number)];
        const content = rewrite(node.content, (part) =>
          part.type === "text" ? { ...part, text: part.text.replace(from, to) } : undefined,
        );
        return { ...withNumber(node), content };
      }
      if (!isInChapter(page.path)) return undefined;
      if (node.type === "equation") return { ...node, rows: node.rows.map(withNumber) };
      return "number" in node ? rewriteWithin(withNumber(node), change(page)) : undefined;
    };
  return pages.map((page) => ({
    ...(isInChapter(page.path) ? withNumber(page) : page),
    blocks: rewrite(page.blocks, change(page)),
  }));
}

function elsewhere({ pages, title }: Report, path: string): Inline {
  return { type: "text", text: ` (“${pages.find((page) => page.path === path)?.part ?? title}”)` };
}
