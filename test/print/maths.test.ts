import fc from "fast-check";
import { expect, test } from "vitest";
import { brokenIfLong, isLongFormula } from "../../src/print/maths/lines.ts";
import { plainTex } from "../../src/print/maths/plain-tex.ts";

test.each([
  [String.raw`{\rm Var}(x)`, String.raw`{\mathrm{Var}}(x)`],
  [String.raw`1 + {n \choose {a \over b}}`, String.raw`1+{\binom{n}{{\frac{a}{b}}}}`],
  [String.raw`x \in \R, \Rightarrow \\R`, String.raw`x\in\mathbb{R},\Rightarrow\\R`],
  [String.raw`\textcolor{red}{x} \{y\}`, String.raw`{x}\{y\}`],
])("%s keeps its meaning in the TeX that Pandoc reads", (written, given) => {
  expect(plainTex(written).replaceAll(" ", "")).toBe(given);
});

test("a long formula is broken only between its terms, and loses none", () => {
  const term = fc.constantFrom(
    "x_{i-1}",
    "e^{-y}",
    String.raw`\frac{a+b}{c}`,
    String.raw`\left(a + b\right)`,
    String.raw`\text{a - b}`,
  );
  const bare = (tex) => tex.replace(/\\(begin|end)\{aligned\}|\\\\|&|\\quad|\s/g, "");
  fc.assert(
    fc.property(fc.array(term, { minLength: 20, maxLength: 60 }), (terms) => {
      const tex = terms.join(" + ");
      const lines = brokenIfLong(tex).split("\\\\");
      expect(lines.length > 1).toBe(isLongFormula(tex));
      expect(lines.flatMap((line) => bare(line).replace(/^\+/, "")).join("+")).toBe(bare(tex));
      for (const line of lines) expect(line.split("\\left").length).toBe(line.split("\\right").length);
    }),
    { seed: 1 },
  );
});
