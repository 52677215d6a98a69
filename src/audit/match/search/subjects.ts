// What a number is said to be about. Values that are alike may lead to the wrong row, and then words must decide.
import { groupBy } from "../../../core/group.ts";
import type { Table } from "../../../formats/numbers/blocks.ts";
import { conversionFor } from "./cells.ts";
import { stemsOf } from "./labels.ts";
import { quantityNamed } from "./quantities.ts";
import type { Sought } from "./sought.ts";
import type { Source, Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";

const MOST_SEARCHED = 2000;
const EARLIER_SENTENCES = /^.*[.!?]\s+(?=\p{Lu})/su;
const COVARIATES =
  /\b(?:adjust|control|account|holding|net of|regardless|independent|compared|relative)[^;(]*?(?:[;(]|, (?=the|an?|we)\b|$)/gi;
/** Its stem is also that of "intervention" and "interaction", and it is seldom a subject. */
const INTERCEPT = /intercept/i;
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

/** A sentence that names one row of an output is not confirmed by another, unless it names that too. */
export function withoutOtherSubjects(all: Sought[], judged: Judged[], sources: Sources): Judged[] {
  const namesIn = rowNamer(all, judged, sources);
  return judged.map((own, at) => {
    const { paper, quantity } = all[at];
    if (own.verdict !== "reproduced" || !own.candidate || paper.cell || quantity === "freedom") return own;
    const { source } = own.candidate;
    const rows = namesIn(source);
    const ownNames = rows.get(sources.rowLabels[sources.rows[source]])?.flat() ?? [];
    const said = stemsOf(`${paper.before} ${paper.after}`);
    if (ownNames.length === 0 || ownNames.some((name) => said.some((word) => isFormOf(word, name)))) return own;
    const subject = stemsOf(paper.before.replace(EARLIER_SENTENCES, "").replace(COVARIATES, ""));
    const isSubject = (name: string[]): boolean => name.every((part) => subject.some((word) => isFormOf(word, part)));
    return [...rows.values()].flat().some(isSubject) ? { ...own, verdict: "plausible", caveat: OTHER_ROW } : own;
  });
}

/** As "year" is of "years". Three letters begin too many words. */
function isFormOf(one: string, other: string): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return short.length > 3 ? long.startsWith(short) : long === short || long === `${short}s`;
}

/** For a source's block, the stems of each row's names by its label: the label, and what the paper's tables call it. */
function rowNamer(all: Sought[], judged: Judged[], sources: Sources): (source: Source) => Map<number, string[][]> {
  const { labels, rowLabels, rows, headings } = sources;
  const sourceOf = ({ index }: Sought): Source => judged[index].candidate?.source as Source;
  const labelOf = (cell: Sought): number => rowLabels[rows[sourceOf(cell)]];
  const cells = all.filter((cell) => cell.paper.cell && judged[cell.index].verdict === "reproduced");
  // Where the output is turned, its rows are no subjects.
  const upright = [...groupBy(cells, ({ paper }) => (paper.block as Table).rows[paper.cell?.row as number]).values()]
    .filter((row) => row.length > 1 && row.every((cell) => labelOf(cell) === labelOf(row[0])))
    .flat();
  const byLabel = groupBy(upright, labelOf);
  const traced = new Set(upright.map((cell) => sources.blockOf(sourceOf(cell))));
  const namesOf = (label: number): string[][] => {
    const printed = (byLabel.get(label) ?? []).map(({ paper }) => paper.cell?.rowLabel ?? "");
    const texts = INTERCEPT.test(labels.texts[label]) ? [] : [...new Set([labels.texts[label], ...printed])];
    return texts.map(stemsOf).filter((stems) => stems.length > 0);
  };
  const known = new Map<unknown, Map<number, string[][]>>();
  return (source) => {
    const block = sources.blockOf(source);
    if (!known.has(block)) {
      const [start, end] = [block.start, Math.min(block.end, block.start + MOST_SEARCHED)];
      // The rows of a model's coefficients are subjects, even if no table of the paper has them.
      const isModel = headings
        .subarray(start, end)
        .some((heading) => quantityNamed(labels.texts[heading]) === "estimate");
      const own = isModel || traced.has(block) ? Array.from(rows.subarray(start, end), (row) => rowLabels[row]) : [];
      known.set(block, new Map([...new Set(own)].map((label) => [label, namesOf(label)])));
    }
    return known.get(block) as Map<number, string[][]>;
  };
}
