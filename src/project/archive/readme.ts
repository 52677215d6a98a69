import { commandOn, type Project } from "../../config/root.ts";
import { sealText } from "../../core/own-files.ts";
import { counted } from "../../core/text.ts";
import type { Software } from "../../runner/package-versions.ts";
import { distFolderOf } from "../site-folder.ts";
import type { Description } from "./description.ts";

export interface Guide {
  project: Project;
  paper: Description;
  /** Path and meaning. */
  contents: [string, string][];
  /** The commands that install recount, and the one that starts it. */
  install: string[];
  recount: string;
  software: Software[];
  /** A private file is only counted, as its name or its hash could give it away. */
  leftOut: { privateCount: number; missingCount: number; omitted: string[] };
}

export function readme({ project, paper, contents, install, recount, software, leftOut }: Guide): Buffer {
  const { privateCount, missingCount, omitted } = leftOut;
  const sections = [
    `# ${escaped(paper.title)}`,
    paper.authors.map(({ name }) => escaped(name)).join(", "),
    escaped(paper.abstract),
    "## Contents",
    table(
      ["Path", "What it is"],
      contents.map(([path, meaning]) => [`\`${path}\``, meaning]),
    ),
    "## How to rebuild",
    "Install Node.js 20.19 or later, and any other software listed below. Then, in this folder:",
    [
      "```sh",
      ...install,
      ...["verify", "build"].map((name) => `${recount} ${commandOn(project, name, project.root)}`),
      "```",
    ].join("\n"),
    `\`verify\` computes every result afresh and compares it with the record; it exits with 1 if one differs. \`build\` writes the report to \`${distFolderOf(project)}\`.`,
    missingCount > 0 &&
      `The rebuild needs ${counted(missingCount, "private file")} that this archive lacks. Ask the authors; the pipeline says where each belongs.`,
    "## Software used",
    table(
      ["Name", "Version"],
      software.map(({ name, version = "" }) => [escaped(name), escaped(version)]),
    ),
    privateCount + omitted.length > 0 && "## Files left out",
    privateCount > 0 &&
      `${counted(privateCount, "private file")}. A file is private if git ignores it, if it lies outside the project, or if it may hold a password.`,
    omitted.length > 0 &&
      `These are earlier exports, version control, installed packages, editors' backups or links that lead nowhere:`,
    omitted.map((path) => `- ${escaped(path)}`).join("\n"),
  ];
  return sealText(`${sections.filter(Boolean).join("\n\n")}\n\n<!-- `, " -->\n");
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function escaped(text: string): string {
  return text.replace(/[\\`*[\]<>|]|\b_|_\b/g, "\\$&").replace(/\s+/g, " ");
}
