// LaTeX of our own among Pandoc's elements.
import { type Element, element } from "../../formats/pandoc/ast.ts";

const BLOCK = /^(?:Plain|Para|Header|HorizontalRule|Table|Figure|Div|BlockQuote|\w+Block|\w+List)$/;

/** LaTeX, or elements that stand within it. */
export type LatexPart = string | Element[] | false | undefined;

export function rawInlines(parts: LatexPart[]): Element[] {
  return parts.flatMap((part) => (typeof part === "string" ? element("RawInline", ["latex", part]) : part || []));
}

/** LaTeX and inline elements run on in one line, and any blocks among them stand apart. */
export function rawBlocks(parts: LatexPart[]): Element[] {
  const blocks: Element[] = [];
  let line: Element[] | undefined;
  for (const each of rawInlines(parts)) {
    if (BLOCK.test(each.t)) {
      blocks.push(each);
      line = undefined;
    } else if (line) line.push(each);
    else {
      line = [each];
      blocks.push(element("Plain", line));
    }
  }
  return blocks;
}

/** Blocks whose first and last paragraphs run on with what stands before and after them. */
export function withOpenEnds(blocks: Element[]): Element[] {
  return blocks.flatMap((block, index) => {
    const isOuter = (index === 0 || index === blocks.length - 1) && (block.t === "Para" || block.t === "Plain");
    return rawInlines([index > 0 && "\n\n", isOuter ? block.c : [block]]);
  });
}
