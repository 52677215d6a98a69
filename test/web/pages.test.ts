// What the generated pages are made from. test/browser has the pages themselves.
import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import fc from "fast-check";
import { expect, test } from "vitest";
import { librarySources } from "../../src/bundle/library.ts";
import { publicOrigin } from "../../src/core/repository.ts";
import { formulaText } from "../../src/document/renderers/formula-text.ts";
import * as stats from "../../src/statistics/index.ts";
import * as numeric from "../../src/statistics/numeric/index.ts";
import { Privacy } from "../../src/web/pages/privacy.ts";
import { Finder } from "../../src/web/pages/search/find.ts";
import { folder } from "../support/cli.ts";
import { hasKnitr, manuscript } from "../support/manuscript.ts";
import { has } from "../support/programs.ts";
import { project } from "../support/project.ts";

function cloneOf(origin, root = folder()) {
  execFileSync("git", ["init", "-q"], { cwd: root });
  execFileSync("git", ["remote", "add", "origin", origin], { cwd: root });
  return root;
}

test.each([
  ["https://github.com/lab/paper", "https://github.com/lab/paper"],
  ["git@github.com:lab/paper.git", "https://github.com/lab/paper"],
  ["ssh://git@github.com:22/lab/paper.git/", "https://github.com/lab/paper"],
  ["https://name:to@ken@gitlab.com/lab/group/paper.git", "https://gitlab.com/lab/group/paper"],
  ["https://github.com/lab/paper?token=secret", undefined],
  ["git@git.example.org:lab/paper.git", undefined],
  ["/home/name/github.com/lab/paper", undefined],
])("the origin %s is published as %s", (origin, address) => {
  expect(publicOrigin(cloneOf(origin))).toBe(address);
});

test("site.yaml may withhold the repository, and may not give one with a token", () => {
  const paper = project({ "pipeline/pipeline.yaml": "experiments: { a: { file: a.json } }", "pipeline/a.json": "1" });
  cloneOf("git@github.com:lab/paper.git", paper.root);
  const built = () => {
    paper.succeed("build");
    return paper.read("site/dist/provenance/experiment-a.html");
  };
  expect(built()).toContain("git clone https://github.com/lab/paper\n");
  paper.write({ "site/site.yaml": "repository: false" });
  expect(built()).not.toContain("github");
  paper.write({ "site/site.yaml": "repository: https://name:secret@github.com/lab/paper" });
  expect(paper.fail("build")).toMatch(/site.yaml:1.*no user name or token/s);
});

test.each([
  ["Read data/raw.csv.", "Read (private)."],
  ["--in=./data/raw.csv, data/open.csv", "--in=(private), data/open.csv"],
  ["File ‘data/wave 1 (old).csv’ was read", "File ‘(private)’ was read"],
  ["/lab/paper/data/raw.csv: 3 rows", "(private): 3 rows"],
  ["/lab/paper/R/fit.R by /usr/bin/Rscript", "R/fit.R by /usr/bin/Rscript"],
  [`in ${homedir()}/notes and ../other/a.csv`, "in (private) and (private)"],
  ["p = 1/2... done", "p = 1/2... done"],
])("%s is published as %s", (text, published) => {
  const privacy = new Privacy("/lab/paper", new Set(["data/raw.csv", "data/wave 1 (old).csv"]));
  expect(privacy.scrub(text, { folder: "" })).toBe(published);
});

test.skipIf(!has("python3"))(
  "a Python step shows its helper and its version, and not a helper that git ignores",
  () => {
    const paper = project({
      ".gitignore": "keys.py",
      "pipeline/pipeline.yaml": "experiments: { a: { command: [python3, a.py], stdout: a.txt } }",
      "pipeline/a.py": "import helper, keys\nprint(helper.one())",
      "pipeline/helper.py": "def one():\n    return 1",
      "pipeline/keys.py": "KEY = 'UNPUBLISHED'",
    });
    paper.succeed("build");
    expect(paper.read("site/dist/provenance/experiment-a.html")).toMatch(/helper\.py\.html.*Python 3\.\d+/s);
    expect(paper.read("site/dist/provenance/source/pipeline/helper.py.html")).toContain('"hljs-keyword">def<');
    expect([...paper.site()].join()).not.toMatch(/keys\.py|UNPUBLISHED/);
  },
);

test("every export of the libraries leads to the line that declares it", () => {
  const { files, exports } = JSON.parse(librarySources());
  expect(exports.map(({ name }) => name).sort()).toEqual([...Object.keys(stats), ...Object.keys(numeric)].sort());
  for (const { name, file, line } of exports) {
    expect(files[file].lines[line - 1].replace(/<[^>]*>/g, "")).toMatch(new RegExp(`^export .*\\b${name}\\b`));
  }
  expect(Object.keys(files)).toEqual(expect.arrayContaining(Object.values(files).flatMap(({ imports }) => imports)));
});

test.each([
  [String.raw`y_{11} + \tfrac12`, "y₁₁ + ½"],
  [String.raw`\frac{\pi_1}{1-\pi_1}`, "π₁/(1 − π₁)"],
  [String.raw`e^{-\lambda} \le \sqrt{n+1}`, "e^(−λ) ≤ √(n + 1)"],
  [String.raw`\hat\theta = -2\log x`, "θ̂ = −2 log x"],
  [String.raw`\binom{n}{k}`, "(n choose k)"],
  [String.raw`1.2 \times 10^{-9}`, "1.2 × 10⁻⁹"],
  [String.raw`\unknown{x`, String.raw`\unknown{x`],
])("%s reads as %s", (tex, text) => {
  expect(formulaText(tex)).toBe(text);
});

test("a word is found with any two neighbouring letters swapped", () => {
  const found = (word, at) => {
    const query = word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2);
    return new Finder([{ title: "", text: `1 ${word} 2` }]).find(query).entries.length === 1;
  };
  const words = fc.stringMatching(/^[a-z]{3,12}$/);
  fc.assert(
    fc.property(words, fc.nat(), (word, at) => found(word, at % (word.length - 1))),
    { seed: 1 },
  );
});

test.each(
  [
    ['setwd("/Users/some one/study") # was /home/name/a', 'setwd("(private)") # was (private)'],
    ["read('C:\\\\Users\\\\name\\\\a.csv')", "read('(private)')"],
    ['#!/usr/bin/env Rscript\nx <- a/home/b; read("../data/a.csv", "/data/b.csv")', undefined],
  ].map(([code, shown]) => [code, shown ?? code]),
)("source code %j shows no home folder", (code, shown) => {
  expect(new Privacy("/paper", new Set()).scrubCode(code, "a.R")).toBe(shown);
});

test.each([
  'f"{D}/jane.csv"',
  "`data/jane.csv`",
  "<data\\jane.csv>",
  "|jane.csv|",
  "read data/jane.csv\\n",
  "jane.csv...done",
  "in jane.csv.",
])("a private file's name is taken out of %s", (text) => {
  const shown = new Privacy("/paper", new Set(["data/jane.csv"])).scrubCode(`${text} and mary-jane.csv`, "a.py");
  expect(shown).toMatch(/^[^j]*\(private\)[^j]* and mary-jane.csv$/);
});

test.runIf(hasKnitr)("the pipeline page shows the pages that have code", () => {
  const paper = manuscript({ "paper.qmd": "It is `r 1 + 1`." });
  paper.build();
  expect(paper.all(".step-box", "site/dist/pipeline.html")).toEqual(["Page", "paper.qmd"]);
});

test("a private file with no extension is hidden by its path, and not by its bare name", () => {
  const privacy = new Privacy("/paper", new Set(["data/patients"]));
  expect(privacy.scrub("Read 40 patients from data/patients", { folder: "" })).toBe("Read 40 patients from (private)");
});
