// An Excel workbook, with each number as its format shows it.
import { posix } from "node:path";
import { format, isDateFormat } from "numfmt";
import { UserError } from "../../../core/errors.ts";
import type { Fragment, Table } from "../blocks.ts";
import { toTables } from "../table/table.ts";
import type { Origin } from "./origin.ts";
import { elementAt, elementsIn, officeParts, textIn, type XmlElement } from "./xml.ts";

export interface SheetCell extends Fragment {
  span?: number;
  isNumber?: boolean;
}

/** The formats that a workbook need not define: ECMA-376, part 1, 18.8.30. */
const BUILT_IN: Record<string, string> = {
  ...{ 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 48: "##0.0E+0" },
  ...{ 37: "#,##0 ;(#,##0)", 38: "#,##0 ;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)" },
  ...Object.fromEntries([14, 15, 16, 17, 18, 19, 20, 21, 22, 45, 46, 47].map((id) => [id, "yyyy-mm-dd"])),
};

export function* workbookBlocks(bytes: Uint8Array, { file, role, unrounded }: Origin): Generator<Table> {
  for (const { rows } of sheetsOf(bytes, file, unrounded)) yield* toTables({ rows, separator: "" }, file, role);
}

/** An empty row stands for any run of them. */
export function* sheetsOf(
  bytes: Uint8Array,
  file: string,
  unrounded?: boolean,
): Generator<{ name: string; rows: SheetCell[][] }> {
  const part = officeParts(bytes, file);
  const sheets = elementsIn(elementAt(part("xl/workbook.xml"), "sheets"));
  if (sheets.length === 0)
    throw new UserError({ place: { file }, cause: "The file is no workbook.", remedy: "Save it again as xlsx." });
  const paths = new Map(
    elementsIn(part("xl/_rels/workbook.xml.rels")).map(({ attributes }) => [attributes.Id, attributes.Target]),
  );
  const strings = elementsIn(part("xl/sharedStrings.xml")).map(richText);
  const styles = part("xl/styles.xml");
  const defined = new Map(
    elementsIn(elementAt(styles, "numFmts")).map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  const formats = elementsIn(elementAt(styles, "cellXfs")).map(
    ({ attributes: { numFmtId } }) => defined.get(numFmtId) ?? BUILT_IN[numFmtId],
  );

  function shownText(cell: XmlElement): string {
    const { t: type = "n", s: style = "0" } = cell.attributes;
    const value = textIn(elementAt(cell, "v"));
    if (type === "inlineStr") return richText(elementAt(cell, "is"));
    if (type === "s") return strings[Number(value)] ?? "";
    if (type === "b") return value === "1" ? "TRUE" : "FALSE";
    if (type !== "n" || value === "") return value;
    const pattern = formats[Number(style)];
    if (pattern && isDateFormat(pattern)) return format("yyyy-mm-dd", Number(value), { throws: false });
    const isShown = pattern && !/^(?:general|@)$/i.test(pattern) && !unrounded;
    if (isShown) return format(pattern, Number(value), { throws: false, nbsp: false });
    // A spreadsheet shows 15 digits, so a computed count that looks whole is whole.
    return String(Number.isInteger(Number(value)) ? Number(value) : Number(Number(value).toPrecision(15)));
  }

  for (const {
    attributes: { name, id },
  } of sheets) {
    const sheet = part(posix.resolve("/xl", paths.get(id) ?? "").slice(1));
    const merges = elementsIn(elementAt(sheet, "mergeCells")).map(({ attributes }) => attributes.ref.split(":"));
    const spans = new Map(merges.map(([from, to = from]) => [from, columnOf(to) - columnOf(from) + 1]));
    const rows: SheetCell[][] = [];
    let line = 0;
    for (const element of elementsIn(elementAt(sheet, "sheetData"))) {
      const { attributes } = element;
      if (Number(attributes.r) > line + 1) rows.push([]);
      line = Number(attributes.r ?? line + 1);
      const row: SheetCell[] = [];
      let column = 0;
      for (const cell of elementsIn(element, "c")) {
        const [text, address] = [shownText(cell).replace(/\s+/g, " ").trim(), cell.attributes.r];
        const position = { sheet: name, cell: address, line };
        if (address && (!text || columnOf(address) < column)) continue;
        for (; address && column < columnOf(address); column++) row.push({ text: "", position });
        row.push({ text, position, span: spans.get(address), isNumber: (cell.attributes.t ?? "n") === "n" });
        column += spans.get(address) ?? 1;
      }
      rows.push(row);
    }
    yield { name, rows };
  }
}

function richText(item: XmlElement | undefined): string {
  const runs = elementsIn(item, "r").map((run) => {
    const text = textIn(elementAt(run, "t"));
    return elementAt(run, "rPr", "vertAlign")?.attributes.val === "superscript" && /^[\w−-]/.test(text)
      ? `^${text}`
      : text;
  });
  return textIn(elementAt(item, "t")) + runs.join("");
}

/** From 0, of an address such as AB12. */
function columnOf(address: string): number {
  return [...address.replace(/\d+/, "")].reduce((column, letter) => 26 * column + letter.charCodeAt(0) - 64, 0) - 1;
}
