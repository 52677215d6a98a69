import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { BOTH_WAYS, folder, writeFiles } from "../support/cli.ts";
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

  test("without a namespace, setwd to the project leads to the copy, and writing to the project is refused", () => {
    const paper = project({ "data.csv": "x\n1\n" });
    // A path that is spelled out would be led to the copy before the script ran.
    const root = `root <- intToUtf8(c(${[...Buffer.from(paper.root)]})); at <- function(name) file.path(root, name)`;
    paper.write({
      "pipeline/pipeline.yaml": `folder: ..
experiments:
  moves: { command: [Rscript, moves.R], outputs: [out.rds] }
  writes: { command: [Rscript, writes.R], outputs: [x] }
  draws: { command: [Rscript, draws.R], outputs: [y] }`,
      "moves.R": `${root}; setwd(root); saveRDS(read.csv("data.csv"), "out.rds")`,
      "writes.R": `${root}; try(write.csv(1, at("data.csv"))); writeLines("", file(at("data.csv")))`,
      "draws.R": `${root}; pdf(at("plot.pdf"))`,
    });
    const errors = paper.fail("run", BOTH_WAYS[1][1]);
    expect(errors).toMatch(/computed moves.*writes failed: It tried to write.*draws failed: It tried to write/s);
    expect(paper.read("data.csv")).toBe("x\n1\n");
    expect(["out.rds", "plot.pdf"].some((name) => existsSync(join(paper.root, name)))).toBe(false);
  });

  test.each([
    'cat(if (requireNamespace("pkg", quietly = TRUE)) pkg::k() else 0)',
    'cat(if ("pkg" %in% rownames(installed.packages())) pkg::k() else 0)',
  ])("%s reruns once the package is installed", (code) => {
    const library = folder();
    const [paper, options] = [single(code), { env: { ...process.env, R_LIBS: library } }];
    expect(paper.show("a", options)).toBe(0);
    installRPackage(library, "pkg", 1);
    expect(paper.show("a", options)).toBe(1);
  });

  test("a package's data set is a dependency, and so is ~/.Renviron in another home", () => {
    const library = folder();
    const paper = single('data(d, package = "pkg"); cat(d$x + as.numeric(Sys.getenv("K")))');
    const at = (k) => ({ env: { ...process.env, R_LIBS: library, HOME: folder({ ".Renviron": `K=${k}\n` }) } });
    installRPackage(library, "pkg", 1);
    const options = at(10);
    expect(paper.show("a", options)).toBe(11);
    installRPackage(library, "pkg", 2);
    expect([paper.show("a", options), paper.show("a", at(20))]).toEqual([12, 22]);
  });

  test("an error names the script, and its line where R gives one", () => {
    expect(single('stop("no data")').fail("run")).toMatch(/pipeline\/a.R: a failed.*no data/s);
    const paper = single('source("helper.R")', "");
    paper.write({
      "pipeline/pipeline.yaml": "experiments: { a: { command: [Rscript, a.R], inputs: [helper.R] } }",
      "pipeline/helper.R": "x <- 1\ny <- )\n",
    });
    expect(paper.fail("run")).toContain("pipeline/helper.R:2: a failed");
    paper.write({ "pipeline/helper.R": 'stop("no data")' });
    expect(paper.fail("run")).toContain("pipeline/helper.R: a failed");
  });

  test.each([
    ['stop("no data")', 6],
    ['log("a")', 6],
    ["if (TRUE) lm(y ~ nowhere)", 6],
    ["sapply(1:2, function(i) x[[i + 5]])", 6],
    ["inner()", 2],
  ])("an error from %s in a helper's function names the helper and its line", (statement, line) => {
    const paper = single('source("helper.R")\nouter(1)');
    paper.write({
      "pipeline/pipeline.yaml": "experiments: { a: { command: [Rscript, a.R], inputs: [helper.R] } }",
      "pipeline/helper.R": `inner = function() {\n  stop("deep")\n}\nouter <- function(x) {\n  x <- x + 1\n  ${statement}\n}\n`,
    });
    expect(paper.fail("run")).toContain(`pipeline/helper.R:${line}: a failed`);
  });
});
