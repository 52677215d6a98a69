// What the labels of paired rows and columns say of each other.
import type { LocatedNumber, Passage } from "../../formats/numbers/blocks.ts";
import type { Attempt } from "./attempt.ts";
import { compareNumbers } from "./compare.ts";
import type { LanePair } from "./lanes.ts";
import { headingsIn, labelsIn, type Matrix, rowName, slotName } from "./matrix.ts";
import { isSameName, numberOf, sharedWords } from "./names.ts";
import { PANELS } from "./row-labels.ts";

/** A printed label, heading or Yes and No, beside ours in that place. */
export interface LabelPair {
  printed: Passage;
  ours: Passage;
  /** Where it is printed. A heading has no row, and the column of a panel is -1. */
  row?: number;
  column: number;
  /** The heading of our column of labels. */
  field?: string;
  /** `renamed` is a label that we do not have, on numbers that we do. */
  relation: "same" | "renamed" | "conflict";
}

const ANSWERS = [/^(?:y|yes|✓|x|true)$/i, /^(?:n|no|false)$/i];
const MOST_COMPARED = 150;

/** A text with # for each number. */
export function wordsAround({ text, numbers }: Passage): string {
  const words = numbers.reduceRight(
    (rest, number) => `${rest.slice(0, number.start)}#${rest.slice(number.start + number.text.length)}`,
    text,
  );
  return words.replace(/\s+/g, " ").trim();
}

/** The numbers of two texts side by side, if their words are the same. */
export function numbersInSameWords(printed: Passage, ours: Passage): [LocatedNumber, LocatedNumber][] | undefined {
  if (printed.numbers.length !== ours.numbers.length) return undefined;

  return isSameName(wordsAround(printed), wordsAround(ours))
    ? printed.numbers.map((number, at) => [number, ours.numbers[at]])
    : undefined;
}

function differInNumbers(printed: Passage, ours: Passage): boolean {
  return (
    !numberOf(printed.text) &&
    Boolean(
      numbersInSameWords(printed, ours)?.some(
        ([a, b]) =>
          compareNumbers(a, b, true) === "differs" ||
          (Number.isInteger(a.value) && a.high - a.low > 0.5 && a.value !== b.value),
      ),
    )
  );
}

/** Of the rows and slots that have a number among those `used`. */
export function pairLabels(
  printed: Matrix,
  { candidate, rows, slots }: Attempt,
  used: { row: number; slot: number }[],
): LabelPair[] {
  const { table } = printed;
  const [usedRows, usedSlots] = [new Set(used.map(({ row }) => row)), new Set(used.map(({ slot }) => slot))];
  const ownRows = [...rows].filter(([row]) => usedRows.has(row));
  const ownSlots = [...slots].filter(([slot]) => usedSlots.has(slot) && printed.slots[slot].part === 0);
  const swappedRows = swapped(
    ownRows.filter(([, { by }]) => by !== "label"),
    (row) => rowName(table, row),
    (row) => rowName(candidate.table, row),
  );
  const swappedSlots = swapped(
    ownSlots,
    (slot) => slotName(printed, slot),
    (slot) => slotName(candidate.matrix, slot),
  );

  const labels = candidate.labels.flatMap(({ column, ourColumn, printed: own, ours, meant }) => {
    const field = ourColumn === PANELS ? undefined : headingsIn(candidate.table, ourColumn).at(-1);
    const meanings = new Set(meant);
    return ownRows.flatMap(([row, pair]): LabelPair[] => {
      const [label, other] = [own[row], ours[pair.ours]];
      if (!label.text || !other.text) return [];
      // A panel seems to run on to the end of its table, so only another panel contradicts it.
      const isKnown = meant[row] !== undefined && (column !== PANELS || meanings.has(other.text));
      const isWrong = isKnown || differInNumbers(label, other) || (swappedRows.has(row) && column !== PANELS);
      const relation =
        meant[row] === other.text || isSameName(label.text, other.text) ? "same" : isWrong ? "conflict" : "renamed";
      return relation === "renamed" && column === PANELS
        ? []
        : [{ printed: label, ours: other, row, column, field, relation }];
    });
  });
  const [first, ourFirst] = [table, candidate.table].map(({ columns }) =>
    columns.findLastIndex(({ isLabel }, at) => isLabel && columns.slice(0, at).every((other) => other.isLabel)),
  );
  if (first >= 0 && ourFirst >= 0 && candidate.labels.every(({ column }) => column === PANELS)) {
    const [own, ours] = [labelsIn(table, first), labelsIn(candidate.table, ourFirst)];
    for (const [row, pair] of ownRows) {
      const isWrong =
        swappedRows.has(row) || (/\p{L}/u.test(own[row].text) && differInNumbers(own[row], ours[pair.ours]));
      labels.push({
        printed: own[row],
        ours: ours[pair.ours],
        row,
        column: first,
        field: headingsIn(candidate.table, ourFirst).at(-1),
        relation: isWrong ? "conflict" : "renamed",
      });
    }
  }

  const headings = ownSlots.flatMap(([slot, pair]): LabelPair[] => {
    const { column } = printed.slots[slot];
    const others = candidate.table.columns[candidate.matrix.slots[pair.ours].column].headings;
    return table.columns[column].headings.flatMap((heading, level, { length }): LabelPair[] => {
      const ours =
        others.find((other) => isSameName(heading.text, other.text)) ??
        others.find((other) => numbersInSameWords(heading, other) && heading.numbers.length > 0);
      if (ours)
        return [{ printed: heading, ours, column, relation: differInNumbers(heading, ours) ? "conflict" : "same" }];
      const whole = { text: slotName(candidate.matrix, pair.ours), position: others[0]?.position ?? {}, numbers: [] };
      if (level < length - 1 || !whole.text) return [];
      return [
        {
          printed: heading,
          ours: whole,
          column,
          relation: swappedSlots.has(slot) ? "conflict" : pair.by === "label" ? "same" : "renamed",
        },
      ];
    });
  });
  return [...labels, ...headings, ...answers(printed, candidate, ownSlots)];
}

/** The lanes whose names would each fit the other's pair better, as Male and Female would fit sexMale and sexFemale. */
function swapped(
  pairs: [number, LanePair][],
  nameOf: (lane: number) => string,
  ourNameOf: (lane: number) => string,
): Set<number> {
  if (pairs.length > MOST_COMPARED) return new Set();
  const ourNames = pairs.map(([, { ours }]) => ourNameOf(ours));
  const fit = pairs.map(([lane]) =>
    ourNames.map((name) => sharedWords(nameOf(lane).replace(/\(\d+\)|model \d+/gi, ""), name)),
  );
  return new Set(
    pairs.filter((_, a) => pairs.some((_, b) => fit[a][b] > fit[a][a] && fit[b][a] > fit[b][b])).map(([lane]) => lane),
  );
}

/** A row such as "Controls No Yes" has no numbers, but tells the models apart. */
function answers({ table, slots }: Matrix, candidate: Attempt["candidate"], pairs: [number, LanePair][]): LabelPair[] {
  return table.rows.flatMap(({ cells, isLoose }, row) => {
    const { lanes = [] } = candidate.rows[row] ?? {};
    if (
      lanes.length !== 1 ||
      isLoose ||
      cells.some(({ numbers }, at) => numbers.length > 0 && !table.columns[at].isLabel)
    )
      return [];
    return pairs.flatMap(([slot, pair]): LabelPair[] => {
      const { column } = slots[slot];
      const ours = candidate.table.rows[lanes[0]].cells[candidate.matrix.slots[pair.ours].column];
      const [said, ourAnswer] = [cells[column], ours].map(({ text }) =>
        ANSWERS.findIndex((answer) => answer.test(text)),
      );
      return said < 0 || ourAnswer < 0
        ? []
        : [{ printed: cells[column], ours, row, column, relation: said === ourAnswer ? "same" : "conflict" }];
    });
  });
}
