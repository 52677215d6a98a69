// From what the user typed to commands, and to the names of their steps.

import { posix, resolve } from "node:path";
import { type ParseEntry, parse } from "shell-quote";
import { folderOf, pathFrom } from "../../config/path-pattern.ts";
import { UserError } from "../../core/errors.ts";
import { isFile, isOutside, projectPath, readPart } from "../../core/files.ts";
import { shellWord } from "../../core/text.ts";
import { languageOf } from "./languages.ts";

const LONGEST_NAME = 40;

/** One way to run something. */
export interface Script {
  /** As the user knows it. */
  line: string;
  /** Of its step. */
  name: string;
  /** The package's files that it starts, from the root. */
  files: string[];
  folder: string;
  argv: string[];
  /** Its command from any other folder. Absent where the user has said how it runs. */
  from?(folder: string): string[];
}

export function toScripts(root: string, lines: string[], names: Names): Script[] {
  const scripts = lines.map((line) => toScript(root, line));
  // A script that is run several times is told apart by its arguments, or else by its folder or its kind.
  return scripts.map((script) => {
    const namesakes = scripts.filter((other) => other !== script && other.name === script.name);
    const differing = script.line
      .split(/[\s/.]+/)
      .filter((word) => namesakes.some(({ line }) => !line.split(/[\s/.]+/).includes(word)));
    return { ...script, name: names.take([script.name, ...differing].join("-").slice(0, LONGEST_NAME)) };
  });
}

export function toScript(root: string, line: string): Script {
  const entries = isFile(resolve(root, line)) ? [line] : splitWords(line);
  const words = entries.filter((entry) => typeof entry === "string");
  const [first = "", ...rest] = words;
  const folder = first === "cd" ? projectPath(root, rest[0] ?? ".") : "";
  // A program may be given by its absolute path, and is then no script of the package.
  const files = words
    .map((word) => projectPath(root, folder, word))
    .filter((path) => !isOutside(path) && isFile(resolve(root, path)));
  const module =
    words.includes("-m") && words.some((word) => /^python/.test(word)) ? words[words.indexOf("-m") + 1] : undefined;
  const main = files.find(languageOf) ?? files[0];
  const name = module?.split(".").at(-1) ?? posix.parse(main ?? words[first === "cd" ? 2 : 0] ?? "").name;
  const typed = { line, name, files, folder: "" };
  const language = languageOf(first);
  const isPlain = line === first || (words.length === entries.length && !/[$`~]|^\w+=/.test(line));
  if (language && !isFile(resolve(root, first))) {
    const remedy = "Run adopt in the package's folder, and name its scripts from there.";
    throw new UserError({ cause: `${first} does not exist.`, remedy });
  }
  if (!isPlain) {
    const start = language ? language.command(first).slice(0, -1).map(shellWord) : [];
    return { ...typed, argv: ["sh", "-c", [...start, line].join(" ")] };
  }
  const path = projectPath(root, first);
  if (path !== files[0]) return { ...typed, argv: words };
  const shebang = /^#!.*?(\w+)\s*$/.exec(
    readPart(resolve(root, path), 0, 200).toString("latin1").split("\n", 1)[0],
  )?.[1];
  if (!language && !shebang && posix.extname(path) !== "") {
    const remedy = `Give its whole command in quotes, as in: recount adopt "PROGRAM ${path}"`;
    throw new UserError({ cause: `recount does not know what runs ${path}.`, remedy });
  }
  function from(start: string): string[] {
    const file = pathFrom(start, path);
    // A script that names its own shell gets that, and need not be executable.
    const inShell = shebang?.endsWith("sh") && !language?.isWorkflow ? [shebang, file] : undefined;
    return [...(inShell ?? language?.command(file) ?? [`./${file}`]), ...rest];
  }
  if (language?.runsInPlace) return { ...typed, folder: folderOf(path), argv: from(folderOf(path)) };
  return { ...typed, files: [path], argv: from(""), from: rest.length === 0 ? from : undefined };
}

function splitWords(line: string): ParseEntry[] {
  try {
    // On Windows a backslash separates folders.
    return parse(line, {}, { escape: process.platform === "win32" ? "^" : "\\" });
  } catch (error) {
    throw new UserError({ cause: `${line} is not a command that a shell can read. ${(error as Error).message}` });
  }
}

/** Hands out names that the pipeline accepts, each once, even on a disk that ignores letter case. */
export class Names {
  readonly #taken: Set<string>;

  constructor(taken: string[] = []) {
    this.#taken = new Set(taken.map((name) => name.toLowerCase()));
  }

  /** The later choices serve where the earlier are taken. */
  take(...choices: string[]): string {
    const slugs = choices.map(slug);
    let name = slugs.find((choice) => !this.#taken.has(choice));
    for (let count = 2; !name || this.#taken.has(name); count++) name = `${slugs[0]}-${count}`;
    this.#taken.add(name);
    return name;
  }
}

function slug(text: string): string {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain.replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "");
  // The number in 01_clean says only when it runs.
  return words.replace(/^\d+[a-z]?-(?=[a-z])/, "") || "step";
}
