import { join } from "node:path";
import { type Project, siteFolderOf } from "../config/root.ts";
import type { Files } from "../core/folder.ts";
import { type Listed, SITE_LIST } from "../core/own-files.ts";
import { writeOwnFolder } from "../core/own-folder.ts";

/** Where the built site lies, from the root. */
export function distFolderOf(project: Project): string {
  return `${siteFolderOf(project)}/dist`;
}

export function writeSite(project: Project, files: Files): Listed[] {
  const folder = distFolderOf(project);
  const remedy = `Move or delete it, or all of ${folder} if nothing there is yours, and build again.`;
  return writeOwnFolder({ folder: join(project.root, folder), list: SITE_LIST, remedy }, files);
}
