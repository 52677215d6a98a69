// A first line such as "Control, 1, 2" may head the columns, or be a row of a table that has no header.
import type { Table } from "../../formats/numbers/blocks.ts";
import { headingsIn } from "../match/matrix.ts";
import { isSameLabel, labelFinder, sharedWords } from "../match/names.ts";
import type { Pairing } from "../match/pair.ts";
import { isNumber } from "../match/row-labels.ts";

/** What heads a column of labels, or names the numbers beside it. */
const STUB =
  /\b(?:variable|term|predictor|parameter|covariate|characteristic|statistic|measure|outcome|item|model|column|specification|year|wave|period)s?\b/i;

/** The table with that line as a row, unless something shows that it is a header. */
export function withHeaderAsRow(table: Table, { pairs, labels }: Pairing): Table | undefined {
  const { columns, rows } = table;
  if (!columns[0].isLabel || columns.some(({ headings }) => headings.length !== 1)) return undefined;
  const cells = columns.map(({ headings }) => headings[0]);
  const numbers = cells.filter((_, column) => !columns[column].isLabel);
  if (pairs.length === 0 || !numbers.every(isNumber)) return undefined;

  const corner = cells[0].text;
  const ours = [...new Set(pairs.map(({ block }) => block))].filter((block) => block.kind === "table");
  const ourHeadings = ours.flatMap((own) => own.columns.flatMap((_, column) => headingsIn(own, column)));
  if (ourHeadings.some((heading) => isSameLabel(corner, heading))) return undefined;
  const ourLabels = ours.flatMap((own) =>
    own.rows.flatMap((row) => row.cells.flatMap(({ text }, column) => (own.columns[column].isLabel ? text : []))),
  );
  const isHeader =
    STUB.test(corner) ||
    labels.some(({ printed, ours: other }) => numbers.includes(printed) && sharedWords(printed.text, other.text) > 0);
  if (isHeader && (labelFinder(ourLabels)(corner) === undefined || labels.some(isSameHeading))) return undefined;
  return { ...table, columns: columns.map((column) => ({ ...column, headings: [] })), rows: [{ cells }, ...rows] };
}

function isSameHeading({ row, relation }: Pairing["labels"][number]): boolean {
  return row === undefined && relation === "same";
}
