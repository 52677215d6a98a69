// What a command has done to the scratch folder.
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { projectPath } from "../../../core/files.ts";
import { wasAccessed } from "./access-times.ts";
import type { Scratch } from "./scratch.ts";
import { contentStamp, type Stage } from "./stage.ts";

/** What programs keep for themselves beside a script. */
const BY_PRODUCT = /(^|\/)(__pycache__|\.snakemake|\.quarto|\.ipynb_checkpoints|\.Rhistory|\.git)$/;

/** Paths are from the project's root. */
export interface Survey {
  /** Of the files and folders that it was given. */
  read: string[];
  listed: string[];
  removed: string[];
  /** The files that it made or changed, and the links that it made. */
  files: string[];
  links: string[];
  /** Every folder that is there now. */
  folders: string[];
}

export function survey(scratch: Scratch, stage: Stage): Survey {
  const found: Survey = { read: [], listed: [], removed: [], files: [], links: [], folders: [] };
  const [copy, gone] = [scratch.path(""), new Set(stage.stamps.keys())];

  function visit(absolute: string): void {
    const path = projectPath(copy, absolute);
    const stats = lstatSync(absolute, { throwIfNoEntry: false });
    if (!stats || stage.passages.has(path) || BY_PRODUCT.test(path)) return;
    if (stats.isSymbolicLink()) found.links.push(path);
    if (stats.isDirectory()) {
      if (stage.folders.has(path) && wasAccessed(stats)) found.listed.push(path);
      found.folders.push(path);
      for (const name of readdirSync(absolute).sort()) visit(join(absolute, name));
    }
    if (!stats.isFile()) return;
    if (gone.delete(path) && wasAccessed(stats)) found.read.push(path);
    if (contentStamp(stats) !== stage.stamps.get(path)) found.files.push(path);
  }

  visit(scratch.isIsolated ? copy : scratch.mirror);
  // What it has moved or removed, it may well have read first.
  return { ...found, read: [...found.read, ...gone], removed: [...gone] };
}
