import type { PaperSize } from "../../config/paper.ts";
import type { NamedFile } from "../../config/print.ts";
import { type Problem, throwIfAny, UserError } from "../../core/errors.ts";
import { readText } from "../../core/files.ts";
import { documentJson, type Element, element, metadata } from "../../pandoc/ast.ts";
import { convert } from "../../pandoc/pandoc.ts";
import { plainText } from "../../report/nodes.ts";
import type { Inline } from "../../report/tree.ts";
import { findAll } from "../../report/walk.ts";
import { rawBlocks, rawInlines, text } from "../elements.ts";
import { missingCharacter } from "../fonts.ts";
import { standardMetadata, titleBlock } from "../front.ts";
import type { Layout } from "../layout.ts";
import { allNodes, type Manuscript } from "../manuscript.ts";
import { unreadFormulas, unsettable } from "../maths/plain-tex.ts";
import { decodePassed } from "../maths/typst.ts";
import { placeOfText } from "../text.ts";
import { Typst } from "./compile.ts";
import fit from "./fit.typ";
import parts from "./parts.typ";
import ownTemplate from "./template.typ";
import { quoted, TypstWriter } from "./writer.ts";

const PAPERS: Record<PaperSize, string> = { a4: "a4", letter: "us-letter", a5: "a5", b5: "iso-b5", legal: "us-legal" };
const IMPORT_PARTS = '#import "parts.typ": *\n';
const TOO_WIDE = /too-wide\|(\w+)\|(.*?)(?::(\d+))?\|/;
const REMEDIES: Record<string, string> = {
  equation: "Break it into lines, with \\begin{aligned} … \\\\ … \\end{aligned}.",
  table: "Shorten its longest word or formula.",
};
/** A title that is any longer would crowd the chapter's out of the running head. */
const LONGEST_HEAD = 70;

export async function toPdf(root: string, manuscript: Manuscript, { paper, template }: Layout): Promise<Buffer> {
  const writer = new TypstWriter(manuscript);
  const source = template && readText(root, template.file, template.place);
  const isPandocs = source !== undefined && /\$\{?body\}?\$?/.test(source);
  const meta = isPandocs ? { ...standardMetadata(writer, true), ...metadata({ papersize: PAPERS[paper] }) } : {};
  const blocks = [...(isPandocs ? [] : opening(writer, paper, template)), ...writer.body()];
  throwIfAny(writer.problems);
  const converting = convert({
    options: {
      from: "json",
      to: "typst",
      wrap: "none",
      ...(isPandocs && { standalone: true, template: "template.typ" }),
    },
    input: documentJson(meta, blocks),
    files: isPandocs ? { "template.typ": source } : {},
  });
  const typst = new Typst(root);
  const pictures = writer.pictures.all().map(({ name, type, bytes }) => [`${name}.${type}`, bytes] as const);
  typst.supply(
    new Map<string, string | Uint8Array>([
      ["parts.typ", parts],
      ["fit.typ", fit],
      ["template.typ", ownTemplate],
      ...pictures,
    ]),
  );
  const conversion = await converting;
  throwIfAny(unreadFormulas(conversion, writer.formulas));
  const { text: written, error } = conversion;
  if (error)
    throw new UserError({
      place: template && { file: template.file },
      cause: `The template cannot be used: ${error.trim()}`,
    });

  // The file's date is the paper's, so that the same input gives the same bytes.
  const seconds = Math.max(0, Date.parse(manuscript.front.date?.iso ?? "") / 1000 || 0);
  const { pdf, errors, missing } = typst.typeset(IMPORT_PARTS + decodePassed(written), seconds);
  if (pdf) return pdf;
  const nodes = allNodes(manuscript);
  throwIfAny(missing.map((character) => missingCharacter(character, placeOfText(nodes, character))));
  throw new UserError(await explain(errors, typst, writer, template));
}

/** Hands the title block to the template. */
function opening(writer: TypstWriter, paper: PaperSize, template: NamedFile | undefined): Element[] {
  const { title, front, isArticle, report } = writer.manuscript;
  const { authors, affiliations, notes, keywords } = titleBlock(writer.manuscript);
  const array = (lines: Inline[][]): Element[] =>
    rawInlines("typst", ["(", ...lines.flatMap((line) => [writer.content(line), ", "]), ")"]);
  const strings = (texts: string[]): string => `(${texts.map((each) => `${quoted(each)}, `).join("")})`;
  const [language, region] = report.lang.split("-").filter((tag) => /^[a-z]{2,3}$/i.test(tag));
  const words = Object.entries(report.words).map(([key, word]) => `${quoted(key)}: ${quoted(word)}`);
  const plainTitle = plainText(title);
  const shortTitle =
    plainTitle.length <= LONGEST_HEAD ? title : [text(plainTitle.slice(0, LONGEST_HEAD).replace(/[\s:,]+\S*$/, " …"))];
  const names = front.authors.map(({ name }) => plainText(name));
  return rawBlocks("typst", [
    `#import ${quoted(template ? `/${template.file}` : "template.typ")}: template\n`,
    `#set document(title: ${quoted(plainTitle)}, author: ${strings(names)}, keywords: ${strings(front.keywords)})\n`,
    `#set text(lang: ${quoted(language ?? "en")}, region: ${quoted(region?.length === 2 ? region : undefined)})\n`,
    `#show: template.with((size: "${PAPERS[paper]}", is-article: ${isArticle}, words: (${words.join(", ")})`,
    ...Object.entries({
      title: writer.content(title),
      "short-title": writer.content(shortTitle),
      subtitle: writer.content(front.subtitle),
      authors: array(authors),
      affiliations: array(affiliations),
      notes: array(notes),
      date: writer.content(front.date && [text(front.date.text)]),
      keywords: writer.content(keywords),
      abstract: rawInlines("typst", front.abstract.length > 0 ? ["[", writer.blocks(front.abstract), "]"] : ["none"]),
    }).flatMap(([name, value]) => [`, ${name}: `, value]),
    "))",
  ]);
}

/** The compiler gives no lines, so each formula is tried alone to find the one at fault. */
async function explain(errors: string[], typst: Typst, writer: TypstWriter, template?: NamedFile): Promise<Problem[]> {
  const tooWide = errors.flatMap((message): Problem[] => {
    const [, what, file, line] = TOO_WIDE.exec(message) ?? [];
    const place = file ? { file, line: line ? Number(line) : undefined } : undefined;
    return what ? [{ place, cause: `This ${what} is too wide for the page.`, remedy: REMEDIES[what] }] : [];
  });
  if (tooWide.length > 0) return tooWide;
  const { formulas, manuscript } = writer;
  const input = documentJson(
    {},
    formulas.flatMap(({ given }) => [
      element("Para", [element("Math", [element("DisplayMath"), given])]),
      element("HorizontalRule"),
    ]),
  );
  const sources = (await convert({ options: { from: "json", to: "typst", wrap: "none" }, input })).text.split(
    /^#(?:horizontalrule|divider\(\))$/m,
  );
  const faulty = formulas.filter((_, index) => typst.typeset(decodePassed(sources[index] ?? "")).errors.length > 0);
  if (faulty.length > 0) return faulty.map(unsettable);
  const nodes = allNodes(manuscript);
  const raw = [...findAll(nodes, "rawBlock"), ...findAll(nodes, "rawInline")].filter(
    ({ format }) => format === "typst",
  );
  const suspect = raw.find((node) =>
    typst.typeset(IMPORT_PARTS + node.text).errors.some((message) => errors.includes(message)),
  );
  const remedy =
    !suspect && template ? "The template must define template(paper, body), as docs/manuscript.md shows." : undefined;
  return errors.map((message) => ({
    place: suspect?.place ?? (template && { file: template.file }),
    cause: `Typst: ${message}.`,
    remedy,
  }));
}
