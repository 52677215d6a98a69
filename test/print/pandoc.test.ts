import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const SPY = `
const { prototype } = require("node:worker_threads").Worker;
const { postMessage } = prototype;
prototype.postMessage = function (job, ...rest) {
  if (job?.options?.from) console.error("PANDOC");
  return postMessage.call(this, job, ...rest);
};`;

test("Pandoc is loaded only when a citation changes, and never for the formulas of a PDF", () => {
  const { root, call, write } = project({
    "spy.cjs": SPY,
    "content/references.bib": "@book{a, author={Adams, A}, title={Alpha}, year=2001}",
  });
  const loadsPandoc = (command, text) => {
    write({ "content/index.md": `# T\n\n${text}\n` });
    const NODE_OPTIONS = `--require ${JSON.stringify(join(root, "spy.cjs"))}`;
    const { status, stderr } = call(command, { env: { ...process.env, NODE_OPTIONS } });
    expect(status, stderr).toBe(0);
    return stderr.includes("PANDOC");
  };
  expect(loadsPandoc("build", "Nothing is cited.")).toBe(false);
  expect(loadsPandoc("pdf", "Only $x^2$.")).toBe(false);
  expect(loadsPandoc("pdf", "By [@a], $x ={}$ 1.")).toBe(true);
  expect(loadsPandoc("pdf", "A new paragraph.\n\nAs in [@a], $x ={}$ 2.")).toBe(false);
  expect(loadsPandoc("build", "Again [@a], and $y$.")).toBe(false);
  expect(loadsPandoc("build", "Again [@a, p. 2].")).toBe(true);
});
