// A tabular's column specification, such as `l*{3}{c}|p{3cm}`.
import { parseTex, printTex, tokensWith } from "../../formats/tex/parse.ts";
import { TexCursor } from "../../formats/tex/rewrite.ts";
import type { Align } from "../tree.ts";
import { SIGNS } from "./signs.ts";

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
const TOKENS = tokensWith(/\$[^$]+\$/);

export interface ColumnSpecification {
  align: Align;
  /** The TeX that sets its cells' font. */
  font: string;
  areFormulas: boolean;
  /** The TeX shown before and after each of its cells, and between one and the next, as the point of `r@{.}l` is. */
  before: string;
  after: string;
  joint: string;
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
    else if (node === "<" || node === "@" || node === "!") {
      const [shown, last] = [shownIn(argument()), columns.pop()];
      const side = node === "<" ? "after" : "joint";
      if (last) columns.push({ ...last, [side]: last[side] + shown });
      else before += shown;
    } else if (typeof node === "string" && /^[a-zA-Z]$/.test(node)) {
      const options = printTex(cursor.option() ?? []);
      const asked = /centering/i.test(before)
        ? "c"
        : /raggedleft/i.test(before)
          ? "r"
          : /(?:^|[,=])\s*([lcr])\s*(,|$)/.exec(options)?.[1];
      columns.push({
        align: LETTERS[asked ?? node] ?? "left",
        font: before.match(/\\(bfseries|itshape|em|scshape)\b/g)?.join(" ") ?? "",
        // dcolumn sets its cells as formulas.
        areFormulas: node === "D" || parseTex(before, TOKENS).includes("$"),
        before: shownIn(before),
        after: "",
        joint: "",
      });
      before = "";
    }
  }
  return columns;
}

/** The text and formulas that a specification inserts, without its commands for spaces, rules and fonts. */
function shownIn(inserted: string): string {
  const cursor = new TexCursor(parseTex(inserted, TOKENS));
  let shown = "";
  for (let node = cursor.next(); node !== undefined; node = cursor.next()) {
    const token = printTex([node]);
    if (!/^(\$|\\[a-zA-Z]+|\\[\\,;:! ])$/.test(token) || SIGNS.has(token.slice(1))) shown += token;
    // A command's arguments go with it, as does a length such as that of \vrule width 1pt.
    else while (cursor.option() || cursor.token(/^[\w.=-]$/) || cursor.group());
  }
  return /[^\s{}~]/.test(shown) ? shown : "";
}
