import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readFolder } from "../../src/core/files.ts";
import { toScript } from "../../src/project/adopt/scripts.ts";
import { folder, recount, writeFiles } from "../support/cli.ts";
import { has } from "../support/programs.ts";

function adopted(files, ...scripts) {
  const cwd = folder(files);
  const result = recount(["adopt", ...scripts], { cwd });
  const call = (...args) => {
    const { status, stdout, stderr } = recount(args, { cwd });
    expect(status, stderr).toBe(0);
    return stdout;
  };
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  return {
    ...result,
    cwd,
    call,
    read,
    pipeline: () => parse(read("pipeline/pipeline.yaml")),
    computed: () =>
      JSON.parse(call("run", "--json")).flatMap(({ name, status }) => (status === "computed" ? name : [])),
  };
}

describe.skipIf(process.platform !== "linux")("adopt", () => {
  const survey = {
    "README.md": "# Wages *and* {{ prices }}\n",
    "raw data/north.csv": "1\n2\n",
    "raw data/south.csv": "4\n",
    "unused.csv": "secret\n",
    "Code/1 merge.sh": 'mkdir -p work; (echo wage; cat "raw data"/*.csv) > work/all.csv',
    "Code/mean.awk": 'NR > 1 { sum += $1 } END { print "n,mean"; printf "%d,%.12f\\n", NR - 1, sum / (NR - 1) }',
    "Code/3_draw.sh": `echo '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>' > "Results/Figure 1.svg"; cat Results/mean.csv`,
    "Results/mean.csv": "n,mean\n3,2.33333333333333\n",
    "work/all.csv": "wage\n1\n2\n5\n",
  };
  const scripts = ["Code/1 merge.sh", "awk -f Code/mean.awk work/all.csv > Results/mean.csv", "Code/3_draw.sh"];

  test("it writes narrow steps and a page, compares the shipped outputs, and changes nothing", () => {
    const paper = adopted(survey, ...scripts);
    expect(paper.status, paper.stderr).toBe(0);
    expect(paper.stdout).toMatch(/Results\/mean.csv +equal within rounding.*work\/all.csv +different +at line 4/s);
    const { merge, mean, draw } = paper.pipeline().experiments;
    expect(merge).toEqual({ command: ["bash", "Code/1 merge.sh"], inputs: ["raw data/"], outputs: ["work/all.csv"] });
    expect(mean.inputs).toEqual(["Code/mean.awk", "work/all.csv"]);
    expect(draw).toMatchObject({ inputs: ["Results/mean.csv"], outputs: ["Results/Figure 1.svg"] });
    const kept = readFolder(paper.cwd).filter(([path]) => !/^(pipeline|content)\//.test(path));
    expect(Object.fromEntries(kept.map(([path, bytes]) => [path, String(bytes)]))).toEqual(survey);

    paper.call("build");
    expect(paper.read("site/dist/index.html")).toMatch(/Wages \*and\* \{\{ prices \}\}.*2\.333.*<img/s);
    writeFiles(paper.cwd, { "Code/3_draw.sh": `${survey["Code/3_draw.sh"]}\n# edited`, "unused.csv": "" });
    expect(paper.computed()).toEqual(["draw"]);
    writeFiles(paper.cwd, { "raw data/west.csv": "5\n" });
    expect(JSON.parse(paper.call("show", "mean-csv"))).toEqual([{ n: 4, mean: 3 }]);
    expect(recount(["adopt", ...scripts], { cwd: paper.cwd }).stderr).toContain("exists already");
  });

  test("the page has an output's rows or text only if the package ships it and git does not ignore it", () => {
    const files = {
      ".gitignore": "kept/\n",
      "a.sh": `mkdir -p open; for out in shipped.csv new.csv kept/old.csv kept/$(echo enaJ | rev).csv open/$(echo enaJ | rev)1.csv new.txt; do printf "who\\nIN-$out\\n" | tr . _ > $out; done`,
      "b.sh": "echo IN-printed",
      "shipped.csv": "who\n",
      "kept/old.csv": "who\n",
    };
    const paper = adopted(files, "a.sh", "b.sh");
    const published = () => {
      paper.call("build");
      const pages = readFolder(join(paper.cwd, "site/dist")).filter(([path]) => !path.includes("/source/"));
      return [...new Set(pages.join().match(/IN-\w+|[Jj]ane/g))];
    };
    expect(published()).toEqual(["IN-shipped_csv"]);
    const lines = paper.stdout.match(/\[`.*\)$/gm);
    expect(lines).toHaveLength(6);
    writeFiles(paper.cwd, { "content/index.md": lines.filter((line) => /txt/.test(line)).join("\n") });
    expect(published().sort()).toEqual(["IN-new_txt", "IN-printed"]);
  });

  test("a failing script shows its own error, and nothing is written", () => {
    const paper = adopted({ "a.sh": "echo 1 > a.csv", "b.sh": "\ncat missing.csv" }, "a.sh", "b.sh");
    expect(paper.status).toBe(1);
    expect(paper.stderr).toMatch(/\[2\/2\] b.sh.*b.sh failed.*missing.csv: No such file/s);
    expect(["pipeline", "content", "a.csv"].some((name) => existsSync(join(paper.cwd, name)))).toBe(false);
  });

  test("scripts that write one file become one step", () => {
    const paper = adopted(
      { "a.sh": "echo x > t.csv", "b c.sh": "echo 1 >> t.csv", "d.sh": "wc -l t.csv" },
      "a.sh",
      "b c.sh",
      "d.sh",
    );
    expect(paper.stdout).toContain("a.sh, b c.sh are one step");
    expect(paper.pipeline().experiments.d).toEqual({
      command: ["bash", "d.sh"],
      inputs: ["t.csv"],
      stdout: "printed/d.txt",
    });
    expect(JSON.parse(paper.call("show", "t"))).toEqual([{ x: 1 }]);
  });

  test.each([
    [["sed -i s/1/2/ data.csv"], /reads data.csv and then writes over it/],
    [
      ["cp data.csv copy.csv", "echo 2 > data.csv"],
      /reads the package's own data.csv, which echo 2 > data.csv then writes over/,
    ],
  ])("data that is rewritten in place is refused (%#)", (lines, message) => {
    const paper = adopted({ "data.csv": "1\n" }, ...lines);
    expect(paper.stderr).toMatch(message);
    expect([paper.status, paper.read("data.csv")]).toEqual([1, "1\n"]);
  });

  test("a shipped file that a script adds to is made afresh, and a passing file has its folder", () => {
    const files = {
      "log.csv": "x\n1\n",
      "tmp/.keep": "",
      "a.sh": "echo 1 > tmp/t; (echo x; cat tmp/t) >> log.csv; rm tmp/t",
    };
    const paper = adopted(files, "a.sh");
    expect(paper.stdout).toMatch(/log.csv +identical/);
    expect(JSON.parse(paper.call("show", "log"))).toEqual([{ x: 1 }]);
  });

  test("a folder that the scripts expect is made, and a command that leaves nothing is no step", () => {
    const paper = adopted(
      { "a.sh": "set -e; echo n > 'out/my tables/a.csv'; echo 1 >> 'out/my tables/a.csv'" },
      "mkdir logs",
      "a.sh",
    );
    expect(paper.stderr).toContain("again, with the folder out/my tables");
    expect(Object.keys(paper.pipeline().experiments)).toEqual(["a", "a-csv"]);
    expect(JSON.parse(paper.call("show", "a-csv"))).toEqual([{ n: 1 }]);
  });

  test("a saved result that the package ships is computed afresh, and a true input is kept", () => {
    const paper = adopted(
      {
        "temp/cache.csv": "x\n99\n",
        "results/given.csv": "1\n",
        "a.sh":
          "set -e; [ -e temp/cache.csv ] || { echo x; cat results/given.csv; } > temp/cache.csv; cat results/given.csv >/dev/null; cp temp/cache.csv boot.csv",
      },
      "a.sh",
    );
    expect(paper.stdout).toMatch(/temp\/cache.csv +different/);
    expect(paper.pipeline()).toMatchObject({ experiments: { a: { inputs: ["results/given.csv"] } } });
    expect(Object.keys(paper.pipeline().tables)).toEqual(["boot"]);
    expect(JSON.parse(paper.call("show", "boot"))).toEqual([{ x: 1 }]);
  });

  test("a script that lists a folder does not see what later scripts put there", () => {
    const files = { "out/a": "", "count.sh": "(echo n; ls out | wc -l) > n.csv", "later.sh": "echo > out/b" };
    expect(JSON.parse(adopted(files, "count.sh", "later.sh").call("show", "n"))).toEqual([{ n: 1 }]);
  });

  test("when it is told to stop, its copy of the data goes", () => {
    const [cwd, TMPDIR] = [folder({ "a.sh": "kill -TERM $PPID" }), folder()];
    const { status } = recount(["adopt", "a.sh"], { cwd, env: { ...process.env, TMPDIR } });
    expect([status, readdirSync(TMPDIR)]).toEqual([143, []]);
  });

  test.skipIf(!has("python3"))("Python's search for a helper is no listing of its folder", () => {
    const files = {
      "py/a.py": "import helper\nopen('a.txt', 'w')",
      "py/helper.py": "",
      "py/b.py": "import os\nprint(os.listdir('py'))",
    };
    const { a, b } = adopted(files, "py/a.py", "py/b.py").pipeline().experiments;
    expect([a.inputs, b.inputs]).toEqual([["py/helper.py"], ["py/"]]);
  });
});

test.each([
  ["fit.R", ["Rscript", "fit.R"]],
  ["./fit.R --n 5 'a b'", ["Rscript", "fit.R", "--n", "5", "a b"]],
  ["run.sh", ["sh", "run.sh"]],
  ["julia sim.jl", ["julia", "sim.jl"]],
  ["cd code && make", ["sh", "-c", "cd code && make"]],
  ["sim.jl", /does not know what runs sim.jl/],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: It is a shell's syntax.
  ["echo ${}", /not a command that a shell can read/],
  ["gone.py", /gone.py does not exist/],
])("%s is understood", (line, expected) => {
  const root = folder({ "fit.R": "", "run.sh": "#!/bin/sh\n", "sim.jl": "" });
  if (Array.isArray(expected)) expect(toScript(root, line).argv).toEqual(expected);
  else expect(() => toScript(root, line)).toThrow(expected);
});
