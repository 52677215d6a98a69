// Whether a file among the outputs is the paper in another format, or a draft of it. Its sentences tell.
import type { Block } from "../../formats/numbers/blocks.ts";
import type { Paper } from "../../formats/paper/paper.ts";

const RUN_LENGTH = 7;
/** The share of the paper's runs of words that a copy has. A table that the paper reprints has only its notes. */
const LEAST_SHARED = 0.25;

export function copyTest(papers: Paper[]): (blocks: Iterable<Block>) => boolean {
  let runs: Set<string>[] | undefined;
  return (blocks) => {
    const theirs = runsOf(blocks);
    if (theirs.size === 0) return false;
    runs ??= papers
      .map((paper) => runsOf(paper.blocks.filter(({ kind }) => kind === "prose")))
      .filter(({ size }) => size > 0);
    return runs.some((ours) => [...theirs].filter((run) => ours.has(run)).length >= LEAST_SHARED * ours.size);
  };
}

/** Quoted output is left out, since a paper that quotes a log shares it rightly. */
function runsOf(blocks: Iterable<Block>): Set<string> {
  const runs = new Set<string>();
  for (const block of blocks) {
    if (block.kind === "table" || block.role !== "text") continue;
    const words = block.passages.flatMap(({ text }) => text.toLowerCase().match(/\p{L}{3,}/gu) ?? []);
    for (let at = 0; at + RUN_LENGTH <= words.length; at++) runs.add(words.slice(at, at + RUN_LENGTH).join(" "));
  }
  return runs;
}
