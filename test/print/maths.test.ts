import fc from "fast-check";
import { expect, test } from "vitest";
import { typstFormula } from "../../src/document/renderers/typst-formula.ts";
import { listItems, piecesForWord, withBreaksForLatex } from "../../src/print/maths/inline.ts";
import { brokenIfLong, isLongFormula } from "../../src/print/maths/lines.ts";
import { wordTex } from "../../src/print/word/formula.ts";

test.each([
  [String.raw`{\rm Var}(x)`, String.raw`{\mathrm{Var}}\left(x\right)`],
  [String.raw`1 + {n \choose {a \over b}}`, String.raw`1+{\binom{n}{{\frac{a}{b}}}}`],
  [String.raw`x \in \R, \Rightarrow \\R`, String.raw`x\in\mathbb{R},\Rightarrow\\R`],
  [String.raw`\vphantom{p}{x} \{y\}`, String.raw`{x}\left\{y\right\}`],
  [String.raw`x\vphantom{\frac{a^{b_{i}}}{c}} \kern-1.5pt y`, "xy"],
  [String.raw`X \perp\!\!\!\perp Y \perp\! Z`, String.raw`X⫫Y\perpZ`],
  [String.raw`\xrightarrow[n]{p} \mbox{f(x)} \sqrt[3]{x}`, String.raw`\xrightarrow[n]{p}\mbox{f(x)}\sqrt[3]{x}`],
  [String.raw`\text{a\_b}(\left\{x\right\}]`, String.raw`\text{a\_b}\left(\left\{x\right\}\right]`],
  [String.raw`\sqrt[{\rm n}]{x} \substack{(a\\b)}`, String.raw`\sqrt[{\mathrm{n}}]{x}\substack{(a\\b)}`],
  [String.raw`\bigl. x \bigr|_0`, "x|_0"],
  [String.raw`\begin{pmatrix*}[r]a\end{pmatrix*}`, String.raw`\begin{pmatrix*}a\end{pmatrix*}`],
  [
    String.raw`\begin{dcases}\rm a & (b \\ c) & d \over e\end{dcases}`,
    String.raw`\begin{cases}\mathrm{a}&(b\\c)&\frac{d}{e}\end{cases}`,
  ],
])("%s keeps its meaning in the TeX that Pandoc reads", (written, given) => {
  expect(wordTex(written).replaceAll(" ", "")).toBe(given);
});

test.each([
  [String.raw`\text{caf\'e -- naïve}`, 'serif("café – naïve")'],
  [String.raw`a\not\in B`, String.raw`a class("relation", \∉)B`],
  [String.raw`x\text{ if }y`, 'x serif(" if ")y'],
  [String.raw`\mathcal{O\log}`, 'cal(O op(serif("log")))'],
  [String.raw`\operatorname{\beta-lik}`, 'op(serif(upright("β-lik")))'],
  [String.raw`\not\!\in`, String.raw`class("relation", \∉)`],
  [String.raw`\not{=}`, String.raw`class("relation", cancel(\=, angle: #25deg, length: #1em))`],
  [String.raw`\Overrightarrow{x}`, 'accent(x, "\u20d7")'],
  [String.raw`\begin{alignedat}{2}a&b&c\end{alignedat}`, 'a&""b&c'],
  [String.raw`\begin{aligned}a &= b \\ &+ c\end{aligned}.`, String.raw`a&""\=b\ ""&""\+c\.`],
  [String.raw`\underset{(0.1)}{2}`, String.raw`class("normal", attach(limits(op(2), inline: #true), b: \(0\.1\)))`],
])("%s is %s in Typst", (tex, typst) => {
  expect(typstFormula(tex, true)).toEqual({ typst });
});

test("pairs of aligned columns stand apart, within brackets too", () => {
  const pairs = String.raw`\begin{aligned}a&=b&c&=d\end{aligned}`;
  for (const tex of [pairs, `(${pairs})`]) expect(typstFormula(tex, true).typst).toContain("&#h(1em);");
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

test("a long list in a formula is parted at its own commas", () => {
  const item = String.raw`x_{i,j} = 1,000 \left(a, b\right),`;
  expect(listItems(`${item} ${item} ${item}`)).toEqual([item, item, item]);
  for (const whole of ["a, b", `\\xrightarrow[a, b]{c} ${item.repeat(3)}`, `\\rm ${item.repeat(3)}`])
    expect(listItems(whole)).toEqual([whole]);
});

const SUM = Array.from({ length: 22 }, (_, at) => String.raw`\beta_{${at}} x`).join(" + ");

test.each([SUM, `{${SUM}}`, String.raw`\displaystyle ${SUM}`, String.raw`\exp\left(${SUM}\right)`])(
  "a long formula within a line can be broken at its operators: %#",
  (tex) => {
    const pieces = piecesForWord(tex);
    expect(Math.max(...pieces.map((piece) => piece.split("beta").length - 1))).toBeLessThan(5);
    expect(pieces.join(" ").replaceAll("\\displaystyle ", "")).toContain(SUM);
    expect(withBreaksForLatex(tex)).not.toMatch(/\\left|^\{/);
  },
);

test.each([piecesForWord, withBreaksForLatex])("only a part that is wider than a line is refused: %#", (broken) => {
  const part = SUM.slice(0, SUM.indexOf(String.raw` + \beta_{9}`));
  expect(String(broken(String.raw`\frac{${part}}{${part}}`))).toContain(`{${part}}{${part}}`);
  expect(broken(String.raw`\sqrt{${SUM}}`)).toBeUndefined();
});
