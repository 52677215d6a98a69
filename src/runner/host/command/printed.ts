// What an adopted script would show on the screen is kept in files, which it must not see as it runs.
import { mkdirSync, renameSync } from "node:fs";
import { posix } from "node:path";
import { printedPaths } from "../../../config/outputs.ts";
import type { Command } from "../../job.ts";
import type { Scratch } from "./scratch.ts";
import type { Survey } from "./survey.ts";

/** R draws into this file when no other is open. */
const SCREEN = "Rplots.pdf";

/** None unless the script is an adopted one. */
export function printedBy({ stdout, isAdopted }: Command): string[] {
  return isAdopted && stdout ? printedPaths(stdout) : [];
}

/** Moves its text to `stdout`, and R's plots beside that. */
export function withPrinted(survey: Survey, stdout: string, scratch: Scratch): Survey {
  const [plots] = survey.files.filter((path) => posix.basename(path) === SCREEN);
  const [, kept] = printedPaths(stdout);
  mkdirSync(scratch.path(posix.dirname(stdout)), { recursive: true });
  renameSync(scratch.ownFile("stdout"), scratch.path(stdout));
  if (plots) renameSync(scratch.path(plots), scratch.path(kept));
  return { ...survey, files: [...survey.files.filter((path) => path !== plots), stdout, ...(plots ? [kept] : [])] };
}
