// Which of the scripts' files the first page shows.
import { posix } from "node:path";
import { collect } from "../core/errors.ts";
import { decodeText } from "../core/files.ts";
import { readRows } from "../csv/csv.ts";
import { parseForeignJson } from "../runner/json-output.ts";
import type { Names } from "./scripts.ts";

/** A table is small if it has no more than a paper would print. Larger ones are data, and stay unpublished. */
const SMALL = { bytes: 100_000, rows: 60, columns: 20 };

export interface Exhibit {
  path: string;
  kind: "figure" | "table" | "value" | "download";
  /** Absent for a download. */
  name?: string;
}

/** A table and a value are experiments too, so they take their names from the same pool as the steps. */
export function toExhibit(
  path: string,
  size: number,
  read: () => Buffer,
  names: { experiments: Names; figures: Names },
): Exhibit | undefined {
  const { name, ext, dir } = posix.parse(path);
  const choices = [name, `${name}-${ext}`, `${dir}-${name}`];
  if (/^\.(png|jpe?g|svg)$/i.test(ext)) return { path, kind: "figure", name: names.figures.take(...choices) };
  if (/^\.(pdf|eps|tiff?)$/i.test(ext)) return { path, kind: "download" };
  if (size > SMALL.bytes) return undefined;
  if (/^\.(tex|txt)$/i.test(ext)) return { path, kind: "download" };
  if (/^\.json$/i.test(ext) && isJson(read(), path))
    return { path, kind: "value", name: names.experiments.take(...choices) };
  const rows = /^\.[ct]sv$/i.test(ext)
    ? collect([], () => readRows(read(), path, undefined, { mixed: true }))
    : undefined;
  if (!rows?.length || rows.length > SMALL.rows || Object.keys(rows[0]).length > SMALL.columns) return undefined;
  return { path, kind: "table", name: names.experiments.take(...choices) };
}

function isJson(bytes: Buffer, path: string): boolean {
  return collect([], () => parseForeignJson(decodeText(bytes, path), false)) !== undefined;
}
