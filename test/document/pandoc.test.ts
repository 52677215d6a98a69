import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parsePage } from "../../src/document/markdown/parse.ts";
import { convert } from "../../src/formats/pandoc/pandoc.ts";
import { sketch, sketchPandoc } from "../support/sketch.ts";

const texts = readFileSync("test/fixtures/pages/as-pandoc.txt", "utf8").split("%%%%\n");

test.each(texts)("is read as Pandoc reads it: %j", async (text) => {
  const pandoc = await convert({ options: { from: "markdown-auto_identifiers", to: "json" }, input: text });
  const { blocks, problems } = parsePage(text, "page.md");
  expect(problems).toEqual([]);
  expect(sketch(blocks)).toBe(sketchPandoc(JSON.parse(pandoc.text).blocks));
});
