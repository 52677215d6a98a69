import { UserError } from "../core/errors.ts";
import { type Block, passagesOf } from "../formats/numbers/blocks.ts";
import { type ReadOptions, readBlocks } from "../formats/numbers/read.ts";

const MOST_NUMBERS = 1_000_000;

/** A claim holds both of its files in memory, so each has a limit. */
export function readWhole(bytes: Uint8Array, file: string, options: ReadOptions): Block[] {
  const blocks: Block[] = [];
  let count = 0;
  for (const block of readBlocks(bytes, file, options)) {
    blocks.push(block);
    for (const { numbers } of passagesOf(block)) count += numbers.length;
    if (count <= MOST_NUMBERS) continue;
    const cause = "It has over a million numbers, the most that a claim can compare.";
    throw new UserError({
      place: { file },
      cause,
      remedy: "Put the table in a file of its own, or use recount check.",
    });
  }
  return blocks;
}
