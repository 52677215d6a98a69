// The rows of a paper's tables whose numbers may be those of another row.
import { groupBy } from "../../../core/group.ts";
import { type Agreeing, type Misplaced, misplacedRows } from "../misplaced-rows.ts";
import { likeness } from "../names.ts";
import { agreesWith } from "./cells.ts";
import { isInLine, printedHeading } from "./output-rows.ts";
import { laneOf, rowOf } from "./rectangles.ts";
import type { Sought } from "./sought.ts";
import type { Source, Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";

const MAY_BE_ANOTHERS = "may belong to another row, by the labels and their order";

/** Less than any likeness of the words themselves. */
const ATTESTED = 0.25;

interface Cell extends Agreeing {
  sought: Sought;
}

export function withoutExchangedRows(all: Sought[], judged: Judged[], sources: Sources): Judged[] {
  const agreeing = all.filter(
    ({ paper, index }) =>
      paper.cell?.rowLabel && paper.block.role !== "output" && judged[index].verdict === "reproduced",
  );
  const tables = [...groupBy(agreeing, ({ paper }) => paper.block).values()].map((table) =>
    [...groupBy(table, laneOf).values()].flatMap((lane) => cellsOf(lane, judged, sources)),
  );
  // A table that is found to be wrong must not cast doubt on one that is right.
  const first = misplacedIn(tables, tables.flat());
  const misplaced = misplacedIn(
    tables,
    tables.flatMap((cells, at) => cells.filter(({ row }) => first[at].get(row)?.partner === undefined)),
  );
  const revised = [...judged];
  tables.forEach((cells, at) => {
    for (const { sought, row, lane } of cells.filter((cell) => misplaced[at].has(cell.row))) {
      const { partner } = misplaced[at].get(row) as Misplaced;
      const other =
        partner === undefined ? undefined : cells.find((cell) => cell.row === partner && cell.lane === lane);
      const candidate = other && judged[other.sought.index].candidate;
      revised[sought.index] = candidate
        ? { verdict: agreesWith(sought, candidate.source, sources) ? "reproduced" : "not-reproduced", candidate }
        : { ...judged[sought.index], verdict: "plausible", caveat: MAY_BE_ANOTHERS };
    }
  });
  return revised;
}

/** The `witnesses` of the other tables tell what a label means, as that "Female" is x3. */
function misplacedIn(tables: Cell[][], witnesses: Cell[]): Map<number, Misplaced>[] {
  const keyOf = (label: string, ourLabel: string): string => `${label}\n${ourLabel}`;
  const meanings = groupBy(
    witnesses.filter(({ ourLabel }) => /\p{L}/u.test(ourLabel)),
    ({ label, ourLabel }) => keyOf(label, ourLabel),
  );
  return tables.map((cells) => {
    const isElsewhere = ({ sought }: Cell): boolean => sought.paper.block !== cells[0].sought.paper.block;
    return misplacedRows(
      cells,
      (label, ourLabel) =>
        likeness(label, ourLabel) || (meanings.get(keyOf(label, ourLabel))?.some(isElsewhere) ? ATTESTED : 0),
    );
  });
}

/** The sources of a lane go down one column of an output or, if that is turned, along one row. */
function cellsOf(lane: Sought[], judged: Judged[], sources: Sources): Cell[] {
  const { labels, headings, rowLabels, rows, pieces } = sources;
  const found = lane.map(({ index }) => judged[index].candidate?.source as Source);
  const [inRow, inColumn] = [rows, headings].map((lines) => groupBy(found, (source) => lines[source]));
  return lane.map((sought, at) => {
    const source = found[at];
    const { piece, title } = sources.blockOf(source);
    const { file } = pieces[piece];
    const [heading, label] = [labels.texts[headings[source]], labels.texts[rowLabels[rows[source]]]];
    const isTurned = Number(inRow.get(rows[source])?.length) > Number(inColumn.get(headings[source])?.length);
    // A table of counts has codes for labels, and the name of their variable above them.
    const variable = /\p{L}/u.test(label) ? "" : labels.texts[title].replace(file, "").trim().split(" ").at(-1);
    return {
      sought,
      row: rowOf(sought),
      label: sought.paper.cell?.rowLabel as string,
      lane: laneOf(sought),
      ourLabel: isTurned || isInLine(heading) ? printedHeading(heading) : `${variable} ${label}`.trim(),
      series: isTurned ? rows[source] : `${file} ${heading}`,
      place: source,
    };
  });
}
