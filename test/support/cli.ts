import { spawnSync } from "node:child_process";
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
export function folder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), "recount-test-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  return root;
}
