// A folder that compiles as it is under pdfLaTeX.

import { throwIfAny, UserError } from "../../core/errors.ts";
import type { Files } from "../../core/folder.ts";
import { citationFormat, readCitationStyle } from "../../document/citations/style.ts";
import { inlines, separated } from "../../document/nodes.ts";
import type { Inline } from "../../document/tree.ts";
import { findAll } from "../../document/walk.ts";
import { documentJson, type Element, element, type Metadata, metadata } from "../../formats/pandoc/ast.ts";
import { convert } from "../../formats/pandoc/pandoc.ts";
import { standardMetadata, titleLines } from "../front.ts";
import type { Layout } from "../layout.ts";
import { allNodes, type Manuscript } from "../manuscript.ts";
import { katexCommands } from "../maths/katex.ts";
import { isAssertion } from "../nodes.ts";
import { classFiles, pandocTemplate } from "../template.ts";
import { asPdfs } from "../typst/pictures.ts";
import { bibtexKey, referenceList, toBibtex } from "./bibliography.ts";
import { declareCharacters } from "./characters.ts";
import { cutFiles, inFile } from "./files.ts";
import { packagesFor } from "./packages.ts";
import preamble from "./preamble.tex";
import { type LatexPart, rawBlocks } from "./source.ts";
import ownTemplate from "./template.tex";
import { valueDefinitions } from "./values.ts";
import { LatexWriter, latexFileName } from "./writer.ts";

const MAIN = "main.tex";
const BEGIN = /^[ \t]*\\begin\{document\}/m;

export async function toLatex(root: string, manuscript: Manuscript, layout: Layout): Promise<Files> {
  const { paper, template, linestretch, lineNumbers } = layout;
  const { isArticle, works } = manuscript;
  const { csl } = manuscript.report.citationOptions;
  const format = citationFormat(csl ? readCitationStyle(root, csl) : "");
  const writer = new LatexWriter(manuscript, format === "note", linestretch);
  const blocks = [
    ...writer.body(),
    ...inFile("preamble.tex", rawBlocks([ownPreamble(manuscript, format), ...names(writer)])),
    ...inFile("values.tex", valueDefinitions(writer)),
    ...(works.size > 0 ? inFile("main.bbl", await referenceList(root, writer, format)) : []),
  ];
  const meta = { ...variables(writer), ...metadata({ papersize: paper }) };
  throwIfAny(writer.problems);
  const source = template ? pandocTemplate(root, template) : { name: "own.tex", files: { "own.tex": ownTemplate } };
  const options = {
    from: "json",
    to: "latex",
    standalone: true,
    template: source.name,
    wrap: "preserve",
    "cite-method": "natbib",
    "number-sections": true,
    "syntax-highlighting": "none",
    "top-level-division": isArticle ? "section" : "chapter",
  };
  const { text: latex, error } = await convert({
    options,
    input: documentJson(meta, blocks),
    files: source.files,
  });
  const texts = cutFiles(latex.normalize("NFC"), MAIN);
  if (error || !BEGIN.test(latex) || !texts.has("preamble.tex")) {
    const cause = `The template cannot be used: ${error.trim() || "it needs \\begin{document} and $body$."}`;
    throw new UserError({
      place: template && { file: template.file },
      cause,
      remedy: "Give a template for Pandoc, in which $$ is a dollar sign.",
    });
  }

  const lines = `${linestretch ? `\n\\setstretch{${linestretch}}` : ""}${lineNumbers ? "\n\\linenumbers" : ""}`;
  texts.set(
    MAIN,
    withInputs(texts.get(MAIN) as string, manuscript, format).replace(BEGIN, (begin) => begin + lines),
  );
  if (works.size > 0) texts.set("references.bib", (await toBibtex(manuscript)).normalize("NFC"));
  const { declarations, files } = declareCharacters(root, [...texts.values()], manuscript);
  texts.set(
    "preamble.tex",
    [
      texts.get("preamble.tex")?.replace("OPTIONAL-PACKAGES", packagesFor([...texts.values()])),
      katexCommands([...texts.values()]),
      declarations,
    ]
      .filter(Boolean)
      .join("\n"),
  );
  const pictures = writer.pictures.all();
  const undrawn = pictures.filter((picture) => picture.type !== "pdf" && latexFileName(picture).endsWith(".pdf"));
  const drawings = asPdfs(root, undrawn, manuscript);
  const pictureFiles = pictures.map(
    (picture) => [latexFileName(picture), drawings.get(picture) ?? picture.bytes] as const,
  );
  return new Map([...texts, ...files, ...pictureFiles, ...(template ? classFiles(root, template) : [])]);
}

function ownPreamble(manuscript: Manuscript, format: string): string {
  const isRaised = findAll(allNodes(manuscript), "citation").some(({ content }) => content[0]?.type === "superscript");
  const numbers = `${isRaised ? "super,comma" : "numbers"},sort&compress`;
  return preamble.replace("CITATION-OPTIONS", format === "numeric" ? numbers : "round");
}

/** The theorem environments that are used, and the words for LaTeX to add. */
function names(writer: LatexWriter): LatexPart[] {
  const { report } = writer.manuscript;
  const word = (key: string): Element[] => writer.inlines(inlines((report.words[key] ?? key).replace("{}", "")));
  const theorems = new Map(findAll(allNodes(writer.manuscript), "theorem").map((node) => [node.kind, node]));
  theorems.delete("proof");
  const own = ["figure", "table", "proof", "abstract", "contents", "chapter", "appendix"];
  return [
    "\n",
    ...[...theorems].flatMap(([kind, node]) => [
      `\\providetheorem{${isAssertion(node) ? "plain" : "definition"}}{${kind}}{`,
      word(kind),
      "}\n",
    ]),
    "\\providecommand{\\listingname}{",
    word("listing"),
    "}\n",
    ...(report.lang.startsWith("en")
      ? []
      : own.flatMap((key) => [`\\AtBeginDocument{\\def\\${key}name{`, word(key), "}}\n"])),
  ];
}

/** Pandoc's usual variables, and those of our own template. */
function variables(writer: LatexWriter): Metadata {
  const { isArticle, report } = writer.manuscript;
  const { authors, affiliations, notes, keywords } = titleLines(writer.manuscript);
  const line = (nodes: Inline[]): Element => element("MetaInlines", writer.inlines(nodes));
  // Without a package for its script, babel would stop at the language's own words.
  const isLatinScript = !/[^\p{Script=Latin}\P{L}]/u.test(report.words.figure);
  return {
    ...standardMetadata(writer, false),
    ...metadata({
      authors: standardMetadata(writer, true).author,
      documentclass: isArticle ? "article" : "report",
      toc: !isArticle,
      babel: isLatinScript && !report.lang.startsWith("en"),
      byline: line(separated(authors, ", ")),
      affiliations: affiliations.map(line),
      notes: notes.map(line),
      keywordline: keywords && line(keywords),
    }),
  };
}

/** Any template gets our preamble last, so that its own packages and their options come first. */
function withInputs(main: string, { works, report }: Manuscript, format: string): string {
  const needsStyle = works.size > 0 && !/^[^%\n]*\\bibliographystyle/m.test(main);
  const style = needsStyle ? `\\bibliographystyle{${format === "numeric" ? "unsrtnat" : "plainnat"}}\n` : "";
  const listed = (report.citationOptions.nocite ?? []).map(({ key }) => (key === "*" ? key : bibtexKey(key)));
  return main
    .replace(BEGIN, (begin) => `\\input{preamble}\n\\input{values}\n${style}\n${begin}`)
    .replace(/^\\bibliography\{references\}/m, (list) =>
      listed.length > 0 ? `\\nocite{${listed.join()}}\n${list}` : list,
    );
}
