import type { Project } from "../config/root.ts";
import { type Problem, throwIfAny } from "../core/errors.ts";
import { inlines, inStyle, paragraph, plainText, separated } from "../document/nodes.ts";
import { omissionsIn, withStandIns } from "../document/omissions.ts";
import { nodesOf } from "../document/passes/page.ts";
import type { Page, Report } from "../document/report.ts";
import { sortOutProblems } from "../document/tolerated-faults.ts";
import type { Block, Heading, Node } from "../document/tree.ts";
import { isShownIn, type OutputFormat } from "../document/visibility.ts";
import { findAll, rewrite } from "../document/walk.ts";
import { nameWith } from "../document/words.ts";
import { withOwnCitations } from "./citations.ts";
import { withClaimsLaidOut } from "./claims.ts";
import { withHtmlRead } from "./html.ts";
import { withUniqueIds } from "./ids.ts";
import { type Chapter, type Manuscript, raiseHeadings, rewriteAll, startsAppendix } from "./manuscript.ts";
import { partOf } from "./part.ts";
import { asAbstract, withBreakableFormulas, withCellFormulasInline } from "./simplify.ts";
import { type Half, halfOf } from "./supplement.ts";

export type PrintFormat = Exclude<OutputFormat, "html">;

export interface Selection {
  /** Words from the title of the one part to print. */
  part?: string;
  /** Where the supplement is a file of its own. */
  half?: Half;
  /** One that was written for Quarto or R Markdown gets a warning where another is refused. */
  project?: Project;
  /** Is told of what is left out, though nothing stops. */
  warn?(warnings: Problem[]): void;
}

export async function manuscriptOf(
  root: string,
  whole: Report,
  format: PrintFormat,
  { part, half, project = { root }, warn }: Selection,
): Promise<Manuscript> {
  const report = part === undefined ? whole : partOf(whole, part);
  const { problems, warnings } = omissionsIn(format, report.pages.flatMap(nodesOf), whole.pages.flatMap(nodesOf));
  const sorted = sortOutProblems(project, problems);
  throwIfAny(sorted.problems);
  warn?.([...warnings, ...sorted.warnings]);
  const pages = report.pages.map((page) => ({ ...page, blocks: withStandIns(format, printedIn(format, page.blocks)) }));
  const all = arrange({ ...report, pages });
  const arranged = rewriteAll(half ? halfOf(all, half) : all, (nodes) =>
    withBreakableFormulas(format, withCellFormulasInline(withHtmlRead(withClaimsLaidOut(printedIn(format, nodes))))),
  );
  return withUniqueIds(await withOwnCitations(root, arranged));
}

function printedIn<Item extends Node>(format: PrintFormat, nodes: Item[]): Item[] {
  return rewrite(nodes, (node) => {
    const isForWeb = "classes" in node && (node.classes?.includes("downloads") || !isShownIn(format, node));
    return isForWeb ? [] : undefined;
  });
}

/** The text, then the references, the appendices, the audit and the supplement. */
function arrange(report: Report): Manuscript {
  const [index, ...others] = report.pages;
  const written = others.filter(({ generated, blocks, number }) => !generated && (blocks.length > 0 || number));
  const supplements = written.filter(({ isSupplement }) => isSupplement);
  const appendices = written.filter(({ isAppendix, isSupplement }) => isAppendix && !isSupplement);
  const later = written.filter(({ isAppendix, isSupplement }) => !isAppendix && !isSupplement);
  const generated = (kind: Page["generated"]): Page[] => others.filter((page) => page.generated === kind);
  const isArticle = later.length === 0;
  const { subtitle, authors, abstract } = index.front;
  // A first page that is only a chapter, as in a book, leaves the title to the site.
  const isTitlePage =
    isArticle || subtitle.length + authors.length + abstract.length > 0 || plainText(index.title) === report.title;

  const marked = index.blocks.findIndex((block) => block.type === "heading" && block.classes?.includes("supplement"));
  const [before, ownSupplement] =
    marked < 0 || !isTitlePage ? [index.blocks, []] : [index.blocks.slice(0, marked), index.blocks.slice(marked)];
  const opening = isArticle ? raiseHeadings(before) : isTitlePage ? before : [];
  const turnsPage = findAll(abstract, "pageBreak").slice(0, 1);
  const firstAppendix = isArticle ? opening.findIndex(startsAppendix) : -1;
  const [text, ownAppendices] =
    firstAppendix < 0 ? [opening, []] : [opening.slice(0, firstAppendix), opening.slice(firstAppendix)];
  const lettered = [...appendices, ...index.blocks].filter(
    (each) => "number" in each && /^[A-Z]$/.test(each.number ?? ""),
  );
  const letter = String.fromCharCode("A".charCodeAt(0) + lettered.length);
  const asAppendix = { number: letter, name: nameWith(report.words.appendix, letter) };
  const main = [...(isTitlePage ? [] : [index]), ...later];
  const chapters: Chapter[] = [
    { path: index.path, blocks: [...turnsPage, ...text] },
    ...main.map((page, at) => ({
      ...chapterOf(page, index),
      opensPart: page.part === main[at - 1]?.part ? undefined : page.part,
    })),
    ...generated("references").map((page) => chapterOf(page, index)),
    ...(ownAppendices.length > 0 ? [{ path: index.path, blocks: ownAppendices }] : []),
    ...[...appendices, ...generated("audit").map((page) => ({ ...page, ...asAppendix }))].map((page) =>
      chapterOf(page, index),
    ),
    ...(ownSupplement.length > 0
      ? [{ path: index.path, blocks: raiseHeadings(ownSupplement), isSupplement: true }]
      : []),
    ...supplements.map((page) => ({ ...chapterOf(page, index), isSupplement: true })),
  ];
  const title = isTitlePage ? index.title : inlines(report.title);
  return {
    isArticle,
    title,
    front: { ...index.front, abstract: asAbstract(abstract) },
    chapters,
    works: new Map(),
    report,
  };
}

function chapterOf({ path, id, title, number, name, front, blocks }: Page, index: Page): Chapter {
  const heading: Heading = { type: "heading", level: 1, id, number, name, content: title };
  const byline = separated(
    front.authors.map((author) => author.name),
    ", ",
  );
  const lead = [front.subtitle, byline].filter((line) => line.length > 0);
  const own: Block[] = [
    ...lead.map((line) => paragraph(inStyle("emph", line), { classes: ["lead"] })),
    ...(front.abstract.length > 0 ? [{ type: "blockQuote" as const, content: asAbstract(front.abstract) }] : []),
  ];
  return { path, blocks: [heading, ...(path === index.path ? [] : own), ...blocks] };
}
