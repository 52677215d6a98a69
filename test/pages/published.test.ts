import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { commit } from "../support/cli.ts";
import { chunk, hasKnitr, manuscript } from "../support/manuscript.ts";

describe.skipIf(!hasKnitr)("what a page's code gave", () => {
  const files = {
    "paper.qmd": `---\nexecute: { echo: false }\n---\n${chunk("r", 'd <- read.csv("d.csv")')}
The mean is \`r mean(d$a)\`, as of \`r Sys.time()\`.
${chunk("r", "#| label: tbl-b", "#| tbl-cap: B", 'knitr::kable(d["b"])')}
${chunk("r", "#| label: fig-c", "#| fig-cap: C", "plot(d$c, ylim = c(0, 9))")}
${chunk("r", "sessionInfo()")}`,
    "d.csv": "a,b,c\n1,2,3\n3,4,5\n",
  };

  test("is in the record, and diff names each value, table and figure that changed", () => {
    const paper = manuscript(files);
    paper.succeed("verify --update paper.qmd");
    expect(JSON.parse(paper.read("site/paper.lock")).quoted).toEqual({ "paper.qmd: mean(d$a)": "2" });
    commit(paper.root);
    paper.succeed("verify paper.qmd");
    paper.edit("paper.qmd", "The mean", "\nOur mean");
    const changes = (data) => {
      paper.write({ "d.csv": data });
      return JSON.parse(paper.succeed("diff paper.qmd --json")).map(({ name, line, oldText, newText }) => [
        name,
        line,
        oldText,
        newText,
      ]);
    };
    expect(changes(files["d.csv"])).toEqual([]);
    expect(changes("a,b,c\n2,2,3\n3,4,5\n")).toEqual([["paper.qmd: mean(d$a)", 10, "2", "2.5"]]);
    expect(paper.call("verify paper.qmd").status).toBe(1);
    expect(changes("a,b,c\n1,7,3\n3,4,5\n").map(([name]) => name)).toEqual(["paper.qmd: tbl-b"]);
    expect(paper.call("verify paper.qmd").status).toBe(1);
    expect(changes("a,b,c\n1,2,7\n3,4,5\n").map(([name]) => name)).toEqual([expect.stringContaining("fig-c")]);
    expect(paper.call("verify paper.qmd").status).toBe(1);
  });

  test("includes an age, which is computed again on another day", () => {
    const paper = manuscript({
      "paper.Rmd": 'Aged `r as.numeric(Sys.Date() - as.Date(readLines("born.txt")))` days.',
      "born.txt": "1990-01-01\n",
    });
    paper.succeed("verify --update paper.Rmd");
    const onAnotherDay = paper.call("status paper.Rmd", { env: { SOURCE_DATE_EPOCH: "86400" } });
    expect(onAnotherDay.stdout).toContain("the date changed");
    paper.write({ "born.txt": "1970-01-01\n" });
    expect(paper.call("verify paper.Rmd").status).toBe(1);
  });

  test("fails verify without a seed, even from a cached chunk", () => {
    const paper = manuscript({ "paper.Rmd": `${chunk("r, cache=TRUE", "x <- runif(1)")}\n\`r x\`` });
    paper.succeed("verify --update paper.Rmd");
    expect(paper.call("verify paper.Rmd").stdout).toContain("not reproducible");
  });

  test("is archived with its sources, and the command that rebuilds it", () => {
    const paper = manuscript(files);
    paper.succeed("archive paper.qmd");
    const members = unzipSync(readFileSync(join(paper.root, "site/archive.zip")));
    expect(Object.keys(members)).toEqual(
      expect.arrayContaining(["paper.qmd", "d.csv", "site/paper.lock", "site/report.pdf"]),
    );
    expect(String(Buffer.from(members["README.md"]))).toContain("recount verify paper.qmd");
  });

  test("names no file that a pre-render script or an earlier page has called after the data", () => {
    const split = (folder) =>
      `dir.create("${folder}"); for (name in c(readLines("names.txt"), "all")) writeLines("1", file.path("${folder}", name))`;
    const paper = manuscript({
      "_quarto.yml": "project: { type: book, pre-render: split.R }\nbook: { title: A, chapters: [index.qmd, two.qmd] }",
      "split.R": split("early"),
      "index.qmd": `# One\n${chunk("r", split("late"))}`,
      "two.qmd": '# Two\n\nIt is `r sum(sapply(Sys.glob(c("early/*", "late/*")), scan, quiet = TRUE))`.',
      "names.txt": "Smithers\n",
    });
    paper.build();
    paper.succeed("verify --update");
    const written = readFolder(join(paper.root, "site")).map(([, bytes]) => String(bytes));
    const mentions = (word) => written.some((text) => text.includes(word));
    expect(["Smithers", "early/all", "late/all"].map(mentions)).toEqual([false, true, true]);
    paper.succeed("verify");
  });

  test("publishes no secret, and hidden code only as provenance", () => {
    const paper = manuscript({
      "paper.qmd": `${chunk("r, include=FALSE", 'people <- read.csv("data/SECRET-name.csv"); hiddenCode <- 1', 'write.csv(people, paste0(people$who, ".csv"))', "people")}
${chunk("r, include=FALSE, eval=FALSE", "SECRET_unused()")}
There are \`r nrow(read.csv("data/SECRET-name.csv"))\` in ${"`r getwd()`"}.

{{< include data/_part.qmd >}}

<!-- SECRET remark on \`r people$who\` -->

::: {.content-hidden}
SECRET draft on \`r toupper(people$who)\`.
${chunk("r, echo=FALSE, fig.cap='SECRET caption'", "people", "plot(1, main = people$who)")}
:::`,
      "data/SECRET-name.csv": "who\nSECRET-person\n",
      "data/_part.qmd": chunk("r, include=FALSE", 'password <- "SECRET"'),
      ".gitignore": "data/\n",
    });
    paper.build();
    paper.succeed("verify --update paper.qmd");
    paper.succeed("export markdown paper.qmd");
    const published = [...paper.site(), ["record", paper.read("site/paper.lock")]];
    const holding = (text) => published.filter((file) => file.join().includes(text)).map(([path]) => path);
    expect(holding("SECRET")).toEqual([]);
    expect(holding(paper.root)).toEqual([]);
    expect(holding("figure-html")).toEqual([]);
    expect(holding("hiddenCode")).toEqual(["provenance/page-paper.qmd.html"]);
  });
});

test("a Quarto book has its title, parts, appendices and shared settings, from any of its chapters", () => {
  const paper = manuscript({
    "_quarto.yml": `project: { type: book }
book:
  title: The book
  author: First Author
  chapters: [index.qmd, { part: Middle, chapters: [text/b.qmd] }]
  appendices: [c.qmd]
bibliography: refs.bib`,
    "index.qmd": "# Preface {.unnumbered}\n\nSee @sec-b, @sec-c and [the text](text/b.qmd).",
    "text/b.qmd": "# Bee {#sec-b}\n\n@known",
    "c.qmd": "# Sea {#sec-c}",
    "notes.qmd": "Not a chapter.",
    "refs.bib": "@book{known, author = {Roe, R.}, title = {T}, year = 2000}",
  });
  paper.succeed("build text/b.qmd");
  expect(paper.text()).toMatch(/The book.*First Author.*Preface.*See Chapter 1, Appendix A and the text/);
  expect(paper.text("site/dist/text/b.html")).toContain("Roe (2000)");
  expect([...paper.site().values()].join()).not.toContain("Not a chapter");
});

test("a folder's only document is built unnamed, and of several one must be named", () => {
  const paper = manuscript({ "paper.qmd": "Words", "README.Rmd": "" });
  paper.succeed("build");
  expect(paper.text()).toContain("Words");
  paper.write({ "supplement.qmd": "" });
  expect(paper.fail("build")).toContain("recount build paper.qmd");
});

test("a picture beside a document may be named without its extension", () => {
  const paper = manuscript({
    "paper.qmd": "![A square](figures/square)",
    "figures/square.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10"></svg>',
  });
  paper.succeed("build paper.qmd");
  expect(paper.read("site/dist/index.html")).toContain('src="figures/square.svg"');
});
