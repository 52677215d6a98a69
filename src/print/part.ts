import { findPart } from "../config/downloads.ts";
import type { Page, Report } from "../document/report.ts";
import type { Block, Inline, Node, Numbered } from "../document/tree.ts";
import { findAll, rewrite, rewriteWithin, walk } from "../document/walk.ts";

/** It takes the report's authors unless its first page names its own, and the claims that its pages show. */
export function partOf(report: Report, words: string): Report {
  const title = findPart(report.pages, words);
  const [index] = report.pages;
  const own = report.pages.filter(({ part, generated }) => part === title && !generated);
  const opening = own[0]?.front.authors.length ? own[0].front : index.front;
  const front = {
    ...opening,
    subtitle: index.title,
    abstract: [],
    keywords: [],
    thanks: [],
    doi: undefined,
    description: undefined,
  };
  const cover: Page = { ...index, path: "", title: [{ type: "text", text: title }], front, blocks: [] };
  const audit = report.pages.filter(({ generated }) => generated === "audit").flatMap((page) => auditOf(page, own));
  const references = report.pages.filter(({ generated }) => generated === "references");
  const pages = [cover, ...own, ...audit, ...references].map((page) => ({ ...page, part: undefined }));
  const listsWorks = pages.some(({ blocks }) => findAll(blocks, "bibliography").length > 0);
  const list: Page = {
    ...cover,
    path: "references.html",
    generated: "references",
    id: "references",
    title: [{ type: "text", text: report.words.references }],
    front: { ...front, subtitle: [], authors: [] },
    number: undefined,
    name: undefined,
    blocks: [{ type: "bibliography", content: [] }],
  };
  return { ...report, title, pages: renumbered(listsWorks ? pages : [...pages, list], report) };
}

/** The claims that these pages link to. The summary counts every claim, and is left out. */
function auditOf(audit: Page, pages: Page[]): Page[] {
  const links = findAll(
    pages.flatMap(({ blocks }) => blocks),
    "link",
  );
  const linked = new Set(links.flatMap(({ to }) => (to?.path === audit.path && to.fragment) || []));
  const sections: Block[][] = [[]];
  for (const block of audit.blocks) {
    if (block.type === "heading" && block.level === 2) sections.push([]);
    sections[sections.length - 1].push(block);
  }
  const isClaim = (block: Block): boolean => block.type === "div" && (block.id?.startsWith("claim-") ?? false);
  const blocks = sections.flatMap((section) => {
    const kept = section.filter((block) => !isClaim(block) || ("id" in block && linked.has(block.id as string)));
    return kept.some(isClaim) ? kept : [];
  });
  return blocks.length > 0 ? [{ ...audit, blocks: [...sections[0], ...blocks] }] : [];
}

/** Counts the chapters from 1. A reference to another part keeps its number, and says which part it means. */
function renumbered(pages: Page[], whole: Report): Page[] {
  const chapters = pages.filter(({ number, isAppendix }) => number && !isAppendix);
  const fresh = new Map(chapters.map(({ number }, index) => [number, String(index + 1)]));
  const paths = new Set(pages.map(({ path }) => path));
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
        if (!isInChapter(path) || !node.number || isTagged(node.label)) return node;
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
  const tagged = new Set<string | undefined>();
  walk(
    pages.flatMap(({ blocks }) => blocks),
    (node) => {
      if (node.type === "equation") for (const { id, tag } of node.rows) if (tag) tagged.add(id);
    },
  );
  const isTagged = (label: string): boolean => tagged.has(label);
  return pages.map((page) => ({
    ...(isInChapter(page.path) ? withNumber(page) : page),
    blocks: rewrite(page.blocks, change(page)),
  }));
}

function elsewhere({ pages, title }: Report, path: string): Inline {
  return { type: "text", text: ` (“${pages.find((page) => page.path === path)?.part ?? title}”)` };
}
