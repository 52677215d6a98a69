// The small tables and values among the outputs, which become experiments so that claims and prose can name them.
import { posix } from "node:path";
import { collect } from "../../core/errors.ts";
import { decodeText } from "../../core/files.ts";
import { groupBy } from "../../core/group.ts";
import { readRows } from "../../formats/csv/csv.ts";
import type { Blobs } from "../../runner/cache/blobs.ts";
import { parseForeignJson } from "../../runner/json-output.ts";
import type { Package } from "./package.ts";
import type { Names } from "./scripts.ts";
import type { AdoptedStep } from "./steps.ts";

/** No more than a paper would print. Larger ones are data. */
const SMALL = { bytes: 100_000, rows: 60, columns: 20 };
/** More in one folder are the pieces of a simulation. */
const MOST_IN_A_FOLDER = 100;

/** Each file's path, by the name of its experiment. */
export function readingsOf(steps: AdoptedStep[], pkg: Package, blobs: Blobs, names: Names): Map<string, string> {
  const files = steps.flatMap(({ trial, outputs }) =>
    outputs.flatMap((path) =>
      /\.([ct]sv|json)$/i.test(path) && trial.files[path] ? { path, blob: trial.files[path] } : [],
    ),
  );
  const few = [...groupBy(files, ({ path }) => posix.dirname(path)).values()].filter(
    ({ length }) => length <= MOST_IN_A_FOLDER,
  );
  // An experiment's name is published, and a file's may come from the data.
  const paths = few
    .flat()
    .filter(
      ({ path, blob }) =>
        blob.size <= SMALL.bytes && pkg.mayBeNamed(path) && isValueOrSmallTable(blobs.read(blob), path),
    )
    .map(({ path }) => path);
  const namesakes = groupBy(paths, (path) => posix.basename(path));
  return new Map(
    paths.map((path) => {
      const { name, base, ext, dir } = posix.parse(path);
      const isAlone = namesakes.get(base)?.length === 1;
      return [
        names.take(...(isAlone ? [name, `${name}-${ext}`] : [`${posix.basename(dir)}-${name}`, `${dir}-${name}`])),
        path,
      ];
    }),
  );
}

function isValueOrSmallTable(bytes: Buffer, path: string): boolean {
  if (/\.json$/i.test(path)) return collect([], () => parseForeignJson(decodeText(bytes, path), false)) !== undefined;
  const rows = collect([], () => readRows(bytes, path)) ?? [];
  return rows.length > 0 && rows.length <= SMALL.rows && Object.keys(rows[0]).length <= SMALL.columns;
}
