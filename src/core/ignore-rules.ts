// What git ignores: by its own word where it can be asked, and otherwise by reading its rules.
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { UserError } from "./errors.ts";
import { exists, isFile, projectPath, readBytes, statOf } from "./files.ts";
import { tryGit } from "./git.ts";

/** Settings by which further rules may lie anywhere. */
const LEADS_ELSEWHERE = /^\s*(\[core\]\s*)?excludesfile\b|^\s*\[include/im;

/** The top folder of the repository that holds this folder. */
export function repositoryOf(folder: string): string | undefined {
  if (exists(join(folder, ".git"))) return folder;
  return folder === dirname(folder) ? undefined : repositoryOf(dirname(folder));
}

/** Those of these absolute paths that the repository ignores. None may lead through a link. */
export function ignoredIn(repository: string, files: string[]): string[] {
  // Without ./ a name that starts with a colon would be an instruction to git.
  const given = new Map(files.map((file) => [`./${projectPath(repository, file)}`, file]));
  // With the index, git would take a[1].csv for the tracked a1.csv.
  const input = [...given.keys()].join("\0");
  const checked = tryGit(repository, ["check-ignore", "--no-index", "-z", "--stdin"], { input });
  if (checked.exitCode === 1) return [];
  if (!checked.ok) return files.filter(rulesOfRepository(repository, checked.stderr));
  // A file that has been committed in spite of a rule is public already.
  const tracked = tryGit(repository, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]).stdout;
  const committed = new Set(tracked.split("\0").map((path) => `./${path}`));
  return checked.stdout.split("\0").flatMap((path) => (path && !committed.has(path) ? (given.get(path) ?? []) : []));
}

/**
 * Tests an absolute path by the .gitignore files of every folder above it, up to `top`. `more` holds further rules
 * that start at `top`. Where the files disagree, the path is ignored.
 */
export function ruleReader(top?: string, more: string[] = []): (file: string) => boolean {
  const rulesByFolder = new Map<string, Ignore[]>();
  function rulesIn(folder: string): Ignore[] {
    if (!rulesByFolder.has(folder)) {
      const lists = [join(folder, ".gitignore"), ...(folder === top ? more : [])].filter(isFile);
      const read = (list: string): Ignore => ignore({ allowRelativePaths: true }).add(String(readBytes(list)));
      rulesByFolder.set(folder, lists.map(read));
    }
    return rulesByFolder.get(folder) as Ignore[];
  }
  return (file) => {
    const ending = statOf(file)?.isDirectory() ? "/" : "";
    for (let folder = dirname(file); ; folder = dirname(folder)) {
      if (rulesIn(folder).some((rules) => rules.ignores(projectPath(folder, file) + ending))) return true;
      if (folder === top || folder === dirname(folder)) return false;
    }
  };
}

/** For a repository that git cannot be asked about. It stops unless every rule is in a place that is known. */
function rulesOfRepository(top: string, gitSays: string): (file: string) => boolean {
  const { XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL, GIT_CONFIG_SYSTEM } = process.env;
  const home = join(XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
  const settings = [
    join(top, ".git/config"),
    GIT_CONFIG_GLOBAL ?? join(homedir(), ".gitconfig"),
    join(home, "config"),
    GIT_CONFIG_SYSTEM ?? "/etc/gitconfig",
  ];
  // In a worktree or submodule, .git is a file that says where the repository is.
  const doubt = isFile(join(top, ".git"))
    ? join(top, ".git")
    : settings.find((file) => isFile(file) && LEADS_ELSEWHERE.test(String(readBytes(file))));
  if (!doubt) return ruleReader(top, [join(top, ".git/info/exclude"), join(home, "ignore")]);
  throw new UserError({
    cause: `recount cannot tell which files are private: ${doubt} may lead to more of git's rules, and git failed (${gitSays.trim()}).`,
    remedy: "Install git, and check that git status works in this folder. Nothing was published.",
  });
}
