// Whether the stars of a printed table agree with ours, or with our p values.
import type { Block, Passage, Table } from "../../formats/numbers/blocks.ts";
import { type PrintedNumber, STAR } from "../../formats/numbers/printed.ts";
import { headingsIn } from "./matrix.ts";
import { statisticOf } from "./names.ts";
import type { NumberPair } from "./pair.ts";

/** The level of one star, of two, and so on. */
export type Legend = number[];

export interface StarPair {
  /** The first number of the printed cell. */
  pair: NumberPair;
  printed: number;
  /** The stars that ours has or would have. Undefined if we cannot tell. */
  ours?: number;
}

const USUAL_LEGENDS: Legend[] = [
  [0.05, 0.01, 0.001],
  [0.1, 0.05, 0.01],
];
const STARS = new RegExp(`${STAR}+`, "g");
const LEVEL = /(\d*[.,·]\d+)(\s*%)?|(\d+)(?=\s*(?:%|per ?cent|,|and\b|or\b))/g;

/** Reads "* p < 0.05, ** p < 0.01", "***: 0.01" and "*, ** and *** at the 10, 5 and 1% levels": more stars mean a lower level. */
export function legendIn(passages: Pick<Passage, "text">[]): Legend | undefined {
  const text = passages
    .map((passage) => passage.text)
    .join(" ")
    .replace(/(?:[+†]|['‘]\.['’])\W*(?:p\s*<\s*)?0?\.10?\b/g, "");
  const first = text.search(STARS);
  if (first < 0) return undefined;
  const counts = [...new Set(text.match(STARS)?.map(({ length }) => length))].sort((a, b) => a - b);
  const levelsIn = (words: string): number[] =>
    [...words.matchAll(LEVEL)]
      .map(([, share, percent, whole]) => Number((share ?? whole).replace(/[,·]/, ".")) / (whole || percent ? 100 : 1))
      .filter((level) => level > 0 && level <= 0.2);
  // A level may come before its stars, as in "significant at 5% (*)".
  const after = levelsIn(text.slice(first));
  const levels = [
    ...new Set(after.length >= counts.length ? after.slice(0, counts.length) : levelsIn(text).slice(-counts.length)),
  ].sort((a, b) => b - a);
  if (levels.length !== counts.length) return undefined;
  return Array.from({ length: counts[counts.length - 1] }, (_, at) => levels[counts.findIndex((count) => count > at)]);
}

const starsIn = (passage?: Passage): number =>
  passage?.numbers.reduce((most, { stars = 0 }) => Math.max(most, stars), 0) ?? 0;

/** Each printed cell that has stars, or would by our account. `legend` is the printed table's own. */
export function compareStars(pairs: NumberPair[], legend: Legend | undefined): StarPair[] {
  const firsts = pairs.filter(({ cell, printed, ours }) => ours && cell.numbers[0] === printed);
  if (!firsts.some(({ cell }) => starsIn(cell) > 0) && !legend) return [];
  const fieldOf = ({ block, place }: NumberPair): string =>
    block.kind === "table" && place ? (headingsIn(block, place.column).at(-1) ?? "") : "";
  const starred = new Set(firsts.filter(({ cell, isOfModel }) => starsIn(cell) > 0 && !isOfModel).map(fieldOf));
  const takesStars = (pair: NumberPair): boolean =>
    !pair.isOfModel &&
    (starred.has(fieldOf(pair)) || (starred.size === 0 && statisticOf(fieldOf(pair)) === "estimate"));
  const ourLegends = new Map<Block, Legend | undefined>();
  const starredColumns = new Map<Block, boolean[]>();
  for (const block of new Set(firsts.map((pair) => pair.block))) {
    if (block.kind !== "table") continue;
    ourLegends.set(block, legendIn(block.notes));
    const isP = block.columns.map((_, column) => isPColumn(block, column));
    const hasStars = block.rows.some(({ cells }) => cells.some((cell, column) => !isP[column] && starsIn(cell) > 0));
    starredColumns.set(
      block,
      isP.map((is, column) =>
        is
          ? block.rows.some(({ cells }) => starsIn(cells[column]) > 0)
          : hasStars || (!isP.includes(true) && ourLegends.get(block) !== undefined),
      ),
    );
  }

  const under = (levels: Legend | undefined): StarPair[] =>
    firsts.flatMap((pair): StarPair[] => {
      const { block, place, passage } = pair;
      const printed = starsIn(pair.cell);
      const p = takesStars(pair) ? pValueOf(pair) : undefined;
      const hasOwn = place && starredColumns.get(block)?.[place.column];
      const ourLegend = ourLegends.get(block);
      let range: number[] | undefined;
      if (hasOwn && (!legend || !ourLegend || String(ourLegend) === String(legend))) range = [starsIn(passage)];
      else if (p && levels && (legend || starsIn(p.cell) > 0 || ourLegend)) range = starsBetween(p.number, levels);
      else if (hasOwn && ourLegend && legend) {
        const count = starsIn(passage);
        range = starsBetween({ low: ourLegend[count] ?? 0, high: (ourLegend[count - 1] ?? 1) * (1 - 1e-9) }, legend);
      }
      const ours = range && Math.min(Math.max(printed, range[0]), range[range.length - 1]);
      return printed > 0 || ours ? [{ pair, printed, ours }] : [];
    });
  // With no legend of its own, a table may follow either custom.
  const misses = (stars: StarPair[]): number =>
    stars.filter(({ printed, ours }) => ours !== undefined && ours !== printed).length;
  return (legend ? [legend] : USUAL_LEGENDS).map(under).sort((a, b) => misses(a) - misses(b))[0];
}

/** The fewest and the most stars of a p value that was rounded. */
function starsBetween({ low, high }: Pick<PrintedNumber, "low" | "high">, legend: Legend): number[] {
  return [high, low].map((p, end) => legend.filter((level) => (end === 0 ? p < level : p <= level)).length);
}

export function isPColumn(table: Table, column: number): boolean {
  return statisticOf(headingsIn(table, column).at(-1) ?? "") === "p";
}

/** In our row, under the same spanning headings. */
export function pValueOf({ block, place }: NumberPair): { number: PrintedNumber; cell: Passage } | undefined {
  if (block.kind !== "table" || !place) return undefined;
  const groupOf = (column: number): string => headingsIn(block, column).slice(0, -1).join();
  const columns = [...block.columns.keys()].filter(
    (column) => isPColumn(block, column) && groupOf(column) === groupOf(place.column),
  );
  const cell = columns.length === 1 ? block.rows[place.row].cells[columns[0]] : undefined;
  return cell?.numbers[0] && { number: cell.numbers[0], cell };
}
