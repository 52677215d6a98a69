import { UserError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { type Grid, readGrid } from "../../formats/csv/grid.ts";
import { findCountColumns, noHeader, parseMapping, type TableKind } from "./columns.ts";
import { type TableInput, tablesUnderHeader } from "./tables.ts";

export interface ReadOptions {
  /** The kind of table to look for; by default counts, and failing that rates. */
  kind?: TableKind;
  /** The user's column names, as `a=deaths,n1=treated,…`. */
  columns?: string;
  /** By default, the one sheet that holds count tables. */
  sheet?: string;
}

const ZIP_SIGNATURE = [0x50, 0x4b, 0x03, 0x04];

/** The count tables in a CSV, TSV or xlsx file. */
export async function readTables(bytes: Uint8Array, file: string, options: ReadOptions = {}): Promise<TableInput> {
  const mapping = options.columns ? parseMapping(options.columns) : {};
  const kind = options.kind ?? (mapping.t1 || mapping.x1 ? "rates" : undefined);
  const kinds: TableKind[] = kind ? [kind] : ["counts", "rates"];
  const zipped = ZIP_SIGNATURE.every((byte, at) => bytes[at] === byte);
  const sheets = zipped ? await chosenSheets(bytes, file, options.sheet) : new Map([["", readGrid(bytes, file)]]);
  const found = [...sheets].flatMap(([name, grid]) => {
    const header = findCountColumns(grid.rows, kinds, mapping, file);
    return header ? [{ name, grid, header }] : [];
  });
  if (found.length === 1) return tablesUnderHeader(found[0].grid, found[0].header, file);
  if (found.length > 1) {
    const cause = `Several sheets hold count tables: ${found.map(({ name }) => name).join(", ")}.`;
    throw new UserError({ place: { file }, cause, remedy: "Choose one with --sheet." });
  }
  const rows = [...sheets.values()].find((grid) => grid.rows.length > 0)?.rows ?? [];
  if (options.kind === "counts" && findCountColumns(rows, ["rates"], mapping, file)) {
    const cause = "The file holds events and person-time, which give only a rate ratio.";
    throw new UserError({ place: { file }, cause, remedy: "Use --measure irr." });
  }
  throw noHeader(rows, kinds, mapping, file);
}

async function chosenSheets(bytes: Uint8Array, file: string, name?: string): Promise<Map<string, Grid>> {
  const { readSheets } = await import("./workbook.ts");
  const sheets = readSheets(bytes, file);
  if (name === undefined) return sheets;
  const grid = sheets.get(name);
  if (grid) return new Map([[name, grid]]);
  throw new UserError({ place: { file }, cause: `There is no sheet "${name}".`, remedy: suggest(name, sheets.keys()) });
}
