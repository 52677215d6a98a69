const INNERMOST = /\\begin\{(aligned|split)\}((?:(?!\\begin\{(?:aligned|split)\}).)*?)\\end\{\1\}/s;
const MARKS = /\\(?:begin|end)(?![a-z])|\\.|[{}&]/g;
/** Something for an operator to follow, without which LibreOffice shows an error. */
const NOTHING = "\\text{\u200b}";

/** Aligned lines as an array, since only Word itself understands the alignment marks that Pandoc would write. */
export function withArrays(tex: string): string {
  const [whole, , body] = INNERMOST.exec(tex) ?? [];
  if (whole === undefined) return tex;
  const rows = split(body).filter((cells) => cells.join("").trim());
  const count = Math.max(1, ...rows.map((cells) => cells.length));
  const lines = rows.map((cells) =>
    Array.from({ length: count + 1 }, (_, at) => `${NOTHING} ${cells[at] ?? ""} ${NOTHING}`).join(" & "),
  );
  // Without a last, centred column, Pandoc would take the array for aligned lines again.
  const array = `\\begin{array}{${"rl".repeat(count).slice(0, count)}c}${lines.join(" \\\\ ")}\\end{array}`;
  return withArrays(tex.replace(whole, () => array));
}

function split(body: string): string[][] {
  const rows: string[][] = [[]];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of body.matchAll(MARKS)) {
    if (mark === "{" || mark === "\\begin") depth++;
    else if (mark === "}" || mark === "\\end") depth--;
    else if (depth === 0 && (mark === "&" || mark === "\\\\")) {
      rows[rows.length - 1].push(body.slice(start, index));
      start = index + mark.length;
      if (mark !== "&") rows.push([]);
    }
  }
  rows[rows.length - 1].push(body.slice(start));
  // A row may ask for more space above it.
  return rows.map(([first, ...rest]) => [first.replace(/^\[[\d.]+[a-z]{2}\]/, ""), ...rest]);
}
