// What every writer asks of a node.
import type { Block, Inline, Theorem } from "../document/tree.ts";

/** By amsthm's convention, what is asserted is set in italics. */
const ASSERTIONS = ["theorem", "lemma", "corollary", "proposition", "conjecture"];

/** The inlines of blocks that are one line, as nearly every cell is. */
export function asOneLine(blocks: Block[]): Inline[] | undefined {
  const [first] = blocks;
  if (!first) return [];
  return blocks.length === 1 && (first.type === "plain" || first.type === "paragraph") ? first.content : undefined;
}

export function isAssertion({ kind }: Theorem): boolean {
  return ASSERTIONS.includes(kind);
}

/** An entry in the list of references, apart from the mark before it, such as "[1]". */
export function listedWork(entry: Block): { mark: Inline[]; line: Inline[] } {
  const line = entry.type === "div" ? entry.content.flatMap((block) => asOneLine([block]) ?? []) : [];
  const hasMark = line[0]?.type === "span" && line[0].classes?.includes("csl-left-margin");
  return hasMark ? { mark: line.slice(0, 1), line: line.slice(1) } : { mark: [], line };
}
