// A printed table with our value under each of its numbers.
import type { AuditedCell } from "../../audit/cells.ts";
import type { Claim } from "../../config/claim.ts";
import { groupBy } from "../../core/group.ts";
import { html } from "../../formats/html.ts";
import type { PageContext } from "../context.ts";
import { formatNumber, numberInlines, TABLE_DIGITS } from "../format.ts";
import { details, div, type Inlines, inStyle, plain, separated, span } from "../nodes.ts";
import { small, webOnly } from "../parts.ts";
import { badge } from "../passes/claims.ts";
import type { Block, Cell, Destination, Table } from "../tree.ts";

/** Two ends of a range must fit where one value does. */
const RANGE_DIGITS = 3;

export function gridOf({ name }: Claim): Destination {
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
    : cells;
  const count = cells.filter(disagrees).length;
  const words = count === 1 ? "Only the cell that disagrees" : `Only the ${count} cells that disagree`;
  const choice = html`<label class="only-disagreeing"><input type="checkbox"> ${words}</label>`;
  return details(
    `Each ${claim.numbers ? "number" : "cell"}: printed, then recomputed`,
    { classes: ["values"] },
    // A link to something within the details opens them.
    div(
      { id: gridOf(claim).fragment },
      count > 0 && count < cells.length && webOnly({ type: "rawBlock", format: "html", text: choice.text }),
      grid(arranged, labelled),
    ),
  );
}

function disagrees({ verdict }: AuditedCell): boolean {
  return verdict === "not-reproduced" || verdict === "misprint";
}

function grid(cells: AuditedCell[], labelled: (name: string) => Inlines): Table {
  const keys = Object.keys(cells[0].row);
  const columns = [...groupBy(cells, ({ column }) => column)].map(([name, own]) => ({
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
function showCell({ printed, recomputed, range, unchecked, verdict, assumed, corrected }: AuditedCell): Inlines {
  const ours = (range ?? [recomputed]).map((value) =>
    numberInlines(formatNumber(value, undefined, range ? RANGE_DIGITS : digitsToCompare(printed))),
  );
  const pieces = [
    printed,
    corrected && small(`read as ${corrected}`),
    small(unchecked ?? separated(ours, " to ")),
    assumed && small(inStyle("emph", "assumed")),
    verdict !== "reproduced" && badge(verdict),
  ];
  return span({ classes: assumed ? ["cell", "assumed"] : ["cell"] }, separated(pieces, " "));
}

/** One more than were printed, or a value that disagrees in its last digit could look the same. */
function digitsToCompare(printed: string): number {
  return Math.max(TABLE_DIGITS, printed.replace(/\D/g, "").replace(/^0+/, "").length + 1);
}
