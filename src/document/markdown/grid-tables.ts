// Tables that are drawn with lines, whose cells may span several columns and rows.
import type { Lines } from "./reader.ts";
import { alignByColons, columnsOf, cutIntoColumns, type RowText, type TableText } from "./table-text.ts";

export const GRID_RULE = /^\+(?::?[-=]+:?\+)+ *$/;

/** The lines and columns of a cell's borders. */
interface Box {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export function gridTable(lines: Lines): TableText | undefined {
  if (!GRID_RULE.test(lines.at(0) ?? "")) return undefined;
  const length = lines.find(1, (text) => !/^[+|]/.test(text));
  const texts = lines.slice(0, length).map((text) => text.trimEnd());
  const { boxes, crooked } = findBoxes(texts.map(columnsOf));
  if (crooked !== undefined) {
    const cause = "This line does not follow the table's grid.";
    const remedy = "Line each | up with the + above it, and end with a border.";
    return { length, align: [], head: [], rows: [], fault: { line: crooked, cause, remedy } };
  }
  const sorted = (positions: number[]): number[] => [...new Set(positions)].sort((a, b) => a - b);
  const rules = sorted(boxes.flatMap(({ top, bottom }) => [top, bottom]));
  const bars = sorted(boxes.flatMap(({ left, right }) => [left, right]));
  const rows = rules.slice(0, -1).map((rule): Required<RowText> => ({ line: rule + 1, cells: [], spans: [] }));
  for (const { top, left, bottom, right } of boxes) {
    const [row, column] = [rules.indexOf(top), bars.indexOf(left)];
    [rows[row].cells[column]] = cutIntoColumns(texts.slice(top + 1, bottom), [left + 1], [right]);
    rows[row].spans[column] = { rows: rules.indexOf(bottom) - row, columns: bars.indexOf(right) - column };
  }
  const headRows = Math.max(
    rules.findIndex((line) => line > 0 && GRID_RULE.test(texts[line]) && texts[line].includes("=")),
    0,
  );
  const align = bars.slice(1).map((bar, column) => alignByColons(texts[rules[headRows]].slice(bars[column] + 1, bar)));
  return { length, align, head: rows.slice(0, headRows), rows: rows.slice(headRows), holdsBlocks: true };
}

/** The boxes that fill the drawing, or else the line at which they fail to. */
function findBoxes(drawing: string[][]): { boxes: Box[]; crooked?: number } {
  const width = drawing[0].length;
  const uneven = drawing.findIndex((line) => line.length !== width);
  if (uneven >= 0 || drawing.length === 1) return { boxes: [], crooked: Math.max(uneven, 0) };
  const boxes: Box[] = [];
  // For each column, the line down to which it has been filled.
  const filled: number[] = Array(width - 1).fill(0);
  for (let top = 0; top < drawing.length - 1; top++) {
    for (let left = filled.indexOf(top); left >= 0; left = filled.indexOf(top)) {
      const box = traceBox(drawing, top, left);
      const crooked = box ? strayBar(drawing, box) : top + 1;
      if (!box || crooked !== undefined) return { boxes, crooked };
      boxes.push(box);
      filled.fill(box.bottom, left, box.right);
    }
  }
  return { boxes };
}

/** The smallest closed box with this corner. */
function traceBox(drawing: string[][], top: number, left: number): Box | undefined {
  const isBar = (sign: string | undefined): boolean => sign === "|" || sign === "+";
  const isRule = (line: number, right: number): boolean =>
    /^\+[-=:+]+\+$/.test(drawing[line].slice(left, right + 1).join(""));
  for (let right = drawing[top].indexOf("+", left + 1); right >= 0; right = drawing[top].indexOf("+", right + 1)) {
    if (!isRule(top, right)) return undefined;
    for (let bottom = top + 1; isBar(drawing[bottom]?.[left]) && isBar(drawing[bottom][right]); bottom++) {
      if (isRule(bottom, right)) return { top, left, bottom, right };
    }
  }
  return undefined;
}

/** A bar that misses the corner above it would otherwise join two cells, and be printed between their texts. */
function strayBar(drawing: string[][], { top, left, bottom, right }: Box): number | undefined {
  const inside = (line: number): string[] => drawing[line].slice(left + 1, right);
  const corners = inside(top).flatMap((sign, at) => (sign === "+" ? at : []));
  const lines = Array.from({ length: bottom - top - 1 }, (_, at) => top + 1 + at);
  if (corners.length === 0 || !lines.some((line) => /(?<!\\)\|/.test(inside(line).join("")))) return undefined;
  return lines.find((line) => corners.some((at) => inside(line)[at] !== "|"));
}
