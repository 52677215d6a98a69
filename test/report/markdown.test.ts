import fc from "fast-check";
import { expect, test } from "vitest";
import { formatNumber } from "../../src/report/format.ts";
import { html, plainText, raw } from "../../src/report/html.ts";
import { compileMarkdown } from "../../src/report/markdown/compile.ts";
import { renderGrid } from "../../src/report/table.ts";

const compile = (text) => compileMarkdown(text, false);
const formulas = (template) => [...JSON.stringify(template).matchAll(/x-tex\\">(.*?)</g)].map(([, tex]) => tex);

test.each([
  "It costs $5 and $10.",
  "From $5-$10.",
  "It is US$ 3 or A$ 4.",
  "Take the set {1, 2}",
  "Write to a.b@example.org or see example.org/@name.",
  "Élan, naïve, 中文。",
  "Add a constant (c) to a[1] and [see note].",
])("ordinary prose survives: %s", (text) => {
  const { markup, slots, problems } = compile(text);
  expect({ text: plainText(raw(markup)), slots, problems }).toEqual({ text, slots: [], problems: [] });
});

test("double braces, at signs and dollars stay as they are in code and maths", () => {
  const template = compile("`{{ a }} @b $c$` and $x^{{2}}$\n\n```\n$|x|$ {{ d | e }}\n```");
  expect(template.slots).toEqual([]);
  expect(template.markup).toContain("$|x|$ {{ d | e }}");
  expect(formulas(template)).toEqual(["x^{{2}}"]);
});

test("a bar in a formula or a value does not split a table's cell, and one between prices does", () => {
  const template = compile("| Cost ($) | Gain ($) |\n|--|--|\n| $|x|$ | {{ a.b | fixed(1) }} |\n|$5|$6|");
  expect(formulas(template)).toEqual(["|x|"]);
  expect(template.slots[0]).toMatchObject({ type: "value", path: "a.b", format: "fixed(1)", line: 3 });
  expect(template.slots[1]).toMatchObject({ head: ["Cost ($)", "Gain ($)"], rows: [expect.anything(), ["$5", "$6"]] });
});

test("a displayed formula may span lines that look like a list, and leaves the next paragraph alone", () => {
  const template = compile("The $n$th:\r\n$$\r\na\r\n- b\r\n$$ {#eq-a}\r\nwhere\r\n\r\nNext.");
  expect(formulas(template)).toEqual(["n", "\\na\\n- b\\n"]);
  expect(template.slots).toEqual([{ type: "equation", label: "eq-a", line: 2 }]);
  expect(template.markup).toContain("<p>where</p>\n<p>Next.</p>");
});

test("citations and references end where Pandoc ends them", () => {
  const { slots } = compile("@a:1999. See @Fig-x/@fig-y,见@b的[see @c, p. 3; -@d].");
  expect(slots.map((slot) => slot.key ?? slot.items)).toEqual([
    "a:1999",
    "fig-x",
    "fig-y",
    "b",
    [
      { key: "c", prefix: "see ", suffix: ", p. 3", omitsAuthor: false },
      { key: "d", prefix: "", suffix: "", omitsAuthor: true },
    ],
  ]);
});

test("no mixture of the syntax crashes the compiler", () => {
  const pieces = [
    "$",
    "$$",
    "{{",
    "}}",
    "|",
    "@a",
    "[",
    "]",
    "(x)",
    "\n",
    "\n\n",
    ":::",
    " {#fig-a}",
    "# ",
    "![",
    "x",
    ": ",
    "|-|",
    "[^a]",
    "> ",
    "- ",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 25 }), (parts) => {
      expect(compile(parts.join("")).markup).toBeTypeOf("string");
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  [-0.001, "fixed(2)", "0.00"],
  [-1.005, "fixed(1)", "−1.0"],
  [0.6403, "percent(1)", "64.0%"],
  [156849, "int", "156,849"],
  [0.1, "sig(3)", "0.100"],
  [12345, "sig(2)", "12000"],
  [1.234e-9, "sig(2)", "1.2\u00a0×\u00a010<sup>−9</sup>"],
  [0.1 + 0.2, undefined, "0.3"],
  [100.00001, undefined, "100"],
  [123456.7, undefined, "123457"],
  [-Infinity, "fixed(2)", "−∞"],
])("%d as %s is %s", (value, format, text) => {
  expect(formatNumber(value, format, 4).text).toBe(text);
});

test("numbers in a column are padded to align on the point", () => {
  const { text } = renderGrid({ head: [html`x`], rows: [[html`10`], [html`1.5`], [html`0.125`]] });
  expect([...text.matchAll(/data-pad="(.*?)"/g)].map(([, pad]) => pad)).toEqual([".125", "25"]);
});
