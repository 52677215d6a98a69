import { findPart } from "../config/downloads.ts";
import type { Page, Report } from "../document/report.ts";
import type { Block } from "../document/tree.ts";
import { findAll } from "../document/walk.ts";
import { renumbered } from "./renumber.ts";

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
