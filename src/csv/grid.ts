import Papa from "papaparse";
import { UserError } from "../core/errors.ts";
import { decodeText } from "../core/files.ts";

/** One row of a file that is not blank: its trimmed cells, and the line on which it starts. */
export interface GridRow {
  line: number;
  cells: string[];
}

export interface Grid {
  rows: GridRow[];
  /** Empty for the sheet of a workbook. */
  separator: string;
}

// The comma comes last and so loses ties: it also occurs inside numbers and names.
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_ROWS = 50;

/** Delimited text as rows of text cells, whatever its separator and line endings. */
export function readGrid(bytes: Uint8Array, file: string): Grid {
  const text = decodeText(bytes, file).replace(/\r\n?/g, "\n");
  const sample = text.trimStart().split("\n", SAMPLE_ROWS).join("\n");
  const scores = SEPARATORS.map((separator) => regularity(split(sample, separator).data));
  const best = Math.max(...scores);
  const separator = best === 0 ? "," : SEPARATORS[scores.indexOf(best)];
  const { data, errors } = split(text, separator);
  const rows: GridRow[] = [];
  let line = 1;
  for (const [index, cells] of data.entries()) {
    if (index === errors[0]?.row) {
      throw new UserError({
        place: { file, line },
        cause: "A quoted cell does not end with a closing quotation mark.",
        remedy: 'Close it, and write any quotation mark inside it twice ("").',
      });
    }
    const start = line++;
    for (let column = 0; column < cells.length; column++) {
      if (cells[column].includes("\n")) line += cells[column].split("\n").length - 1;
      cells[column] = cells[column].trim();
    }
    if (cells.some(Boolean)) rows.push({ line: start, cells });
  }
  return { rows, separator };
}

/** Refuses a row that runs past its header, since its cells may have shifted into the wrong columns. */
export function checkWidth({ line, cells }: GridRow, header: GridRow, file: string): void {
  if (cells.length <= header.cells.length || !cells.slice(header.cells.length).some(Boolean)) return;
  throw new UserError({
    place: { file, line },
    cause: `This row has ${cells.length} cells, but the header on line ${header.line} has ${header.cells.length}.`,
    remedy: "Name every column, and put quotation marks around any cell that contains the separator.",
  });
}

function split(text: string, delimiter: string): Papa.ParseResult<string[]> {
  // Papaparse sees a quoted cell only when no space comes before it.
  const padded = new RegExp(`(?<=^|[${delimiter}]) *("[^"]*(?:""[^"]*)*") *(?=$|[${delimiter}])`, "gm");
  const tight = text.includes(' "') || text.includes('" ') ? text.replace(padded, "$1") : text;
  return Papa.parse<string[]>(tight, { delimiter, newline: "\n" });
}

/** How many rows share the commonest width above one. Papaparse's own guess is misled by a title. */
function regularity(rows: string[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  return Math.max(0, ...counts.values());
}
