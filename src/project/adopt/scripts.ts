// From what the user typed to commands, and to the names of their steps.
import { readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import { type ParseEntry, parse } from "shell-quote";
import { UserError } from "../../core/errors.ts";
import { isFile, isOutside, projectPath } from "../../core/files.ts";

const INTERPRETERS: Record<string, string> = {
  ".r": "Rscript",
  ".py": process.platform === "win32" ? "python" : "python3",
  ".sh": "bash",
  ".bash": "bash",
};

export interface Script {
  /** As it was typed. */
  line: string;
  argv: string[];
  /** What its step might be called. */
  stem: string;
}

export function toScript(root: string, line: string): Script {
  const entries = isFile(resolve(root, line)) ? [line] : splitWords(line);
  const words = entries.filter((entry) => typeof entry === "string");
  const [first = "", ...rest] = words;
  // A program may be given by its absolute path, and is then no script of the package.
  const file = words.find(
    (word, at) => isFile(resolve(root, word)) && !(at === 0 && rest.length > 0 && isOutside(projectPath(root, word))),
  );
  const module = /^python/.test(first) && rest[0] === "-m" ? rest[1]?.split(".").at(-1) : undefined;
  const stem = module ?? posix.parse(projectPath(root, file ?? first)).name;
  const needsShell = file !== line && (words.length < entries.length || /[$`~]|^\w+=/.test(line));
  const interpreter = INTERPRETERS[posix.extname(first).toLowerCase()];
  if (needsShell) return { line, stem, argv: ["sh", "-c", interpreter ? `${interpreter} ${line}` : line] };
  if (interpreter && file !== first) {
    throw new UserError({
      cause: `${first} does not exist.`,
      remedy: "Run adopt in the package's folder, and name its scripts from there.",
    });
  }
  if (file !== first) return { line, stem, argv: words };
  const path = projectPath(root, first);
  const shebang = /^#!.*?(\w+)\s*$/.exec(readFileSync(resolve(root, path), "latin1").split("\n", 1)[0])?.[1];
  // Bash runs nearly all that is written for another shell, but a script that names its own gets that.
  const program = interpreter === "bash" && shebang?.endsWith("sh") ? shebang : interpreter;
  if (program) return { line, stem, argv: [program, path, ...rest] };
  if (shebang || posix.extname(path) === "") return { line, stem, argv: [`./${path}`, ...rest] };
  const remedy = `Give its whole command in quotes, as in: recount adopt "julia ${path}"`;
  throw new UserError({ cause: `recount does not know what runs ${path}.`, remedy });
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
  readonly #taken = new Set<string>();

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
