import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A folder's contents, by path. */
export type Files = Map<string, string | Uint8Array>;

/**
 * Makes `folder` hold exactly these files. They are written in `workshop` and moved into place at once,
 * so that an interruption or a full disk leaves the old folder whole.
 */
export function replaceFolder(folder: string, files: Files, workshop: string): void {
  if (holds(folder, files)) return;
  const staging = join(workshop, `staging-${process.pid}-${randomUUID()}`);
  try {
    writeFiles(join(staging, "new"), files);
    mkdirSync(dirname(folder), { recursive: true });
    // Another build may move its own folder in or out between these two steps.
    for (let attempt = 0; !tryRename(join(staging, "new"), folder, ["ENOTEMPTY", "EEXIST", "EPERM"]); attempt++) {
      tryRename(folder, join(staging, `old-${attempt}`), attempt < 10 ? ["ENOENT"] : []);
    }
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isScript = Buffer.from(content.slice(0, 2)).toString() === "#!";
    writeFileSync(join(folder, path), content, { mode: isScript ? 0o777 : 0o666 });
  }
}

function tryRename(from: string, to: string, expectedCodes: string[]): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (expectedCodes.includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  }
}

function holds(folder: string, files: Files): boolean {
  try {
    const present = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    return (
      present.length === files.size &&
      [...files].every(([path, content]) => readFileSync(join(folder, path)).equals(Buffer.from(content)))
    );
  } catch {
    return false;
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
