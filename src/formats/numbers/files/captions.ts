import type { Block } from "../blocks.ts";
import { CAPTION, NOTE } from "../table/grid.ts";

/** Such as "Table 2 shows", which starts a paragraph. */
const MENTION = /^table \S+(?<![.:]) \p{Ll}/iu;
const BARE_NUMBER = /^table \S+$/i;

/** Moves into each table the paragraphs that are its caption and its notes. */
export function withCaptions(blocks: Block[]): Block[] {
  const kept: Block[] = [];
  const startOf = (block?: Block): string => (block?.kind === "prose" ? block.passages[0].text : "");
  const isCaption = (block?: Block): boolean =>
    CAPTION.test(startOf(block)) && !(MENTION.test(startOf(block)) && /^\S+ \S+ [a-z]/.test(startOf(block)));
  for (const [at, block] of blocks.entries()) {
    const above = kept.at(-1);
    if (block.kind === "table" && block.caption.length === 0) {
      const count = isCaption(above)
        ? 1
        : Number(BARE_NUMBER.test(startOf(kept.at(-2))) && above?.kind === "prose") * 2;
      block.caption = kept
        .splice(kept.length - count)
        .flatMap((prose) => (prose.kind === "prose" ? prose.passages : []));
    }
    if (block.kind !== "prose" || above?.kind !== "table") kept.push(block);
    else if (NOTE.test(startOf(block))) above.notes.push(...block.passages);
    else if (
      above.caption.length === 0 &&
      (/^: /.test(startOf(block)) ||
        (isCaption(block) && !blocks.slice(at + 1, at + 3).some(({ kind }) => kind === "table")))
    )
      above.caption = block.passages;
    else kept.push(block);
  }
  return kept;
}
