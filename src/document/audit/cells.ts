// A printed table with our value under each of its numbers.
import type { AuditedCell } from "../../audit/cells.ts";
import { describeDifference } from "../../audit/match/compare.ts";
import type { Unexamined } from "../../audit/pair.ts";
import type { Claim } from "../../config/claim.ts";
import { groupBy } from "../../core/group.ts";
import { counted } from "../../core/text.ts";
import { html } from "../../formats/html.ts";
import type { PageContext } from "../context.ts";
import { type Blocks, details, div, type Inlines, inStyle, plain, separated, span, table } from "../nodes.ts";
import { formatNumber, numberInlines, TABLE_DIGITS } from "../number-format.ts";
import { small, webOnly } from "../parts.ts";
import { badge } from "../passes/claims.ts";
import type { Block, Cell, Destination, Table } from "../tree.ts";

/** Two ends of a range must fit where one value does. */
const RANGE_DIGITS = 3;

export function cellGridOf({ name }: Claim): Destination {
  return { path: "audit.html", fragment: `cells-${name}` };
}

export function cellGrid(context: PageContext, claim: Claim, cells: AuditedCell[]): Block {
  const labelled = (name: string): Inlines => {
    const label = claim.labels.get(name);
    return label === undefined ? name : context.phrase(label, claim.locate("labels"));
  };
  // Single numbers go down the page, as their names are long.
  const arranged = claim.numbers
    ? cells.map((cell) => ({ ...cell, row: { Value: cell.column }, column: "Printed" }))
    : underFirstPart(cells);
  const count = cells.filter(disagrees).length;
  const words = count === 1 ? "Only the cell that disagrees" : `Only the ${count} cells that disagree`;
  const choice = html`<label class="only-disagreeing"><input type="checkbox"> ${words}</label>`;
  return details(
    `Each ${claim.numbers ? "number" : "cell"}: printed, then recomputed`,
    { classes: ["values"] },
    // A link to something within the details opens them.
    div(
      { id: cellGridOf(claim).fragment },
      count > 0 && count < cells.length && webOnly({ type: "rawBlock", format: "html", text: choice.text }),
      // A file may hold several tables, and numbers outside their cells.
      [...groupBy(arranged, ({ row }) => `${row.table} ${Object.keys(row)}`).values()].map((own) =>
        grid(own, labelled),
      ),
    ),
  );
}

/** The numbers that got no verdict, by the reason. */
export function unexaminedList(unexamined: Unexamined[]): Blocks {
  const rows = [...groupBy(unexamined, ({ reason }) => reason)].map(([reason, own]) => {
    const lines = [...groupBy(own, ({ line }) => line)].map(
      ([line, numbers]) => numbers.map(({ printed }) => printed).join(", ") + (line ? ` (line ${line})` : ""),
    );
    return [reason, lines.join("; ")];
  });
  return (
    rows.length > 0 &&
    details(
      `Not examined: ${counted(unexamined.length, "number")}`,
      { classes: ["values"] },
      table(["Why", "Printed"], rows),
    )
  );
}

function disagrees({ verdict }: AuditedCell): boolean {
  return verdict === "not-reproduced" || verdict === "misprint";
}

/** A size of sample under a column of estimates and errors goes with the estimates. */
function underFirstPart(cells: AuditedCell[]): AuditedCell[] {
  const firstParts = new Map(
    cells
      .toReversed()
      .flatMap(({ column }) =>
        column.includes(": ") ? [[column.slice(0, column.lastIndexOf(": ")), column] as const] : [],
      ),
  );
  return cells.map((cell) => ({ ...cell, column: firstParts.get(cell.column) ?? cell.column }));
}

/** A column whose first rows are empty keeps its place after the one that it follows in the others. */
function inPrintedOrder(cells: AuditedCell[]): [string, AuditedCell[]][] {
  const byColumn = groupBy(cells, ({ column }) => column);
  const order: string[] = [];
  for (const own of groupBy(cells, ({ row }) => JSON.stringify(row)).values()) {
    for (const [at, { column }] of own.entries()) {
      if (byColumn.get(column)?.[0] !== own[at]) continue;
      const next = own.slice(at + 1).find((later) => order.includes(later.column));
      order.splice(next ? order.indexOf(next.column) : order.length, 0, column);
    }
  }
  return order.map((name) => [name, byColumn.get(name) ?? []]);
}

function grid(cells: AuditedCell[], labelled: (name: string) => Inlines): Table {
  const keys = Object.keys(cells[0].row);
  const columns = inPrintedOrder(cells).map(([name, own]) => ({
    name,
    classes: own.some(disagrees) ? [] : ["agrees"],
  }));
  const keyCell = (name: string): Cell => ({ content: [plain(labelled(name))], classes: ["key"], isHeader: true });
  const head = columns.map(({ name, classes }) => ({ content: [plain(labelled(name))], classes }));
  const rows = [...groupBy(cells, ({ row }) => JSON.stringify(row)).values()].map((own) => {
    const byColumn = new Map(own.map((cell) => [cell.column, cell]));
    const values = columns.map(({ name, classes }): Cell => {
      const cell = byColumn.get(name);
      return { content: [plain(cell && showCell(cell))], classes: cell && disagrees(cell) ? ["disagrees"] : classes };
    });
    return {
      classes: own.some(disagrees) ? [] : ["agrees"],
      cells: [...keys.map((key) => keyCell(own[0].row[key])), ...values],
    };
  });
  return {
    type: "table",
    classes: ["cells"],
    columns: [...keys.map(() => ({})), ...columns.map(() => ({ align: "right" as const }))],
    head: [{ cells: [...keys.map(keyCell), ...head] }],
    rows,
  };
}

/** In print, each space between the pieces becomes a line break. */
function showCell(cell: AuditedCell): Inlines {
  const { printed, recomputed, range, unchecked, verdict, assumed, corrected, difference, stars, ourLabel } = cell;
  const [theirStars, ourStars] = [stars?.printed, stars?.ours].map((count = 0) => "*".repeat(count));
  const ours = (range ?? [recomputed]).map((value) =>
    numberInlines(formatNumber(value, undefined, range ? RANGE_DIGITS : digitsToCompare(printed))),
  );
  const isMissing = !range && Number.isNaN(recomputed);
  const pieces = [
    printed + theirStars,
    corrected && small(`read as ${corrected}`),
    unchecked
      ? span({ tag: "small", classes: ["reason"] }, unchecked)
      : small(ourLabel ?? (isMissing ? "missing" : [separated(ours, " to "), ourStars])),
    difference && !corrected && small(describeDifference(difference)),
    assumed && small(inStyle("emph", "assumed")),
    verdict !== "reproduced" && badge(verdict),
  ];
  return span({ classes: assumed ? ["cell", "assumed"] : ["cell"] }, separated(pieces, " "));
}

/** One more than were printed, or a value that disagrees in its last digit could look the same. */
function digitsToCompare(printed: string): number {
  return Math.max(TABLE_DIGITS, printed.replace(/\D/g, "").replace(/^0+/, "").length + 1);
}
