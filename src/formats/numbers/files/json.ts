// JSON, with its lists of records as tables and each other value as a line.
import { UserError } from "../../../core/errors.ts";
import { isRecord } from "../../../core/result.ts";
import type { Block, Fragment, Table } from "../blocks.ts";
import { toPassage } from "../passage.ts";
import { toTable } from "../table/table.ts";
import type { Origin } from "./origin.ts";
import { flatten, ROW_NAMES, recordsOf } from "./records.ts";

/** A key, a value, or the end of a line. Python writes NaN and Infinity. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|-?\d[\d.eE+-]*|NaN|-?Infinity|\n/g;
const MOST_ROWS = 20_000;

export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = `The file is not JSON (${(error as Error).message.split(/[,\n]/)[0]}).`;
    throw new UserError({ place: { file }, cause, remedy: "Write it again, or give it the ending of its own format." });
  }
}

export function* jsonBlocks(text: string, origin: Origin): Generator<Block> {
  let line = 0;
  // Each value becomes text that starts with its line, which also keeps a number's digits as they were written.
  const located = text.replace(TOKEN, (token, colon) => {
    if (token === "\n") line++;
    return token === "\n" || colon ? token : `"\\u0000${line} ${token.startsWith('"') ? token.slice(1) : `${token}"`}`;
  });
  yield* blocksOf(parseJson(located, origin.file), "", origin);
}

function fragmentOf(value: unknown, cell: string, origin: Origin): Fragment {
  const [, line, text] = /^\0(\d+) (.*)/s.exec(String(value)) ?? [];
  if (line === undefined) return { text: String(value ?? ""), position: { cell } };
  return { text, position: { ...origin.positionOf(Number(line)), cell } };
}

function* blocksOf(value: unknown, path: string, origin: Origin): Generator<Block> {
  const isFlat = (part: unknown, depth: number): boolean =>
    typeof part !== "object" ||
    part === null ||
    (depth > 0 && Object.values(part).every((inner) => isFlat(inner, depth - 1)));
  const isMatrix =
    Array.isArray(value) && value.length > 0 && value.every((row) => Array.isArray(row) && isFlat(row, 1));
  const records = isMatrix
    ? value.map((row) => ({ ...row }))
    : Array.isArray(value) && !value.every(isRecord)
      ? []
      : recordsOf(value);
  const isTable = records.length > 0 && records[0] !== value && isFlat(value, Array.isArray(value) ? 3 : 2);
  if (isTable) {
    for (let start = 0; start < records.length; start += MOST_ROWS)
      yield tableOf(records.slice(start, start + MOST_ROWS), path, origin);
    return;
  }
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [["", value] as const];
  const pathOf = (name: string): string => [path, name].filter(Boolean).join(".");
  const passages = entries
    .filter(([, part]) => isFlat(part, 0))
    .map(([name, part]) => {
      const { text, position } = fragmentOf(part, pathOf(name), origin);
      const label = `${pathOf(name)}: `;
      const passage = toPassage({ text: label + text, position });
      return { ...passage, numbers: passage.numbers.filter(({ start }) => start >= label.length - 1) };
    });
  if (passages.length > 0) yield { kind: "lines", file: origin.file, role: origin.role, passages };
  for (const [name, part] of entries) if (!isFlat(part, 0)) yield* blocksOf(part, pathOf(name), origin);
}

function tableOf(records: object[], path: string, origin: Origin): Table {
  const rows = records.map((record) => new Map(flatten(record)));
  const fields = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const position = { cell: path };
  const header = fields.map((field) => ({ text: field === ROW_NAMES ? "" : field, position }));
  const body = rows.map((row) =>
    fields.map((field) => fragmentOf(row.get(field), [path, field].filter(Boolean).join("."), origin)),
  );
  const caption = path ? [{ text: path, position }] : [];
  return toTable({ rows: [header, ...body], headerRows: 1, caption }, origin.file, origin.role);
}
