// What differs between operating systems, disks and users.
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isWithin } from "../../src/config/path-pattern.ts";
import { hash } from "../../src/core/hash.ts";
import { hostEnvironment } from "../../src/runner/environment.ts";
import { Scratch } from "../../src/runner/host/command/scratch.ts";
import { Stage } from "../../src/runner/host/command/stage.ts";
import { isIncidental } from "../../src/runner/system-paths.ts";
import { folder } from "../support/cli.ts";
import { project } from "../support/project.ts";

test("a path on another drive or a share is outside the project", () => {
  expect(["D:/out.csv", "//server/share/a", "../a", "..a", "a/b"].filter((path) => isWithin(path, ""))).toEqual([
    "..a",
    "a/b",
  ]);
});

test("Windows is told no locale that it lacks", () => {
  expect(Object.values(hostEnvironment({}, "win32"))).not.toContain("C.UTF-8");
});

test("data on a removable disk counts, and the system's own files beside it do not", () => {
  const system = ["/run/systemd/a", "/dev/urandom", "/etc/localtime", "/home/a/.cache/fonts"];
  const data = ["/run/media/a/disk/trial.csv", "/run/user/1000/gvfs/share/trial.csv", "/dev/shm/trial.csv"];
  expect([...system, ...data].filter(isIncidental)).toEqual(system);
});

test.skipIf(process.platform !== "linux")("a file on the disk in memory reruns the command that names it", () => {
  const memory = mkdtempSync("/dev/shm/recount-test-");
  onTestFinished(() => rmSync(memory, { recursive: true }));
  const paper = project({ "pipeline/pipeline.yaml": `experiments: { a: { command: [cat, ${memory}/a.json] } }` });
  for (const value of [1, 2]) {
    writeFileSync(join(memory, "a.json"), String(value));
    expect(paper.show("a")).toBe(value);
  }
});

test("two files that a disk keeps in one place never stand in for each other", async () => {
  const root = folder({ lower: "1", upper: "2" });
  const given = (path, name, text) => ({ path, source: join(root, name), hash: hash(text), size: 1, modifiedAt: 0 });
  const lay = (...files) => {
    const job = { assignment: { root, folder: "", packageFolders: [] }, files, command: { emptyFolders: [] } };
    return new Stage(new Scratch(folder(), root)).lay(job);
  };
  await lay(given("n.csv", "lower", "1"), given("./n.csv", "lower", "1"));
  await expect(lay(given("n.csv", "lower", "1"), given("./n.csv", "upper", "2"))).rejects.toThrow(
    "cannot tell from that",
  );
});

test("a script may leave read-only folders behind", () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { command: [node, a.cjs], outputs: [out/] } }",
    "pipeline/a.cjs": 'const fs = require("fs"); fs.writeFileSync("out/a", "1"); fs.chmodSync("out", 0o555);',
  });
  const temporary = folder();
  paper.succeed("checkout", { env: { ...process.env, TMPDIR: temporary } });
  expect(paper.read("pipeline/out/a")).toBe("1");
  expect(readdirSync(temporary)).toEqual([]);
});

test("a run goes on when the reader of its messages has left", async () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { run: a.ts } }",
    "pipeline/a.ts": "export default () => 1",
  });
  const { child, ended } = paper.start("run");
  child.stderr.destroy();
  expect(await ended).toBe(0);
});
