// Whether a file among the outputs has its numbers from the paper: as a copy in another format, a draft, or the report
// of an earlier check. Its words tell.
import { type Block, passagesOf } from "../../formats/numbers/blocks.ts";
import type { Paper } from "../../formats/paper/paper.ts";

/** Short enough for a line of one column, where text that was taken from a PDF has two side by side. */
const RUN_LENGTH = 4;
/** The share of the paper's runs of words that a copy has. A table that the paper reprints has only its notes. */
const LEAST_SHARED = 0.25;
/** From the sentence on the error rate, which every report of a check has but its JSON. */
const RUN_OF_CHECK = "altered copies these numbers";
const JSON_OF_CHECK = /^\s*\[\s*\{\s*"text":\s*"[^"]*",\s*"value":[^,]+,\s*"file":/;

/** The test says why a file is no evidence, if it is none. */
export function copyTest(papers: Paper[]): (bytes: Buffer, blocks: Iterable<Block>) => string | undefined {
  let runs: Set<string>[] | undefined;
  return (bytes, blocks) => {
    const theirs = runsOf(blocks);
    if (theirs.has(RUN_OF_CHECK) || JSON_OF_CHECK.test(bytes.toString("utf8", 0, 500))) return "a check wrote it";
    if (theirs.size === 0) return undefined;
    runs ??= papers
      .map((paper) => runsOf(paper.blocks.filter(({ kind }) => kind === "prose")))
      .filter(({ size }) => size > 0);
    const isCopy = runs.some((ours) => [...theirs].filter((run) => ours.has(run)).length >= LEAST_SHARED * ours.size);
    return isCopy ? "it is the paper itself" : undefined;
  };
}

/**
 * Quoted output is left out, since a paper that quotes a log shares it rightly. Tables are not, since prose in columns
 * or with numbered lines looks like one.
 */
function runsOf(blocks: Iterable<Block>): Set<string> {
  const runs = new Set<string>();
  for (const block of blocks) {
    if (block.role !== "text") continue;
    const words = passagesOf(block).flatMap(({ text }) => text.toLowerCase().match(/\p{L}{3,}/gu) ?? []);
    for (let at = 0; at + RUN_LENGTH <= words.length; at++) runs.add(words.slice(at, at + RUN_LENGTH).join(" "));
  }
  return runs;
}
