// Where the system cannot show the copy at the project's own path, a command could reach the originals.
// So the paths that it spells out are led to the copy, and if it may still find its way there, the project is watched.
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, posix, resolve } from "node:path";
import { UserError } from "../../../core/errors.ts";
import { isOutside, projectPath, statOf } from "../../../core/files.ts";
import { listed, patternOf } from "../../../core/text.ts";
import { stampOf } from "../../cache/file-hashes.ts";
import { isCode } from "../../code.ts";
import type { Job, JobFile, Outcome } from "../../job.ts";
import { walkFolder } from "../../plan/walk.ts";
import type { Scratch } from "./scratch.ts";

const SETTINGS = /\.(ya?ml|toml|ini|cfg|conf|env|Renviron)$|(config|settings|paths)[^/]*$/i;
const LARGEST_LED = 2_000_000;
/** What an author goes on editing while tasks run. */
const PROSE = /\.[rq]?md$/i;
/** Deep enough for lib/python3.11/site-packages, which changes with each package in it. */
const PACKAGE_DEPTH = 3;

export function mayHoldPaths({ path, size, isExecutable }: JobFile): boolean {
  const isScript = isCode(path) || (isExecutable && posix.extname(path) === "" && size < 20_000);
  return size <= LARGEST_LED && (isScript || SETTINGS.test(path));
}

/** `encoding` is that in which the text was read. */
export function ledToCopy(text: string, scratch: Scratch, encoding: "latin1" | "utf8"): string {
  const encoded = (path: string): string => Buffer.from(path.replaceAll("\\", "/")).toString(encoding);
  const fromHome = projectPath(homedir(), scratch.root);
  const homes = fromHome === "" || isOutside(fromHome) ? [] : ["~", "$HOME", `\${HOME}`];
  const spellings = [scratch.root, ...homes.map((home) => `${home}/${fromHome}`)].map(encoded).map(patternOf);
  // It must be the whole start of a path: /data/study is no part of /data/study2, nor of /old/data/study.
  const root = new RegExp(`(?<![\\w.-])(?:${spellings.join("|")})(?![\\w.-])`, "g");
  return text.replace(root, () => encoded(scratch.path("")));
}

/** Gives the check to make when the task has run, which fails it if the project has changed. */
export function watchOriginals(
  { assignment, files, command, isBackedUp }: Job,
  scratch: Scratch,
): () => Outcome | undefined {
  const { root, packageFolders } = assignment;
  const texts = files.filter(mayHoldPaths).map(({ source }) => readFileSync(source, "utf8"));
  const spelled = ledToCopy([...texts, ...(command?.argv ?? [])].join("\n"), scratch, "utf8");
  const name = new RegExp(`[/\\\\"'}]${patternOf(basename(root))}(?![\\w.-])`);
  const mayFindRoot = name.test(spelled.replaceAll(scratch.path("").replaceAll("\\", "/"), ""));
  if (mayFindRoot && !isBackedUp) {
    throw new UserError({
      cause: "It could change the project's own files here, where they have no backup.",
      remedy: "Set RECOUNT_ISOLATION=off, with which recount makes one.",
    });
  }
  const stamps = (): Map<string, string | undefined> => {
    const paths = mayFindRoot ? walkFolder(root, "", (path) => path === "site/dist") : [];
    const packages = packageFolders.flatMap((folder) => foldersIn(root, folder, PACKAGE_DEPTH));
    return new Map([...paths, ...packages].map((path) => [path, stampAt(resolve(root, path))]));
  };
  const before = stamps();
  return () => {
    const after = stamps();
    const paths = new Set([...before.keys(), ...after.keys()].filter((path) => !path.endsWith("/")));
    const isEdit = (path: string): boolean => PROSE.test(path) && after.has(path);
    const changedOriginals = [...paths].filter((path) => before.get(path) !== after.get(path) && !isEdit(path));
    if (changedOriginals.length === 0) return undefined;
    const cause = `${listed(changedOriginals)} changed in the project itself while it ran.`;
    const remedy = "If the script did that, have it use relative paths. If you did, run again.";
    return { problem: { cause, remedy }, changedOriginals };
  };
}

function stampAt(path: string): string | undefined {
  const stats = statOf(path);
  return stats && stampOf(stats);
}

function foldersIn(root: string, folder: string, depth: number): string[] {
  const entries = depth > 0 ? readdirSync(join(root, folder), { withFileTypes: true }) : [];
  const inner = entries.filter((entry) => entry.isDirectory()).map(({ name }) => `${folder}/${name}`);
  return inner.flatMap((path) => [path, ...foldersIn(root, path, depth - 1)]);
}
