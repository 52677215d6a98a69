import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { folder, writeFiles } from "../support/cli.ts";
import { has } from "../support/programs.ts";
import { project } from "../support/project.ts";
import { installRPackage } from "../support/r-package.ts";

const single = (code, options = "") =>
  project({
    "pipeline/pipeline.yaml": `experiments: { a: { command: [Rscript, ${options} a.R] } }`,
    "pipeline/a.R": code,
  });

describe.skipIf(!has("Rscript") || process.platform === "win32")("R", () => {
  test("upgrading a loaded package, even into an earlier library, reruns the task; installing another does not", () => {
    const [first, second] = [folder(), folder()];
    const options = { env: { ...process.env, R_LIBS: first + delimiter + second } };
    const paper = single("invisible(installed.packages()); cat(pkg::k())", "--vanilla,");
    installRPackage(second, "pkg", 1);
    expect(paper.show("a", options)).toBe(1);
    installRPackage(first, "other", 1);
    expect(paper.succeed("status", options)).toBe("1 of 1 tasks are up to date.\n");
    for (const [library, version] of [
      [second, 2],
      [first, 3],
    ]) {
      installRPackage(library, "pkg", version);
      expect(paper.succeed("status", options)).toMatch(/^stale +a +R package pkg changed/);
      expect(paper.show("a", options)).toBe(version);
    }
  });

  test.each([
    'cat(read.csv("FOLDER/x.csv")$x)',
    'setwd("FOLDER"); cat(scan("x.csv", skip = 1, quiet = TRUE))',
    'cat(sum(sapply(list.files("FOLDER", full.names = TRUE), function(file) read.csv(file)$x)))',
  ])("%s does not go stale", (code) => {
    const outside = folder({ "x.csv": "x\n1\n" });
    const paper = single(code.replace("FOLDER", outside));
    expect(paper.show("a")).toBe(1);
    expect(paper.computed()).toEqual({});
    writeFiles(outside, { "x.csv": "x\n2\n" });
    expect(paper.show("a")).toBe(2);
  });

  test("setwd to the project leads to the copy, and writing to the project is refused", () => {
    const paper = project({ "data.csv": "x\n1\n" });
    paper.write({
      "pipeline/pipeline.yaml": `folder: ..
experiments:
  moves: { command: [Rscript, moves.R], outputs: [out.rds] }
  writes: { command: [Rscript, writes.R], outputs: [x] }
  draws: { command: [Rscript, draws.R], outputs: [y] }`,
      "moves.R": `setwd("${paper.root}"); saveRDS(read.csv("data.csv"), "out.rds")`,
      "writes.R": `try(write.csv(1, "${paper.root}/data.csv")); writeLines("", file("${paper.root}/data.csv"))`,
      "draws.R": `pdf("${paper.root}/plot.pdf")`,
    });
    const errors = paper.fail("run");
    expect(errors).toMatch(/computed moves.*writes failed: It tried to write.*draws failed: It tried to write/s);
    expect(paper.read("data.csv")).toBe("x\n1\n");
    expect(["out.rds", "plot.pdf"].some((name) => existsSync(join(paper.root, name)))).toBe(false);
  });

  test("listing a folder that it was not given fails, where R would find it empty", () => {
    const paper = single('cat(length(list.files("../data")))');
    paper.write({ "data/a.csv": "" });
    expect(paper.fail("run")).toMatch(/such as data\/a.csv.\n +Add ..\/data\/ to its "inputs"/);
    paper.edit("pipeline/pipeline.yaml", "a.R]", "a.R], inputs: [../data/]");
    expect(paper.show("a")).toBe(1);
  });

  test("an error names the script, and its line where R gives one", () => {
    expect(single('stop("no data")').fail("run")).toMatch(/pipeline\/a.R: a failed.*no data/s);
    const paper = single('source("helper.R")', "");
    paper.write({
      "pipeline/pipeline.yaml": "experiments: { a: { command: [Rscript, a.R], inputs: [helper.R] } }",
      "pipeline/helper.R": "x <- 1\ny <- )\n",
    });
    expect(paper.fail("run")).toContain("pipeline/helper.R:2: a failed");
  });
});
