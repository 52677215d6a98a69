import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { privateFiles } from "../../src/core/private-files.ts";
import { folder, writeFiles } from "../support/cli.ts";
import { has } from "../support/programs.ts";

const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const hidden = (root, paths) => [...privateFiles(root, paths)];

function repository(files) {
  const top = folder(files);
  git(top, "init", "-q");
  return top;
}

function withoutGit(action) {
  const { PATH } = process.env;
  vi.stubEnv("PATH", "");
  try {
    return action();
  } finally {
    vi.stubEnv("PATH", PATH);
  }
}

describe.skipIf(!has("git") || process.platform === "win32")("what is private", () => {
  beforeEach(() => {
    vi.stubEnv("HOME", folder({ ".config/git/ignore": "*.global\n" }));
    vi.stubEnv("XDG_CONFIG_HOME", undefined);
    vi.stubEnv("GIT_CONFIG_GLOBAL", undefined);
    vi.stubEnv("GIT_CONFIG_SYSTEM", "/dev/null");
  });
  afterEach(() => vi.unstubAllEnvs());

  test("every kind of rule holds, with git or without it, and beside a linked folder", () => {
    const secret = ["raw/a.csv", "a.local", "a.global", "sub/own.txt", ".env", "away/a.txt", "alias/a.csv", "../b.txt"];
    const open = ["a.txt", "figs/a.txt", "figures/a.txt", ":(odd)name"];
    const top = repository({ ".gitignore": "raw/\n", "paper/sub/.gitignore": "own.txt\n" });
    const root = join(top, "paper");
    writeFiles(top, { ".git/info/exclude": "*.local\n", ...empty("paper/raw/a.csv", "paper/figs/a.txt") });
    symlinkSync("figs", join(root, "figures"));
    symlinkSync("raw", join(root, "alias"));
    symlinkSync(folder(empty("a.txt")), join(root, "away"));
    expect(hidden(root, [...secret, ...open])).toEqual(secret);
    expect(withoutGit(() => hidden(root, [...secret, ...open]))).toEqual(secret);
  });

  test("a rule that names a link's side of a folder holds too", () => {
    const root = repository({ ".gitignore": "data/\n", "store/a.csv": "" });
    symlinkSync("store", join(root, "data"));
    expect(hidden(root, ["data/a.csv"])).toEqual(["data/a.csv"]);
  });

  test("a committed file is public in spite of a rule, and one that merely looks like it is not", () => {
    const root = repository({ ".gitignore": "*.csv\n", ...empty("a1.csv", "a[1].csv") });
    git(root, "add", "-f", "a1.csv");
    expect(hidden(root, ["a1.csv", "a[1].csv"])).toEqual(["a[1].csv"]);
  });

  test("a repository within the project has its own rules, and may be ignored as a whole", () => {
    const root = repository({ ".gitignore": "b/\n", ...empty("a/open.txt", "a/x.local", "b/open.txt") });
    for (const inner of ["a", "b"]) git(join(root, inner), "init", "-q");
    writeFiles(root, { "a/.git/info/exclude": "*.local\n" });
    expect(hidden(root, ["a/open.txt", "a/x.local", "b/open.txt"])).toEqual(["a/x.local", "b/open.txt"]);
  });

  test("without git, it stops where there may be rules that it cannot find", () => {
    const root = repository({ rules: "a.txt\n" });
    git(root, "config", "core.excludesFile", "rules");
    expect(hidden(root, ["a.txt"])).toEqual(["a.txt"]);
    expect(() => withoutGit(() => hidden(root, ["a.txt"]))).toThrow(
      /cannot tell which files are private.*Install git/s,
    );
  });

  test("whatever the rules, it agrees with git's list, and without git it hides no less", () => {
    const paths = ["a.csv", "b.txt", "d/a.csv", "d/b.txt", "d/e/a.csv", "e/b.txt"];
    const root = repository(empty(...paths));
    const patterns = fc.constantFrom("*", "*.csv", "d", "d/", "d/*", "/a.csv", "e/", "**/e/*.csv", "b.txt", "*/");
    const rule = fc.tuple(fc.constantFrom("", "", "!"), patterns).map((parts) => parts.join(""));
    const rules = fc.array(rule, { maxLength: 4 }).map((lines) => lines.join("\n"));
    fc.assert(
      fc.property(rules, rules, rules, (top, inner, excluded) => {
        writeFiles(root, { ".gitignore": top, "d/.gitignore": inner, ".git/info/exclude": excluded });
        const added = git(root, "ls-files", "--others", "--exclude-standard").split("\n");
        const ignored = paths.filter((path) => !added.includes(path));
        expect(hidden(root, paths)).toEqual(ignored);
        expect(withoutGit(() => hidden(root, paths))).toEqual(expect.arrayContaining(ignored));
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});
