// An Excel workbook, with each number as its format shows it.
import { posix } from "node:path";
import { format, isDateFormat } from "numfmt";
import { UserError } from "../../../core/errors.ts";
import type { Layout, Table } from "../blocks.ts";
import { toTables } from "../table/table.ts";
import type { Origin } from "./origin.ts";
import { elementAt, elementsIn, officeParts, textIn, type XmlElement } from "./xml.ts";

/** The formats that a workbook need not define: ECMA-376, part 1, 18.8.30. */
const BUILT_IN: Record<string, string> = {
  ...{ 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 48: "##0.0E+0" },
  ...{ 37: "#,##0 ;(#,##0)", 38: "#,##0 ;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)" },
  ...Object.fromEntries([14, 15, 16, 17, 18, 19, 20, 21, 22, 45, 46, 47].map((id) => [id, "yyyy-mm-dd"])),
};

export function* workbookBlocks(bytes: Uint8Array, origin: Origin): Generator<Table> {
  const { file, role, unrounded } = origin;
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
    const isShown = pattern && !/^(?:general|@)$/i.test(pattern) && (!unrounded || isDateFormat(pattern));
    // A spreadsheet keeps 15 digits.
    return isShown
      ? format(pattern, Number(value), { throws: false, nbsp: false })
      : String(Number(Number(value).toPrecision(15)));
  }

  for (const {
    attributes: { name, id },
  } of sheets) {
    const sheet = part(posix.resolve("/xl", paths.get(id) ?? "").slice(1));
    const merges = elementsIn(elementAt(sheet, "mergeCells")).map(({ attributes }) => attributes.ref.split(":"));
    const spans = new Map(merges.map(([from, to = from]) => [from, columnOf(to) - columnOf(from) + 1]));
    const rows: Layout["rows"] = [];
    let line = 0;
    for (const { attributes, ...element } of elementsIn(elementAt(sheet, "sheetData"))) {
      if (Number(attributes.r) > line + 1) rows.push([]);
      line = Number(attributes.r ?? line + 1);
      const row: Layout["rows"][number] = [];
      let column = 0;
      for (const cell of elementsIn({ ...element, attributes }, "c")) {
        const [text, address] = [shownText(cell).replace(/\s+/g, " ").trim(), cell.attributes.r];
        const position = { sheet: name, cell: address, line };
        if (address && (!text || columnOf(address) < column)) continue;
        for (; address && column < columnOf(address); column++) row.push({ text: "", position });
        row.push({ text, position, span: spans.get(address) });
        column += spans.get(address) ?? 1;
      }
      rows.push(row);
    }
    yield* toTables({ rows, separator: "" }, file, role);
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
