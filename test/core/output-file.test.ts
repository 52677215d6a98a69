import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { writeAtomically, writeOutput } from "../../src/core/output-file.ts";
import { folder, repository } from "../support/cli.ts";

const isWindows = process.platform === "win32";

test.each([
  ["notes.md", "# My only copy", "pdf"],
  ["paper.pdf", "# Prose under the wrong name", "pdf"],
  ["Makefile", "all:", "svg"],
  ["page.svg", "<html><svg></svg></html>", "svg"],
  ["data.xlsx", "PK\x03\x04", "zip"],
  ["archive.zip", "PK\x03\x04", "docx"],
] as const)("%s holding %j is not replaced by a %s", (name, content, kind) => {
  const path = join(folder({ [name]: content }), name);
  expect(() => writeOutput(path, kind, "new")).toThrow(/exists and is not a/);
  expect(readFileSync(path, "utf8")).toBe(content);
});

test.each([
  ["paper.PDF", "%PDF-1.7", "pdf"],
  ["plot.svg", '\ufeff<?xml version="1.0"?>\n<!DOCTYPE svg>\n<svg width="1"></svg>', "svg"],
  ["tmp.x3Fq", "", "pdf"],
] as const)("%s holding %j is replaced by a %s", (name, content, kind) => {
  const path = join(folder({ [name]: content }), name);
  writeOutput(path, kind, "new");
  expect(readFileSync(path, "utf8")).toBe("new");
});

test("a folder, a missing folder and a misleading name are refused", () => {
  const root = folder();
  expect(() => writeOutput(root, "pdf", "")).toThrow("is a folder");
  expect(() => writeOutput(join(root, "none/a.pdf"), "pdf", "")).toThrow("does not exist");
  expect(() => writeOutput(join(root, "plot.png"), "svg", "")).toThrow("does not end in .svg");
  expect(readdirSync(root)).toEqual([]);
});

test.skipIf(isWindows)("a link stays a link, and a private file stays private", () => {
  const root = folder({ real: "old" });
  chmodSync(join(root, "real"), 0o600);
  symlinkSync("real", join(root, "link"));
  writeAtomically(join(root, "link"), "new");
  expect(lstatSync(join(root, "link")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(root, "real"), "utf8")).toBe("new");
  expect(statSync(join(root, "real")).mode & 0o777).toBe(0o600);
});

test.skipIf(isWindows)("a short write fails, keeps the old file and leaves nothing behind", () => {
  const root = folder({ record: "old" });
  const contents =
    'import { writeAtomically } from "./src/core/output-file.ts"; writeAtomically("record", "x".repeat(1e6))';
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: repository },
    bundle: true,
    platform: "node",
    write: false,
    logLevel: "error",
  }).outputFiles;
  const limited = ["-c", `trap '' XFSZ; ulimit -f 100; exec "$0"`, process.execPath];
  expect(spawnSync("sh", limited, { cwd: root, input: text, encoding: "utf8" }).stderr).toContain("EFBIG");
  expect(readdirSync(root)).toEqual(["record"]);
  expect(readFileSync(join(root, "record"), "utf8")).toBe("old");
});

test("a page that check did not write is kept, and is not called something else", () => {
  const path = join(folder({ "notes.html": "<p>Mine</p>" }), "notes.html");
  expect(() => writeOutput(path, "html", "new")).toThrow("is not a page that recount check wrote");
});
