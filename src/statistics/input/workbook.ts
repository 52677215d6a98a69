import readWorkbook from "read-excel-file/node";
import { UserError } from "../../core/errors.ts";
import type { Grid } from "../../formats/csv/grid.ts";
import { isAmbiguous } from "../../formats/numbers/decimal-mark.ts";

/** Each sheet of an xlsx file as a grid of text, by name. */
export async function readSheets(bytes: Uint8Array, file: string): Promise<Map<string, Grid>> {
  const sheets = await readWorkbook(Buffer.from(bytes)).catch((error: Error) => {
    const cause = `The file cannot be read as an xlsx workbook (${error.message}).`;
    throw new UserError({ place: { file }, cause, remedy: 'Save it again as xlsx or as "CSV UTF-8".' });
  });
  return new Map(
    sheets.map(({ sheet, data }) => {
      const rows = data.map((cells, index) => ({ line: index + 1, cells: cells.map(cellText) }));
      return [sheet, { rows: rows.filter(({ cells }) => cells.some(Boolean)), separator: "" }];
    }),
  );
}

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? "";
  if (typeof value !== "number" || Number.isInteger(value)) return String(value ?? "").trim();
  // A spreadsheet shows 15 digits, so a computed count that looks whole is whole.
  const text = String(Number(value.toPrecision(15)));
  // Unlike the text 1.234, the number cannot mean thousands.
  return isAmbiguous(text) ? `${text}0` : text;
}
