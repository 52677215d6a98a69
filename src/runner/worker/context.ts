// The needs and inputs that a function receives.
import { UserError } from "../../core/errors.ts";
import { decodeText } from "../../core/files.ts";
import { decodeResult } from "../../core/result.ts";
import { suggest } from "../../core/suggest.ts";
import type { StepFile } from "../../core/types.ts";
import { type RowOptions, readRows } from "../../formats/csv/csv.ts";
import { Blobs } from "../cache/blobs.ts";
import type { Assignment, JobFile } from "../job.ts";
import { readUnchanged } from "../job-file.ts";
import { parseForeignJson } from "../json-output.ts";

/** Less than this is decoded sooner than it is frozen and shared. */
const LEAST_SHARED_BYTES = 20_000;

export function toInput(file: JobFile): StepFile {
  return {
    path: file.path,
    text: () => decodeText(readUnchanged(file), file.path),
    bytes: () => new Uint8Array(readUnchanged(file)),
    rows: <T>(columns?: string[], options?: RowOptions) =>
      readRows(readUnchanged(file), file.path, columns, options) as T[],
  };
}

/** The value of an experiment with `file`. */
export function readData(file: StepFile): unknown {
  const place = { file: file.path };
  if (/\.(rds|rdata|rda|dta|sav|xlsx?|parquet|feather|pkl|npy|png|jpe?g|svg|pdf)$/i.test(file.path)) {
    throw new UserError({ place, cause: "The file is neither CSV nor JSON.", remedy: "Have a script save it as one." });
  }
  if (!/\.json$/i.test(file.path)) return readRows(file.bytes(), file.path, undefined, { mixed: true });
  const value = parseForeignJson(file.text(), false);
  if (value === undefined)
    throw new UserError({ place, cause: "The file is not JSON.", remedy: "Check how it was written." });
  return value;
}

export function decodeNeeds({ needs, blobFolder }: Assignment): Record<string, unknown> {
  const blobs = new Blobs(blobFolder);
  const entries = Object.entries(needs).map(([name, need]) => [
    name,
    Array.isArray(need)
      ? need.map(({ params, value }) => ({ params: decodeResult(params), result: decodeResult(blobs.readText(value)) }))
      : decodeResult(blobs.readText(need)),
  ]);
  return Object.fromEntries(entries);
}

/** One frozen copy for all of a step's tasks, where decoding for each would cost much. */
export function sharedNeeds(assignment: Assignment): Record<string, unknown> | undefined {
  const sizes = Object.values(assignment.needs).flatMap((need) =>
    Array.isArray(need) ? need.map(({ params, value }) => params.length + value.size) : need.size,
  );
  const isWorthIt = assignment.taskCount > 2 && sizes.reduce((sum, size) => sum + size, 0) >= LEAST_SHARED_BYTES;
  return isWorthIt ? freeze(decodeNeeds(assignment)) : undefined;
}

/** A record in which a name that was not declared is an error with its remedy, not `undefined`. */
export function declared<T>(section: string, values: Record<string, T>): Record<string, T> {
  return new Proxy(
    { ...values },
    {
      get(target, name) {
        if (typeof name === "symbol" || name in target || name === "then" || name === "toJSON") {
          return Reflect.get(target, name);
        }
        const remedy = `List it under "${section}" in the pipeline. ${suggest(name, Object.keys(target))}`;
        throw new UserError({ cause: `"${name}" is not among its ${section}.`, remedy });
      },
    },
  );
}

function freeze<T>(value: T): T {
  if (typeof value === "object" && value !== null) for (const item of Object.values(Object.freeze(value))) freeze(item);
  return value;
}
