// A line such as "Control, 1, 2" may head the columns, or be the first row of results.
import type { Passage, Table } from "../../formats/numbers/blocks.ts";
import { kindOf } from "../../formats/numbers/cell.ts";
import { headingsIn } from "../match/matrix.ts";
import { isSameLabel, labelFinder, numberOf, sharedWords } from "../match/names.ts";
import type { Pairing } from "../match/pair.ts";
import { isNumber } from "../match/row-labels.ts";

/** What heads a column of labels, or names the numbers beside it. */
const STUB =
  /\b(?:variable|term|predictor|parameter|covariate|characteristic|statistic|measure|outcome|item|model|column|specification|year|wave|period)s?\b/i;

/**
 * The table with its last line of headings as a row, if that line has the label of a row of ours, or if nothing shows that
 * the table has a header at all. It `isHeaded` if the claim names its columns.
 */
export function withHeaderAsRow(table: Table, { pairs, labels }: Pairing, isHeaded: boolean): Table | undefined {
  const { columns, rows } = table;
  const corner = columns[0].headings.at(-1);
  if (!corner || !columns[0].isLabel || pairs.length === 0) return undefined;
  const { position } = corner;
  const cells = columns.map(({ headings }): Passage => {
    const last = headings.at(-1);
    return last && last.position.line === position.line ? last : { text: "", position, numbers: [] };
  });
  const numbers = cells.filter(({ text }, column) => !columns[column].isLabel && kindOf(text) !== "empty");
  if (numbers.length === 0 || numbers.some(({ text }) => kindOf(text) !== "numbers")) return undefined;

  const ours = [...new Set(pairs.map(({ block }) => block))].filter((block) => block.kind === "table");
  const ourHeadings = ours.flatMap((own) => own.columns.flatMap((_, column) => headingsIn(own, column)));
  const beside = labels.filter(({ printed }) => numbers.includes(printed));
  if (
    ourHeadings.some((name) => isSameLabel(corner.text, name)) ||
    beside.some((pair) => isSameLabel(pair.printed.text, pair.ours.text))
  )
    return undefined;
  const ourLabels = ours.flatMap((own) =>
    own.rows.flatMap((row) => row.cells.flatMap(({ text }, column) => (own.columns[column].isLabel ? text : []))),
  );
  const looksLikeHeader =
    isHeaded ||
    STUB.test(corner.text) ||
    numbers.some((cell) => !isNumber(cell) || numberOf(cell.text)) ||
    columns.some(({ headings }) => headings.length > 1) ||
    beside.some(({ printed, ours: other }) => sharedWords(printed.text, other.text) > 0);
  if (looksLikeHeader && labelFinder(ourLabels)(corner.text) === undefined) return undefined;
  return {
    ...table,
    columns: columns.map((column) => ({ ...column, headings: column.headings.filter((own) => !cells.includes(own)) })),
    rows: [{ cells }, ...rows],
  };
}
