import { once } from "node:events";
import { rmSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, project } from "../support/project.ts";

test("dev follows edits to prose, data and code, and survives errors in each", async () => {
  const paper = project({
    "pipeline/pipeline.yaml": "experiments: { a: { run: a.ts, inputs: [../content/_number.md] } }",
    "pipeline/a.ts": 'export default ({ inputs }) => 2 * inputs["../content/_number.md"].text();',
    "content/_number.md": "1",
    "content/index.md": "# Paper\n\n{{ a }} @fig-gone",
    "content/extra.md": "# Extra",
  });
  const { output } = paper.start("dev --port 0");
  await eventually(output).toContain("Serving");
  const [address] = /http:\S+/.exec(output());
  const home = async () => (await fetch(address)).text();

  expect(await home()).toContain("content/index.md:3: Unknown reference");
  paper.edit("content/index.md", "@fig-gone", "apples");
  await eventually(home).toContain(">2</a> apples");
  paper.write({ "content/_number.md": "4" });
  await eventually(home).toContain(">8</a> apples");
  paper.edit("pipeline/a.ts", "2 *", "2 * * ");
  await eventually(home).toMatch(/apples.*role="alert".*pipeline\/a.ts:1/s);
  paper.edit("pipeline/a.ts", "2 * * ", "3 *");
  await eventually(home).toMatch(/^(?!.*role="alert").*>12<\/a>/s);

  expect((await fetch(`${address}extra.html`)).status).toBe(200);
  rmSync(join(paper.root, "content/extra.md"));
  await eventually(async () => (await fetch(`${address}extra.html`)).status).toBe(404);
  expect((await fetch(`${address}..%2f..%2fpipeline/a.ts`)).status).toBe(404);
  const [response] = await once(get(address, { headers: { host: "example.org" } }), "response");
  expect(response.resume().statusCode).toBe(403);
});
