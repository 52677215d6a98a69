import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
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

/** Lends `action` an empty temporary folder, which is removed even if the process exits first. */
export async function withScratch<T>(action: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "recount-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", remove);
  try {
    return await action(folder);
  } finally {
    process.off("exit", remove);
    remove();
  }
}
