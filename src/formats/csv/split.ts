import Papa from "papaparse";
import { UserError } from "../../core/errors.ts";

/** One row of a file, and the line on which it starts. */
export interface GridRow {
  line: number;
  cells: string[];
}

/** Characters parsed at a time: so few that the cells which are not kept never reach the old heap. */
const CHUNK = 1 << 15;

/** Visits every row, blank ones too, with its cells untrimmed. Gives the line of a quoted cell that is not closed. */
function splitRows(text: string, separator: string, visit: (row: GridRow) => void): number | undefined {
  // Its "fast mode" is the slower on long files, and gives no exact cursor.
  const parser = new Papa.Parser({ delimiter: separator, newline: "\n", fastMode: false });
  let line = 1;
  for (let start = 0, size = CHUNK; start < text.length; ) {
    const isLast = start + size >= text.length;
    const chunk = text.slice(start, start + size);
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(chunk, 0, !isLast);
    const hasQuotes = chunk.includes('"');
    for (let index = 0; index < data.length; index++) {
      if (index === errors[0]?.row) return line;
      const cells = data[index];
      const row = { line: line++, cells };
      for (let column = 0; hasQuotes && column < cells.length; column++) {
        if (!cells[column].includes("\n")) continue;
        line += cells[column].split("\n").length - 1;
        cells[column] = cells[column].replaceAll("\r\n", "\n");
      }
      visit(row);
    }
    if (isLast) break;
    start += meta.cursor;
    size = data.length > 0 ? CHUNK : 2 * size;
  }
  return undefined;
}

/** As `splitRows`, for a whole file, which is refused if a quoted cell is not closed. */
export function splitFile(text: string, separator: string, file: string, visit: (row: GridRow) => void): void {
  const line = splitRows(unpadQuotes(text, separator), separator, visit);
  if (line === undefined) return;
  throw new UserError({
    place: { file, line },
    cause: "A quoted cell does not end with a closing quotation mark.",
    remedy: 'Close it, and write any quotation mark inside it twice ("").',
  });
}

/** The rows of the start of a file that are not blank, trimmed. A last row that is cut short is left out. */
export function splitSample(sample: string, separator: string): GridRow[] {
  const rows: GridRow[] = [];
  splitRows(unpadQuotes(sample, separator), separator, (row) => keepFilled(rows, row));
  return rows;
}

export function keepFilled(rows: GridRow[], { line, cells }: GridRow): void {
  const trimmed = cells.map((cell) => cell.trim());
  if (trimmed.some(Boolean)) rows.push({ line, cells: trimmed });
}

/** Matches each quoted cell with the spaces around it. Its group is what lies between the quotation marks. */
export function quotedCells(separator: string): RegExp {
  const padding = separator === " " ? "" : " *";
  return new RegExp(`(?<=^|[${separator}])${padding}"([^"]*(?:""[^"]*)*)"${padding}(?=$|[${separator}])`, "gm");
}

/** Papaparse sees a quoted cell only when no space comes before it. */
function unpadQuotes(text: string, separator: string): string {
  const isPadded = new RegExp(`(?:^|[${separator}]) +"|" +(?![^])`, "m");
  const mayBePadded = text.includes(' "') || text.endsWith(" ");
  return mayBePadded && isPadded.test(text) ? text.replace(quotedCells(separator), '"$1"') : text;
}
