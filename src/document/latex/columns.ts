// A tabular's column specification, such as `l*{3}{c}|p{3cm}`.
import { parseTex, printTex } from "../../formats/tex/parse.ts";
import { TexCursor } from "../../formats/tex/rewrite.ts";
import type { Align } from "../tree.ts";

const LETTERS: Record<string, Align> = {
  l: "left",
  c: "center",
  r: "right",
  C: "center",
  R: "right",
  Y: "center",
  S: "center",
  D: "center",
  d: "center",
};
const MOST_REPEATS = 1000;

export interface ColumnSpecification {
  align: Align;
  /** TeX that goes before and after each of its cells. */
  before: string;
  after: string;
}

export function readColumns(source: string): ColumnSpecification[] {
  const columns: ColumnSpecification[] = [];
  const cursor = new TexCursor(parseTex(source));
  const argument = (): string => printTex(cursor.argument() ?? []);
  let before = "";
  for (let node = cursor.next(); node !== undefined; node = cursor.next()) {
    if (node === "*") {
      const [count, repeated] = [
        Math.min(Number(argument()) || 0, MOST_REPEATS),
        readColumns(argument()).slice(0, MOST_REPEATS),
      ];
      for (let made = 0; made < count; made++) columns.push(...repeated);
    } else if (node === ">") before += argument();
    else if (node === "<" || node === "@" || node === "!") argument();
    else if (typeof node === "string" && /^[a-zA-Z]$/.test(node)) {
      const options = printTex(cursor.option() ?? []);
      const asked = /centering/i.test(before)
        ? "c"
        : /raggedleft/i.test(before)
          ? "r"
          : /(?:^|[,=])\s*([lcr])\s*(,|$)/.exec(options)?.[1];
      // dcolumn sets its cells as formulas.
      const mark = node === "D" || before.includes("$") ? "$" : "";
      const font = before.match(/\\(bfseries|itshape|em|scshape)\b/g)?.join(" ") ?? "";
      columns.push({ align: LETTERS[asked ?? node] ?? "left", before: `${font} ${mark}`, after: mark });
      before = "";
    }
  }
  return columns;
}
