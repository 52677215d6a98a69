import fc from "fast-check";
import { expect, test } from "vitest";
import { braced, parseFormula, parseTex, printTex, rowsOf } from "../../src/formats/tex/parse.ts";
import { rewriteTex } from "../../src/formats/tex/rewrite.ts";

const FRAGMENTS =
  String.raw`{ } [ ] \ \\ \{ a 𝐱 # 1 & \alpha \left \right ( \begin{a} \end{a} \begin{array} \end{array}`.split(" ");

test("any text prints back as it was written, balanced or not", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...FRAGMENTS, " ", "\n"), { maxLength: 40, size: "max" }), (fragments) => {
      const source = fragments.join("");
      for (const parse of [parseTex, parseFormula])
        expect(printTex(rewriteTex(parse(source), () => undefined))).toBe(source);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("an argument is taken whole, however deep it is", () => {
  const drop = (node, after) => (node === "\\drop" ? after.argument() && [] : undefined);
  for (const depth of [1, 4, 150]) {
    const source = `\\alpha\\drop ${"{a".repeat(depth)}\\}${"}".repeat(depth)}b`;
    expect(printTex(rewriteTex(parseTex(source), drop))).toBe("\\alpha b");
  }
});

test("endless nesting does not overflow the stack", () => {
  const source = "{".repeat(20_000) + "}".repeat(20_000);
  expect(printTex(parseTex(source))).toBe(source);
});

test("braces close what is left open within them, as in a macro's body", () => {
  expect(parseFormula(String.raw`{\begin{a}}x`)).toEqual([braced(["\\begin{a}"]), "x"]);
});

test("rows end only outside groups, environments and brackets", () => {
  const rows = [
    String.raw`{a\\b}`,
    String.raw`\begin{array}{c}a\\b\end{array}`,
    String.raw`\begin {cases}a\\b\end{cases}`,
    String.raw`\left\{a\\b\right.`,
  ];
  expect(rowsOf(parseFormula(`${rows.join("\\\\[2pt]")}\\\\ `)).map(printTex)).toEqual(rows);
});
