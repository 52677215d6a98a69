// What recount reads beyond Pandoc, or unlike it. pandoc.test.ts has what the two read alike.
import fc from "fast-check";
import { expect, test } from "vitest";
import { describeProblem } from "../../src/core/errors.ts";
import { parsePage } from "../../src/document/markdown/parse.ts";
import { plainText } from "../../src/document/nodes.ts";
import { findAll } from "../../src/document/walk.ts";
import { sketch } from "../support/sketch.ts";

const parse = (text) => parsePage(text, "a.md");
const tex = String.raw;

function read(text) {
  const { blocks, problems } = parse(text);
  expect(problems).toEqual([]);
  return sketch(blocks);
}

test.each([
  "It costs $5 and $10.",
  "Take the set {1, 2}",
  "Write to a.b@example.org or see example.org/@name.",
  "Élan, naïve, 中文。",
  "Add a constant (c) to a[1] and [see note].",
  "Pass --jobs to it.",
  "Values <LOD and >ULOQ, or <NA>, where a<b and c>d.",
  tex`It is in C:\Users\me\small and in data\raw.`,
])("ordinary prose survives: %s", (text) => {
  expect(read(text)).toBe(`paragraph(${text})`);
});

test.each([
  ["{{ a.b | fixed(1) }} `{{ a }}` $x^{{2}}$", "paragraph(value(a.b|fixed(1)) code({{ a }}) math(x^{{2}}))"],
  [
    "@Fig-x/@fig-y,见@b的 [-@eq-z] @tbl:a",
    "paragraph(named(fig-x)/named(fig-y),见cite(AuthorInText(b))的 number(eq-z) named(tbl:a))",
  ],
  ["[@fig-a; @fig-b] [@a, @b]", "paragraph(named(fig-a), named(fig-b) cite(NormalCitation(a)|NormalCitation(b)))"],
  [
    tex`\citep[see][p. 3]{a,b} \textbf{\eqref{e}} \@ref(fig:a)`,
    "paragraph(cite(NormalCitation(see|a)|NormalCitation(b|, p. 3)) strong(bracketed(e)) number(fig:a))",
  ],
  [tex`\(x^2\) and \[y = 1\] but \[1\]`, "paragraph(math(x^2) and equation(y = 1) but [1])"],
  ["H<sub>2</sub>O<br>`r = 0.5` `r mean`{.r}", "paragraph(Hsubscript(2)OlineBreak()code(r = 0.5) code(.r|r mean))"],
  [
    "The $n$th:\r\n$$\r\na\r\n- b\r\n$$ {#eq-a}\r\nwhere\r\n\r\nNext.",
    "paragraph(The math(n)th: equation(a - b #eq-a) where)paragraph(Next.)",
  ],
  [tex`\begin{equation} a \label{x} \tag{3} \end{equation}`, "paragraph(equation(a #x 3))"],
  [
    "\\begin{eqnarray}\na &=& b \\\\[2pt]\n\nc &<& d \\label{x}\n\\end{eqnarray}",
    "paragraph(equation(align|a &= b|c &< d #x))",
  ],
  [
    tex`$$\begin{align} a \\ b \end{align}$$ {#eq-a}`,
    tex`paragraph(equation(\begin{aligned} a \\ b \end{aligned} #eq-a))`,
  ],
  [tex`$$\small\begin{gather} a \end{gather}.$$`, tex`paragraph(equation(\small\begin{gathered} a \end{gathered}.))`],
  ["[![Cap](a.png){#fig-a}](b.png)", "figureFloat(#fig-a|Cap|plain(link(b.png|image(a.png|Cap))))"],
  ["::: {#lem-a}\n## Name\nText.\n:::", "lemma(lem-a|Name|paragraph(Text.))"],
  ['::: {.callout-tip title="A *tip*"}\nText.\n:::', "tip(A emph(tip)|paragraph(Text.))"],
  ["::: {#fig-a}\n![Alt](a.png)\n\nCaption.\n:::", "figureFloat(#fig-a|Caption.|plain(image(a.png|Alt)))"],
  ["[see @fig-a, and @fig-b]", "paragraph(see named(fig-a), and named(fig-b))"],
  [tex`5\textdegree C, 2 \textmu g. \qed`, "paragraph(5°C, 2 µg. )"],
  ["a <abbr>b</abbr><wbr>", "paragraph(a raw(html|<abbr>)braw(html|</abbr>)raw(html|<wbr>))"],
  ["<td>{{ a.b }}</td>", "plain(raw(html|<td>)value(a.b)raw(html|</td>))"],
  ["<script>a = '$x$ <a href=b>'</script>", "raw(html|<script>a = '$x$ <a href=b>'</script>)"],
])("%s", (text, expected) => {
  expect(read(text)).toBe(expected);
});

test("a thin space is no comma", () => {
  expect(parse(tex`10\,000`).blocks[0].content).toEqual([{ type: "text", text: "10\u202f000" }]);
});

test("tabs may pad the cells of a table", () => {
  expect(read("|\ta\t|\n|\t--:\t|\n|\t1\t|")).toBe(read("| a |\n| --: |\n| 1 |"));
});

test("a bar in a formula or a value does not split a cell, one between prices does, and a caption may touch its table", () => {
  expect(read("| Cost ($) | Gain ($) |\n|--|--|\n| $|x|$ | {{ a.b | fixed(1) }} |\n|$5|$6|\n: Tight")).toBe(
    "tableFloat(Tight|table(default,default|head(row(cell(plain(Cost ($)))|cell(plain(Gain ($)))))|" +
      "row(cell(plain(math(|x|)))|cell(plain(value(a.b|fixed(1)))))|row(cell(plain($5))|cell(plain($6)))))",
  );
});

test.each([
  "A <!-- SECRET\n\nSECRET --> b.",
  "<div>\n<!-- SECRET\n\n```\nSECRET -->\n</div>",
  "- a\n  <!-- SECRET -->\n- b",
  "| a |\n|---|\n| b <!-- SECRET | c --> |",
  "$$\nx % SECRET\n$$",
  "```{=latex}\n% SECRET\n\\relax % SECRET\n```",
  "```{=html}\n<p><!-- SECRET --></p>\n```",
  "::: {.content-hidden}\nSECRET `r secret()`\n\n::: inner\nSECRET\n:::\n:::",
  "::: {.content-visible when-profile=review}\nSECRET\n:::",
  "A [SECRET]{.hidden} word.",
  "## SECRET {.content-hidden}\n\nSECRET\n\n### SECRET\n\n## Shown",
  "![SECRET](SECRET.png){.hidden}\n\nA [SECRET](a.md){.hidden}",
  "::: {.content-visible when-meta=draft}\nSECRET\n:::",
  "<div class='a hidden'>\n\n<div>SECRET</div>\n\nSECRET\n\n</div>",
  "---\ntitle: A <!-- SECRET -->\n# SECRET\nabstract: B <!-- SECRET -->\n---",
  "\\newcommand{\\a}{b} % SECRET",
])("what an author keeps back is not in the tree: %j", (text) => {
  const parsed = parse(text);
  expect(parsed.problems).toEqual([]);
  expect(JSON.stringify(parsed)).not.toContain("SECRET");
});

test.for([
  ["```{r, echo=FALSE}\nplot(x)\n```", "1: recount does not run this {r} chunk"],
  ["a\nb `r mean(x)`", "2: recount does not run the inline code"],
  ["| a |\n|---|\n| 1 |\n| 1 | 2 |", "4: This row has 2 cells"],
  ["+---+---+\n| a | b |\n| ab | c|\n+---+---+", "3: This line does not follow the table's grid"],
  ["+---+---+\n| a | b |", "2: This line does not follow the table's grid"],
  ["a\n{{< meta a.b >}}", "2: This file's front matter has no text at"],
  ["---\ntitle: a {{< meta title >}}\n---", "2: Markup may be nested"],
  ["$a {{< meta b >}}$", "1: A formula cannot hold a shortcode"],
  ["\\begin{subequations}\na", "1: \\begin{subequations} is never closed"],
  ["a\n\n\\begin{tikzpicture}\nx\n\\end{tikzpicture}", "3: recount cannot show the LaTeX \\begin{tikzpicture}"],
  ["\\begin{tabular}{ll}\na & b \\\\\nc & \\odd\n\\end{tabular}", "3: recount cannot show the LaTeX \\odd"],
  ["<!-- a\n\nb -->\n\nan \\alpha", "5: recount cannot show the LaTeX \\alpha"],
  ["a\n\n<!-- b", "3: This comment is never closed"],
  ["$$\na\n\nb", "1: This $$ is never closed"],
  ["A $95% CI$", '1: In "95% CI", TeX reads % as the start of a comment'],
  ["A $p = {{ a.b }}%$", '1: In "p = {{ a.b }}%", TeX reads % as the start of a comment'],
  ["A $p = 5 %$", '1: In "p = 5 %", TeX reads % as the start of a comment'],
  ["$$a$$ {#fig-a}", "1: An equation's label must start with"],
  ["a\n\nText {#eq-a}", "3: {#eq-a} labels nothing"],
  ["See ![a](a.png){#fig-a} here", "1: A labelled picture must be a paragraph of its own"],
  ["a\n\n:::", "3: This ::: closes no block"],
  ["- a\n\n  ::: b", "3: This ::: block is never closed"],
  ["{{< video a.mp4 >}}", '1: recount has no shortcode "video"'],
  ["a[^a]\n\n[^a]: b[^a]", "3: A footnote cannot hold another"],
  ["a\n\n---\ndraft: true\n---", "3: Front matter must come first"],
  ["---\ntitle: a\ndraft: maybe\n---", '3:1: "draft" must be'],
  ["---\nabstract: |\n  a\n\n  `r b`\n---", "5: recount does not run the inline code"],
  ["---\ndate: '`r Sys.Date()`'\n---", "2: recount does not run the inline code"],
  ["::: a\n".repeat(5000), "41: Markup may be nested 40 deep at most"],
  ["*a ".repeat(5000) + " a*".repeat(5000), "1: Markup may be nested"],
])("is refused with its line: %#", ([text, message]) => {
  expect(parse(text).problems.map(describeProblem)[0]).toContain(`a.md:${message}`);
});

test("raw HTML's addresses are found however they are quoted", () => {
  const { blocks } = parse(
    `a\n\n<picture>\n<source SRCSET='a.png 1x, b.png 2x'><img src=c.png id=d>\n<a href="https://e.org">`,
  );
  const [{ addresses, ids, text }] = findAll(blocks, "rawBlock");
  expect(addresses.map(({ start, end, line }) => `${text.slice(start, end)}:${line}`)).toEqual([
    "a.png:4",
    "b.png:4",
    "c.png:4",
  ]);
  expect(ids).toEqual(["d"]);
});

test.each([
  "author:\n- name: A\n  affiliation: U\n- name: B\n  affiliations: [U, V]",
  "authors:\n- { name: A, affiliation: 1 }\n- { name: B, affiliation: '1, 2' }\naffiliations: [U, V]",
  "author:\n- { name: A, institute: u }\n- { name: { given: B }, institute: [u, v] }\ninstitute: [{ id: u, name: U }, { id: v, name: V }]",
])("authors share affiliations: %j", (yaml) => {
  const { header, problems, warnings } = parse(`---\n${yaml}\n---`);
  expect([...problems, ...warnings]).toEqual([]);
  expect(header.front.authors.map(({ name, affiliations }) => [plainText(name), ...affiliations])).toEqual([
    ["A", 0],
    ["B", 0, 1],
  ]);
  expect(header.front.affiliations.map(({ text }) => text)).toEqual(["U", "V"]);
});

test("a key that has no effect is reported, with the one that may be meant", () => {
  const { warnings } = parse("---\n# a comment\nabstarct: a\nauthor:\n  - name: A\n    phone: 1\n---");
  expect(warnings.map(describeProblem)).toEqual([
    'a.md:3:1: "abstarct" has no effect in recount.\n  Did you mean "abstract"?',
    'a.md:6:5: "phone" has no effect in recount.',
  ]);
});

test("no mixture of the syntax crashes the parser, or loses a word without a problem", () => {
  const pieces =
    "$ $$ {{ }} | @a [ ] (x) \n \n\n ::: {#fig-a} #_ ![ :_ |-| [^a] >_ -_ a._ +--+ ---_--- <b> </b> <div> ` ~ ^ ; * \\begin{align} \\end{align} \\emph{ }"
      .split(" ")
      .map((piece) => piece.replace("_", " "));
  const parts = fc.array(fc.constantFrom(...pieces), { maxLength: 12 });
  fc.assert(
    fc.property(parts, parts, (before, after) => {
      const text = `${before.join("")}\n\nWORD\n\n${after.join("")}`;
      const { blocks, problems } = parse(text);
      expect(problems.length > 0 || JSON.stringify(blocks).includes("WORD")).toBe(true);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
