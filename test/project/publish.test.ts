import { execFileSync, spawnSync } from "node:child_process";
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
  const { succeed, call } = project({});
  const publish = (flags = "") => succeed(`publish ${flags}`.trim(), { cwd: join(top, "paper"), env });
  const before = git(top, "status --porcelain");

  expect(publish("--dry-run")).toContain("A\tindex.html");
  expect(git(remote, "branch")).toBe("");
  publish();
  expect(git(remote, "ls-tree -z --name-only gh-pages").split("\0")).toEqual(
    expect.arrayContaining([".nojekyll", "assets", "index.html", "old é.html"]),
  );
  expect(publish()).toContain("Nothing to publish");
  expect(git(top, "status --porcelain")).toBe(before);

  const other = folder();
  git(other, `clone --branch gh-pages ${remote} .`);
  writeFiles(other, { CNAME: "paper.example.org", "stray.html": "" });
  for (const args of ["add .", "commit -m Domain", "push"]) git(other, args);
  writeFiles(top, { "paper/content/index.md": "# Two" });
  const { stderr, status } = call("publish", { cwd: join(top, "paper"), env });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/did not publish:\n +stray.html\n +Move/)]);
  expect(git(remote, "rev-list --count gh-pages")).toBe("2");
  publish(`--force --remote ${remote}`);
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

function repository() {
  const [paper, remote] = [project({ ".gitignore": "dist\n.recount\n" }), folder()];
  git(remote, "init --bare");
  for (const args of ["init -b main", `remote add origin ${remote}`, "add .", "commit -m Sources"])
    git(paper.root, args);
  return { paper, remote };
}

function pushBranch(remote, files, message) {
  const other = folder(files);
  for (const args of ["init -b gh-pages", "add ."]) git(other, args);
  execFileSync("git", ["commit", "-m", message], { cwd: other, env });
  git(other, `push ${remote} gh-pages`);
}

test.each([
  ["under its own name", "switch -c gh-pages", "push origin gh-pages"],
  ["under another name", "switch -c pages", "push -u origin pages:gh-pages"],
])("a branch that is checked out %s is refused, even by force", (_, ...commands) => {
  const { paper, remote } = repository();
  for (const args of commands) git(paper.root, args);
  expect(paper.fail("publish --force", { env })).toContain("gh-pages is checked out");
  expect(git(remote, "log --format=%s gh-pages")).toBe("Sources");
});

test("another program's site is listed and left, in a dry run too", () => {
  const { paper, remote } = repository();
  pushBranch(
    remote,
    { "index.html": "Theirs", "talk/slides.pdf": "", CNAME: "example.org", ".nojekyll": "\n" },
    "Deploy",
  );
  for (const command of ["publish", "publish --dry-run"]) {
    expect(paper.fail(command, { env })).toMatch(/publish:\n +index.html\n +talk\/slides.pdf\n +Move/);
  }
  expect(git(remote, "show gh-pages:index.html")).toBe("Theirs");
});

test("a branch that version 0.1 published is updated, and loses its old pages", () => {
  const { paper, remote } = repository();
  pushBranch(remote, { "index.html": "Old", "gone.html": "Old", ".nojekyll": "" }, "Publish the report");
  paper.succeed("publish", { env });
  expect(git(remote, "ls-tree --name-only gh-pages")).not.toContain("gone.html");
  expect(git(remote, "show gh-pages:index.html")).toContain("Paper");
});

test("the branch is read from the push URL, and no tag goes with it", () => {
  const { paper, remote: upstream } = repository();
  const fork = folder();
  git(fork, "init --bare");
  pushBranch(upstream, { "index.html": "Theirs" }, "Deploy");
  for (const args of [`remote set-url --push origin ${fork}`, "config push.followTags true"]) git(paper.root, args);
  paper.succeed("publish", { env });
  git(paper.root, `tag -a private -m Private ${git(fork, "rev-parse gh-pages")}`);
  paper.write({ "content/index.md": "# Second" });
  paper.succeed("publish", { env });
  expect(git(fork, "rev-list --count gh-pages")).toBe("2");
  expect(git(fork, "tag")).toBe("");
  expect(git(upstream, "rev-list --count gh-pages")).toBe("1");
});

test.skipIf(spawnSync("ssh-keygen", ["-?"]).error)("the commit is signed where git is set to sign", () => {
  const { paper, remote } = repository();
  const key = join(folder(), "key");
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  for (const setting of ["commit.gpgSign yes", "gpg.format ssh", `user.signingKey ${key}`])
    git(paper.root, `config ${setting}`);
  paper.succeed("publish", { env });
  expect(git(remote, "cat-file commit gh-pages")).toContain("gpgsig");
});

test("a commit that cannot be signed is not pushed unsigned", () => {
  const { paper, remote } = repository();
  for (const setting of ["commit.gpgSign true", "gpg.program no-such-program"]) git(paper.root, `config ${setting}`);
  expect(paper.fail("publish", { env })).toContain("git commit-tree failed");
  expect(git(remote, "branch")).toBe("");
});
