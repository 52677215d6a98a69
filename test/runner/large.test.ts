import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { project } from "../support/project.ts";

test("a value past the limit is refused with advice that works", () => {
  const errors = project({
    "pipeline/pipeline.yaml": "experiments: { a: { run: a.ts } }",
    "pipeline/a.ts": 'export default () => Array(300).fill("x".repeat(1e6));',
  }).fail("run");
  expect(errors).toMatch(/larger than the limit of 256 MB.\n.*"outputs"/);
});

test("the tasks of a matrix share a large need, and one that changes it affects no other", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  big: { run: a.ts#big }
  reads: { run: a.ts#reads, needs: [big], matrix: { k: [1, 2, 3] } }
  sorts: { run: a.ts#sorts, needs: [big], matrix: { k: [1, 2, 3] } }
  assigns: { run: a.ts#assigns, needs: [big], matrix: { k: [1, 2, 3] } }`,
    "pipeline/a.ts": `export const big = () => Array.from({ length: 1e4 }, (_, x) => ({ x }));
export const reads = ({ needs }) => Object.isFrozen(needs.big);
export const sorts = ({ needs }) => needs.big.reverse()[0].x;
export const assigns = ({ needs }) => ++needs.big[0].x;`,
  });
  paper.succeed("run --jobs 1");
  const results = (name) => paper.show(name).map(({ result }) => result);
  expect(["reads", "sorts", "assigns"].map(results)).toEqual([true, 9999, 1].map((value) => Array(3).fill(value)));
});

test.skipIf(process.platform === "win32")(
  "a full disk fails the task, and leaves nothing that passes for a result",
  () => {
    const paper = project({
      "pipeline/pipeline.yaml": `experiments:
  value: { run: a.ts }
  file: { command: [node, -e, "require('fs').writeFileSync('o', 'x'.repeat(3e6))"], inputs: [], outputs: [o] }`,
      "pipeline/a.ts": 'export default () => "x".repeat(3e6);',
    });
    const limited = ["-c", `trap '' XFSZ; ulimit -f 1000; exec "$@"`, "-", process.execPath, cli, "run"];
    const { status, stderr } = spawnSync("bash", limited, { cwd: paper.root, encoding: "utf8" });
    expect(status).toBe(1);
    expect(stderr).toContain("Tasks: 2 failed.");
    expect(Object.keys(paper.computed())).toEqual(["value", "file"]);
    expect(paper.show("file").files[0].size).toBe(3e6);
  },
);
