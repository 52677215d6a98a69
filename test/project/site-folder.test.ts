import { existsSync, linkSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listFiles } from "../../src/core/files.ts";
import { writeSite } from "../../src/project/site-folder.ts";
import { folder, writeFiles } from "../support/cli.ts";

function site(present = {}) {
  const root = folder();
  const dist = join(root, "site/dist");
  writeFiles(dist, present);
  return {
    dist,
    write: (files) => writeSite({ root }, new Map(Object.entries(files))),
    read: (path) => readFileSync(join(dist, path), "utf8"),
  };
}

test("a build removes its own stale files and their empty folders, and nothing else", () => {
  const { dist, write, read } = site({ "slides.pdf": "mine", ".git/HEAD": "mine", "data/raw.csv": "mine" });
  write({ "index.html": "1", "old/page.html": "1", "data/a.csv": "1", "replaced.html": "1" });
  writeFiles(dist, { "replaced.html": "mine" });
  write({ "index.html": "2" });
  expect(listFiles(dist)).toEqual(["data/raw.csv", "index.html", "replaced.html", "slides.pdf"]);
  expect([read("index.html"), read(".git/HEAD"), existsSync(join(dist, "old"))]).toEqual(["2", "mine", false]);
});

test("a user's file in the way is named, and nothing is written", () => {
  const { dist, write, read } = site({ "index.html": "<h1>My home page</h1>" });
  expect(() => write({ "a.html": "1", "index.html": "1" })).toThrow(/site\/dist\/index.html: .*did not write/);
  expect(readdirSync(dist)).toEqual(["index.html"]);
  expect(read("index.html")).toContain("My home page");
});

test("a damaged file is mended, and an unchanged one is not written again", () => {
  const { dist, write, read } = site();
  write({ "a.html": "1", "b.html": "1" });
  const { ino } = statSync(join(dist, "a.html"));
  writeFiles(dist, { "b.html": "" });
  write({ "a.html": "1", "b.html": "1" });
  expect([read("b.html"), statSync(join(dist, "a.html")).ino]).toEqual(["1", ino]);
});

test("a file can become a folder, and a folder a file", () => {
  const { write, read } = site();
  write({ data: "1" });
  write({ "data/a.csv": "2" });
  expect(read("data/a.csv")).toBe("2");
  write({ data: "3" });
  expect(read("data")).toBe("3");
});

test("a file of the site that someone has changed is named, and stays", () => {
  const { dist, write, read } = site();
  write({ "index.html": "1", "report.pdf": "1" });
  writeFiles(dist, { "report.pdf": "1, with notes" });
  expect(() => write({ "index.html": "2", "report.pdf": "2" })).toThrow(/report.pdf: .*changed since/);
  expect([read("index.html"), read("report.pdf")]).toEqual(["1", "1, with notes"]);
});

test("a page that is renamed only in letter case survives, on a disk that takes both names for one file", () => {
  const { dist, write, read } = site();
  write({ "Methods.html": "1" });
  // A second name for the one file stands in for such a disk.
  if (!existsSync(join(dist, "methods.html"))) linkSync(join(dist, "Methods.html"), join(dist, "methods.html"));
  write({ "methods.html": "2" });
  expect([listFiles(dist), read("methods.html")]).toEqual([["methods.html"], "2"]);
});
