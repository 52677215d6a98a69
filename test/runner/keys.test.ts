import { cpSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, recount, repository } from "../support/cli.ts";
import { project } from "../support/project.ts";

const files = {
  "pipeline/pipeline.yaml": `seed: 1
experiments:
  base: { run: ./base.ts, params: { n: 2, k: 1 }, inputs: [../data/x.csv] }
  sign: { run: ./rest.ts#sign, needs: [base] }
  last: { run: ./rest.ts#last, needs: [sign] }
  grid: { run: ./rest.ts#draw, matrix: { n: [1, 2] } }
`,
  "pipeline/base.ts": `import { scale } from "./helper.ts";
import offset from "offset";
export default ({ params, inputs }) => scale(params.n) + offset + inputs["../data/x.csv"].rows()[0].x;`,
  "pipeline/helper.ts": "export const scale = (x: number) => 10 * x;\nexport const unused = () => 1;",
  "pipeline/rest.ts": `export const sign = ({ needs }) => Math.sign(needs.base);
export const last = ({ needs }) => needs.sign + 1;
export const draw = ({ random }) => [random(), Math.random()];`,
  "node_modules/offset/index.js": "module.exports = 100;",
  "data/x.csv": "x\n3\n",
};

test("each real change reruns what it reaches, for the reason that status gave", () => {
  const paper = project(files);
  expect(Object.keys(paper.computed())).toEqual(["base", "sign", "last", "grid[n=1]", "grid[n=2]"]);
  for (const [path, from, to, reason, value] of [
    ["pipeline/helper.ts", "10 *", "20 *", "pipeline/helper.ts changed", 143],
    ["node_modules/offset/index.js", "100", "200", "package offset changed", 243],
    ["data/x.csv", "3", "4", "input ../data/x.csv changed", 244],
    ["pipeline/pipeline.yaml", "n: 2", "n: 3", "parameter n changed from 2 to 3", 264],
  ]) {
    paper.edit(path, from, to);
    expect(paper.succeed("status")).toMatch(new RegExp(`stale +base +${reason}\nwaiting +sign`));
    // `sign` comes out the same, so `last` is spared.
    expect(paper.computed()).toEqual({ base: reason, sign: "the result of base changed" });
    expect(paper.show("base")).toBe(value);
  }
  paper.edit("pipeline/pipeline.yaml", "[1, 2]", "[1, 2, 3]");
  expect(paper.computed()).toEqual({ "grid[n=3]": "parameter n = 3 is new" });
  paper.edit("pipeline/pipeline.yaml", "seed: 1", "seed: 2");
  expect(paper.computed("grid[n=1]")).toEqual({ "grid[n=1]": "the seed changed from 1 to 2" });
});

test("comments, formatting, types, unused code, times, prose, a move and an undo rerun nothing", () => {
  const paper = project(files);
  paper.computed();
  paper.write({
    "pipeline/helper.ts": "/** Scales. */\nexport const scale = (x: any): number =>\n  (10 * x); // by ten\n",
    "content/index.md": "# Another title",
  });
  paper.edit("pipeline/pipeline.yaml", "n: 2, k: 1", "k: 1,   n: 2.0");
  utimesSync(join(paper.root, "data/x.csv"), 1, 1);
  expect(paper.computed()).toEqual({});

  paper.edit("pipeline/base.ts", "+ offset", "- offset");
  expect(paper.computed().base).toBe("pipeline/base.ts changed");
  paper.edit("pipeline/base.ts", "- offset", "+ offset");
  expect(paper.computed()).toEqual({});

  const moved = join(folder(), "some where");
  cpSync(paper.root, moved, { recursive: true });
  expect(recount(["status"], { cwd: join(moved, "data") }).stdout).toBe("5 of 5 tasks are up to date.\n");
});

test("a change in recount's own library reruns the tasks that import it", () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { with: { run: with.ts }, without: { run: without.ts } }",
    "pipeline/with.ts": 'import { gammaln } from "recount/numeric"; export default () => gammaln(1);',
    "pipeline/without.ts": "export default () => 1;",
    "copy/package.json": '{ "type": "module" }',
  });
  cpSync(join(repository, "dist"), join(paper.root, "copy/dist"), { recursive: true });
  paper.computed();
  paper.write({ "copy/dist/numeric.js": "export const gammaln = () => 7;" });
  const options = { cli: join(paper.root, "copy/dist/cli.js"), env: { NODE_PATH: join(repository, "node_modules") } };
  expect(paper.succeed("status", options)).toMatch(/^stale +with +recount\/numeric changed\n1 of 2/);
  expect(paper.show("with", options)).toBe(7);
});

test("a stream depends on the seed, name and parameters, and not on other experiments, jobs or state", () => {
  const code =
    "let calls = 0; export default ({ random }) => [random(), ++calls, (globalThis.x = (globalThis.x ?? 0) + 1)];";
  const entry = "m: { run: a.ts, matrix: { n: [1, 2, 3] } }";
  const [one, other] = [`{ ${entry} }`, `{ z: { run: a.ts }, ${entry} }`].map((experiments, index) => {
    const paper = project({ "pipeline/pipeline.yaml": `experiments: ${experiments}`, "pipeline/a.ts": code });
    paper.succeed(`run --jobs ${1 + 2 * index}`);
    return paper.show("m");
  });
  expect(one).toEqual(other);
  expect(new Set(one.map(({ result }) => result[0])).size).toBe(3);
  expect(one[2]).toEqual({ params: { n: 3 }, result: [expect.any(Number), 1, 1] });
});

test("clean removes old results, and keeps what a stale experiment's dependants may still use", () => {
  const paper = project(files);
  paper.computed();
  paper.edit("data/x.csv", "3", "4");
  paper.computed();
  paper.write({ ".recount/results/notes.txt": "mine" });
  paper.edit("pipeline/pipeline.yaml", "k: 1", "k: 2");
  expect(paper.succeed("clean")).toBe("Removed 2 unused results.\n");
  expect(readdirSync(join(paper.root, ".recount/results"))).toContain("notes.txt");
  expect(Object.keys(paper.computed())).toEqual(["base"]);
});

test("shards split a matrix, and their merged caches build the same site as one machine", () => {
  const sharded = {
    "pipeline/pipeline.yaml": `experiments:
  setup: { run: a.ts#draw }
  chunks: { run: a.ts#draw, needs: [setup], matrix: { k: [1, 2, 3, 4, 5] } }
  total: { run: a.ts#total, needs: [chunks] }`,
    "pipeline/a.ts": `export const draw = ({ random }) => random();
export const total = ({ needs }) => needs.chunks.reduce((sum, { result }) => sum + result, 0);`,
    "content/index.md": "# Sum\n\n{{ total }}",
  };
  const [whole, merged, ...shards] = [0, 1, 2, 3].map(() => project(sharded));
  const chunks = shards.flatMap((shard, index) => {
    const names = Object.keys(shard.computed(`--shard ${index + 1}/2`));
    cpSync(join(shard.root, ".recount"), join(merged.root, ".recount"), { recursive: true });
    return names.filter((name) => name !== "setup");
  });
  expect(chunks).toEqual([2, 4, 1, 3, 5].map((k) => `chunks[k=${k}]`));
  expect(Object.keys(merged.computed())).toEqual(["total"]);
  merged.succeed("build");
  whole.succeed("build");
  expect(merged.site()).toEqual(whole.site());
});
