import { expect, test } from "vitest";
import { describeProblem } from "../../src/core/errors.ts";
import { parsePage } from "../../src/document/markdown/parse.ts";
import { project } from "../support/project.ts";

const FRONT = "---\nanonymous: true\nlong: false\nreview: { blind: true }\nsaid: yes\n---\n\n";
const FORMS = [
  (braced) => `::: {${braced}}\nWORDS\n:::`,
  (braced) => `Some [WORDS]{${braced}}.`,
  (braced) => `## Thanks {${braced}}\n\nWORDS\n\n## Next`,
  (braced) => `\`\`\`{.r ${braced}}\nWORDS\n\`\`\``,
  (braced) => `A [WORDS](https://example.org){${braced}}.`,
  (braced) => `| a |\n|---|\n| WORDS |\n\n: A table {${braced}}`,
  (braced) => `::: {#thm-a ${braced}}\nWORDS\n:::`,
  (braced) => `<div ${braced.replace(/^\.(\S+)/, 'class="$1"')}>\n\nWORDS\n\n</div>`,
];

test.each([
  [".content-hidden when-meta=anonymous", false],
  [".content-visible unless-meta=anonymous", false],
  [".content-visible when-meta=long", false],
  [".content-hidden unless-meta=absent", false],
  [".content-hidden when-meta=review.blind", false],
  [".content-visible when-meta=anonymous unless-meta=review.blind", false],
  [".content-visible when-meta=anonymous", true],
  [".content-hidden when-meta=long", true],
  [".content-visible unless-meta=absent", true],
  [".content-hidden when-meta=anonymous unless-meta=review.blind", true],
])("as in Quarto, {%s} is shown: %s", (braced, isShown) => {
  for (const form of FORMS) {
    const { blocks, problems } = parsePage(FRONT + form(braced), "a.md");
    expect([problems, JSON.stringify(blocks).includes("WORDS")], form(braced)).toEqual([[], isShown]);
  }
});

test("a condition that is given twice holds if either does", () => {
  const { blocks } = parsePage(`${FRONT}[WORDS]{.content-hidden when-meta=anonymous when-meta=long}`, "a.md");
  expect(blocks).toEqual([]);
});

test.each([
  [".content-hidden when-meat=anonymous", 'no condition "when-meat"'],
  [".content-visible if=long", 'no condition "if"'],
  [".content-hiden when-meta=anonymous", "no class .content-hiden"],
  [".thanks unless-meta=anonymous", "no effect by itself"],
  [".content-hidden when-meta=anonymus", 'it has "anonymous"'],
  [".content-hidden when-meta=blind", 'it has "review.blind"'],
  [".content-hidden when-meta=said", "neither true nor false"],
  [".content-hidden when-format=hmtl", 'no format "hmtl"'],
  [".content-hidden when-profile=review", "no profiles"],
  [".content-visible unless-profile=review", "no profiles"],
])("{%s} is refused with its line", (braced, cause) => {
  for (const form of FORMS) {
    const { problems } = parsePage(FRONT + form(braced), "a.md");
    expect(problems.map(describeProblem), form(braced)).toEqual([expect.stringMatching(/^a.md:(8|12): /)]);
    expect(problems[0].cause).toContain(cause);
  }
});

test.each([
  '<b class="content-hidden" when-meta="anonymous">WORDS</b>',
  '<div class="content-hidden" when-format="pdf">WORDS</div>',
  "[WORDS] {.content-hidden when-meta=anonymous}",
  "[WORDS]{.content-hidden when-meta=meta.anonymous}",
  "$$x$$ {#eq-a .content-hidden when-meta=anonymous}",
])("a condition that cannot be applied is refused: %s", (text) => {
  expect(parsePage(FRONT + text, "a.md").problems).toHaveLength(1);
});

test("the first page's keys hold in other pages, in what they include, and in claims", () => {
  const secret = "[NAME]{.content-hidden when-meta=anonymous}";
  const paper = project({
    "content/index.md": "---\ntitle: Moss\nanonymous: true\n---\n\n{{< include _thanks.md >}}\n",
    "content/_thanks.md": `We thank ${secret}.`,
    "content/more.md": `# More\n\nBy ${secret}.`,
    "pipeline/pipeline.yaml": `claims:\n  a: { says: "So says ${secret}.", unchecked: Lost. }`,
  });
  const naming = () => [...paper.site()].flatMap(([path, text]) => (text.includes("NAME") ? path : []));
  const { status, stderr } = paper.call("build");
  expect([status, stderr.includes("no effect"), naming()], stderr).toEqual([0, false, []]);
  paper.edit("content/index.md", "true", "false");
  paper.succeed("build");
  expect(naming()).toEqual(expect.arrayContaining(["audit.html", "index.html", "more.html"]));
});

test("a key that only an included file sets is refused, not taken to be absent", () => {
  const paper = project({
    "content/index.md": "# Moss\n\n{{< include _set.md >}}\n\n[NAME]{.content-hidden when-meta=anonymous}",
    "content/_set.md": "---\nanonymous: true\n---\n",
  });
  expect(paper.fail("build")).toContain('content/_set.md: A condition tests "anonymous"');
});

test.each(["description", "keywords"])("%s cannot hide its words, and says so", (key) => {
  const { problems } = parsePage(`---\n${key}: By [NAME]{.content-hidden}\n---\n`, "a.md");
  expect(problems.map(describeProblem)).toEqual([expect.stringMatching(/^a.md:2.*is plain text/)]);
});
