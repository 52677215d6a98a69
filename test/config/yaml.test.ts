// 0.1.0 read its files with the package `yaml`, which is the reference here.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { readYaml } from "../../src/config/yaml-source.ts";
import { listFiles } from "../../src/core/files.ts";
import { repository } from "../support/cli.ts";

const ours = listFiles(join(repository, "pipeline")).filter((name) => name.endsWith(".yaml"));

test.each([
  "a: [\n  1,\n  2\n]\nb:\n  c: {\n    d: [\n      1\n    ]\n  }\ne: |\n  x\n  ]\n",
  "a: [0o7, 0x1F, 1_000, .5, +1, 1., 1e3, -.inf, yes, 2020-01-01, ~, True, -0, x:y, a#b, !!str 1]",
  "base: &base { x: 1, y: 2 }\nother: { <<: *base, y: 3 }",
  "---\na: >\n  folded\n  text\nb:\n- 1\n- { k }\n...\n",
  ...ours.map((name) => readFileSync(join(repository, "pipeline", name), "utf8")),
])("a file means what it did (%#)", (text) => {
  expect(readYaml(text, "a.yaml").value).toEqual(parse(text, { merge: true }));
});

test("so does any value, in block or flow style", () => {
  const value = fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), fc.jsonValue({ maxDepth: 3 }), {
    noNullPrototype: true,
  });
  fc.assert(
    fc.property(value, fc.constantFrom("block", "flow"), (data, collectionStyle) => {
      const text = stringify(data, { collectionStyle });
      expect(readYaml(text, "a.yaml").value).toEqual(parse(text));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("numbers keep their digits as written, and a key is placed, through an alias too", () => {
  const { written, locate } = readYaml("a: &a\n  b: [0.50, 007]\nc: *a", "a.yaml");
  expect(written.c).toEqual({ b: ["0.50", "007"] });
  expect([locate("c", "b", 1), locate("c", "missing")]).toMatchObject([
    { line: 2, column: 13 },
    { line: 3, column: 1 },
  ]);
});

test("a sentence may hold commas between braces", () => {
  const { value } = readYaml("{ says: 0.49, with limits, 0.34, source: p. 1, empty: , n: 1, k }", "a.yaml");
  expect(value).toEqual({ says: "0.49, with limits, 0.34", source: "p. 1", empty: null, n: 1, k: null });
});

test("aliases that stand for billions of values are refused", () => {
  const levels = [...Array(10).keys()].map(
    (level) => `a${level + 1}: &a${level + 1} [${Array(10).fill(`*a${level}`)}]`,
  );
  expect(() => readYaml(["a0: &a0 x", ...levels].join("\n"), "a.yaml")).toThrow("more than 10000000 values");
});
