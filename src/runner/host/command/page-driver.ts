// Gives a page's driver its program, and reads what the driver leaves: result.json or failure.json, and saved chunks.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, posix } from "node:path";
import type { Problem } from "../../../core/errors.ts";
import { isFile } from "../../../core/files.ts";
import { removeFolder } from "../../../core/folder.ts";
import { encodeResult } from "../../../core/result.ts";
import type { Blob, Blobs } from "../../cache/blobs.ts";
import type { Command, Job, Outcome, PageRun } from "../../job.ts";
import type { PageResult } from "../../pages/result.ts";
import type { Ending } from "./failures.ts";
import { mentionsOf } from "./path-mentions.ts";
import type { Scratch } from "./scratch.ts";

const MISSING: Record<string, Problem> = {
  "knit.R": {
    cause: "Its code needs R, which is not on the PATH.",
    remedy: "Install it from https://cloud.r-project.org, or with: apt-get install r-base-core r-cran-knitr",
  },
  "kernel.py": {
    cause: "Its code needs Python and Jupyter, and Python is not on the PATH.",
    remedy: "Install it from https://www.python.org, and then run: python3 -m pip install ipykernel",
  },
};

interface Failure extends Pick<Problem, "cause" | "remedy"> {
  cell?: string;
  /** Within the cell's code, from 1. It is 0 for a fault in its options. */
  line?: number;
}

export class PageDriver {
  readonly #page: PageRun;
  readonly #scratch: Scratch;
  readonly #blobs: Blobs;
  readonly #folder: string;
  /** The page's folder, as the driver knows it. */
  #start = "";

  constructor(page: PageRun, scratch: Scratch, blobs: Blobs) {
    this.#page = page;
    this.#scratch = scratch;
    this.#blobs = blobs;
    this.#folder = scratch.ownFile("page");
  }

  /** Gives the job as it is to be launched. */
  prepare(job: Job): Job {
    const { driver, program, savedChunks = {} } = this.#page;
    this.#start = posix.join("/", job.assignment.folder);
    removeFolder(this.#folder);
    mkdirSync(this.#file("chunks"), { recursive: true });
    writeFileSync(this.#file(driver.name), driver.text);
    writeFileSync(this.#file("program.json"), `${program}\n`);
    for (const [name, blob] of Object.entries(savedChunks))
      copyFileSync(this.#blobs.path(blob), this.#file("chunks", name));
    const command = job.command as Command;
    return { ...job, command: { ...command, argv: [...command.argv, this.#file(driver.name), this.#folder] } };
  }

  complete(outcome: Outcome, { exit }: Ending): Outcome {
    const { footprint } = outcome;
    if (exit.obstacle) return { problem: MISSING[this.#page.driver.name] };
    const savedChunks = this.#takeChunks();
    const [result, failure] = [this.#read<PageResult>("result.json"), this.#read<Failure>("failure.json")];
    if (failure) return { problem: this.#located(failure), footprint, savedChunks };
    if ("problem" in outcome) return { ...outcome, savedChunks };
    if (!result) return { problem: { cause: "Its code ended the session.", remedy: "Remove the call that quits." } };
    return { ...outcome, value: this.#blobs.putText(encodeResult(this.#portable(result))), savedChunks };
  }

  #file(...names: string[]): string {
    return join(this.#folder, ...names);
  }

  #read<Value>(name: string): Value | undefined {
    return isFile(this.#file(name)) ? JSON.parse(readFileSync(this.#file(name), "utf8")) : undefined;
  }

  #takeChunks(): Record<string, Blob> {
    const names = readdirSync(this.#file("chunks"));
    return Object.fromEntries(names.map((name) => [name, this.#blobs.takeFile(this.#file("chunks", name))]));
  }

  /** Where things lie on this machine is no part of a result. A path within the project starts at the page. */
  #portable<Value>(value: Value): Value {
    const root = this.#scratch.seenRoot.replaceAll("\\", "/");
    const fromPage = posix.relative(this.#start, "/") || ".";
    const places: [path: string, shown: string][] = [
      [posix.join(root, this.#start, "/"), ""],
      [root, fromPage],
      [this.#scratch.temporary, "(temporary)"],
      [join(homedir(), "/"), "~/"],
    ];
    const patterns = places.flatMap(([path, shown]) => (path === "/" ? [] : { pattern: mentionsOf(path), shown }));
    const relative = (_key: string, item: unknown): unknown =>
      typeof item === "string"
        ? patterns.reduce((text, { pattern, shown }) => text.replace(pattern, shown), item)
        : item;
    return JSON.parse(JSON.stringify(value), relative);
  }

  #located(failure: Failure): Problem {
    const { cell: id = "", line = 1, cause, remedy } = this.#portable(failure);
    const cell = this.#page.cells[id];
    if (!cell) return { cause, remedy };
    const { place, lines, optionLines, number } = cell;
    if (line === 0)
      return { place: { ...place, line: (place.line ?? 2) - 1 }, cause, remedy: "Correct this chunk's options." };
    const inCell = optionLines + line;
    const where = number ? `cell ${number}, line ${inCell}: ` : "";
    return {
      place: { file: place.file, line: place.line && place.line + inCell - 1 },
      cause: `${cause.trim().replaceAll("\n", "\n  ")}\n  | ${where}${lines[line - 1]?.trim() ?? ""}`,
      remedy,
    };
  }
}
