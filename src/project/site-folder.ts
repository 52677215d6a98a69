import { join } from "node:path";
import type { Files } from "../core/folder.ts";
import { SITE_LIST } from "../core/own-files.ts";
import { writeOwnFolder } from "../core/own-folder.ts";

export const SITE_FOLDER = "site/dist";

export function writeSite(root: string, files: Files): void {
  const remedy = `Move or delete it, or all of ${SITE_FOLDER} if nothing there is yours, and build again.`;
  writeOwnFolder({ folder: join(root, SITE_FOLDER), list: SITE_LIST, remedy }, files);
}
