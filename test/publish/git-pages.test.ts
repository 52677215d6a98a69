import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, writeFiles } from "../support/cli.ts";
import { project } from "../support/project.ts";

const identity = { NAME: "Test", EMAIL: "test@example.org" };
const env = { ...process.env };
for (const [key, value] of Object.entries(identity)) env[`GIT_AUTHOR_${key}`] = env[`GIT_COMMITTER_${key}`] = value;
const git = (cwd, args) => execFileSync("git", args.split(" "), { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();

test("publishing keeps the branch's history and domain, and leaves the checkout alone", () => {
  const remote = folder();
  git(remote, "init --bare");
  const top = folder({
    "paper/pipeline/pipeline.yaml": "",
    "paper/content/index.md": "# One",
    "paper/content/old é.md": "# Old",
    ".gitignore": "dist\n.recount\n*.css\n",
  });
  git(top, "init");
  git(top, `remote add origin ${remote}`);
  git(top, "add .gitignore");
  const { succeed } = project({});
  const publish = (flags = "") => succeed(`publish ${flags}`.trim(), { cwd: join(top, "paper"), env });
  const before = git(top, "status --porcelain");

  expect(publish("--dry-run")).toContain("A\tindex.html");
  expect(git(remote, "branch")).toBe("");
  publish();
  expect(git(remote, "ls-tree --name-only gh-pages").split("\n")).toEqual([
    ".nojekyll",
    "assets",
    "index.html",
    '"old \\303\\251.html"',
    "search.html",
  ]);
  expect(publish()).toContain("Nothing to publish");
  expect(git(top, "status --porcelain")).toBe(before);

  const other = folder();
  git(other, `clone --branch gh-pages ${remote} .`);
  writeFiles(other, { CNAME: "paper.example.org", "stray.html": "" });
  for (const args of ["add .", "commit -m Domain", "push"]) git(other, args);
  writeFiles(top, { "paper/content/index.md": "# Two" });
  publish(`--remote ${remote}`);
  expect(git(remote, "rev-list --count gh-pages")).toBe("3");
  expect(git(remote, "show gh-pages:CNAME")).toBe("paper.example.org");
  expect(git(remote, "show gh-pages:index.html")).toContain("Two");
  expect(git(remote, "ls-tree -r --name-only gh-pages")).toMatch(/^(?!.*stray).*theme.css/s);
});

test("without a repository, a remote or a sound report, nothing is published", () => {
  const paper = project({ "content/index.md": "# A\n\n@fig-gone" });
  expect(paper.fail("publish")).toContain("Make the project a git repository");
  git(paper.root, "init");
  expect(paper.fail("publish")).toContain("git remote add");
  const remote = folder();
  git(remote, "init --bare");
  expect(paper.fail(`publish --remote ${remote}`)).toContain("Unknown reference");
  expect(git(remote, "branch")).toBe("");
});

test("pdf says what to do when there is no browser", () => {
  expect(project({}).fail("pdf --browser no-such-browser")).toContain("Install one");
});
