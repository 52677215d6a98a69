import { cellSplitter } from "../../formats/markdown/pipe-table.ts";
import { parseTex } from "../../formats/tex/parse.ts";
import type { PrintedGrid } from "./grid.ts";
import { latexToText } from "./latex.ts";

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", nbsp: " ", minus: "−", ndash: "–", mdash: "—" };

const splitCells = cellSplitter();

/** The dashes under the header, however loosely they were typed: nobody has seen this table rendered. */
export const HEADER_RULE = /^(?=.*\|)(?=.*-)[ \t|:-]+$/m;

/** A pipe table. The lines around it, such as a caption, are passed over. */
export function readMarkdown(text: string): PrintedGrid {
  const lines = text.split("\n");
  const hasBar = lines.map((line) => line.includes("|"));
  const [first, last] = [hasBar.indexOf(true), hasBar.lastIndexOf(true)];
  const rows = lines.flatMap((source, index) => {
    if (index < first || index > last || HEADER_RULE.test(source)) return [];
    const cells = splitCells(source).map(plainCell);
    return cells.some(Boolean) ? { line: index + 1, cells } : [];
  });
  return { rows };
}

function plainCell(source: string): string {
  return source
    .replace(/\$[^$]*[^$\s]\$(?!\d)/g, (formula) => latexToText(parseTex(formula)))
    .replace(/(?<![\w\\*])(\*{1,2}|_{1,2}|`)(?=[^\s*])(.+?)\1(?!\w)/g, "$2")
    .replace(/<sup>/g, "^")
    .replace(/<\/?[a-z]+\s*\/?>/g, (tag) => (tag.startsWith("<br") ? " " : ""))
    .replace(/&([a-z]+);/g, (entity, name) => ENTITIES[name] ?? entity)
    .replace(/\\(\W|_)/g, "$1")
    .trim();
}
