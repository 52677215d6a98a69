import { randomUUID } from "node:crypto";
import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Files, writeFiles } from "../core/folder.ts";

const MOST_ATTEMPTS = 10;

/**
 * Makes `folder` hold exactly these files. They are written in `temporary` and moved into place at once,
 * so that an interruption or a full disk leaves the old folder whole.
 */
export function replaceFolder(folder: string, files: Files, temporary: string): void {
  const staging = join(temporary, `staging-${process.pid}-${randomUUID()}`);
  try {
    writeFiles(join(staging, "new"), files);
    // Another build may move its own folder in or out between these two steps.
    for (let attempt = 0; !tryRename(join(staging, "new"), folder, ["ENOTEMPTY", "EEXIST", "EPERM"]); attempt++) {
      tryRename(folder, join(staging, `old-${attempt}`), attempt < MOST_ATTEMPTS ? ["ENOENT"] : []);
    }
  } finally {
    rmSync(staging, { recursive: true, force: true });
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
