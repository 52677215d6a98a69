// The command that runs a page: an interpreter, and a driver for it.
import { join } from "node:path";
import { dependsOnToday, readsGit } from "../../config/pages/about-the-run.ts";
import { splitOptions } from "../../config/pages/parts.ts";
import { programOf } from "../../config/pages/program.ts";
import { cellsOf } from "../../config/pages/read-page.ts";
import { foldersOf } from "../../config/path-pattern.ts";
import type { Action } from "../../config/step.ts";
import { today } from "../../core/calendar.ts";
import { isFile, statOf } from "../../core/files.ts";
import { tryGit } from "../../core/git.ts";
import type { PageRun } from "../job.ts";
import { findOnPath } from "../plan/executable.ts";
import kernel from "./kernel.py";
import { knit } from "./knitr/driver.ts";

type PageAction = Action & { type: "page" };

const ENVIRONMENTS = [".venv", "venv"].flatMap((name) => [`${name}/bin/python`, `${name}/Scripts/python.exe`]);

export function pageCommand(root: string, action: PageAction): { argv: string[]; page: PageRun } {
  const { page } = action;
  const isKnitr = page.settings.engine === "knitr";
  const cells = cellsOf(page).map((cell) => {
    const { id, place, number } = cell;
    const { body, optionLines } = splitOptions(cell);
    return [id, { place, number, optionLines, lines: body.split("\n") }];
  });
  return {
    argv: [isKnitr ? "Rscript" : pythonFor(root, page.file)],
    page: {
      driver: isKnitr ? { name: "knit.R", text: knit } : { name: "kernel.py", text: kernel },
      program: programOf(action),
      commit:
        readsGit(cellsOf(page)) && statOf(join(root, ".git"))?.isDirectory()
          ? tryGit(root, ["rev-parse", "HEAD"]).stdout
          : undefined,
      day: dependsOnToday(cellsOf(page)) ? today() : undefined,
      cells: Object.fromEntries(cells),
    },
  };
}

/** As Quarto chooses it. */
function pythonFor(root: string, file: string): string {
  const inProject = foldersOf(file).flatMap((folder) => ENVIRONMENTS.map((python) => join(root, folder, python)));
  const isActive = process.env.VIRTUAL_ENV !== undefined;
  const chosen = process.env.QUARTO_PYTHON ?? (isActive ? undefined : inProject.find(isFile));
  return chosen ?? (findOnPath("python3") || !findOnPath("python") ? "python3" : "python");
}
