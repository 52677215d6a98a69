// R's summary of a data frame, in which each cell names its own statistic, as "Mean   :5.843" does.
import type { Fragment, Layout } from "../blocks.ts";

const STATISTIC = /(Min\.|1st Qu\.|Median|Mean|3rd Qu\.|Max\.) *: *(\S+)/g;
const LINES = 6;

/** The table whose heading is at `start`. Undefined if none starts there. */
export function summaryLayout(lines: Fragment[], start: number): Layout | undefined {
  if (!lines[start + 1]?.text.includes("Min.   :")) return undefined;
  const [head, ...body] = lines.slice(start, start + 1 + LINES);
  const names = [...head.text.matchAll(/\S+(?: \S+)*/g)];
  const found = body.map(({ text }) => [...text.matchAll(STATISTIC)]);
  if (body.length < LINES || found.some(({ length }) => length !== found[0].length)) return undefined;
  const nameOver = ({ index, 0: cell }: RegExpExecArray): string =>
    names.find((name) => name.index + name[0].length > index && name.index < index + cell.length)?.[0] ?? "";
  const rows = body.map(({ position }, at) =>
    [found[at][0][1], ...found[at].map((cell) => cell[2])].map((text) => ({ text, position })),
  );
  // The counts of a factor's levels stand in the same lines.
  const notes = body
    .map(({ text, position }) => ({ text: text.replace(STATISTIC, "").trim(), position }))
    .filter(({ text }) => text);
  return {
    rows: [["", ...found[0].map(nameOver)].map((text) => ({ text, position: head.position })), ...rows],
    headerRows: 1,
    notes,
  };
}
