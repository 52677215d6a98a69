import { existsSync, readFileSync, statSync } from "node:fs";
import { describePlace, type Place, UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import type { TableInput } from "../../statistics/input/tables.ts";
import { warn } from "../output.ts";
import type { TableFlags } from "./options.ts";

const MOST_MEGABYTES = 50;

/** The tables in a file or on stdin. Rows that are left out are named on stderr. */
export async function loadTables(path: string | undefined, flags: TableFlags): Promise<TableInput & { file: string }> {
  const piped = path === undefined || path === "-";
  if (path === undefined && process.stdin.isTTY) {
    throw new UserError({ cause: "There is nothing to read.", remedy: "Name a file; --help has examples." });
  }
  const file = piped ? "stdin" : path;
  const bytes = piped ? await readStdin() : readFile(path);
  const { readTables } = await import("../../statistics/input/read.ts");
  const kind = flags.measure && (flags.measure === "irr" ? "rates" : "counts");
  const input = await readTables(bytes, file, { kind, columns: flags.columns, sheet: flags.sheet });
  for (const { study, line, reason } of input.leftOut) {
    warn(`${describePlace({ file, line })}: Left out "${oneLine(study)}": ${reason}.`);
  }
  return { ...input, file };
}

/** Runs a statistical function, whose RangeErrors are the user's to put right. */
export function withUserErrors<T>(action: () => T, place?: Place): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof RangeError ? new UserError({ place, cause: error.message }) : error;
  }
}

function readFile(file: string): Uint8Array {
  if (!existsSync(file)) throw new UserError({ cause: `${file} does not exist.`, remedy: "Check the path." });
  const stats = statSync(file);
  if (stats.isDirectory()) throw new UserError({ cause: `${file} is a folder.`, remedy: "Name a file in it." });
  checkSize(stats.size, file);
  return readFileSync(file);
}

async function readStdin(): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    checkSize(size, "stdin");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function checkSize(bytes: number, file: string): void {
  if (bytes <= MOST_MEGABYTES * 1e6) return;
  const cause = `The input is above the limit of ${MOST_MEGABYTES} MB.`;
  throw new UserError({ place: { file }, cause, remedy: "Split it, or call recount/stats from a script." });
}
