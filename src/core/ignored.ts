import { existsSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import ignore from "ignore";
import { git } from "./git.ts";

/** Those of these project paths that git ignores, or that lie outside the project. Either kind is private. */
export async function privateFiles(root: string, paths: string[]): Promise<Set<string>> {
  const isOutside = (path: string): boolean => path.startsWith("../") || posix.isAbsolute(path) || /^\w:/.test(path);
  const inside = paths.filter((path) => !isOutside(path));
  const ignored = (await askGit(root, inside)) ?? inside.filter((path) => isListedAsIgnored(root, path));
  return new Set([...paths.filter(isOutside), ...ignored]);
}

async function askGit(root: string, paths: string[]): Promise<string[] | undefined> {
  if (paths.length === 0 || !isInRepository(root)) return undefined;
  const { exitCode, stdout } = await git(root, ["check-ignore", "-z", "--stdin"], { input: paths.join("\0") });
  // 1 means that none is ignored. Git gives up on a path that leads through a link.
  return exitCode === 0 || exitCode === 1 ? stdout.split("\0").filter(Boolean) : undefined;
}

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (folder !== dirname(folder) && isInRepository(dirname(folder)));
}

/** A project that is not yet a repository, or was unpacked from a zip, still says what it keeps back. */
function isListedAsIgnored(root: string, path: string): boolean {
  const parts = path.split("/");
  return parts.some((_, depth) => {
    const list = join(root, ...parts.slice(0, depth), ".gitignore");
    return existsSync(list) && ignore().add(readFileSync(list, "utf8")).ignores(parts.slice(depth).join("/"));
  });
}
