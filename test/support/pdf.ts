// Small PDFs with text just where a test puts it.

/**
 * Each page is a list of [text, x, y, options], drawn in that order, with y measured down from the top.
 * The options are `size`, `isTurned` (to read upwards), `isFixed` (Courier), and `isPicture` instead of any text.
 */
export function pdfOf(pages, trailer = "") {
  const objects = ["<< /Type /Catalog /Pages 2 0 R >>", ""];
  const add = (object) => `${objects.push(object)} 0 R`;
  const encoding = "<< /BaseEncoding /WinAnsiEncoding /Differences [1 /minus /endash] >>";
  const [plain, fixed] = ["Helvetica", "Courier"].map((name) =>
    add(`<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding ${encoding} >>`),
  );
  const kids = pages.map((items) => {
    const content = items.map(drawing).join("\n");
    const stream = add(`<< /Length ${content.length} >>\nstream\n${content}\nendstream`);
    const resources = `<< /Font << /P ${plain} /F ${fixed} >> >>`;
    return add(`<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources ${resources} /Contents ${stream} >>`);
  });
  objects[1] = `<< /Type /Pages /Count ${kids.length} /Kids [${kids.join(" ")}] >>`;
  let file = "%PDF-1.4\n";
  const offsets = objects.map((object, at) => {
    const offset = `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return offset;
  });
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}`;
  const end = `trailer\n<< /Size ${size} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + end, "latin1");
}

function drawing([text, x, y, { size = 10, isTurned, isFixed, isPicture } = {}]) {
  if (isPicture) return "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q";
  const bytes = text
    .replace(/[()\\]/g, "\\$&")
    .replaceAll("−", "\\001")
    .replaceAll("–", "\\002");
  const matrix = isTurned ? `0 1 -1 0 ${y} ${x}` : `1 0 0 1 ${x} ${800 - y}`;
  return `BT /${isFixed ? "F" : "P"} ${size} Tf ${matrix} Tm (${bytes}) Tj ET`;
}

/** Lines of text, one below another. */
export function column(lines, x, y, options) {
  return lines.map((line, at) => [line, x, y + 13 * at, options]);
}

/** A table's cells, row by row. */
export function grid(rows, x, y, options) {
  return rows.flatMap((row, at) =>
    row.flatMap((cell, index) => (cell ? [[cell, x + 110 * index, y + 14 * at, options]] : [])),
  );
}
