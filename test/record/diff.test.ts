import { join } from "node:path";
import markdownIt from "markdown-it";
import { expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { commit, folder, recount, repository, writeFiles } from "../support/cli.ts";
import { project } from "../support/project.ts";

const DATA = "name,x\na,0.251\nb,0.5\n";
const PAPER = {
  "pipeline/pipeline.yaml": `experiments:
  data: { file: d.csv }
tables:
  values: { file: d.csv, columns: [{ key: name }, { key: x, format: fixed(1) }] }
figures:
  dots: { run: f.ts, needs: [data] }
claims:
  half: { numbers: { data.1.x: 0.5 } }`,
  "pipeline/d.csv": DATA,
  "pipeline/f.ts": `export default ({ needs: { data: rows }, Plot }) =>
  ({ rows, alt: "Dots.", plot: { marks: [Plot.dot(rows, { x: "x", y: "name" })] } });`,
  "content/index.md": `# Paper

First {{ data.0.x | fixed(2) }}.

Second {{ data.1.x | fixed(2) }}, of {{ data.1.name }}.

::: {#tbl-values}
Values.
:::

::: {#fig-dots}
Dots.
:::
`,
};

test("diff lists what a reader would see changed, from a folder deep in the repository", () => {
  const top = folder({});
  const root = join(top, "papers/one");
  writeFiles(root, PAPER);
  const call = (...args) => {
    const { status, stdout, stderr } = recount(args, { cwd: join(root, "content") });
    expect(status, stderr).toBe(0);
    return stdout;
  };
  call("verify", "--update");
  commit(top);
  expect(call("diff")).toBe("No published number, figure or verdict has changed since HEAD.\n");

  writeFiles(root, { "pipeline/d.csv": "name,x\na,0.252\nb,0.75\n" });
  // The record on disk plays no part.
  call("verify", "--update");
  const changes = JSON.parse(call("diff", "--json"));
  expect(changes[0]).toEqual({
    ...{ kind: "number", name: "data.1.x", file: "content/index.md", line: 5 },
    ...{ old: 0.5, new: 0.75, oldText: "0.50", newText: "0.75" },
  });
  expect(changes.slice(1).map(({ kind, name, oldText, newText }) => [kind, name, oldText, newText])).toEqual([
    ["cell", "tbl-values[b, x]", "0.5", "0.8"],
    ["figure", "fig-dots", undefined, undefined],
    ["verdict", "half", "reproduced", "not-reproduced"],
    ["verdict", "half[data.1.x]", "reproduced", "not-reproduced"],
    ["finding", "half[data.1.x]", "0.5", "0.75"],
  ]);

  const hostile = "<img src=x> | `@all` [a](b)";
  writeFiles(root, { "pipeline/d.csv": DATA.replace("b,", `${hostile},`) });
  const html = markdownIt({ html: true, linkify: true }).render(call("diff", "--markdown"));
  expect(html).toContain("<td><code>&lt;img src=x&gt; | `@all` [a](b)</code></td>");
  expect(html).not.toMatch(/<img|<a /);
});

test("diff finds old numbers in a record of version 1, and says why it has nothing to compare with", () => {
  const files = Object.fromEntries(readFolder(join(repository, "test/fixtures/record-1")));
  const paper = project({ ...files, "content/index.md": "# Paper\n\n{{ powers[n=2] }} and {{ powers.1.result }}." });
  expect(paper.fail("diff")).toContain("not in a git repository");
  commit(paper.root);
  expect(paper.fail("diff v9")).toContain('git knows no commit "v9"');
  paper.edit("pipeline/pipeline.yaml", "0.5", "0.6");
  expect(paper.succeed("diff")).toMatch(
    /content\/index.md:3 +number +powers\[n=2\] +0.25 +0.36\n.*0.125 +0.216\n.*table +reproduced +not-reproduced/s,
  );
});
