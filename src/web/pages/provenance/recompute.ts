// The commands by which a reader recomputes a result.

import { join, posix } from "node:path";
import { commandOn, type Project, recordFileOf } from "../../../config/root.ts";
import type { SiteConfig } from "../../../config/site.ts";
import type { Step } from "../../../config/step.ts";
import { isFile } from "../../../core/files.ts";
import { publicOrigin } from "../../../core/repository.ts";
import { shellWord } from "../../../core/text.ts";
import { type Blocks, code, div, heading, type Inlines, inlines, paragraph } from "../../../document/nodes.ts";
import type { Block } from "../../../document/tree.ts";
import { readPackageJson } from "../../../runner/package-versions.ts";
import type { Privacy } from "../privacy.ts";

export class RecomputeCommands {
  readonly #repository: string | undefined;
  readonly #privacy: Privacy;
  readonly #setUp: string[] = [];
  readonly #recount: string;
  readonly #project: Project;
  readonly #hasRecord: boolean;

  constructor(project: Project, repository: SiteConfig["repository"], privacy: Privacy) {
    const { root } = project;
    this.#project = project;
    const has = (file: string): boolean => isFile(join(root, file));
    this.#repository = (repository ?? publicOrigin(root)) || undefined;
    this.#privacy = privacy;
    this.#hasRecord = has(recordFileOf(project));
    if (this.#repository) {
      const folder = posix.basename(this.#repository, ".git");
      this.#setUp.push(`git clone ${shellWord(this.#repository)}`, `cd ${shellWord(folder)}`);
    }
    // Never npx, which could fetch another package of this name.
    const hasScript = readPackageJson(root)?.scripts?.recount !== undefined;
    if (hasScript) this.#setUp.push(has("package-lock.json") ? "npm ci" : "npm install");
    this.#recount = hasScript ? "npm run -s recount --" : "recount";
  }

  #on(command: string): string {
    return commandOn(this.#project, command, this.#project.root);
  }

  /** Words that follow "To recompute it". */
  where(): Inlines {
    const url = this.#repository;
    return url ? [" from ", { type: "link", url, content: inlines(url) }] : ", in the project’s folder";
  }

  /** For the whole step, or the path of one of its values. */
  listing(step: Step, path: string = step.id): Block {
    const name = shellWord(this.#privacy.scrub(path, step));
    const own = {
      experiment: `show ${name}`,
      figure: "build",
      table: "build",
      claim: "audit",
      page: this.#on("build"),
    }[step.kind];
    const text = [...this.#setUp, `${this.#recount} ${own}`].join("\n");
    return div({ classes: ["commands"] }, { type: "codeBlock", text });
  }

  /** How to check the whole report, if the project keeps a record. */
  verifying(): Inlines {
    const words = " recomputes everything without the cache, and compares it with the project’s record.";
    return this.#hasRecord && [code(`${this.#recount} ${this.#on("verify")}`), words];
  }
}

export function recomputeSection(commands: RecomputeCommands, step: Step): Blocks {
  const remark = (words: Inlines): Blocks => words !== false && paragraph(words, { classes: ["small-print"] });
  return [
    heading(2, "recompute", "Commands"),
    remark(["To recompute it", commands.where(), ":"]),
    commands.listing(step),
    remark(commands.verifying()),
  ];
}
