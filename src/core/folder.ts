import { chmodSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A folder's contents, by path. */
export type Files = Map<string, string | Uint8Array>;

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isScript = Buffer.from(content.slice(0, 2)).toString() === "#!";
    writeFileSync(join(folder, path), content, { mode: isScript ? 0o777 : 0o666 });
  }
}

/** Also where a script has made read-only folders, as copying or unpacking an archive's data does. */
export function removeFolder(folder: string): void {
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    rmSync(folder, options);
  } catch {
    makeWritable(folder);
    rmSync(folder, options);
  }
}

function makeWritable(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) makeWritable(join(folder, entry.name));
  }
}

/** Lends `action` an empty temporary folder, which is removed even if the process exits first. */
export async function withScratch<T>(action: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "recount-"));
  const remove = (): void => removeFolder(folder);
  process.once("exit", remove);
  try {
    return await action(folder);
  } finally {
    process.off("exit", remove);
    remove();
  }
}
