import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { BOTH_WAYS, folder, writeFiles } from "../support/cli.ts";
import { has } from "../support/programs.ts";
import { project } from "../support/project.ts";

const single = (code, files = {}) =>
  project({
    "pipeline/pipeline.yaml": "experiments: { a: { command: [python3, a.py] } }",
    "pipeline/a.py": code,
    ...files,
  });

/** Makes a virtual environment in the project, and gives the folder of its packages. */
function virtualEnvironment(paper, name) {
  execFileSync("python3", ["-m", "venv", "--without-pip", name], { cwd: paper.root });
  const ask = "import sysconfig; print(sysconfig.get_path('purelib'))";
  return relative(paper.root, String(execFileSync(join(paper.root, name, "bin/python"), ["-c", ask])).trim());
}

describe.skipIf(!has("python3") || process.platform === "win32")("Python", () => {
  test("upgrading a loaded package reruns the task and says so, and installing another does not", () => {
    const paper = project({
      "pipeline/pipeline.yaml": `folder: ..
experiments:
  direct: { command: [.venv/bin/python, a.py] }
  wrapped: { command: [sh, -c, ".venv/bin/python a.py"], inputs: [a.py] }`,
      "a.py": "import pkg, editable; print(pkg.K + editable.K)",
      "src/editable.py": "K = 10",
    });
    const packages = virtualEnvironment(paper, ".venv");
    paper.write({ [`${packages}/pkg/__init__.py`]: "K = 1", [`${packages}/editable.pth`]: join(paper.root, "src") });
    expect(paper.show("direct")).toBe(11);
    expect(paper.show("wrapped")).toBe(11);
    paper.write({ [`${packages}/other.py`]: "", [`${packages}/other-1.0.dist-info/METADATA`]: "" });
    expect(paper.computed()).toEqual({});
    paper.write({ [`${packages}/pkg/__init__.py`]: "K = 2" });
    expect(paper.computed()).toEqual({ direct: "Python package pkg changed", wrapped: "Python package pkg changed" });
    paper.write({ "src/editable.py": "K = 20" });
    expect(paper.computed("direct")).toEqual({ direct: "src/editable.py changed" });
    paper.write({ [`${packages}/editable.py`]: "K = 30" });
    expect(paper.show("direct")).toBe(32);
    expect(existsSync(join(paper.root, "src/__pycache__"))).toBe(false);
  });

  test("a module that it tried in vain is a dependency, and going back to an environment finds its result", () => {
    const [empty, full] = [folder(), folder({ "exact.py": "K = 2" })];
    const paper = single("try: from exact import K\nexcept ImportError: K = 1\nprint(K)");
    const using = (PYTHONPATH) => ({ env: { ...process.env, PYTHONPATH } });
    expect([empty, full].map((path) => paper.show("a", using(path)))).toEqual([1, 2]);
    expect(paper.succeed("status", using(empty))).toBe("1 of 1 tasks are up to date.\n");
    writeFiles(empty, { "exact/__init__.py": "K = 3" });
    expect(paper.show("a", using(empty))).toBe(3);
  });

  test("a socket fits under a temporary folder as long as that of macOS", () => {
    const TMPDIR = join(folder(), "x".repeat(56)).slice(0, 56);
    writeFiles(TMPDIR, { keep: "" });
    const paper = single(
      'import multiprocessing as mp\nif __name__ == "__main__":\n  with mp.Manager() as m: print(len(m.list([1])))',
    );
    expect(paper.show("a", { env: { ...process.env, TMPDIR } })).toBe(1);
  });

  test("activating another environment reruns the task", () => {
    const paper = single("import pkg; print(pkg.K)");
    for (const [name, value] of Object.entries({ one: 1, two: 2 })) {
      paper.write({ [`${virtualEnvironment(paper, name)}/pkg.py`]: `K = ${value}` });
      const env = { ...process.env, PATH: join(paper.root, name, "bin") + delimiter + process.env.PATH };
      expect(paper.show("a", { env })).toBe(value);
    }
  });

  test("a file or folder that it reaches by an absolute path is a dependency", () => {
    const outside = folder({ "x.txt": "1", "many/a": "" });
    const paper = single(
      `import os\nos.chdir("${outside}")\nprint([int(open("x.txt").read()), len(os.listdir("many"))])`,
    );
    expect(paper.show("a")).toEqual([1, 1]);
    expect(paper.computed()).toEqual({});
    writeFiles(outside, { "x.txt": "2" });
    expect(paper.computed().a).toMatch(/x.txt changed$/);
    writeFiles(outside, { "many/b": "" });
    expect(paper.show("a")).toEqual([2, 2]);
  });

  test("so is a file that it only looks for, and a glob finds the files that it was not given", () => {
    const outside = folder();
    const paper = single(`import os.path\nprint(int(os.path.exists("${outside}/flag")))`);
    expect(paper.show("a")).toBe(0);
    writeFiles(outside, { flag: "" });
    expect(paper.show("a")).toBe(1);
    paper.write({
      "pipeline/a.py": 'import pathlib\nprint(len(list(pathlib.Path("../data").glob("*.csv"))))',
      "data/a.csv": "",
    });
    expect(paper.call("run").stderr).toContain("a may look for ../data/a.csv, and so ran again");
    expect(paper.show("a")).toBe(1);
  });

  test("without a namespace, going to the project's folder leads to the copy, and writing to it is refused", () => {
    const [, options] = BOTH_WAYS[1];
    const paper = project({ "data.csv": "x\n1" });
    paper.write({
      "pipeline/pipeline.yaml": `folder: ..
experiments:
  moves: { command: [python3, moves.py], outputs: [out.csv] }
  writes: { command: [python3, writes.py] }
  peeks: { command: [python3, peeks.py] }`,
      // A path that is spelled out would be led to the copy before the script ran.
      "root.py": `ROOT = bytes.fromhex("${Buffer.from(paper.root).toString("hex")}").decode()`,
      "moves.py": 'import os, shutil, root\nos.chdir(root.ROOT)\nshutil.copy("data.csv", "out.csv")',
      "writes.py": 'import root\ntry: open(root.ROOT + "/data.csv", "w")\nexcept OSError: print(1)',
      "peeks.py": 'import root\nprint(len(open(root.ROOT + "/out.csv").read()))',
    });
    expect(paper.fail("run writes", options)).toMatch(/It tried to write \S+data.csv/);
    expect(paper.show("moves", options).files).toMatchObject([{ path: "out.csv", size: 3 }]);
    expect([paper.read("data.csv"), existsSync(join(paper.root, "out.csv"))]).toEqual(["x\n1", false]);
    paper.succeed("checkout", options);
    expect(paper.fail("run peeks", options)).toMatch(/reads \S+out.csv by its absolute path/);
  });

  test("an error is placed at its line, and an interpreter that cannot report is refused", () => {
    expect(single("x = 1\nx / 0").fail("run")).toMatch(/pipeline\/a.py:2: a failed.*ZeroDivisionError/s);
    const isolated = { "pipeline/pipeline.yaml": "experiments: { a: { command: [python3, -I, a.py] } }" };
    expect(single("print(1)", isolated).fail("run")).toContain("without the options -I");
  });
});
