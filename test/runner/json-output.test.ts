import fc from "fast-check";
import { expect, test } from "vitest";
import { parseForeignJson } from "../../src/runner/json-output.ts";

test.each([
  ['[NaN, -Infinity, "Inf", 1e300]', [NaN, -Infinity, Infinity, 1e300]],
  ['{ "upper": "Inf", "name": "a NaN" }', { upper: Infinity, name: "a NaN" }],
  ['[1, "NA", 3]', [1, NaN, 3]],
  ['["Ctl", "Inf", "NA", NaN]', ["Ctl", "Inf", "NA", NaN]],
  [
    '[{ "g": "Ctl", "x": "NA" }, { "g": "Inf", "x": 2 }]',
    [
      { g: "Ctl", x: NaN },
      { g: "Inf", x: 2 },
    ],
  ],
  [
    '[["Ctl", 1], ["Inf", 2]]',
    [
      ["Ctl", 1],
      ["Inf", 2],
    ],
  ],
  [
    '[["Ctl", 1], ["Inf", "Inf"]]',
    [
      ["Ctl", 1],
      ["Inf", Infinity],
    ],
  ],
  [
    '[["Ctl", "Inf"], [1, "Inf"]]',
    [
      ["Ctl", "Inf"],
      [1, Infinity],
    ],
  ],
  [
    '{ "a": { "g": "Ctl", "x": 1 }, "b": { "g": "Inf", "x": "Inf" } }',
    { a: { g: "Ctl", x: 1 }, b: { g: "Inf", x: Infinity } },
  ],
  ['{ "region": "NA" }', { region: "NA" }],
  ["[0.12345678901234567890, 10000000000000000]", [0.12345678901234568, 1e16]],
])("%s is read as its writer meant", (text, value) => {
  expect(parseForeignJson(text, false)).toEqual(value);
});

test('a lone "NA" from R is a missing number', () => {
  expect(parseForeignJson('{ "p": "NA", "q": ["NA"] }', true)).toEqual({ p: NaN, q: [NaN] });
});

test("a whole number that would lose digits is refused", () => {
  expect(() => parseForeignJson("[9007199254740993]", false)).toThrow("cannot store 9007199254740993 faithfully");
});

test("any text comes back as it was", () => {
  const pieces = fc.array(fc.constantFrom('"', "\\", "NaN", "-Infinity", "9007199254740993", "\0", " ", "é"));
  fc.assert(
    fc.property(fc.array(pieces.map((parts) => `x${parts.join("")}`)), (texts) => {
      expect(parseForeignJson(JSON.stringify(texts), false)).toEqual(texts);
    }),
    { seed: 1 },
  );
});
