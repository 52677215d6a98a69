// The one check that a format shows everything in the tree. What the author has marked for other formats is left out
// as asked. Anything else that cannot be shown is refused, or if it is raw source for another format, warned of.

import type { Problem } from "../core/errors.ts";
import { Fragment, isHtml } from "./html/fragment.ts";
import { idsOf, inlines, isRaw, paragraph } from "./nodes.ts";
import type { Block, Node, Raw } from "./tree.ts";
import { isShownIn, type OutputFormat } from "./visibility.ts";
import { rewrite, walk } from "./walk.ts";

const NAMES = { html: "the site", pdf: "the PDF", docx: "the Word file", latex: "the LaTeX", markdown: "the Markdown" };
/** The raw source that each format passes through. */
const RAW_FORMATS = { html: /^html$/, pdf: /^typst$/, docx: /^openxml$/, latex: /^latex$/, markdown: /./ };
const MARK_IT =
  'Put it in ::: {.content-visible when-format="FORMAT"}, and give the other formats a version of their own.';

export interface Omissions {
  problems: Problem[];
  warnings: Problem[];
}

/** `whole` has all that `nodes` may refer to. */
export function omissionsIn(format: OutputFormat, nodes: Node[], whole: Node[] = nodes): Omissions {
  const found: Omissions = { problems: [], warnings: [] };
  const walkShown = (some: Node[], visit: (node: Node) => void): void =>
    walk(some, (node) => (!("classes" in node) || isShownIn(format, node)) && (visit(node) ?? true));
  const hidden = new Set<string | undefined>();
  walk(whole, (node) => void idsOf(node).map((id) => hidden.add(id)));
  walkShown(whole, (node) => void idsOf(node).map((id) => hidden.delete(id)));
  const isPassed = (node: Node | undefined): boolean => isRaw(node) && RAW_FORMATS[format].test(node.format);
  const isRead = (node: Node): boolean => isHtml(node) && !node.isExplicit;
  const isPrinted = (block: Block): boolean =>
    block.type === "div"
      ? isShownIn(format, block) && block.content.some(isPrinted)
      : !isRaw(block) || isPassed(block) || isRead(block);

  function checkRaw(node: Node & Raw): void {
    const { place, words = "", fault } = node;
    const remedy = MARK_IT.replace("FORMAT", node.format);
    const screens = screenElement(node);
    // The start of a <details> has no content: that is in the blocks after it.
    if (/^\s*<details\b.*<\/summary>\s*$/s.test(node.text)) return;
    if (isRead(node)) {
      if (screens)
        found.problems.push({
          place,
          cause: `This <${screens}> cannot be shown in ${NAMES[format]}.`,
          instead: "A mark stands in its place.",
          remedy,
        });
    } else if (fault) {
      // The site is also what a LaTeX export is made from.
      (format === "html" ? found.warnings : found.problems).push({
        place,
        cause: `This LaTeX is missing from ${NAMES[format]}: ${fault}`,
        instead: "Its source is shown.",
        remedy,
      });
    } else if (format !== "html" && (words.trim() || screens || /<(img|svg)\b/.test(node.text)))
      found.warnings.push({ place, cause: `This raw ${node.format} is left out of ${NAMES[format]}.`, remedy });
  }

  /** Raw sources that stand together are versions of one thing. */
  function checkSiblings(siblings: Node[]): void {
    const versions = siblings.filter((node) => node.type !== "text" || node.text.trim());
    for (const [at, node] of versions.entries()) {
      if (!isRaw(node) || isPassed(node)) continue;
      const isVersion = (other: Node | undefined): boolean =>
        (isPassed(other) && !isRead(other as Node)) ||
        ((other?.type === "div" || other?.type === "span") &&
          other.attributes?.["when-format"] !== undefined &&
          isShownIn(format, other));
      if (isRead(node) || ![versions[at - 1], versions[at + 1]].some(isVersion)) checkRaw(node);
    }
  }

  checkSiblings(nodes);
  walkShown(nodes, (node) => {
    if ("content" in node) checkSiblings(node.content);
    else if (node.type === "list") for (const item of node.items) checkSiblings(item.content);
    else if (node.type === "table")
      for (const { cells } of [...node.head, ...node.rows]) for (const cell of cells) checkSiblings(cell.content);
    if (node.type === "reference" && hidden.has(node.label)) {
      const remedy = "Put the reference under the same condition.";
      found.warnings.push({
        place: node.place,
        cause: `@${node.label} refers to something that is not in ${NAMES[format]}.`,
        remedy,
      });
    }
    if (node.type === "float" && format !== "html" && !node.content.some(isPrinted)) {
      found.problems.push({
        place: node.place,
        cause: `This ${node.kind} has nothing to show in ${format}, so only its caption would be printed.`,
        remedy:
          'Give it a picture or a table in ::: {.content-visible unless-format="html"}, or mark all of it for the formats that it has.',
      });
    }
  });
  return found;
}

/** Something visible in place of what has been refused, for a page that is printed all the same. */
export function withStandIns(format: OutputFormat, blocks: Block[]): Block[] {
  return rewrite(blocks, (node): Node | Node[] | undefined => {
    if (!isRaw(node) || RAW_FORMATS[format].test(node.format)) return undefined;
    if (node.fault) return { type: "codeBlock", text: node.text };
    const element = !node.isExplicit && screenElement(node);
    if (!element) return undefined;
    return [node, ...(node.type === "rawBlock" ? [paragraph(`[${element}]`)] : inlines(`[${element}]`))];
  });
}

/** The tag of the first thing in some HTML that only a screen can show. */
function screenElement(node: Node & Raw): string | undefined {
  return isHtml(node) && /<(iframe|video|audio|canvas|object|embed)\b/i.test(node.text)
    ? new Fragment([node]).forScreens[0]
    : undefined;
}
