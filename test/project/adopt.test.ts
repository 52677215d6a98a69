import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readFolder } from "../../src/core/files.ts";
import { discover } from "../../src/project/adopt/discover.ts";
import { Package } from "../../src/project/adopt/package.ts";
import { toScript } from "../../src/project/adopt/scripts.ts";
import { namesWrittenBy } from "../../src/project/adopt/written-names.ts";
import { BOTH_WAYS, folder, recount, writeFiles } from "../support/cli.ts";
import { has } from "../support/programs.ts";
import { eventually, project } from "../support/project.ts";

function adopted(files, scripts = [], options = {}) {
  const cwd = typeof files === "string" ? files : folder(files);
  const run = (...args) => {
    const result = recount(args, { cwd, ...options });
    expect(result.status, result.stderr).toBe(0);
    return result;
  };
  const call = (...args) => run(...args).stdout;
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const audit = () => Object.fromEntries(JSON.parse(call("audit", "--json")).map((entry) => [entry.id, entry]));
  return {
    ...run("adopt", ...scripts),
    cwd,
    call,
    read,
    audit,
    write: (changes) => writeFiles(cwd, changes),
    show: (name) => JSON.parse(call("show", name)),
    steps: () => parse(read("pipeline/pipeline.yaml")).experiments,
    verdicts: () => Object.fromEntries(Object.entries(audit()).map(([id, { verdict }]) => [id, verdict])),
    computed: () =>
      JSON.parse(call("run", "--json")).flatMap(({ name, status }) => (status === "computed" ? name : [])),
    /** The words of the first page. The manuscripts take seconds, and one test has them. */
    page() {
      writeFiles(cwd, { "site/site.yaml": "" });
      call("build");
      return read("site/dist/index.html")
        .replace(/<(?!img)[^>]*>/g, " ")
        .replace(/\s+/g, " ");
    },
  };
}

const SVG = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="${colour}"/></svg>`;

describe.skipIf(process.platform !== "linux")("adopt", () => {
  const survey = {
    "README.md": "# Wages *and* {{ prices }}\n",
    "raw data/north.csv": "1\n2\n",
    "raw data/south.csv": "4\n",
    "unused.csv": "secret\n",
    "Code/1 merge.sh": 'mkdir -p work; (echo wage; cat "raw data"/*.csv) > work/all.csv',
    "Code/mean.awk": 'NR > 1 { sum += $1 } END { print "n,mean"; printf "%d,%.12f\\n", NR - 1, sum / (NR - 1) }',
    "Code/3_draw.sh": `echo '${SVG("red")}' > "Results/Figure 1.svg"; cat Results/mean.csv`,
    "Results/mean.csv": "n,mean\n3,2.33333333333333\n",
    "Results/Figure 1.svg": SVG("blue"),
    "Results/Figure 2.svg": SVG("blue"),
    "work/all.csv": "wage\n1\n2\n5\n",
  };
  const scripts = ["Code/1 merge.sh", "awk -f Code/mean.awk work/all.csv > Results/mean.csv", "Code/3_draw.sh"];

  test.each(BOTH_WAYS)("it writes narrow steps, fills the cache and changes nothing, %s a namespace", (_, options) => {
    const paper = adopted(survey, scripts, options);
    expect(paper.stdout).toMatch(/work\/all.csv +not reproduced.*shipped 5, ours 4.*Results\/mean.csv +reproduced/s);
    const { merge, mean, draw } = paper.steps();
    expect(merge).toEqual({
      command: ["bash", "Code/1 merge.sh"],
      inputs: ["raw data/"],
      outputs: ["work/all.csv"],
      stdout: "printed/merge.txt",
    });
    expect(mean.inputs).toEqual(["Code/mean.awk", "work/all.csv"]);
    expect(draw).toMatchObject({ inputs: ["Results/mean.csv"], outputs: ["Results/Figure 1.svg"] });
    const kept = readFolder(paper.cwd).filter(([path]) => !/^(pipeline|content|site)\//.test(path));
    expect(Object.fromEntries(kept.map(([path, bytes]) => [path, String(bytes)]))).toEqual(survey);
    expect(paper.computed()).toEqual([]);
    paper.write({ "Code/3_draw.sh": `${survey["Code/3_draw.sh"]}\n# edited`, "unused.csv": "" });
    expect(paper.computed()).toEqual(["draw"]);
    paper.write({ "raw data/west.csv": "5\n" });
    expect(paper.show("mean-csv")).toEqual([{ n: 4, mean: 3 }]);
  });

  test("the report opens with the verdicts, has both pictures, numbers nothing, and is in the record", () => {
    const paper = adopted(survey, scripts);
    paper.call("build");
    expect(readdirSync(join(paper.cwd, "site/dist"))).toEqual(expect.arrayContaining(["report.pdf", "report.docx"]));
    const page = paper.page();
    expect(page).toMatch(/Wages \*and\* \{\{ prices \}\}.*3 comparisons.*What did not hold.*What ran.*What we changed/);
    expect(page).toMatch(
      /rest on the shipped raw data\/north.csv.*line 4: wage 5 4.*no step writes or reads them: Results\/Figure 2.svg/,
    );
    expect(page.match(/<img/g)).toHaveLength(3);
    expect(page).not.toMatch(/Table \d|Figure \d(?!\.svg)/);

    paper.call("verify", "--update");
    paper.call("verify");
    paper.write({ "raw data/south.csv": "5\n" });
    expect(recount(["audit"], { cwd: paper.cwd }).stderr).toContain("shipped:work/all.csv is now reproduced");
  });

  test("a shipped file that has since been replaced is not compared with itself", () => {
    const paper = adopted({ "a.sh": "echo 2 > b.txt", "b.txt": "1\n" });
    paper.call("checkout", "--force");
    expect(paper.verdicts()["shipped:b.txt"]).toBe("not-checkable");
  });

  test("the site has an output's rows or text only if the package ships it and git does not ignore it", () => {
    const paper = adopted({
      ".gitignore": "kept/\n",
      "a.sh": `mkdir -p open; for out in shipped.csv new.csv kept/old.csv kept/$(echo enaJ | rev).csv open/$(echo enaJ | rev)1.csv new.txt; do printf "who\\nIN-$out\\n" | tr . _ > $out; done`,
      "b.sh": "echo IN-printed",
      "shipped.csv": "who\n",
      "kept/old.csv": "who\nIN-theirs\n",
      "kept/Jane.csv": "who\nIN-theirs\n",
    });
    const published = () => {
      paper.page();
      const pages = readFolder(join(paper.cwd, "site/dist")).filter(([path]) => !path.includes("/source/"));
      return [...new Set([pages, readFolder(join(paper.cwd, "pipeline"))].join().match(/IN-\w+|[Jj]ane/g))];
    };
    paper.call("verify", "--update");
    expect(published()).toEqual(["IN-shipped_csv"]);
    paper.write({ "content/index.md": "[One](../new.txt) and [two](../printed/b.txt)" });
    expect(published().sort()).toEqual(["IN-new_txt", "IN-printed"]);
  });

  test("a script that fails is a finding, the rest builds, and a second adopt adds to the pipeline", () => {
    const paper = adopted({ "a.sh": "echo 1 > a.txt", "b.sh": "set -e; cat missing.csv > b.txt", "b.txt": "7\n" }, [
      "a.sh",
      "b.sh",
    ]);
    expect(paper.page()).toMatch(/1 ran to the end, 1 failed.*What failed.*missing.csv: No such file/);
    expect(paper.verdicts()).toEqual({
      "run:a": "reproduced",
      "run:b": "not-reproduced",
      "shipped:b.txt": "not-reproduced",
    });

    const yaml = `${paper.read("pipeline/pipeline.yaml")}# A remark of mine.\n`;
    paper.write({ "pipeline/pipeline.yaml": yaml, "missing.csv": "7\n", "c.sh": "cat a.txt b.txt" });
    const again = adopted(paper.cwd);
    expect(again.stderr).toContain("calls: b.sh, c.sh");
    expect(again.steps()).toMatchObject({ b: { inputs: ["missing.csv"] }, c: { inputs: ["a.txt", "b.txt"] } });
    expect(again.read("pipeline/pipeline.yaml")).toContain("A remark of mine");
    expect([new Set(Object.values(again.verdicts())), again.computed()]).toEqual([new Set(["reproduced"]), []]);
  });

  test("someone's own pipeline gains a file", () => {
    const own = project({
      "pipeline/pipeline.yaml": "experiments: { a: { command: [echo, '1'] } }",
      "a.sh": "echo n > n.csv; echo 2 >> n.csv",
    });
    const paper = adopted(own.root, ["a.sh"]);
    expect(paper.stdout).toContain("{{< editors-report >}}");
    expect([paper.show("a"), paper.show("n"), paper.read("content/index.md")]).toEqual([1, [{ n: 2 }], "# Paper\n"]);
  });

  test("someone's own patch is not replaced", () => {
    const patch = "--- a/a.sh\n+++ b/a.sh\n@@ -1 +1 @@\n-echo 1\n+echo 2\n";
    const own = project({
      "pipeline/pipeline.yaml":
        "folder: ..\npatch: pipeline/changes.patch\nexperiments: { a: { command: [sh, a.sh] } }",
      "pipeline/changes.patch": patch,
      "a.sh": "echo 1\n",
      "b.sh": "cd /Users/me/study\necho 5 > b.json\n",
    });
    const paper = adopted(own.root, ["b.sh"]);
    expect([paper.read("pipeline/changes.patch"), paper.show("a")]).toEqual([patch, 2]);
    expect(paper.read("pipeline/changes-2.patch")).toContain("@PROJECT@");
    expect(existsSync(join(own.root, "pipeline/changes-3.patch"))).toBe(false);
  });

  test("a crash inside a main script is a failure, and what follows from a shipped result says so", () => {
    const paper = adopted({
      "run_all.sh": "sh fit.sh\nsh table.sh\n",
      "fit.sh": "set -e; false; echo 2 > est.csv",
      "table.sh": "set -e; cp est.csv table.csv",
      "est.csv": "b\n99\n",
      "table.csv": "b\n99\n",
    });
    paper.write({
      "pipeline/pipeline.yaml": `${paper.read("pipeline/pipeline.yaml")}claims: { c: { numbers: { table.0.b: "99" } } }`,
    });
    const audit = paper.audit();
    expect([audit["run:run-all"].verdict, audit["shipped:est.csv"].verdict]).toEqual([
      "not-reproduced",
      "not-reproduced",
    ]);
    expect(audit["shipped:table.csv"].assumes).toContain("est.csv");
    expect(audit.c).toMatchObject({
      assumes: expect.stringContaining("as shipped"),
      restsOn: { results: ["est.csv"] },
    });
  });

  test("saved results are withheld whatever their names and number, and a true input is kept", () => {
    const names = ["a", "b", "c", "d", "e", "f", "g"].map((name) => `data/${name}.csv`);
    const paper = adopted({
      ...Object.fromEntries(names.map((name) => [name, "99\n"])),
      "results/cache.csv": "1\n",
      "a.sh": `set -e; cat results/cache.csv > /dev/null\n${names.map((name) => `[ -e ${name} ] || cp results/cache.csv ${name}`).join("\n")}\n(echo x; cat ${names.join(" ")}) > boot.csv`,
    });
    expect(paper.steps().a.inputs).toEqual(["results/cache.csv"]);
    expect(paper.show("boot")).toEqual(names.map(() => ({ x: 1 })));
  });

  test("a result that is read where it exists, and a file that is only touched, do not pass for ours", () => {
    const paper = adopted({
      "a.sh": "chmod +x *.sh; touch old.txt; if [ -f saved.txt ]; then cat saved.txt; else echo 42; fi > b.txt",
      ...{ "saved.txt": "99\n", "b.txt": "99\n", "old.txt": "7\n" },
    });
    const audit = paper.audit();
    expect(Object.keys(audit)).toEqual(["run:a", "shipped:b.txt", "shipped:old.txt"]);
    expect([audit["shipped:b.txt"].assumes, audit["shipped:old.txt"].verdict]).toEqual([
      expect.stringContaining("saved.txt"),
      "not-reproduced",
    ]);
  });

  test("an output that is named from the data has no name on the site, even among other files", () => {
    const paper = adopted({
      ".gitignore": "who.txt",
      "who.txt": "Lovelace",
      "out/README": "",
      "a.sh": `echo '${SVG("red")}' > out/$(cat who.txt).svg`,
    });
    expect(paper.page()).toMatch(/A file (in out|of a)/);
    expect(readFolder(join(paper.cwd, "site/dist")).join()).not.toContain("Lovelace");
  });

  test("adopting again drops a patch that no longer fits, and keeps the user's own keys", () => {
    const paper = adopted({ "a.sh": "set -e\ncd /Users/ann/study\necho 1" });
    paper.write({
      "a.sh": "echo 2",
      "pipeline/pipeline.yaml": `${paper.read("pipeline/pipeline.yaml")}    timeout: 50\n`,
    });
    const again = adopted(paper.cwd, ["a.sh"]);
    again.call("run", "--force");
    expect([again.steps().a.timeout, again.verdicts()["run:a"]]).toEqual([50, "reproduced"]);
  });

  test("what a failed script may have been about to write is taken on trust, until it has been made", () => {
    const paper = adopted({
      "1_fit.sh": 'set -e; cat raw.csv; for i in 1; do echo 2 > "out/est_$i.csv"; done',
      "2_table.sh": "set -e; cp out/est_1.csv table.txt",
      ...{ "out/est_1.csv": "99\n", "table.txt": "99\n" },
    });
    expect(paper.audit()["shipped:table.txt"].assumes).toContain("out/est_1.csv");
    paper.write({ "raw.csv": "" });
    const { verdict, assumes } = adopted(paper.cwd).audit()["shipped:table.txt"];
    expect([verdict, assumes]).toEqual(["not-reproduced", undefined]);
  });

  test("our rows are not published where they come from private data", () => {
    const paper = adopted({
      ".gitignore": "data/",
      "data/all.csv": "who,n\nZebulon,12345\n",
      "top.csv": "who,n\nA,1\n",
      "a.sh": "cp data/all.csv top.csv",
    });
    expect(paper.stdout).toContain("Zebulon");
    paper.page();
    expect(
      readFolder(join(paper.cwd, "site/dist")).filter(
        ([, bytes]) => /Zebulon|12345\b(?!\d)/.test(bytes) && bytes.includes("who"),
      ),
    ).toEqual([]);
  });

  test.each(["data/who.txt", ".who", "who.sh"])(
    "nor are the figures and errors that come from a private %s",
    (file) => {
      const scripts = {
        "a.sh": `cat ${file} > who.csv; echo '${SVG("red")}' | tee new.svg same.svg > other.svg`,
        "b.sh": "echo Error at $(cat who.csv) >&2; exit 1",
        "c.sh": `echo '${SVG("green")}' > open.svg; echo Error at $((6 * 7)) >&2; exit 1`,
      };
      const shipped = { "same.svg": `${SVG("red")}\n`, "other.svg": SVG("blue") };
      const paper = adopted({ ".gitignore": file, [file]: "Zebulon", ...scripts, ...shipped }, Object.keys(scripts));
      expect(paper.call("audit")).toMatch(/Error at Zebulon.*compare by eye.*not published.*new.svg.*other.svg/s);
      const page = paper.page();
      expect(page).toContain("Error at 42");
      expect(page.match(/(?<=<img[^>]*alt=")[^"]*/g)).toEqual(["same.svg", "open.svg"]);
      expect(readFolder(join(paper.cwd, "site/dist")).join()).not.toContain("Zebulon");
    },
  );

  test.each(BOTH_WAYS)("data beside the package is read as by hand, %s a namespace", (_, options) => {
    const parent = folder({
      "beside/d.csv": "x\n1\n",
      "study/data/d.csv": "x\n100\n",
      "study/a.sh": "set -e; cp ../beside/d.csv t.csv",
    });
    expect(adopted(join(parent, "study"), [], options).show("t")).toEqual([{ x: 1 }]);
  });

  test("a script goes after the one that makes its input, and data that is changed in place is taken as shipped", () => {
    const paper = adopted({
      "a.sh": "set -e; cp fit.csv t.csv",
      "b.sh": "set -e; cp data.csv fit.csv",
      "c.sh": "sed -i s/1/2/ old.csv",
      "fit.csv": "x\n9\n",
      "data.csv": "x\n1\n",
      "old.csv": "x\n1\n",
    });
    expect(Object.keys(paper.steps()).slice(0, 3)).toEqual(["b", "a", "c"]);
    expect([paper.show("t"), paper.show("old"), paper.read("old.csv")]).toEqual([[{ x: 1 }], [{ x: 2 }], "x\n1\n"]);
    expect(paper.steps().c.shipped).toEqual(["old.csv"]);
  });

  test("scripts that add to one file become one step, and a shipped file that is added to is made afresh", () => {
    const paper = adopted({
      "a.sh": "echo x >> t.csv",
      "b c.sh": "echo 1 >> t.csv",
      "d.sh": "wc -l t.csv",
      "t.csv": "x\n1\n",
    });
    expect(Object.keys(paper.steps())).toEqual(["a", "d", "t"]);
    expect([paper.show("t"), paper.verdicts()["shipped:t.csv"]]).toEqual([[{ x: 1 }], "reproduced"]);
  });

  test("a script gets its own folder, a folder to write in, and its name", () => {
    const paper = adopted(
      {
        "code/fit.sh": "set -e; cat '../data/wave {old}.csv' > '../my tables/a.csv'",
        "data/wave {old}.csv": "n\n1\n",
        "code/plot.sh": "echo",
      },
      ["code/fit.sh", "cd code && sh plot.sh"],
    );
    expect(paper.steps()).toMatchObject({ fit: { folder: "code", command: ["bash", "fit.sh"] }, plot: {} });
    expect([paper.show("a"), paper.computed()]).toEqual([[{ n: 1 }], []]);
  });

  test("a script that lists a folder sees the package's site/, and nothing that later scripts write", () => {
    const files = {
      "out/a.txt": "",
      "site/b.txt": "",
      "count.sh": "(echo n; find . -name '*.txt' | wc -l) > n.csv",
      "later.sh": "echo > out/b.txt",
    };
    const paper = adopted(files, ["count.sh", "later.sh"]);
    paper.call("run", "--force");
    expect(paper.show("n")).toEqual([{ n: 2 }]);
  });

  test("a result that changes between two runs is unseeded, until it has a seed", () => {
    const paper = adopted({
      "a.sh": "od -An -N8 -tu4 /dev/urandom > draws.txt",
      "b.sh": 'date; echo "Fitted 1 model in 0.$$ seconds"',
    });
    expect([paper.steps().a.twice, paper.steps().b.twice]).toEqual([true, undefined]);
    expect(paper.page()).toContain("a is unseeded");
    paper.write({ "a.sh": "echo 1 > draws.txt" });
    expect(paper.page()).not.toContain("unseeded");
  });

  test("without a namespace, it gives back an original that a script has changed", () => {
    const cwd = folder({ "notes.txt": "mine" });
    writeFiles(cwd, { "a.sh": `rm "${cwd.slice(0, 3)}""${cwd.slice(3)}"/notes.txt` });
    const { stderr, status } = recount(["adopt"], { cwd, ...BOTH_WAYS[1][1] });
    expect([status, stderr]).toEqual([1, expect.stringContaining("notes.txt changed in the project itself")]);
    expect(readFileSync(join(cwd, "notes.txt"), "utf8")).toBe("mine");
  });

  test("when it is told to stop, its copy of the data goes", async () => {
    const [paper, TMPDIR] = [project({ "a.sh": "sleep 60" }), folder()];
    const { child, ended } = paper.start("adopt a.sh", { env: { ...process.env, TMPDIR } });
    await eventually(() => readdirSync(TMPDIR).length).toBe(1);
    child.kill("SIGTERM");
    expect(await ended).toBe(143);
    await eventually(() => readdirSync(TMPDIR)).toEqual([]);
  });

  test("Stata's error is a failure, though it exits with 0", () => {
    const programs = folder({
      stata: '#!/bin/sh\nprintf ". use x\\nfile x.dta not found\\nr(601);\\n\\nend of do-file\\nr(601);\\n" > a.log\n',
    });
    chmodSync(join(programs, "stata"), 0o755);
    const paper = adopted({ "a.do": "use x" }, [], {
      env: { ...process.env, PATH: programs + delimiter + process.env.PATH },
    });
    expect(paper.stdout).toMatch(/Failed:\n.*file x.dta not found/);
  });

  test.skipIf(!has("make"))("a Makefile is remade, though its shipped targets are newer", () => {
    const paper = adopted({ Makefile: "b.csv: a.csv\n\tcp a.csv b.csv\n", "a.csv": "x\n1\n", "b.csv": "x\n9\n" }, [
      "Makefile",
    ]);
    expect([paper.show("b"), paper.computed()]).toEqual([[{ x: 1 }], []]);
  });

  describe.skipIf(!has("python3"))("Python", () => {
    test("a search for a helper is no listing of its folder", () => {
      const files = {
        "py/a.py": "import helper\nopen('a.txt', 'w')",
        "py/helper.py": "",
        "py/b.py": "import os\nprint(os.listdir('py'))",
      };
      const { a, b } = adopted(files, ["py/a.py", "py/b.py"]).steps();
      expect([a.inputs, b.inputs]).toEqual([["py/helper.py"], ["py/"]]);
    });

    test.each([
      'if not os.path.exists(out): open(out, "w").write("b\\n2\\n")',
      'try: open(out).read()\nexcept OSError: open(out, "w").write("b\\n2\\n")',
    ])("a script that skips its work is run without the shipped result (%#)", (code) => {
      const paper = adopted({
        "r/est.csv": "b\n99\n",
        "fit.py": `import os\nout = os.path.join("r", "e" + "st.csv")\n${code}`,
      });
      expect(paper.show("est")).toEqual([{ b: 2 }]);
    });

    test("a script that would run from its data's folder starts where its results belong", () => {
      const code =
        'import pathlib\nopen("t.csv", "w").write((pathlib.Path(__file__).resolve().parent / "data" / "a.csv").read_text() + "b.csv"[:0])';
      const paper = adopted({ "fit.py": code, "data/a.csv": "x\n1\n", "data/b.csv": "", "t.csv": "x\n1\n" });
      expect(paper.verdicts()["shipped:t.csv"]).toBe("reproduced");
    });

    test("a root in a variable is patched, and missing packages are listed first", () => {
      const paper = adopted({
        "a.py": 'ROOT = r"D:\\work\\study"\nopen(ROOT + "/n.csv", "w").write(open(ROOT + "/data/in.csv").read())',
        "b.py": "import os, absent_one\nfrom absent_two.sub import x\nprint(x)",
        "data/in.csv": "n\n1\n",
      });
      expect(paper.stderr).toMatch(
        /^Chose.*\nPython packages that are not installed: absent_one, absent_two\n.*pip install absent_one absent_two/,
      );
      expect(paper.show("n")).toEqual([{ n: 1 }]);
      expect(paper.stdout).toContain("b.py:1: ModuleNotFoundError");
    });
  });

  describe.skipIf(!has("Rscript"))("R", () => {
    test("the author's folder is patched and reported, and a text that only looks like a path is not", () => {
      const code =
        'install.packages("stats")\r\nsetwd("C:/Users/ann/study/data")\r\nwrite.csv(read.csv("In.CSV"), "out.csv", row.names = FALSE)\r\nplot(1)\r\n';
      const paper = adopted({ "fit.R": code, "data/in.csv": "x\n1\n", "tex.R": 'cat("\\\\\\\\toprule", "C:/x")' });
      expect([paper.show("out"), paper.read("fit.R")]).toEqual([[{ x: 1 }], code]);
      expect(paper.read("pipeline/changes.patch")).not.toContain("tex.R");
      const page = paper.page();
      expect(page).toMatch(/What we changed.*setwd\(&quot;@PROJECT@\/data&quot;\).*What fit draws on the screen <img/);
      expect(page).not.toContain("Users/ann");
    });

    test("each of the author's folders has its own place", () => {
      const code =
        'setwd("/Users/me/proj/raw/"); n <- length(list.files())\nsetwd("/Users/me/proj/"); write.csv(data.frame(n), "out/n.csv", row.names = FALSE)';
      expect(adopted({ "a.R": code, "raw/a": "", "raw/b": "", "out/n.csv": "" }).show("n")).toEqual([{ n: 2 }]);
    });

    test("scripts that need one session share one, which goes on after an error", () => {
      const paper = adopted({
        "1_load.R": "x <- 2",
        "2_bad.R": 'stop("no ", x)',
        "3_fit.R": 'write.csv(data.frame(x), "x.csv", row.names = FALSE)',
      });
      expect([paper.show("x"), paper.computed()]).toEqual([[{ x: 2 }], []]);
      expect(paper.stdout).toContain("2_bad.R: Error: no 2");
    });

    test.skipIf(!has("Rscript", "-e", "library(rmarkdown)"))("R Markdown is knitted, and its numbers compared", () => {
      const paper = adopted({
        "doc/a.Rmd": "---\ntitle: T\n---\n\n```{r}\n1.25 * 2\n```\n",
        "doc/a.html": "<h1>T</h1><pre><code>## [1] 3.5</code></pre>",
      });
      expect(paper.audit()["shipped:doc/a.html"].differences[0]).toMatchObject({ theirs: "3.5", ours: "2.5" });
    });
  });

  test.skipIf(!has("jupyter", "nbconvert", "--version"))(
    "a notebook is run with a kernel that is here, and compared",
    () => {
      const outputs = [{ output_type: "stream", name: "stdout", text: ["mean 3.5\n"] }];
      const cells = [{ cell_type: "code", metadata: {}, execution_count: 1, source: ["print('mean', 2.5)"], outputs }];
      const metadata = { kernelspec: { name: "my-env", display_name: "Mine", language: "python" } };
      const paper = adopted({ "a.ipynb": JSON.stringify({ nbformat: 4, nbformat_minor: 2, metadata, cells }) }, [
        "--once",
      ]);
      expect(paper.audit()["shipped:a.ipynb"].differences[0]).toMatchObject({ theirs: "3.5", ours: "2.5" });
      expect(existsSync(join(paper.cwd, "a.nbconvert.ipynb"))).toBe(false);
    },
  );
});

test.each([
  [{ "run_all.R": 'source("a.R")', "a.R": "x", "b.R": "x" }, ["run_all.R"]],
  [
    { "10_c.R": "x", "2_b.py": "x", "00_functions.R": "f <- function() {\n  1\n}", "notes.R": "x" },
    ["2_b.py", "10_c.R"],
  ],
  [
    { Makefile: "paper.pdf:\n\tlatexmk", "main.R": "x", "fig.R": 'source("h.R")', "h.R": "x", "tests/t.R": "x" },
    ["fig.R", "main.R"],
  ],
  [{ Makefile: "a.csv:\n\tpython a.py", "a.py": "x" }, ["Makefile"]],
  [{ "workflow/Snakefile": "rule a:", "a.py": "x" }, ["workflow/Snakefile"]],
  [{ "2D_a.py": "x", "3D_a.py": "x", "fig.R": "library(a); plot(1)" }, ["2D_a.py", "3D_a.py", "fig.R"]],
  [{ "a.py": "x", "b.py": '"""\nAs a.py\n"""\nx' }, ["a.py", "b.py"]],
  [{ "a.m": "x = 1", "f.m": "function y = f()\ny = 1" }, ["a.m"]],
])("of %j it chooses %j", (files, scripts) => {
  expect(discover(new Package(folder(files), () => false)).scripts).toEqual(scripts);
});

test.each([
  ['write.csv(clean("raw.csv"), file.path("out", "t.csv"))', ["t.csv"]],
  ['to <- "fit.rds"\nfrom <- "raw.rds"\n# saveRDS(readRDS(from), to)', ["fit.rds"]],
  ['open("out.csv", "w").write(open("in.csv").read())', ["out.csv"]],
  ['pd.read_csv("in.csv").to_csv("out.csv"); log.write("a.csv")', ["out.csv"]],
  ['include_graphics("map.png"); table(x, "t.tex")', ["t.tex"]],
  ["sort in.txt > out.txt", ["out.txt"]],
])("%s writes %j", (code, names) => {
  expect(namesWrittenBy(code)).toEqual(names);
});

test.each([
  ["fit.R", ["Rscript", "fit.R"]],
  ["./fit.R --n 5 'a b'", ["Rscript", "fit.R", "--n", "5", "a b"]],
  ["run.sh", ["sh", "run.sh"]],
  ["sim.jl", ["julia", "sim.jl"]],
  ["julia sim.jl 5", ["julia", "sim.jl", "5"]],
  ["cd code && make", ["sh", "-c", "cd code && make"]],
  ["fit.sas", /does not know what runs fit.sas/],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: It is a shell's syntax.
  ["echo ${}", /not a command that a shell can read/],
  ["gone.py", /gone.py does not exist/],
])("%s is understood", (line, expected) => {
  const root = folder({ "fit.R": "", "run.sh": "#!/bin/sh\n", "sim.jl": "", "fit.sas": "" });
  if (Array.isArray(expected)) expect(toScript(root, line).argv).toEqual(expected);
  else expect(() => toScript(root, line)).toThrow(expected);
});
