// Which of the scripts' files get a name in the pipeline, and which of those the first page shows.
import { posix } from "node:path";
import { collect } from "../../core/errors.ts";
import { decodeText } from "../../core/files.ts";
import { readRows } from "../../formats/csv/csv.ts";
import type { Blob } from "../../runner/cache/blobs.ts";
import { parseForeignJson } from "../../runner/json-output.ts";
import type { PackageCopy } from "./package-copy.ts";
import type { Names } from "./scripts.ts";
import type { AdoptedStep } from "./steps.ts";

/** A table is small if it has no more than a paper would print. Larger ones are data, and stay unpublished. */
const SMALL = { bytes: 100_000, rows: 60, columns: 20 };

/** Folders of working files, which may well be pieces of the raw data. */
const WORKING_FOLDER = /(^|\/)_?(te?mp|cache|scratch)(\/|$)/i;

/** A PDF may also be a whole report, so it counts as a picture only if it says that a plotting program made it. */
const DRAWN_PDF = /\/(Producer|Creator) ?\((R|Matplotlib|cairo|gnuplot)\b/i;

export interface NamedOutput {
  path: string;
  kind: "figure" | "table" | "value" | "download";
  /** Absent for a download. */
  name?: string;
  /** Whether the page shows it. Rows and text may be private data, unless the author has published them already. */
  isShown: boolean;
}

export type ShownStep = AdoptedStep & { namedOutputs: NamedOutput[] };

type NamePools = { experiments: Names; figures: Names };

export function toNamedOutput(path: string, copy: PackageCopy, names: NamePools): NamedOutput | undefined {
  const read = (): string => copy.blobs.read(copy.made.get(path) as Blob).toString("latin1");
  const isPicture = /\.(png|jpe?g|svg|eps|tiff?)$/i.test(path) || (/\.pdf$/i.test(path) && DRAWN_PDF.test(read()));
  // A step's name is published, and this file's may come from the data.
  const output = isPicture || copy.mayBeNamed(path) ? classify(path, copy, names) : undefined;
  return output && { ...output, isShown: isPicture || copy.isPublic(path) };
}

/** A table and a value are experiments too, so they take their names from the same pool as the steps. */
function classify(
  path: string,
  { made, blobs }: PackageCopy,
  names: NamePools,
): Omit<NamedOutput, "isShown"> | undefined {
  const { name, base, ext, dir } = posix.parse(path);
  const blob = made.get(path);
  if (!blob || WORKING_FOLDER.test(dir)) return undefined;
  const hasNamesake = [...made.keys()].some((other) => other !== path && posix.basename(other) === base);
  const choices = hasNamesake ? [`${posix.basename(dir)}-${name}`, `${dir}-${name}`] : [name, `${name}-${ext}`];
  if (/^\.(png|jpe?g|svg)$/i.test(ext)) return { path, kind: "figure", name: names.figures.take(...choices) };
  if (/^\.(pdf|eps|tiff?)$/i.test(ext)) return { path, kind: "download" };
  if (blob.size > SMALL.bytes) return undefined;
  if (/^\.(tex|txt)$/i.test(ext)) return { path, kind: "download" };
  const bytes = blobs.read(blob);
  if (/^\.json$/i.test(ext) && isJson(bytes, path))
    return { path, kind: "value", name: names.experiments.take(...choices) };
  if (!/^\.[ct]sv$/i.test(ext)) return undefined;
  const rows = collect([], () => readRows(bytes, path, undefined, { mixed: true }));
  // A small table that is not one header and rows, such as one with two headers, is offered as it is.
  if (!rows?.length) return bytes.toString().split("\n").length <= SMALL.rows ? { path, kind: "download" } : undefined;
  if (rows.length > SMALL.rows || Object.keys(rows[0]).length > SMALL.columns) return undefined;
  return { path, kind: "table", name: names.experiments.take(...choices) };
}

function isJson(bytes: Buffer, path: string): boolean {
  return collect([], () => parseForeignJson(decodeText(bytes, path), false)) !== undefined;
}
