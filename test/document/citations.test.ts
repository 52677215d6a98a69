import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { describeProblem } from "../../src/core/errors.ts";
import { writeFiles } from "../../src/core/folder.ts";
import { formatCitations } from "../../src/document/citations/format.ts";
import { splitBibtex } from "../../src/document/citations/library.ts";
import { placeNoteMarks } from "../../src/document/citations/notes.ts";

const LIBRARY = String.raw`% Exported by someone@example.org
@string{bka = "Biometrika"}
@comment{jabref-meta: {x}}
@article{gart, author={Gart, John J. and M{\"u}ller, J{\'e}r{\^o}me}, title={On $\mbox{L}_1$ \& <script>},
  journal=bka, volume=54, pages={181--187}, year=1967, doi={https://doi.org/10.1/a\_b},
  abstract={50% of $ things _ #}, file={PDF:C\:\\Users\\a.pdf}}
@article{uncited-twin, author={Gart, John J. and M{\"u}ller, J{\'e}r{\^o}me}, title={Other}, year=1967}
@misc{, title={No key}}
@article{unclosed, title={x, year=2}
@book(round, author="Doe, J", title="In (round) brackets", date=2006)
@misc{王2020, author={{王小明}}, title={Page}, year=2020, url={http://example.org/x{\_}y}}
@misc{script, author={Roe, R}, title={T}, year=2001, url={javascript:alert(1)}}
@incollection{child, author={Poe, P}, title={Chapter}, crossref={parent}}
@collection{parent, editor={Ed, E}, title={Volume}, year=1990}
@article{no-comma,
  title={x}
  year=2000}
@article{bad-tex, author={A, B},
  title={x $ y \begin{z}}, year=2000}
@article{macro, author={A, B}, title={T}, journal={\apj}, year=2000}
`;

const text = (characters) => ({ type: "text", text: characters });
const item = (key, more = {}) => ({ key, mode: "NormalCitation", prefix: [], suffix: [], ...more });
const cite = (...items) => ({
  type: "citation",
  items: items.map((each) => (typeof each === "string" ? item(each) : each)),
  content: [],
  place: { file: "content/index.md", line: 3 },
});
const shown = (nodes) =>
  nodes
    .map(
      (node) =>
        node.text ??
        (node.tex && `$${node.tex}$`) ??
        (node.type === "note" ? `^(${shown(node.content)})` : shown(node.content)),
    )
    .join("");

async function format(citations, options = {}, files = {}) {
  const root = mkdtempSync(join(tmpdir(), "citations-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const styles = ["numeric.csl", "notes.csl"].map((name) => [name, readFileSync(`test/fixtures/citations/${name}`)]);
  writeFiles(root, new Map([["content/library.bib", LIBRARY], ...styles, ...Object.entries(files)]));
  const found = ["content/library.bib", ...Object.keys(files)].filter((file) =>
    /^content.*(bib|csl\.json)$/.test(file),
  );
  const bibliographyFiles = [...found.map((file) => ({ file })), ...(options.bibliographyFiles ?? [])];
  const result = await formatCitations(root, { lang: "en", ...options, bibliographyFiles }, citations);
  return {
    ...result,
    root,
    cited: result.citations.map(shown),
    listed: result.references.map(({ content }) => shown(content)),
    messages: result.problems.map(describeProblem),
  };
}

test("exported entries are set, and those that nothing cites neither fail nor earn a year a letter", async () => {
  const { cited, listed, messages, references } = await format(
    ["gart", "round", "王2020", "script", "child"].map((key) => cite(key)),
  );
  expect(messages).toEqual([]);
  expect(cited).toEqual(["(Gart and Müller 1967)", "(Doe 2006)", "(王小明 2020)", "(Roe 2001)", "(Poe 1990)"]);
  expect(listed).toHaveLength(5);
  expect(listed[1]).toBe(
    "Gart, John J., and Jérôme Müller. 1967. “On $\\textrm{L}_1$ & <Script>.” Biometrika 54: 181–87. https://doi.org/10.1/a_b.",
  );
  expect(listed[2]).toContain("In Volume, edited by E Ed");
  expect(listed[4]).toContain("http://example.org/x_y");
  expect(JSON.stringify(references)).not.toContain('"url":"javascript');
});

test("locators are read, and markup within the brackets comes back as it went in", async () => {
  const formula = { type: "math", tex: "x^2" };
  const suffix = [text(", pp. 33-35, "), formula];
  const { cited, citations } = await format([
    cite(item("gart", { prefix: [text("see")], suffix }), item("round", { mode: "SuppressAuthor" })),
    cite(item("round", { mode: "AuthorInText", suffix: [text("chap. 2")] })),
  ]);
  expect(cited).toEqual(["(see Gart and Müller 1967, 33–35, $x^2$; 2006)", "Doe (2006, chap. 2)"]);
  expect(citations[0]).toContain(formula);
});

test("a numeric style numbers works as they are first cited", async () => {
  const citations = [cite("script"), cite("round", "child", "script"), cite("round")];
  const { cited, listed } = await format(citations, { csl: { file: "numeric.csl" }, nocite: [{ key: "parent" }] });
  expect(cited).toEqual(["[1]", "[1–3]", "[2]"]);
  expect(listed.map((entry) => entry.slice(0, 9))).toEqual(["[1] R Roe", "[2] J Doe", "[3] P Poe", "[4] Volum"]);
});

test("a numeric style names the authors who are a sentence's subject", async () => {
  const { cited } = await format([cite(item("gart", { mode: "AuthorInText" }))], { csl: { file: "numeric.csl" } });
  expect(cited).toEqual(["Gart and Müller\u00a0[1]"]);
});

test("a note style makes notes, though none within a note, and their marks follow the punctuation", async () => {
  const citations = [cite("script"), cite("script"), cite("child")];
  const options = { csl: { file: "notes.csl" }, noteOf: new Map([[citations[2], {}]]) };
  const { cited, citations: contents } = await format(citations, options);
  expect(cited.slice(0, 2)).toEqual(["^(R Roe, T.)", "^(Ibid.)"]);
  expect(cited[2]).toMatch(/^[^^]*P Poe, Chapter/);
  const content = [text("So "), { ...citations[1], content: contents[1] }, text(". Next")];
  expect(shown(placeNoteMarks([{ type: "paragraph", content }]))).toBe("So.^(Ibid.) Next");
});

test("CSL JSON is read, by id or by citation key, and the language applies", async () => {
  const author = [{ family: "Weber" }, { family: "Lang" }];
  const works = [
    { id: "http://zotero.org/1", "citation-key": "weber", type: "book", author },
    { id: "bad", author: 3 },
  ];
  const files = { "works.json": JSON.stringify(works, null, 1) };
  const options = { bibliographyFiles: [{ file: "works.json" }], lang: "de" };
  expect((await format([cite("weber")], options, files)).cited[0]).toContain("Weber und Lang");
  expect((await format([cite("bad")], options, files)).messages).toEqual([expect.stringMatching(/^works.json:16: /)]);
});

test.each([
  ["unclosed", /^content\/library.bib:9: .*brace/],
  ["no-comma", /^content\/library.bib:17: .*cannot be read/],
  ["bad-tex", /^content\/library.bib:19: The title of "bad-tex"/],
  ["macro", /^content\/library.bib:20: .*\\apj/],
  ["gert", /^content\/index.md:3: Unknown citation @gert.\n.*gart/],
])("citing %s names the place of the fault", async (key, message) => {
  const { messages } = await format([cite("gart"), cite(key), cite("round")]);
  expect(messages).toEqual([expect.stringMatching(message)]);
});

test("a repeated key matters only if it is cited and the entries differ", async () => {
  const files = {
    "content/more.bib": "@book{round, title={Another}}\n@book{round2, title={A}}\n@book{round2,title={A}}",
  };
  expect((await format([cite("round2")], {}, files)).messages).toEqual([]);
  expect((await format([cite("round")], {}, files)).messages[0]).toMatch(/more.bib:1: .*library.bib:10/);
});

test("a style that is no CSL, or that only points to another, is refused with its place", async () => {
  const csl = { file: "x.csl", place: { file: "site/site.yaml", line: 2 } };
  const pointer = '<style><link href="http://www.zotero.org/styles/vancouver" rel="independent-parent"/></style>';
  const refusal = async (style) => (await format([cite("round")], { csl }, { "x.csl": style })).messages[0];
  expect(await refusal("<html>")).toMatch(/^site\/site.yaml:2: /);
  expect(await refusal(pointer)).toMatch(/as vancouver.csl/);
});

test("with no citations, Pandoc is not asked", async () => {
  expect(readdirSync((await format([])).root)).not.toContain(".recount");
});

test("every entry is found at its line, whatever lies between entries and within their braces", () => {
  const piece = fc.constantFrom("a", " ", "\n", "{b}", '"', ")", "x@y.z", "\\{", ",");
  const value = fc.array(piece).map((pieces) => pieces.join(""));
  const entries = fc.array(fc.tuple(value, fc.constantFrom("", "\n", "\nprose\n", "\n% @book{hidden,\n")));
  fc.assert(
    fc.property(entries, (list) => {
      const source = list.map(([title, gap], index) => `@book{k${index}, title={${title}}}${gap}`).join("");
      const lineOf = (index) => source.slice(0, source.indexOf(`{k${index},`)).split("\n").length;
      expect(splitBibtex(source, "f").map(({ key, place, text }) => [key, place.line, text])).toEqual(
        list.map(([title], index) => [`k${index}`, lineOf(index), `@book{k${index}, title={${title}}}`]),
      );
    }),
    { seed: 1 },
  );
});
