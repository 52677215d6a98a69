import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { git } from "../../src/core/git.ts";
import { folder } from "../support/cli.ts";
import { has } from "../support/programs.ts";

test.skipIf(!has("git"))("megabytes of output arrive whole, with no character broken between chunks", () => {
  const root = folder();
  execFileSync("git", ["init", "--quiet"], { cwd: root });
  const text = "−".repeat(700_000);
  const id = git(root, ["hash-object", "-w", "--stdin"], { input: text });
  const { stdout } = git(root, ["cat-file", "blob", id.stdout.trim()]);
  expect(stdout === text).toBe(true);
});

test.skipIf(!has("git"))("git may be given no input, or end without reading it", () => {
  expect(git(folder(), ["hash-object", "--stdin"]).stdout).toMatch(/^e69de29/);
  expect(git(folder(), ["no-such-command"], { input: "x".repeat(5_000_000) }).exitCode).toBe(1);
});
