import type { Inline, Node } from "../tree.ts";
import { rewrite, rewriteWithin } from "../walk.ts";

/**
 * An author types "claim [@key]." whatever the style. Where the citation has become a note's mark or a raised number,
 * this closes up the space before it and puts it after the punctuation.
 */
export function placeNoteMarks<Item extends Node>(nodes: readonly Item[]): Item[] {
  const within = (node: Node): Node | undefined =>
    "content" in node ? rewriteWithin({ ...node, content: closeUp<Node>(node.content) } as Node, within) : undefined;
  return rewrite(closeUp(nodes), within);
}

function closeUp<Item extends Node>(nodes: readonly Item[]): Item[] {
  const placed: Node[] = [...nodes];
  for (let index = 0; index < placed.length; index++) {
    const [before, mark, after] = [placed[index - 1], placed[index], placed[index + 1]];
    if (mark.type !== "citation" || !isRaised(mark.content) || before?.type !== "text") continue;
    const punctuation = after?.type === "text" ? (/^[.,;:!?]*/.exec(after.text)?.[0] ?? "") : "";
    placed[index - 1] = { type: "text", text: before.text.trimEnd() + punctuation };
    if (after?.type === "text") placed[index + 1] = { type: "text", text: after.text.slice(punctuation.length) };
  }
  return placed as Item[];
}

function isRaised([first]: Inline[]): boolean {
  return first?.type === "note" || first?.type === "superscript";
}
