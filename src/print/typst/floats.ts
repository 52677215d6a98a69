// Where a figure may go. Typst floats one to the nearer end of its page, even if that is above its section's heading or
// an earlier figure. So the pages are checked, and a figure that has strayed is then kept where it is written.
import { isForMargin, layoutRows } from "../../document/layout.ts";
import type { Block, Node } from "../../document/tree.ts";
import { walk } from "../../document/walk.ts";
import type { Manuscript } from "../manuscript.ts";
import { measuredText } from "../text.ts";
import { mayBreakOverPages } from "./tables.ts";

/** The characters of about half a page. */
const HALF_PAGE = 2000;

type Placement = "fixed" | "bottom" | "floating";

/** What `mark` of fit.typ leaves. A "sentence" is the end of the text before an equation. */
export interface Mark {
  kind: "float" | "too-tall" | "sentence" | "equation";
  index: number;
  page: number;
  y: number;
}

export class FloatPlan {
  /** The numbered figures and the equations, in reading order. */
  readonly #indices = new Map<Node, number>();
  /** Of the figures that float. */
  readonly #placements = new Map<Node, Placement>();
  readonly #chapters: Block[][];
  #flushed = new Set<Block>();

  constructor({ chapters }: Manuscript) {
    this.#chapters = chapters.map(({ blocks }) => onPage(blocks));
    for (const blocks of this.#chapters) {
      walk(blocks, (node) => {
        if (isFigure(node) || node.type === "equation") this.#indices.set(node, this.#indices.size);
        return node.type !== "float" && node.type !== "note" && node.type !== "table";
      });
      let sinceHeading = Infinity;
      for (const [at, block] of blocks.entries()) {
        if (!isFigure(block)) sinceHeading = block.type === "heading" ? 0 : sinceHeading + measuredText([block]).length;
        else if (
          blocks[at - 1]?.type !== "heading" &&
          hasTextAfter(blocks, at) &&
          block.attributes?.["fig-pos"] !== "H"
        )
          this.#placements.set(block, sinceHeading < HALF_PAGE ? "bottom" : "floating");
      }
    }
    this.#findFlushes();
  }

  indexOf(node: Node): number | undefined {
    return this.#placements.size > 0 ? this.#indices.get(node) : undefined;
  }

  placementOf(figure: Block): Placement {
    return this.#placements.get(figure) ?? "fixed";
  }

  /** Whether the figures that still wait for room must be placed before this block. */
  isFlushedAt(block: Block): boolean {
    return this.#flushed.has(block);
  }

  /** Fixes the figures that have strayed, or with `isLastTry` all, and says whether any had. */
  correct(marks: Mark[], isLastTry: boolean): boolean {
    const strayed = strayedIn(marks);
    const floating = [...this.#placements.keys()];
    const guilty = floating.filter((figure) => strayed.has(this.#indices.get(figure) as number));
    if (guilty.length === 0) return false;
    for (const figure of isLastTry ? floating : guilty) this.#placements.delete(figure);
    this.#findFlushes();
    return true;
  }

  /** A figure must not split a long table, or follow a later one that stays where it is. */
  #findFlushes(): void {
    const needsFlush = (block: Block): boolean =>
      (isFigure(block) && !this.#placements.has(block)) ||
      (block.type === "float" ? block.content : [block]).some(
        (each) => each.type === "table" && mayBreakOverPages(each),
      );
    const starts = this.#chapters.flatMap((blocks) =>
      blocks.flatMap((block, at) =>
        !needsFlush(block) ? [] : blocks[at - 1]?.type === "heading" ? blocks[at - 1] : block,
      ),
    );
    this.#flushed = new Set(starts);
  }
}

function isFigure(node: Node): node is Node & { type: "float" } {
  return node.type === "float" && node.kind === "figure" && node.number !== undefined;
}

/** With little text to fill the room before the page is turned, a figure would float to the foot of an empty one. */
function hasTextAfter(blocks: Block[], at: number): boolean {
  let length = 0;
  for (let next = at + 1; next < blocks.length && blocks[next].type !== "pageBreak" && length < HALF_PAGE / 2; next++)
    length += isFigure(blocks[next]) ? 0 : measuredText([blocks[next]]).length;
  return length >= HALF_PAGE / 2;
}

/** Only what stands directly on the page can float, and a div with no look of its own is no container. */
function onPage(blocks: Block[]): Block[] {
  const hasLook = (div: Block & { type: "div" }): boolean =>
    layoutRows(div) !== undefined || isForMargin(div) || /\b(claim|note|landscape)\b/.test(div.classes?.join() ?? "");
  return blocks.flatMap((block) => (block.type === "div" && !hasLook(block) ? onPage(block.content) : block));
}

/** The figures that are too tall to float, out of order, or between a sentence and its equation. */
function strayedIn(marks: Mark[]): Set<number> {
  const ofKind = (kind: Mark["kind"]): Mark[] => marks.filter((mark) => mark.kind === kind);
  const isBefore = (a: Mark, b: Mark): boolean => (a.page - b.page || a.y - b.y) < 0;
  const [floats, sentences] = [ofKind("float"), new Map(ofKind("sentence").map((mark) => [mark.index, mark]))];
  const isOutOfOrder = (float: Mark): boolean =>
    floats.some((other) => (other.index < float.index ? isBefore(float, other) : isBefore(other, float)));
  const parted = ofKind("equation").filter(({ index, page }) => sentences.get(index)?.page !== page);
  const interrupts = (float: Mark): boolean =>
    parted.some((equation) => isBefore(sentences.get(equation.index) ?? float, float) && isBefore(float, equation));
  const strayed = [...ofKind("too-tall"), ...floats.filter((float) => isOutOfOrder(float) || interrupts(float))];
  return new Set(strayed.map(({ index }) => index));
}
