// What a number is said to be about. Values that are alike may lead to the wrong row, and then words must decide.
import { groupBy } from "../../../core/group.ts";
import type { Table } from "../../../formats/numbers/blocks.ts";
import { conversionFor } from "./cells.ts";
import { stemsOf } from "./labels.ts";
import type { Sought } from "./sought.ts";
import type { Source, Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";

const MOST_SEARCHED = 2000;
const OTHER_ROW = "is in another row than the one that the sentence names";

/** A cell goes to the row that has its label, if that agrees with it too. */
export function withOwnRows(all: Sought[], judged: Judged[], sources: Sources): Judged[] {
  const { labels, rowLabels, rows } = sources;
  const stems = new Map<number, string[]>();
  const stemsIn = (row: number): string[] => {
    if (!stems.has(row)) stems.set(row, stemsOf(labels.texts[rowLabels[row]]));
    return stems.get(row) as string[];
  };
  return judged.map((own, at) => {
    const { verdict, candidate } = own;
    const words = stemsOf(all[at].paper.cell?.rowLabel ?? "");
    if (!candidate || words.length === 0 || words.some((word) => stemsIn(rows[candidate.source]).includes(word)))
      return own;
    const { start, end } = sources.blockOf(candidate.source);
    if (end - start > MOST_SEARCHED) return own;
    const named = [...new Set(rows.subarray(start, end))].filter((row) =>
      words.every((word) => stemsIn(row).includes(word)),
    );
    const source = named.length === 1 ? sources.inRow(named[0], candidate.source) : undefined;
    const conversion = source === undefined ? undefined : conversionFor(all[at], source, sources);
    if (source === undefined || !conversion) return own;
    return {
      verdict: verdict === "reproduced" ? verdict : "plausible",
      candidate: { ...candidate, source, conversion },
    };
  });
}

/** A sentence that opens with one row of the paper's table is not confirmed by the source of another. */
export function withoutOtherSubjects(all: Sought[], judged: Judged[], sources: Sources): Judged[] {
  const sourceOf = ({ index }: Sought): Source => judged[index].candidate?.source as Source;
  const labelOf = (sought: Sought): string => sources.labels.texts[sources.rowLabels[sources.rows[sourceOf(sought)]]];
  const wordsOf = ({ paper }: Sought): string[] => stemsOf(paper.cell?.rowLabel ?? "");
  const cells = all.filter(
    (cell) => cell.paper.cell && judged[cell.index].verdict === "reproduced" && wordsOf(cell).length > 0,
  );
  // Where the output is turned, its rows are no subjects.
  const upright = [...groupBy(cells, ({ paper }) => (paper.block as Table).rows[paper.cell?.row as number]).values()]
    .filter((row) => row.length > 1 && row.every((cell) => labelOf(cell) === labelOf(row[0])))
    .flat();
  const byBlock = groupBy(upright, (cell) => sources.blockOf(sourceOf(cell)));
  return judged.map((own, at) => {
    const sought = all[at];
    const { cell, before, after } = sought.paper;
    if (own.verdict !== "reproduced" || cell || sought.quantity === "freedom") return own;
    const inBlock = byBlock.get(sources.blockOf(sourceOf(sought))) ?? [];
    const names = inBlock.filter((other) => labelOf(other) === labelOf(sought)).flatMap(wordsOf);
    if (names.length === 0) return own;
    const said = stemsOf(`${before} ${after}`);
    const isNamed = [...names, ...stemsOf(labelOf(sought))].some((name) => said.some((word) => word.startsWith(name)));
    const isSubject = (other: Sought): boolean => wordsOf(other).every((word, place) => said[place] === word);
    return !isNamed && inBlock.some(isSubject) ? { ...own, verdict: "plausible", caveat: OTHER_ROW } : own;
  });
}
