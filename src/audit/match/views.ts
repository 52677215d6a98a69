// The ways in which a paper may lay out one of our tables: as it is, unstacked, turned, or with a column for each model.
import { groupBy } from "../../core/group.ts";
import type { Cell, Column, Passage, Table, TableRow } from "../../formats/numbers/blocks.ts";
import { headingsIn, labelsIn } from "./matrix.ts";
import { labelFinder } from "./names.ts";

/** A view has the table's own numbers. */
export interface View {
  source: Table;
  table: Table;
  /** The rows that hold a statistic of a whole model, such as its number of observations. */
  modelRows?: Set<number>;
}

const EMPTY: Cell = { text: "", position: {}, numbers: [] };
const MOST_COLUMNS = 400;
const MOST_GUESSED = 3;

/**
 * `headings` are those of the printed table, and `across` is our column whose values they are said to be.
 * `hasParts` tells whether any printed cell has several numbers.
 */
export function viewsOf(source: Table, headings: string[], across: number | undefined, hasParts: boolean): View[] {
  const turnedViews = source.rows.length <= MOST_COLUMNS ? [turned(source, across)] : [];
  if (across !== undefined) return [spread(source, [across]), ...turnedViews];
  const factors = [...source.columns.keys()].flatMap((column) => {
    const { isLabel } = source.columns[column];
    const labels = labelsIn(source, column).map(({ text }) => text);
    const values = new Set(labels);
    const isFactor =
      values.size > 1 && values.size < labels.length && values.size * source.columns.length <= MOST_COLUMNS;
    if (!isFactor || (!isLabel && labels.some((text) => !/^\d+$/.test(text)))) return [];
    const named = new Set(headings.map(labelFinder(values)).filter(Boolean)).size;
    return named > 1 || isLabel ? [{ column, named }] : [];
  });
  const named = factors.filter((factor) => factor.named > 1).map(({ column }) => column);
  const choices = [
    ...(named.length > 1 ? [named] : []),
    ...factors
      .sort((a, b) => b.named - a.named)
      .slice(0, MOST_GUESSED)
      .map(({ column }) => [column]),
  ];
  return [
    { source, table: source },
    ...(hasParts ? [] : unstacked(source)),
    ...choices.map((columns) => spread(source, columns)),
    ...turnedViews,
  ];
}

function nameOf({ headings }: Column): Cell {
  return headings.at(-1) ?? EMPTY;
}

/** With a row for each number of a cell, where most have several, as a mean with its deviation and count below it. */
function unstacked(source: Table): View[] {
  const depthOf = ({ cells }: TableRow): number =>
    Math.max(1, ...cells.map(({ numbers }, at) => (source.columns[at].isLabel ? 0 : numbers.length)));
  if (2 * source.rows.filter((row) => depthOf(row) > 1).length < source.rows.length) return [];
  const labels = source.columns.map(({ isLabel }, column) => (isLabel ? labelsIn(source, column) : undefined));
  const rows = source.rows.flatMap((row, at) =>
    Array.from({ length: depthOf(row) }, (_, part) => ({
      panel: row.panel,
      cells: row.cells.map(
        (cell, column) => labels[column]?.[at] ?? { ...cell, numbers: cell.numbers.slice(part, part + 1) },
      ),
    })),
  );
  return [{ source, table: { ...source, rows } }];
}

function turned(source: Table, across?: number): View {
  const isLabel = (column: number): boolean => source.columns[column].isLabel || column === across;
  const labels = [...source.columns.keys()].filter(isLabel).map((column) => labelsIn(source, column));
  const columns = source.rows.map(
    ({ panel }, row): Column => ({
      headings: [panel ?? EMPTY, ...labels.map((own) => own[row])].filter(({ text }) => text),
      isLabel: false,
    }),
  );
  const rows = source.columns.flatMap((column, at): TableRow[] =>
    isLabel(at)
      ? []
      : [{ panel: column.headings.at(-2), cells: [nameOf(column), ...source.rows.map(({ cells }) => cells[at])] }],
  );
  return { source, table: { ...source, columns: [{ headings: [], isLabel: true }, ...columns], rows } };
}

/** With the other columns repeated for each value of those `across`, and a row for each field that a model has just once. */
function spread(source: Table, across: number[]): View {
  const all = [...source.columns.keys()];
  const labels = all.map((column) => labelsIn(source, column));
  const textAt = (row: number, columns: number[]): string =>
    columns.map((column) => labels[column][row].text).join("\0");
  const rowNumbers = [...source.rows.keys()];
  const models = [...groupBy(rowNumbers, (row) => textAt(row, across)).values()];
  const isConstant = (column: number, groups: number[][]): boolean =>
    groups.every((rows) => new Set(rows.flatMap((row) => labels[column][row].text || [])).size <= 1);
  const distinct = (column: number): number => new Set(labels[column].map(({ text }) => text)).size;

  const others = all.filter((column) => !across.includes(column));
  // R's row names only count the rows, and would keep each model's apart.
  const isKey = (column: number): boolean =>
    source.columns[column].isLabel &&
    (models.length === 1 || distinct(column) < source.rows.length || !/^\d+$/.test(labels[column][0].text));
  const keys = others.filter(isKey).sort((a, b) => distinct(a) - distinct(b));
  const rowKeys = keys.filter((column) => distinct(column) === 1 || !isConstant(column, models));
  const fields = others.filter((column) => !source.columns[column].isLabel);
  const columns = models.flatMap(([row]) =>
    fields.map(
      (field): Column => ({
        headings: [...across.map((column) => labels[column][row]), ...source.columns[field].headings],
        isLabel: false,
      }),
    ),
  );
  const modelOf = new Map(models.flatMap((rows, model) => rows.map((row) => [row, model])));
  const rowOf = (
    names: Passage[],
    members: number[],
    fieldFor: (field: number) => number,
    panel?: Passage,
  ): TableRow => {
    const cells: Cell[] = columns.map(() => EMPTY);
    for (const row of members) {
      for (const [at, field] of fields.entries()) {
        const cell = source.rows[row].cells[fieldFor(field)];
        if (cell.text) cells[(modelOf.get(row) ?? 0) * fields.length + at] = cell;
      }
    }
    return { panel, cells: [...(names.length > 0 ? names : [EMPTY]), ...cells] };
  };

  const seen = new Map<string, number>();
  const terms = groupBy(rowNumbers, (row) => {
    const term = `${source.rows[row].panel?.text}\0${textAt(row, rowKeys)}`;
    const repeat = `${modelOf.get(row)}\0${term}`;
    seen.set(repeat, (seen.get(repeat) ?? 0) + 1);
    return `${seen.get(repeat)}\0${term}`;
  });
  const rows = [...terms.values()].map((members) =>
    rowOf(
      rowKeys.map((key) => labels[key][members[0]]),
      members,
      (field) => field,
      source.rows[members[0]].panel,
    ),
  );

  const outer = rowKeys.slice(0, -1);
  const panels = [...groupBy(rowNumbers, (row) => textAt(row, outer)).values()];
  const modelsInPanels = [...groupBy(rowNumbers, (row) => textAt(row, [...outer, ...across])).values()];
  const constants = fields.filter((field) => isConstant(field, modelsInPanels));
  const staysPut = (field: number): boolean =>
    constants.includes(field) &&
    constants.length < fields.length &&
    /^(?:df|deg)/i.test(headingsIn(source, field).join());
  const statistics = panels.flatMap((members) =>
    constants.map((statistic) =>
      rowOf([...outer.map((key) => labels[key][members[0]]), nameOf(source.columns[statistic])], members, (field) =>
        staysPut(field) ? field : statistic,
      ),
    ),
  );
  const labelColumns =
    rowKeys.length > 0 ? rowKeys.map((key) => source.columns[key]) : [{ headings: [], isLabel: true }];
  return {
    source,
    table: { ...source, columns: [...labelColumns, ...columns], rows: [...rows, ...statistics] },
    modelRows: new Set(statistics.map((_, at) => rows.length + at)),
  };
}
