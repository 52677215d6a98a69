import { expect, test } from "vitest";
import { expandMacros, takeDefinitions } from "../../src/formats/tex/macros.ts";
import { printTex } from "../../src/formats/tex/parse.ts";

function expand(lines) {
  const macros = [];
  const rest = lines.split("\n").map((text, line) => takeDefinitions(text, { file: "a.md", line }, macros));
  return printTex(expandMacros(rest.join(""), (name) => macros.findLast((macro) => macro.name === name))).trim();
}

test.each([
  [String.raw`\newcommand{\R}{\mathbf R} \R^n \Rho`, String.raw`\mathbf R^n \Rho`],
  [String.raw`\newcommand\f[2]{#2/#1} \f ab + \f{x}{\f12}`, "b/a + 2/1/x"],
  [String.raw`\newcommand*{\n}[2][2]{|#2|_#1} \n{x} \n[1]{y}`, "|x|_2 |y|_1"],
  [String.raw`\DeclareMathOperator*{\argmax}{arg\,max}\argmax_x`, String.raw`\operatorname*{arg\,max}_x`],
  [String.raw`\DeclarePairedDelimiter\abs{\lvert}{\rvert}\abs*{x}`, String.raw`\left\lvert x\right\rvert`],
  [String.raw`\def\t#1{\theta#1}\t x \alpha\t y`, String.raw`\theta x \alpha\theta y`],
  [String.raw`\newcommand{\x}{x}\alpha\x`, String.raw`\alpha x`],
  [String.raw`\newcommand{\N}{\ensuremath{n}\xspace}\N`, "n"],
  [`${String.raw`\let\old\phi`}\n${String.raw`\renewcommand{\phi}{\bar\old}\phi`}`, String.raw`\bar\phi`],
  [String.raw`\newcommand{\b}{B} a \\b`, String.raw`a \\b`],
])("%s expands to %s", (tex, expanded) => {
  expect(expand(tex)).toBe(expanded);
});

test.each([
  [String.raw`\newcommand{\a}{\a\a}\a`, "never stops expanding"],
  [String.raw`\newcommand{\a}[1]{\a{#1#1}}\a x`, "never stops expanding"],
  [String.raw`\newcommand{\a}[1]{#1}\a`, "lacks an argument"],
  [String.raw`\newcommand{\a}{x`, "is incomplete"],
])("%s is refused", (tex, message) => {
  expect(() => expand(tex)).toThrow(message);
});
