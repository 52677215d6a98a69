// Hands each of the paper's tables to the pairing of two tables, with the few outputs that could be its sources. That
// goes by labels too, so it finds a table whose every number is stale, and one whose groups have changed places.
import { posix } from "node:path";
import { groupBy } from "../../../core/group.ts";
import type { Block, LocatedNumber, Table } from "../../../formats/numbers/blocks.ts";
import type { PaperTable } from "../../../formats/paper/tables.ts";
import { sizeOf } from "../compare.ts";
import { type LabelPair, type Pairing, pairTable } from "../pair.ts";
import { AS_IT_IS } from "../scales.ts";
import { compareStars, legendIn } from "../stars.ts";
import { stemsOf } from "./labels.ts";
import type { Sought } from "./sought.ts";
import type { Source, Sources } from "./sources.ts";
import type { Wording } from "./wording.ts";

export interface Paired {
  source: Source;
  votes: number;
  /** Whether its table was known by its labels alone. */
  isByLabels: boolean;
  /** Whether words tell that this output is its table's, and not that of a similar one. */
  isNamed: boolean;
  /** Set if the output gives its row or column the name of another. */
  conflict?: LabelPair;
  /** Set if its source has other stars, or would by its p value. */
  stars?: Stars;
  /** Whether so many of its table's stars differ that they may follow a legend or a test that was not found. */
  mayHaveOtherLegend: boolean;
}

export interface Stars {
  printed: number;
  ours: number;
}

interface ReadPiece {
  blocks: Map<number, Block>;
  sourceOf: Map<LocatedNumber, Source>;
}

const MOST_WRONG_STARS = 0.25;
const TYPESET = /\.(?:tex|html?|docx|md|pdf)$/i;
const BY_VALUES = { bits: 10, cells: 4, share: 0.5 };
const MOST_BLOCKS = 16;
const LARGEST_BLOCK = 3000;
/** A table is known by its labels alone if so many of them are the same, and so many of its numbers are that near. */
const BY_LABELS = { rows: 3, share: 0.7, relative: 0.3, votes: 2 };

export function pairTables(
  all: Sought[],
  traced: Map<Sought, Source>,
  wording: Wording,
  sources: Sources,
): Map<Sought, Paired> {
  const paired = new Map<Sought, Paired>();
  const pieces = new Map<number, ReadPiece>();
  for (const [table, cells] of groupBy(
    all.filter(({ paper }) => paper.cell),
    ({ paper }) => paper.block as Table,
  )) {
    // Quoted output keeps its program's layout, and needs no more than its rectangles.
    if (table.role === "output") continue;
    const shortlist = shortlistFor(cells, traced, wording, sources).map(({ piece, ordinal }) => {
      if (!pieces.has(piece)) pieces.set(piece, readPiece(sources, piece));
      const { blocks, sourceOf } = pieces.get(piece) as ReadPiece;
      return [blocks.get(ordinal) as Block, sourceOf] as const;
    });
    const sourcesOf = new Map(shortlist);
    const byNumber = new Map(cells.map((cell) => [cell.paper.number, cell]));
    const scalesOf = (number: LocatedNumber) =>
      byNumber.get(number)?.conversions.map(({ scale }) => scale) ?? [AS_IT_IS];
    const pairing = pairTable(table, [...sourcesOf.keys()], { scalesOf });
    const isByLabels = isKnownByLabels(table, pairing);
    // Among many outputs it can find some agreement for any table, so it must bear out what was traced.
    const agreeing = pairing.pairs.filter(({ agreement }) => agreement === "agrees");
    const confirmed = agreeing.filter(({ printed }) => traced.has(byNumber.get(printed) as Sought));
    const isByValues =
      pairing.evidence > BY_VALUES.bits &&
      confirmed.length >= Math.max(BY_VALUES.cells, BY_VALUES.share * pairing.pairs.length);
    if (!isByValues && !isByLabels) continue;
    const conflicts = pairing.labels.filter(({ relation }) => relation === "conflict");
    const isNamed = [...new Set(pairing.pairs.map(({ block }) => block))].some((block) =>
      namesTable(block, cells[0].paper.table),
    );
    const { stars, mayHaveOtherLegend } = wrongStars(pairing, cells[0].paper.table);
    for (const { printed, ours, block, row, column } of pairing.pairs) {
      const [cell, source] = [byNumber.get(printed), ours && sourcesOf.get(block)?.get(ours)];
      const conflict = conflicts.find((label) =>
        label.row === undefined ? label.column === column : label.row === row,
      );
      if (cell && source !== undefined)
        paired.set(cell, {
          source,
          votes: isByLabels ? BY_LABELS.votes : 1,
          isByLabels,
          isNamed,
          conflict,
          stars: stars.get(printed),
          mayHaveOtherLegend,
        });
    }
  }
  return paired;
}

/** The blocks that hold its traced cells or its labels' words, each with its neighbours, which may give a model's N. */
function shortlistFor(
  cells: Sought[],
  traced: Map<Sought, Source>,
  wording: Wording,
  sources: Sources,
): Sources["blocks"] {
  const scores = new Map<number, number>();
  const add = (source: Source, score: number): void => {
    const block = sources.rowBlocks[sources.rows[source]];
    scores.set(block, (scores.get(block) ?? 0) + score);
  };
  const isLost = cells.filter((cell) => traced.has(cell)).length < cells.length / 2;
  for (const cell of cells) {
    const hint = isLost ? wording.hintFor(cell) : undefined;
    hint?.sources.forEach((source, at) => void add(source, hint.chances[at]));
    if (traced.has(cell)) add(traced.get(cell) as Source, 1);
  }
  const best = [...scores]
    .filter(([, score]) => score > 0.5)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_BLOCKS);
  const near = [...new Set(best.flatMap(([at]) => [at - 1, at, at + 1]))].sort((a, b) => a - b);
  return near.flatMap((at) => sources.blocks[at] ?? []).filter(({ start, end }) => end - start <= LARGEST_BLOCK);
}

function readPiece({ pieces }: Sources, index: number): ReadPiece {
  const read: ReadPiece = { blocks: new Map(), sourceOf: new Map() };
  let source = pieces[index].start;
  for (const { ordinal, block, numbers } of pieces[index].rows()) {
    read.blocks.set(ordinal, block);
    for (const number of numbers) read.sourceOf.set(number, source++);
  }
  return read;
}

function wrongStars(
  { pairs }: Pairing,
  table: PaperTable | undefined,
): { stars: Map<LocatedNumber, Stars>; mayHaveOtherLegend: boolean } {
  const compared = compareStars(pairs, legendIn([{ text: table?.about ?? "" }])).flatMap(({ pair, printed, ours }) =>
    ours === undefined ? [] : [[pair.printed, { printed, ours }] as const],
  );
  const wrong = compared.filter(([, { printed, ours }]) => printed !== ours);
  return { stars: new Map(wrong), mayHaveOtherLegend: wrong.length > MOST_WRONG_STARS * compared.length };
}

/** By its file, as table2.tex does; or else by its caption, if it was typeset with one. Labels do not: a similar analysis has them too. */
function namesTable(block: Block, table: PaperTable | undefined): boolean {
  const tableNumberIn = (text = ""): string | undefined =>
    /tab(?:le)?[\W_]*((?:[a-z]{1,2}[\W_]*)?\d[\d._-]*)/i
      .exec(text)?.[1]
      .replace(/[\W_]|(?<!\d)0/g, "")
      .toLowerCase();
  const number = tableNumberIn(posix.basename(block.file));
  if (number) return number === tableNumberIn(table?.name);
  const caption = block.kind === "table" && TYPESET.test(block.file) ? block.caption : [];
  const words = caption.flatMap(({ text }) => stemsOf(text));
  const theirs = new Set(stemsOf(table?.about ?? ""));
  return words.filter((word) => theirs.has(word)).length > words.length / 2;
}

function isKnownByLabels({ rows }: Table, { labels, pairs, unpaired }: Pairing): boolean {
  const named = new Set(labels.flatMap(({ row, relation }) => (relation === "same" && row !== undefined ? row : [])));
  // All odds ratios are near one another, unless their logarithms are compared.
  const near = pairs.filter(
    ({ printed, ours, scale }) =>
      ours && sizeOf({ ...printed, value: scale.undo(printed.value) }, ours).relative < BY_LABELS.relative,
  );
  return (
    named.size >= Math.max(BY_LABELS.rows, BY_LABELS.share * rows.length) &&
    near.length >= BY_LABELS.share * (pairs.length + unpaired.length)
  );
}
