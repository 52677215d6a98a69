// Access times show what any program reads or lists: they are set far back before it runs, and a read moves them on.
import { lstatSync, mkdtempSync, readdirSync, readFileSync, type Stats, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** In seconds. macOS moves an access time only if it is older than the file. */
export const LONG_AGO = 86_400;

export function wasAccessed({ atimeMs }: Stats): boolean {
  return atimeMs > 2000 * LONG_AGO;
}

/** Some disks are mounted so that they keep none. */
export function keepsAccessTimes(parent: string): boolean {
  const folder = mkdtempSync(join(parent, "probe-"));
  const file = join(folder, "file");
  writeFileSync(file, "probe");
  for (const path of [file, folder]) utimesSync(path, LONG_AGO, new Date());
  readFileSync(file);
  readdirSync(folder);
  return [file, folder].every((path) => wasAccessed(lstatSync(path)));
}
