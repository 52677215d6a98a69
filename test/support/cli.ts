import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const cli = join(repository, "dist/cli.js");

/** Runs the built command. Options are those of spawnSync, such as cwd, input and env, and `cli` for another copy. */
export function recount(args, options = {}) {
  return spawnSync(process.execPath, [options.cli ?? cli, ...args], {
    encoding: "utf8",
    maxBuffer: 1 << 30,
    ...options,
  });
}

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** A temporary folder holding these files, removed after the test. */
export function folder(files = {}, parent = tmpdir()) {
  const root = mkdtempSync(join(parent, "recount-test-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  return root;
}

/** A folder that a test and its tasks can both write in. Shared memory is the one such place that a task has on Linux. */
export function meetingPlace() {
  return folder({}, process.platform === "linux" ? "/dev/shm" : tmpdir());
}

/** Options for each way in which a command is kept from the originals: by the system, and without its help. */
export const BOTH_WAYS = [
  ["with", { env: process.env }],
  ["without", { env: { ...process.env, RECOUNT_ISOLATION: "off" } }],
];

/** JavaScript that reads a file unseen by the cache, which cannot see a database or the clock either. */
export function readUnseen(path) {
  return `require("fs").readFileSync(atob("${btoa(path)}"))`;
}

export function commit(cwd) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.org", ...args], { cwd });
  git("init", "-q");
  git("add", "-A", "--", ":!*.recount*");
  git("commit", "-qm", "Submit", "--no-gpg-sign");
}
