import { throwIfAny } from "../core/errors.ts";
import { inlines, inStyle, paragraph, plainText, separated } from "../document/nodes.ts";
import type { Page, Report } from "../document/report.ts";
import type { Block, Heading, Node } from "../document/tree.ts";
import { isShownIn, type OutputFormat } from "../document/visibility.ts";
import { findAll, rewrite, rewriteWithin } from "../document/walk.ts";
import { nameWith } from "../document/words.ts";
import { withOwnCitations } from "./citations.ts";
import { withClaimsLaidOut } from "./claims.ts";
import { withHtmlRead } from "./html.ts";
import { withUniqueIds } from "./ids.ts";
import { allNodes, type Chapter, type Manuscript, rewriteAll, startsAppendix } from "./manuscript.ts";
import { partOf } from "./part.ts";

export type PrintFormat = Exclude<OutputFormat, "html">;

/** The raw source that each format passes through. */
const RAW_FORMATS = { pdf: /^typst$/, docx: /^openxml$/, latex: /^(la)?tex$/, markdown: /./ };

export async function manuscriptOf(
  root: string,
  whole: Report,
  format: PrintFormat,
  part?: string,
): Promise<Manuscript> {
  const report = part === undefined ? whole : partOf(whole, part);
  const pages = report.pages.map((page) => ({ ...page, blocks: shownIn(format, page.blocks) }));
  const arranged = rewriteAll(arrange({ ...report, pages }), (nodes) =>
    withHtmlRead(withClaimsLaidOut(shownIn(format, nodes))),
  );
  refuseBareCaptions(allNodes(arranged), format);
  return withUniqueIds(await withOwnCitations(root, arranged));
}

function refuseBareCaptions(nodes: Node[], format: PrintFormat): void {
  const isPrinted = (block: Block): boolean =>
    block.type === "div"
      ? block.content.some(isPrinted)
      : block.type !== "rawBlock" || RAW_FORMATS[format].test(block.format);
  throwIfAny(
    findAll(nodes, "float")
      .filter(({ content }) => !content.some(isPrinted))
      .map(({ place, kind }) => ({
        place,
        cause: `This ${kind} has nothing to show in ${format}, so only its caption would be printed.`,
        remedy:
          'Give it a picture or a table in ::: {.content-visible unless-format="html"}, or mark all of it for the formats that it has.',
      })),
  );
}

function shownIn<Item extends Node>(format: PrintFormat, nodes: Item[]): Item[] {
  return rewrite(nodes, (node) => {
    const isForWeb = "classes" in node && (node.classes?.includes("downloads") || !isShownIn(format, node));
    return isForWeb ? [] : undefined;
  });
}

/** The text, then the references, the appendices and the audit. */
function arrange(report: Report): Manuscript {
  const [index, ...others] = report.pages;
  const written = others.filter(({ generated, blocks, number }) => !generated && (blocks.length > 0 || number));
  const appendices = written.filter(({ isAppendix }) => isAppendix);
  const generated = (kind: Page["generated"]): Page[] => others.filter((page) => page.generated === kind);
  const isArticle = written.length === 0;
  const { subtitle, authors, abstract } = index.front;
  // A first page that is only a chapter, as in a book, leaves the title to the site.
  const isTitlePage =
    isArticle || subtitle.length + authors.length + abstract.length > 0 || plainText(index.title) === report.title;

  const opening = isArticle ? raiseHeadings(index.blocks) : isTitlePage ? index.blocks : [];
  const firstAppendix = isArticle ? opening.findIndex(startsAppendix) : -1;
  const [text, ownAppendices] =
    firstAppendix < 0 ? [opening, []] : [opening.slice(0, firstAppendix), opening.slice(firstAppendix)];
  const lettered = [...appendices, ...index.blocks].filter(
    (each) => "number" in each && /^[A-Z]$/.test(each.number ?? ""),
  );
  const letter = String.fromCharCode("A".charCodeAt(0) + lettered.length);
  const asAppendix = { number: letter, name: nameWith(report.words.appendix, letter) };
  const main = [...(isTitlePage ? [] : [index]), ...written.filter(({ isAppendix }) => !isAppendix)];
  const chapters: Chapter[] = [
    { path: index.path, blocks: text },
    ...main.map((page, at) => ({
      ...chapterOf(page, index),
      opensPart: page.part === main[at - 1]?.part ? undefined : page.part,
    })),
    ...generated("references").map((page) => chapterOf(page, index)),
    ...(ownAppendices.length > 0 ? [{ path: index.path, blocks: ownAppendices }] : []),
    ...[...appendices, ...generated("audit").map((page) => ({ ...page, ...asAppendix }))].map((page) =>
      chapterOf(page, index),
    ),
  ];
  const title = isTitlePage ? index.title : inlines(report.title);
  return { isArticle, title, front: index.front, chapters, works: new Map(), report };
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
    ...(front.abstract.length > 0 ? [{ type: "blockQuote" as const, content: front.abstract }] : []),
  ];
  return { path, blocks: [heading, ...(path === index.path ? [] : own), ...blocks] };
}

function raiseHeadings(blocks: Block[]): Block[] {
  const raise = (node: Node): Node | undefined =>
    node.type === "heading" ? rewriteWithin({ ...node, level: node.level - 1 }, raise) : undefined;
  return rewrite(blocks, raise);
}
