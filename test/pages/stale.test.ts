import { describe, expect, test } from "vitest";
import { BOTH_WAYS, commit, folder, writeFiles } from "../support/cli.ts";
import { chunk, hasKnitr, manuscript, withPages } from "../support/manuscript.ts";
import { preview } from "../support/preview.ts";
import { commandsIn, eventually, project } from "../support/project.ts";

describe.skipIf(!hasKnitr)("a page's code", () => {
  test.each(BOTH_WAYS)(
    "runs again for its data and its code, and for nothing else, %s a namespace",
    (_way, options) => {
      const code = ['source("../R/load.R")', 'extra <- if (file.exists("extra.txt")) 100 else 0'];
      const paper = withPages(
        commandsIn(
          folder({
            "paper/paper.qmd": `# A\n${chunk("r", ...code)}\nThe sum is \`r sum(x) + extra\`.`,
            "R/load.R": 'x <- scan(file.path("..", "data", paste0("wave", 1, ".txt")), quiet = TRUE)',
            "data/wave1.txt": "1 2",
            "data/other.txt": "",
          }),
        ),
        "paper/paper.qmd",
      );
      const after = (changes) => {
        paper.write(changes);
        return [
          paper.build(options).ran["paper/paper.qmd"],
          /sum is (\d+)/.exec(paper.text("paper/site/dist/index.html"))[1],
        ];
      };
      const page = paper.read("paper/paper.qmd");
      expect(after({})).toEqual(["not computed yet", "3"]);
      const prose = `---\ntitle: B\n---\n\nMore.\n${page}`;
      expect(after({ "paper/paper.qmd": prose, "data/other.txt": "1", "paper/new.txt": "" })).toEqual([undefined, "3"]);
      expect(after({ "data/wave1.txt": "1 5" })).toEqual(["data/wave1.txt changed", "6"]);
      expect(after({ "paper/extra.txt": "" })).toEqual(["paper/extra.txt is new", "106"]);
      expect(after({ "paper/paper.qmd": page.replace("100", "200") })).toEqual(["its code changed", "206"]);
    },
  );

  test("that reads the page itself runs again after a prose edit", () => {
    const paper = manuscript({ "paper.Rmd": "Lines: `r length(readLines(knitr::current_input()))`.\n" });
    paper.build();
    paper.edit("paper.Rmd", "Lines", "\n\nLines");
    paper.build();
    expect(paper.text()).toContain("Lines: 3.");
  });

  test("has its files copied by checkout, which keeps them current for as long as it writes them", () => {
    const code = ['writeLines("1", "a.txt")', 'writeLines("1", "b.txt")'];
    const paper = manuscript({ "paper.Rmd": chunk("r", ...code) });
    expect(paper.succeed("checkout")).toBe("There are no outputs to copy.\n");
    expect(paper.succeed("checkout ./paper.Rmd")).toBe("a.txt\nb.txt\nWrote 2 files.\n");
    expect(paper.succeed("checkout")).toBe("Wrote 0 files; 2 already up to date.\n");
    paper.write({ "paper.Rmd": chunk("r", 'writeLines("2", "a.txt")') });
    expect(paper.succeed("checkout")).toMatch(/^Removed b.txt.*\na.txt\nWrote 1 file/);
    expect(paper.read("a.txt")).toBe("2\n");
  });

  test("that asks git sees the repository, and runs again after a commit", () => {
    const paper = manuscript({ "paper.Rmd": 'Commits: `r system("git rev-list --count HEAD", intern = TRUE)`.' });
    commit(paper.root);
    paper.build();
    expect(paper.text()).toContain("Commits: 1.");
    commit(paper.root);
    expect(paper.build().ran).toEqual({ "paper.Rmd": "the commit changed" });
    expect(paper.text()).toContain("Commits: 2.");
  });

  test("depends on the step whose output it reads, and never on a copy of that", () => {
    const paper = withPages(
      project({
        "pipeline/pipeline.yaml":
          "folder: ..\nexperiments:\n  make: { command: [Rscript, make.R], inputs: [], outputs: [out/] }",
        "make.R": 'dir.create("out", FALSE); writeLines("7", "out/n.txt")',
        "out/n.txt": "0\n",
        "content/results.qmd": 'It is `r readLines(dir("../out", full.names = TRUE))`.',
      }),
    );
    paper.build();
    expect(paper.text("site/dist/results.html")).toContain("It is 7.");
    expect(paper.all(".neighbours a", "site/dist/provenance/experiment-make.html")).toEqual(["content/results.qmd"]);
    expect(paper.build().ran).toEqual({});
    paper.edit("make.R", '"7"', '"8"');
    expect(paper.succeed("status")).toMatch(/stale +content\/results.qmd/);
    expect(paper.build().ran["content/results.qmd"]).toBe("out/n.txt changed");
    expect(paper.text("site/dist/results.html")).toContain("It is 8.");
  });

  test("reads what an earlier chapter writes, though both start together", () => {
    const paper = manuscript({
      "_quarto.yml": "project: { type: book }\nbook: { title: Book, chapters: [index.qmd, old.qmd, new.qmd] }",
      "index.qmd": `# One\n${chunk("r", "Sys.sleep(1)", 'for (name in c("old", "new")) writeLines("5", name)')}`,
      "old.qmd": '# Two\n\nIt is `r readLines("old")`.',
      "new.qmd": '# Three\n\nIt is `r readLines("new")`.',
      old: "0\n",
    });
    const values = () => ["old", "new"].flatMap((name) => paper.all("a.value", `site/dist/${name}.html`));
    paper.build();
    expect(values()).toEqual(["5", "5"]);
    expect(paper.build().ran).toEqual({});
    paper.edit("index.qmd", '"5"', '"6"');
    paper.build();
    expect(values()).toEqual(["6", "6"]);
  });

  test("is not thrown away when another document of its folder is cleaned", () => {
    const paper = manuscript({ "a.qmd": "# A\n\n`r 1`", "b.qmd": "# B\n\n`r 2`" });
    paper.succeed("build b.qmd");
    paper.succeed("clean a.qmd");
    expect(paper.succeed("status b.qmd")).toContain("1 of 1 tasks are up to date.");
  });

  test("has the log of the run that it now rests on, once its data is as it was", () => {
    const code = chunk("r", 'x <- scan("x.txt", quiet = TRUE)', 'system(paste("echo saw", x))', "stopifnot(x < 9)");
    const paper = manuscript({ "paper.qmd": `# A\n${code}`, "x.txt": "1" });
    const logWith = (x) => {
      paper.write({ "x.txt": x });
      paper.call("run");
      const { stdout, stderr } = paper.call("log paper.qmd");
      return [/saw \d/.exec(stdout)?.[0], stderr.includes("failed")];
    };
    expect(["1", "2", "9", "1"].map(logWith)).toEqual([
      ["saw 1", false],
      ["saw 2", false],
      ["saw 9", true],
      ["saw 1", false],
    ]);
  });

  test("runs after a Quarto project's pre-render script, with its variables", () => {
    const paper = manuscript({
      "_quarto.yml": "project: { pre-render: clean.R }",
      "index.qmd": 'It is `r readLines("clean.txt")` `r Sys.getenv("UNIT")`, by {{< var rule.name >}}.',
      "clean.R": 'cat(sum(scan("raw.txt", quiet = TRUE)), "\\n", sep = "", file = "clean.txt")',
      "clean.txt": "0\n",
      "raw.txt": "1 2",
      _environment: "UNIT=mg",
      "_variables.yml": "rule: { name: addition }",
    });
    paper.build();
    expect(paper.text()).toContain("It is 3 mg, by addition.");
    expect(paper.build().ran).toEqual({});
    paper.write({ "raw.txt": "1 5" });
    paper.build();
    expect(paper.text()).toContain("It is 6 mg");
    paper.succeed("verify --update");
    paper.succeed("verify");
  });

  test("skips a cached chunk after an edit below it, and runs it after any change above it or to a file", () => {
    const slow = [
      "#| cache: true",
      'drawn <- as.numeric(Sys.time()) %% 1000; y <- scan("y.txt", quiet = TRUE)',
      'options(digits = 3); library(tools); x[2] <- 4; writeLines("kept", "made.txt")',
      "plot(x); invisible(runif(1))",
    ];
    const paper = manuscript({
      "paper.qmd": `${chunk("r", "set.seed(1); x <- 1")}${chunk("r", ...slow)}${chunk("r", "z <- 10")}
\`r sprintf("%.6f", drawn)\` \`r sum(x) + y + z\` \`r format(pi)\` \`r toTitleCase(readLines("made.txt"))\` \`r runif(1)\``,
      "y.txt": "100",
    });
    const built = () => {
      paper.build();
      expect(paper.all("img")).toHaveLength(1);
      return paper.all("a.value");
    };
    const [first, ...rest] = built();
    expect(rest).toEqual(["115", "3.14", "Kept", "0.372"]);
    paper.edit("paper.qmd", "z <- 10", "stop()");
    paper.fail("build paper.qmd");
    paper.edit("paper.qmd", "stop()", "z <- 20");
    expect(built()).toEqual([first, "125", ...rest.slice(1)]);
    // The run that skipped the chunk did not read this file.
    paper.write({ "y.txt": "200" });
    const [second, total] = built();
    expect([second === first, total]).toEqual([false, "225"]);
    paper.edit("paper.qmd", "x <- 1", "x <- 2");
    const [third, last] = built();
    expect([third === second, last]).toEqual([false, "226"]);
  });

  test("runs a cached chunk again if the same code above gives it other data", () => {
    const above = chunk("r", "x <- runif(1)", "double <- function() 2 * x");
    const paper = manuscript({ "paper.Rmd": `${above}${chunk("r, cache=TRUE", "y <- double()")}\n\`r y / x\`` });
    paper.build();
    paper.edit("paper.Rmd", "y / x", "y / x + 1");
    paper.build();
    expect(paper.all("a.value")).toEqual(["3"]);
  });

  test("always runs a cached chunk that changes a package's settings", () => {
    const paper = manuscript({
      "paper.Rmd": chunk("r, cache=TRUE, include=FALSE", "knitr::opts_chunk$set(echo = FALSE)") + chunk("r", "1 + 1"),
    });
    paper.build();
    paper.edit("paper.Rmd", "1 + 1", "1 + 2");
    paper.build();
    expect(paper.all("pre")).toEqual(["## [1] 3"]);
  });

  // Each has the code above, the cached chunk, and what then shows its effect. No function's name tells of that.
  test.each([
    ["a package's own state", "", 'getExportedValue("base", "setHook")("mine", 7)', 'getHook("mine")[[1]]', false],
    [
      "a connection's place",
      'con <- textConnection(c("6", "7"))',
      "x <- readLines(con, 1)",
      "readLines(con, 1)",
      false,
    ],
    ["a function's own variable", "count <- local({ n <- 5; function() n <<- n + 1 })", "count()", "(count())", false],
    ["a variable of the system's", "", 'do.call("Sys.setenv", list(K = 7))', 'Sys.getenv("K")', false],
    ["a temporary file", "", 'cat(7, file = file.path(tempdir(), "k"))', 'scan(file.path(tempdir(), "k"))', false],
    ["a new pointer", "", "p <- stats:::C_cor$address", "6 + identical(p, stats:::C_cor$address)", false],
    ["a copy of some options", "old <- Filter(is.list, options())", "new <- old; k <- 7", "k", true],
    ["a removed file", 'cat(1, file = "k")', 'unlink("k")', '7 + file.exists("k")', true],
    ["a file that a program writes", "", 'do.call("system", list("echo 7 > k.txt"))', 'readLines("k.txt")', true],
    ["a shared environment", "a <- list(new.env())", "b <- a", "{ a[[1]]$k <- 7; b[[1]]$k }", true],
    ["an environment that it does not name", "a <- new.env()", 'b <- get("a")', "{ a$k <- 7; b$k }", false],
    ["a pointer that it does not name", "p <- stats:::C_cor$address", "k <- 7", "k", true],
    ["a model", "", "library(splines); fit <- glm(mpg ~ bs(wt, 6), data = mtcars)", "length(coef(fit))", true],
  ])("a cached chunk gives what an uncached one does: %s", (_, above, code, shown, isSkipped) => {
    const paper = manuscript({
      "paper.Rmd": `${chunk("r", above)}${chunk("r, cache=TRUE", code, 'cat("It ran", file = stderr())')}\n\`r 1\` \`r ${shown}\``,
    });
    paper.build();
    paper.edit("paper.Rmd", "r 1", "r 2");
    paper.build();
    expect(paper.all("a.value")).toEqual(["2", "7"]);
    expect(paper.succeed("log paper.Rmd").includes("It ran")).toBe(!isSkipped);
  });

  test("is shown by dev, which shows an error and recovers", async () => {
    const elsewhere = folder({ "x.txt": "1" });
    const paper = manuscript({
      "paper.qmd": `${chunk("r", `x <- scan("${elsewhere}/x.txt", quiet = TRUE)`)}\nIt is \`r x\`.`,
    });
    const { text, output } = await preview(paper, "paper.qmd");
    await eventually(text).toContain("It is 1.");
    paper.edit("paper.qmd", "It is", "Now it is");
    await eventually(text).toContain("Now it is 1.");
    expect(output().match(/^computed/gm)).toHaveLength(1);
    paper.edit("paper.qmd", "x <- scan", "x <- scam");
    await eventually(text).toMatch(/paper.qmd:3: .*"scam"/);
    paper.edit("paper.qmd", "x <- scam", "x <- 2 * scan");
    await eventually(text).toContain("Now it is 2.");
    writeFiles(elsewhere, { "x.txt": "4" });
    await eventually(text).toContain("Now it is 8.");
    expect(await text()).not.toContain("scam");
  });
});
