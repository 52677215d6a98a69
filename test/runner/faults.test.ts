import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, meetingPlace } from "../support/cli.ts";
import { isRunning } from "../support/programs.ts";
import { eventually, project } from "../support/project.ts";

test("each kind of failure is placed, dependants are skipped, and the rest is kept", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  throws: { run: a.ts#throws }
  exits: { run: a.ts#exits }
  hangs: { run: a.ts#hangs, timeout: 0.3 }
  heap: { run: a.ts#heap, memory: 64 }
  buffers: { run: a.ts#buffers, memory: 64 }
  stuck: { run: a.ts#stuck }
  stray: { run: a.ts#stray }
  map: { run: a.ts#map }
  after: { run: a.ts#fine, needs: [throws] }
  fine: { run: a.ts#fine }`,
    "pipeline/a.ts": `export function throws(): never {
  throw new RangeError("too far");
}
export const exits = () => process.exit(0);
export const hangs = () => { for (;;); };
export const heap = () => { for (const all = []; ; ) all.push(0.5); };
export const buffers = () => { for (const all = []; ; ) all.push(new Float64Array(1e6).fill(1)); };
export const stuck = () => new Promise(() => {});
export const stray = () => { Promise.reject(new Error("unheard")); return 1; };
export const map = () => ({ counts: new Map() });
export const fine = () => { console.log("chatter"); return 1; };`,
  });
  const { status, stdout, stderr } = paper.call("run --json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).map((task) => task.status)).toEqual([...Array(8).fill("failed"), "skipped", "computed"]);
  for (const message of [
    "a.ts:2:9: throws failed: RangeError: too far",
    "a.ts:4:36: exits failed: process.exit(0)",
    "pipeline.yaml:4:3: hangs failed: It timed out after 0.3 s",
    "pipeline.yaml:5:3: heap failed: It ran out of memory",
    "pipeline.yaml:6:3: buffers failed: It ran out of memory",
    "stuck failed: It waits for a promise",
    "a.ts:9:45: stray failed: unheard",
    "map failed: result.counts is of type Map",
    "chatter",
  ]) {
    expect(stderr).toContain(message);
  }
  expect(paper.computed("fine")).toEqual({});
});

test("code that does not compile, or lacks the export, is placed", () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments:\n  a:\n    run: a.ts#meen",
    "pipeline/a.ts": "export const mean = () => 1;",
  });
  expect(paper.fail("run")).toMatch(/pipeline.yaml:3:5: No matching export.*\n.*"mean"/);
  paper.write({ "pipeline/a.ts": "\nexport const meen = () => {;" });
  expect(paper.fail("run")).toMatch(/pipeline\/a.ts:2:\d+: Unexpected end of file/);
  expect(paper.fail("run b")).toContain('There is no experiment "b"');
});

const matrix = {
  "pipeline/pipeline.yaml": `experiments: { m: { run: a.ts, matrix: { k: [${[...Array(40).keys()]}] } } }`,
  "pipeline/a.ts": "export default ({ params }) => new Promise((done) => setTimeout(done, 10, params.k + 1000));",
};

test("a truncated, altered or swapped cache entry is recomputed", () => {
  const paper = project(matrix);
  const before = paper.show("m");
  const results = join(paper.root, ".recount/results");
  const [a, b, c, d] = readdirSync(results)
    .filter((name) => name !== "files")
    .map((name) => join(results, name));
  writeFileSync(a, "");
  writeFileSync(b, readFileSync(b, "utf8").replace('"text":"1', '"text":"2'));
  writeFileSync(c, readFileSync(d));
  expect(Object.values(paper.computed())).toEqual(Array(3).fill("its cache entry is damaged"));
  expect(paper.show("m")).toEqual(before);
});

test("two builds at once both succeed", async () => {
  const paper = project({ ...matrix, "content/index.md": "# A\n\n{{ m.39.result }}" });
  const builds = [paper.start("build"), paper.start("build")];
  const codes = await Promise.all(builds.map(({ ended }) => ended));
  expect(codes, builds.map(({ output }) => output()).join("")).toEqual([0, 0]);
  expect(paper.read("site/dist/index.html")).toContain(">1039<");
});

test.each(["SIGINT", "SIGKILL"])("after %s no child is left, and nothing finished is lost", async (signal) => {
  const paper = project({
    "pipeline/pipeline.yaml": "",
    "pipeline/a.ts": "export const quick = () => 1; export const spin = () => { for (;;); };",
    "pipeline/wait.cjs":
      'require("fs").writeFileSync(process.argv[2], String(process.pid)); setInterval(() => {}, 99);',
  });
  const pidFile = join(meetingPlace(), "pid");
  const pid = () => existsSync(pidFile) && readFileSync(pidFile, "utf8");
  paper.write({
    "pipeline/pipeline.yaml": `experiments:
  quick: { run: a.ts#quick }
  spin: { run: a.ts#spin, needs: [quick] }
  wait: { command: [node, wait.cjs, ${JSON.stringify(pidFile)}], needs: [quick] }`,
  });
  const { child, ended } = paper.start("run --jobs 2");
  await eventually(pid).toBeTruthy();
  child.kill(signal);
  expect(await ended).not.toBe(0);
  await eventually(() => isRunning(pid())).toBe(false);
  expect(paper.computed("quick")).toEqual({});
});

// Windows has no process groups: once a host is dead, nothing leads to what it started.
test.skipIf(process.platform === "win32").each(["host", "run"])(
  "when its %s is killed, a command ends and its copy of the data goes",
  async (victim) => {
    const [meeting, TMPDIR] = [meetingPlace(), folder()];
    const pids = join(meeting, "pids");
    const paper = project({
      "pipeline/pipeline.yaml": "experiments: { a: { command: [node, a.cjs], outputs: [o] } }",
      "pipeline/a.cjs": `require("fs").writeFileSync(${JSON.stringify(pids)}, [process.pid, process.ppid].join()); setInterval(() => {}, 99);`,
    });
    const { child, ended } = paper.start("run", { env: { ...process.env, TMPDIR, TEMP: TMPDIR } });
    await eventually(() => existsSync(pids) && readFileSync(pids, "utf8")).toBeTruthy();
    const [command, host] = readFileSync(pids, "utf8").split(",").map(Number);
    expect(readdirSync(TMPDIR)).toHaveLength(1);
    process.kill(victim === "host" ? host : child.pid, "SIGKILL");
    expect(await ended).not.toBe(0);
    await eventually(() => [isRunning(command), readdirSync(TMPDIR)]).toEqual([false, []]);
  },
);
