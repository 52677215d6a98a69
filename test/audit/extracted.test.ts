import { expect, test } from "vitest";
import { project } from "../support/project.ts";

test("a printed table that a script extracts is that script's output, and never an old copy on disk", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  extract: { command: [node, extract.cjs], stdout: table.csv }
  ours: { file: ours.csv }
claims:
  table: { printed: table.csv, against: ours }`,
    "pipeline/extract.cjs": 'console.log("term,estimate\\nage,0.75");',
    "pipeline/table.csv": "term,estimate\nage,0.25\n",
    "pipeline/ours.csv": "term,estimate\nage,0.25\n",
  });
  expect(JSON.parse(paper.succeed("audit --json"))[0].verdict).toBe("not-reproduced");
});
