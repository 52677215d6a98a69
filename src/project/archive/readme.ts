import type { Software } from "../../runner/package-versions.ts";
import type { Description } from "./description.ts";
import type { Withheld } from "./sources.ts";

/** By this, an archive that is unpacked and archived again knows the README as its own. */
export const README_MARK = "<!-- Written by recount archive. -->";

export interface Guide {
  paper: Description;
  /** Path and meaning. */
  contents: [string, string][];
  /** The commands that install recount, and the one that starts it. */
  install: string[];
  recount: string;
  software: Software[];
  withheld: Withheld[];
}

export function readme({ paper, contents, install, recount, software, withheld }: Guide): string {
  const needed = withheld.filter(({ isNeeded }) => isNeeded);
  const sections = [
    `${README_MARK}\n# ${escaped(paper.title)}`,
    paper.authors.map(({ name }) => escaped(name)).join(", "),
    escaped(paper.abstract),
    "## Contents",
    table(
      ["Path", "What it is"],
      contents.map(([path, meaning]) => [`\`${path}\``, meaning]),
    ),
    "## How to rebuild",
    "Install Node.js 20.19 or later, and any other software listed below. Then, in this folder:",
    ["```sh", ...install, `${recount} verify`, `${recount} build`, "```"].join("\n"),
    "`verify` computes every result afresh and compares it with the record; it exits with 1 if one differs. `build` writes the report to `site/dist`.",
    needed.length > 0 &&
      `The rebuild needs files that are not in this archive. Ask the authors for them, and put them at their paths: ${needed.map(({ path }) => escaped(path)).join(", ")}.`,
    "## Software used",
    table(
      ["Name", "Version"],
      software.map(({ name, version = "" }) => [escaped(name), escaped(version)]),
    ),
    withheld.length > 0 && "## Files left out",
    withheld.length > 0 && "Git ignores these, or they lie outside the project, or they may hold a password.",
    withheld.length > 0 &&
      table(
        ["Path", "Bytes", "SHA-256"],
        withheld.map(({ path, size, hash }) => [escaped(path), String(size), hash]),
      ),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function escaped(text: string): string {
  return text.replace(/[\\`*[\]<>|]|\b_|_\b/g, "\\$&").replace(/\s+/g, " ");
}
