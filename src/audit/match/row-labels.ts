// Which of our rows the labels of each printed row allow.
import { groupBy } from "../../core/group.ts";
import type { Passage, Table } from "../../formats/numbers/blocks.ts";
import type { Hints } from "./hints.ts";
import type { Allowed } from "./lanes.ts";
import { headingsIn, labelsIn, sampleOf, valueIndex } from "./matrix.ts";
import { isSameLabel, labelFinder } from "./names.ts";

/** A printed column of labels, or the panels, beside the same of ours. */
export interface LabelColumn {
  /** Each is `PANELS` or the index of a column. */
  column: number;
  ourColumn: number;
  printed: Passage[];
  ours: Passage[];
  /** For each printed row, the label of ours that it means. */
  meant: (string | undefined)[];
}

export const PANELS = -1;
const NONE: Passage = { text: "", position: {}, numbers: [] };
const SAMPLE = 60;
const MOST_IN_DOUBT = 30;

export function isNumber({ text, numbers }: Passage): boolean {
  return numbers.length === 1 && numbers[0].text === text && !numbers[0].bound;
}

function labelsAt(table: Table, column: number): Passage[] {
  return column === PANELS ? table.rows.map(({ panel }) => panel ?? NONE) : labelsIn(table, column);
}

/** Headings such as "Variable" are seldom a script's own, so a column is found by the labels in it too. */
export function pairLabelColumns(printed: Table, ours: Table, hints: Hints): LabelColumn[] {
  const withPanels = (table: Table, columns: number[]): number[] =>
    table.rows.some(({ panel }) => panel) ? [...columns, PANELS] : columns;
  const finders = new Map<number, (label: Passage) => string | undefined>();
  const finderOf = (column: number): ((label: Passage) => string | undefined) => {
    if (!finders.has(column)) finders.set(column, meaningFinder(labelsAt(ours, column), hints));
    return finders.get(column) as (label: Passage) => string | undefined;
  };
  const choices = withPanels(
    printed,
    [...printed.columns.keys()].filter((column) => printed.columns[column].isLabel),
  ).flatMap((column) => {
    const labels = labelsAt(printed, column);
    const sample = sampleOf(
      [...new Map(labels.map((label) => [label.text, label])).values()].filter(({ text }) => text),
      SAMPLE,
    );
    const areNumbers = sample.every(isNumber);
    const told = column === PANELS ? undefined : hints.fieldsOf?.(column)?.[0]?.name;
    const names = told ? [told] : column === PANELS ? [] : headingsIn(printed, column);
    return withPanels(ours, [...ours.columns.keys()]).flatMap((ourColumn) => {
      const ourNames = ourColumn === PANELS ? [] : headingsIn(ours, ourColumn);
      const isNamed = names.some((name) => ourNames.some((other) => isSameLabel(name, other)));
      const isLabel = ourColumn === PANELS || ours.columns[ourColumn].isLabel;
      if (!isNamed && !isLabel && (!areNumbers || ourColumn > 3)) return [];
      const share = sample.filter((label) => finderOf(ourColumn)(label) !== undefined).length / sample.length;
      const isLikely = areNumbers ? isNamed || share >= 0.75 : share > 0;
      const score = share + (isNamed ? (told ? 2 : 0.5) : 0) + (ourNames.length > 0 ? 0.02 : 0) + (isLabel ? 0.01 : 0);
      return isLikely ? [{ column, ourColumn, labels, score: column === PANELS ? score - 3 : score }] : [];
    });
  });
  const paired: LabelColumn[] = [];
  for (const { column, ourColumn, labels } of choices.sort((a, b) => b.score - a.score)) {
    if (paired.some((other) => other.column === column || other.ourColumn === ourColumn)) continue;
    paired.push({
      column,
      ourColumn,
      printed: labels,
      ours: labelsAt(ours, ourColumn),
      meant: labels.map(finderOf(ourColumn)),
    });
  }
  return paired;
}

/** Finds a label by its name, or a number by its rounding, as 0.33 stands for a third. */
function meaningFinder(labels: Passage[], { renamed }: Hints): (label: Passage) => string | undefined {
  const distinct = [...new Map(labels.map((label) => [label.text, label])).values()].filter(({ text }) => text);
  const texts = new Set(distinct.map(({ text }) => text));
  const byName = labelFinder(
    distinct.flatMap((label) => (isNumber(label) && !/^\d+$/.test(label.text) ? [] : label.text)),
  );
  const byValue = valueIndex(distinct.filter(isNumber), ({ numbers }) => numbers[0].value);
  const found = new Map<string, string | undefined>();
  const find = (label: Passage): string | undefined => {
    const name = renamed?.get(label.text) ?? label.text;
    if (texts.has(name)) return name;
    if (!isNumber(label) || name !== label.text) return labelFinderOrValue(name);
    const [{ value, low, high }] = label.numbers;
    const [near] = byValue(value, value, 1).concat(high - low < 1 ? byValue(low, high, 1) : []);
    return near?.text ?? (/^\d+$/.test(name) ? byName(name) : undefined);
  };
  const labelFinderOrValue = (name: string): string | undefined =>
    byName(name) ?? byValue(Number(name), Number(name), 1)[0]?.text;
  return (label) => {
    if (label.text && !found.has(label.text)) found.set(label.text, find(label));
    return found.get(label.text);
  };
}

export function allowedRows(columns: LabelColumn[], count: number): (Allowed | undefined)[] {
  const indexes = new Map<string, Map<string, number[]>>();
  const rowsWith = (some: LabelColumn[], row: number): number[] => {
    const name = some.map(({ column }) => column).join();
    if (!indexes.has(name))
      indexes.set(
        name,
        groupBy(some[0].ours.keys(), (at) => some.map(({ ours }) => ours[at].text).join("\0")),
      );
    return indexes.get(name)?.get(some.map(({ meant }) => meant[row]).join("\0")) ?? [];
  };
  return Array.from({ length: count }, (_, row) => {
    const known = columns.filter(({ meant }) => meant[row] !== undefined);
    // A panel seems to run on to the end of its table, so it does not count alone.
    const own = known.filter(({ column }) => column !== PANELS);
    if (own.length === 0) return undefined;
    const lanes = [known, own].map((some) => rowsWith(some, row)).find(({ length }) => length > 0);
    const unknown = columns.filter(
      ({ column, meant, printed }) => column !== PANELS && meant[row] === undefined && printed[row].text,
    );
    if (lanes)
      return {
        lanes,
        known: known.length,
        isSure: unknown.length === 0 || (lanes.length === 1 && !unknown.some(({ printed }) => isNumber(printed[row]))),
      };
    // We have each of its labels, but not together.
    return {
      lanes: [...new Set(own.flatMap((column) => rowsWith([column], row).slice(0, MOST_IN_DOUBT)))],
      known: known.length,
      isSure: false,
    };
  });
}
