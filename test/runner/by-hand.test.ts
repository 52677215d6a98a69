// A command gives what it gives by hand, and changes nothing. test/system/as-by-hand.test.ts tries many more idioms.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, truncateSync } from "node:fs";
import { delimiter, join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { canIsolate } from "../../src/runner/host/command/isolation.ts";
import { BOTH_WAYS, cli, folder, writeFiles } from "../support/cli.ts";
import { has } from "../support/programs.ts";
import { project } from "../support/project.ts";

const steps = (experiments, files = {}) =>
  project({ "pipeline/pipeline.yaml": `folder: ..\nexperiments:\n${experiments}`, ...files });
const single = (code, files = {}) =>
  steps("  a: { command: [sh, a.sh], inputs: [], stdout: out.txt }", { "a.sh": code, ...files });
const printed = (paper, options) => {
  paper.succeed("checkout", options);
  return paper.read("out.txt");
};
/** A path that is spelled out could be led to the copy. */
const inTwo = (path) => `"${path.slice(0, 3)}""${path.slice(3)}"`;

describe.skipIf(process.platform === "win32")("as by hand", () => {
  test.skipIf(!canIsolate())("the project's own path shows the copy, and nothing outside it can be changed", () => {
    const [paper, outside] = [single("", { "data.txt": "mine\n" }), folder({ "notes.txt": "mine" })];
    paper.write({
      "a.sh": `cd ${inTwo(paper.root)}; pwd; cat data.txt; rm data.txt; echo 1 > /tmp/recount-test-passing`,
    });
    expect(printed(paper)).toBe(`${paper.root}\nmine\n`);
    expect([paper.read("data.txt"), existsSync("/tmp/recount-test-passing")]).toEqual(["mine\n", false]);
    paper.write({ "a.sh": `echo spoilt > ${outside}/notes.txt` });
    expect(paper.fail("run")).toContain(`It tried to write ${outside}/notes.txt`);
    expect(readFileSync(join(outside, "notes.txt"), "utf8")).toBe("mine");
  });

  test("where the system forbids that, a change to the project fails the task by name, and is undone", () => {
    const paper = single("", { "data.txt": "mine" });
    const programs = folder({ unshare: "#!/bin/sh\nexit 1\n" });
    chmodSync(join(programs, "unshare"), 0o755);
    const options = { env: { ...process.env, PATH: programs + delimiter + process.env.PATH } };
    paper.write({ "a.sh": `echo spoilt > ${paper.root}/data.txt; cat data.txt` });
    expect([printed(paper, options), paper.read("data.txt")]).toEqual(["spoilt\n", "mine"]);
    paper.write({ "a.sh": `echo spoilt > ${inTwo(paper.root)}/data.txt` });
    expect(paper.fail("run", options)).toContain("data.txt changed in the project itself");
    expect(paper.read("data.txt")).toBe("mine");
    paper.write({ "a.sh": `rm -r ${inTwo(paper.root)}/*` });
    paper.fail("run", options);
    expect([paper.read("data.txt"), paper.read("content/index.md")]).toEqual(["mine", "# Paper\n"]);
    const outside = folder({ "notes.txt": "mine" });
    paper.write({ "a.sh": `sleep 0.05; echo spoilt > ${outside}/notes.txt` });
    expect(paper.fail("run", options)).toContain(`It wrote ${outside}/notes.txt`);
  });

  test.each([
    ["ends", "true"],
    ["is killed", 'kill -9 "$(cat "$RECOUNT_PROJECT/pid")"'],
  ])("a change that may be the user's stays, and the earlier version is kept, if the run %s", async (_, ending) => {
    const [, options] = BOTH_WAYS[1];
    const paper = single(`echo new > "$RECOUNT_PROJECT/data.txt"; ${ending}`, { "data.txt": "mine" });
    const run = paper.start("run", options);
    paper.write({ pid: String(run.child.pid) });
    await once(run.child, "close");
    paper.write({ "a.sh": "true" });
    const said = paper.call("run", options).stderr + run.output();
    const [, kept] = /data.txt.* changed while scripts ran.* is in (\S+)\./.exec(said);
    expect([paper.read("data.txt"), paper.read(`${kept}/data.txt`)]).toEqual(["new\n", "mine"]);
  });

  test.each(BOTH_WAYS)("a large file may be read and added to, %s a namespace", (_, options) => {
    const paper = steps("  a: { command: [sh, -c, 'echo 1 >> big; wc -c < big'], inputs: [big], stdout: out.txt }", {
      big: "",
    });
    truncateSync(join(paper.root, "big"), 60e6);
    expect(printed(paper, options).trim()).toBe("60000002");
    expect(readFileSync(join(paper.root, "big"))).toHaveLength(60e6);
  });

  test.each(BOTH_WAYS)(
    "what it starts in the background is waited for, and a signal is named, %s a namespace",
    (_, options) => {
      expect(printed(single("(sleep 0.2; echo late) &"), options)).toBe("late\n");
      expect(single("kill -SEGV $$").fail("run", options)).toContain("was killed by SIGSEGV");
    },
  );

  test.skipIf(process.getuid?.() !== 0 || !canIsolate())("output that a full disk has cut short is no result", () => {
    const [paper, TMPDIR] = [single("head -c 3000000 /dev/zero; true"), folder()];
    const script = `mount -t tmpfs -o size=1m tmpfs "$TMPDIR" && "${process.execPath}" "${cli}" run`;
    const { stderr } = spawnSync("unshare", ["--mount", "sh", "-c", script], {
      cwd: paper.root,
      env: { ...process.env, TMPDIR },
    });
    expect(String(stderr)).toContain("The temporary disk is full");
  });

  test("a saved result that lies on disk is not given to a script that can make it", () => {
    const paper = single("[ -f fit.txt ] || echo fresh > fit.txt; cat fit.txt", { "fit.txt": "old\n" });
    expect(printed(paper)).toBe("fresh\n");
  });

  test.each(BOTH_WAYS)("a file whose name comes from the data counts, %s a namespace", (_, options) => {
    for (const [program, path] of [
      ["cat", "ids.txt"],
      ["zcat <", "ids.gz"],
    ]) {
      const paper = single(`for id in $(${program} ${path}); do [ -f "$id.csv" ] && cat "$id.csv"; done; true`, {
        "ids.txt": "anna bért",
        "ids.gz": gzipSync("anna bért"),
        "anna.csv": "1",
      });
      expect(printed(paper, options)).toBe("1");
      expect(paper.succeed("status", options)).toContain("1 of 1");
      paper.write({ "bért.csv": "2" });
      expect(printed(paper, options)).toBe("12");
    }
  });

  test.each(BOTH_WAYS)("so does all that is below a folder outside that it names, %s a namespace", (_, options) => {
    const outside = folder({ "raw/a.txt": "1" });
    const paper = single(`data=${outside}; cat $data/raw/a.txt`);
    expect(printed(paper, options)).toBe("1");
    writeFiles(outside, { "raw/a.txt": "22" });
    expect(printed(paper, options)).toBe("22");
  });

  test.each(BOTH_WAYS)("and so do a language's packages, %s a namespace", (_, options) => {
    const installed = (version) => ({
      "node_modules/k.js": `module.exports = ${version}`,
      "package-lock.json": `${version}`,
    });
    const paper = steps(
      `  a: { command: [node, -p, 'require("k")'], inputs: [] }
  b: { command: [sh, -c, "node b.cjs"], inputs: [b.cjs] }`,
      { "b.cjs": 'console.log(require("k"))' },
    );
    for (const version of [1, 2]) {
      paper.write(installed(version));
      expect([paper.show("a", options), paper.show("b", options)]).toEqual([version, version]);
    }
  });

  test
    .skipIf(!canIsolate() || !has("strace", "-V"))
    .each([
      ["sh", 'cd "$(cat where)"; cat a.txt; [ -f b.txt ] && cat b.txt; true'],
      ["sh", 'cat "$(cat where)"/*.txt'],
      ...(has("python3")
        ? [
            [
              "python3",
              'import ctypes\nc = ctypes.CDLL(None)\nc.sendfile(1, c.open(open("where", "rb").read() + b"/a.txt", 0), None, 9)',
            ],
          ]
        : []),
    ])("with strace, a path outside counts however it is made, by %s: %s", (program, code) => {
    const outside = folder({ "a.txt": "1" });
    const paper = steps(`  a: { command: [${program}, job], inputs: [where], stdout: out.txt }`, {
      job: code,
      where: outside,
    });
    expect(printed(paper)).toBe("1");
    paper.write({ "unrelated.txt": "" });
    expect(paper.computed()).toEqual({});
    writeFiles(outside, { "a.txt": "2" });
    expect(printed(paper)).toBe("2");
    writeFiles(outside, { "b.txt": "3" });
    expect(printed(paper)).toBe(program === "sh" ? "23" : "2");
  });

  test("an earlier step's output is seen by name, and cannot be read unlisted", () => {
    const paper = steps(`  sim: { command: [sh, -c, "echo 5 > draws/1.csv"], inputs: [], outputs: [draws/1.csv] }
  a: { command: [sh, -c, "ls draws; true"], inputs: [], stdout: out.txt }
  later: { command: [sh, -c, "echo 6 > draws/2.csv"], inputs: [], outputs: [draws/2.csv] }`);
    expect(printed(paper)).toBe("1.csv\n");
    paper.edit("pipeline/pipeline.yaml", "ls draws", "test -s draws/1.csv && cat draws/1.csv");
    expect(paper.fail("run")).toMatch(/It reads draws\/1.csv, which sim writes.*Add draws\/1.csv to its "inputs"/s);
  });

  test.each(BOTH_WAYS)(
    "empty folders, links and the order of times reach the next step, %s a namespace",
    (_, options) => {
      const paper = steps(
        `  make: { command: [sh, make.sh], inputs: [], outputs: [out/, rejects] }
  a: { command: [sh, -c, "ls rejects; readlink out/latest; ls -t out/latest/"], inputs: [out/, rejects], stdout: out.txt }`,
        {
          "make.sh":
            "mkdir rejects out/v2; for f in a c b; do echo > out/v2/$f; sleep 0.02; done; ln -s $PWD/out/v2 out/latest",
        },
      );
      expect(printed(paper, options)).toBe("v2\nb\nc\na\n");
      expect(existsSync(join(paper.root, "rejects"))).toBe(true);
    },
  );

  test.each([
    ["sh inner.sh; echo end", "inner.sh: a failed"],
    ["no-such-program; echo end", "no-such-program"],
    ['bash -c "./inner.sh; echo end"', "inner.sh: a failed"],
    ...(has("python3")
      ? [['"$(python3 -c "import sys; print(sys.executable)")" inner.py; echo end', "inner.py:2: a failed"]]
      : []),
  ])("%s is a failure", (code, message) => {
    const paper = single(code, { "inner.sh": "#!/bin/sh\nexit 3", "inner.py": "\n1 / 0" });
    chmodSync(join(paper.root, "inner.sh"), 0o755);
    expect(paper.fail("run")).toContain(message);
  });

  test("a command that is tried and may fail is none", () => {
    expect(printed(single('sh -c "exit 1" || echo no; grep -c x a.sh > /dev/null'))).toBe("no\n");
    expect(printed(single(`awk 'BEGIN { system("no-such-program") }'; echo end`))).toBe("end\n");
  });

  test("nor is a script that answers a question, or Python's code that is only counted", () => {
    const files = { "has_gpu.sh": "exit 1", "m.py": "x\n" };
    expect(printed(single("if sh has_gpu.sh; then echo yes; fi; cat m.py", files))).toBe("x\n");
  });

  test.skipIf(!canIsolate())("a temporary file from some run by hand is not taken for another step's", () => {
    const TMPDIR = folder({ "mid.txt": "1" });
    expect(single(`cat ${TMPDIR}/mid.txt`).fail("run", { env: { ...process.env, TMPDIR } })).toContain(
      "may be an old copy",
    );
  });

  test("only a script that is given the seed goes stale with it", () => {
    const paper = steps(`  a: { command: [echo], inputs: [], stdout: out.txt }
  value: { command: [echo, "1"] }`);
    paper.computed();
    paper.edit("pipeline/pipeline.yaml", "folder:", "seed: 2\nfolder:");
    expect(Object.keys(paper.computed())).toEqual(["value"]);
  });

  test("a patch changes the copy alone, and says when it no longer fits", () => {
    const paper = single("echo theirs\n", {
      "fix.patch": "--- a/a.sh\n+++ b/a.sh\n@@ -1 +1 @@\n-echo theirs\n+echo ours; test -f @PROJECT@/a.sh\n",
    });
    paper.edit("pipeline/pipeline.yaml", "experiments:", "patch: fix.patch\nexperiments:");
    expect([printed(paper), paper.read("a.sh")]).toEqual(["ours\n", "echo theirs\n"]);
    paper.edit("fix.patch", "ours", "others");
    expect(paper.computed()).toEqual({ a: "the patch to a.sh changed" });
    paper.write({ "a.sh": "echo revised\n" });
    expect(paper.fail("run")).toContain("a.sh: a failed: The pipeline's patch no longer fits");
  });
});
