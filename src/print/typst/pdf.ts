import { setImmediate } from "node:timers/promises";
import type { PaperSize } from "../../config/paper-sizes.ts";
import type { NamedFile } from "../../config/print.ts";
import { type Place, type Problem, throwIfAny, UserError } from "../../core/errors.ts";
import { readText } from "../../core/files.ts";
import { inlines, plainText } from "../../document/nodes.ts";
import { RenderCache } from "../../document/renderers/cache.ts";
import type { Block, Inline } from "../../document/tree.ts";
import { findAll } from "../../document/walk.ts";
import { documentJson, element, type Metadata, metadata } from "../../formats/pandoc/ast.ts";
import { convert, stopPandoc } from "../../formats/pandoc/pandoc.ts";
import { quoted, typstArray } from "../../formats/typst.ts";
import { missingCharacter } from "../fonts.ts";
import { standardMetadata, titleLines } from "../front.ts";
import type { Layout } from "../layout.ts";
import { allNodes, type Manuscript } from "../manuscript.ts";
import { unprintable } from "../maths/check.ts";
import { pandocTemplate } from "../template.ts";
import { placeOfText } from "../text.ts";
import { Typst } from "./compile.ts";
import fit from "./fit.typ";
import { FloatPlan, type Mark } from "./floats.ts";
import parts from "./parts.typ";
import ownTemplate from "./template.typ";
import { TypstWriter } from "./writer.ts";

const PAPERS: Record<PaperSize, string> = { a4: "a4", letter: "us-letter", a5: "a5", b5: "iso-b5", legal: "us-legal" };
const IMPORT_PARTS = '#import "parts.typ": *\n';
const TOO_WIDE = /too-wide\|(\w+)\|(.*?)(?::(\d+))?\|/;
const REMEDIES: Record<string, string> = {
  equation: "Break it into lines, with \\begin{aligned} … \\\\ … \\end{aligned}.",
  formula: "Set it apart, between $$ and $$.",
  table: "Shorten its widest formula, or make its picture smaller.",
};
/** A title that is any longer would crowd the chapter's out of the running head. */
const LONGEST_HEAD = 70;
/** Fixing one figure may move others. After so many tries, none floats. */
const MOST_TRIES = 6;

export async function toPdf(root: string, manuscript: Manuscript, layout: Layout): Promise<Buffer> {
  const { paper, template, keepsPandoc } = layout;
  const cache = new RenderCache(root);
  const plan = new FloatPlan(manuscript);
  const source = template ? readText(root, template.file, template.place) : "";
  const isPandocs = /\$(body\$|\{body\})/.test(source);
  async function write(): Promise<{ writer: TypstWriter; main: string }> {
    const writer = new TypstWriter(manuscript, cache, plan);
    const meta = isPandocs ? variables(writer, paper, source) : {};
    const body = (isPandocs ? "" : opening(writer, layout)) + lineRules(layout) + writer.body();
    cache.save();
    throwIfAny(writer.problems);
    return { writer, main: IMPORT_PARTS + (template && isPandocs ? await filledIn(root, template, meta, body) : body) };
  }
  let { writer, main } = await write();
  // Typst blocks this thread, so another format first gets its turn to hand Pandoc its work.
  await (keepsPandoc ? setImmediate() : stopPandoc());

  const typst = new Typst(root);
  typst.supply(new Map(Object.entries({ "parts.typ": parts, "fit.typ": fit, "template.typ": ownTemplate })));
  typst.supply(new Map(writer.pictures.all().map(({ name, type, bytes }) => [`${name}.${type}`, bytes])));
  // The file's date is the paper's, so that the same input gives the same bytes.
  const seconds = Math.max(0, Date.parse(manuscript.front.date?.iso ?? "") / 1000 || 0);
  for (let tries = 1; plan.correct(typst.query<Mark>(main, "recount-mark"), tries >= MOST_TRIES); tries++)
    ({ writer, main } = await write());
  const { pdf, errors, missing } = typst.typeset(main, seconds);
  if (pdf) return pdf;
  const nodes = allNodes(manuscript);
  const placeOf = (character: string): Place | undefined =>
    placeOfText(nodes, character) ??
    writer.pictures.all().find(({ type, bytes }) => type === "svg" && bytes.includes(character))?.place;
  throwIfAny(missing.map((character) => missingCharacter(character, placeOf(character))));
  throwIfAny(errors.flatMap(tooWide));
  // The compiler gives no lines, so each formula and each piece of the author's Typst is tried alone.
  const isFaulty = (piece: string): boolean =>
    typst.typeset(IMPORT_PARTS + piece).errors.some((each) => errors.includes(each));
  throwIfAny(writer.formulas.filter(({ typst }) => isFaulty(typst)).map(({ tex, place }) => unprintable(tex, place)));
  const raw = [...findAll(nodes, "rawBlock"), ...findAll(nodes, "rawInline")];
  const suspect = raw.find((node) => node.format === "typst" && isFaulty(node.text));
  const remedy =
    !suspect && template ? "A template defines template(paper, body), or is Pandoc's and has $body$." : undefined;
  const place = suspect?.place ?? (template && { file: template.file });
  throw new UserError(errors.map((message) => ({ place, cause: `Typst: ${message}.`, remedy })));
}

function variables(writer: TypstWriter, paper: PaperSize, template: string): Metadata {
  const { manuscript } = writer;
  const asRaw = {
    manuscript,
    inlines: (nodes: Inline[]) => [element("RawInline", ["typst", writer.inlines(nodes)])],
    blocks: (nodes: Block[]) => [element("RawBlock", ["typst", writer.blocks(nodes).trim()])],
  };
  // Pandoc's own template takes its keywords as code.
  const strings = manuscript.front.keywords.map((word) =>
    element("MetaInlines", [element("RawInline", ["typst", quoted(word)])]),
  );
  const keywords = template.includes("($for(keywords)$$keywords$") ? strings : undefined;
  return { ...standardMetadata(asRaw, true), ...metadata({ papersize: PAPERS[paper], keywords }) };
}

async function filledIn(root: string, template: NamedFile, meta: Metadata, body: string): Promise<string> {
  const { name, files } = pandocTemplate(root, template);
  const { text: filled, error } = await convert({
    options: { from: "json", to: "typst", wrap: "none", standalone: true, template: name },
    // The body's own imports win over any definitions of the template's that have the same names.
    input: documentJson(meta, [element("RawBlock", ["typst", IMPORT_PARTS + body])]),
    files,
  });
  if (error)
    throw new UserError({ place: { file: template.file }, cause: `The template cannot be used: ${error.trim()}` });
  return filled;
}

/** They follow the template's own rules, so that they hold with any template. */
function lineRules({ linestretch, lineNumbers = false }: Layout): string {
  return linestretch || lineNumbers ? `#show: lines.with(${linestretch ?? "none"}, ${lineNumbers})\n` : "";
}

/** Hands the title block to the template. */
function opening(writer: TypstWriter, layout: Layout): string {
  const { paper, template, lineNumbers = false } = layout;
  const { title, front, isArticle, report } = writer.manuscript;
  const { authors, affiliations, notes, keywords } = titleLines(writer.manuscript);
  const array = (lines: Inline[][]): string => typstArray(lines.map((line) => writer.content(line)));
  const strings = (texts: string[]): string => typstArray(texts.map(quoted));
  const [language, region] = report.lang.split("-").filter((tag) => /^[a-z]{2,3}$/i.test(tag));
  const words = Object.entries(report.words).map(([key, word]) => `${quoted(key)}: ${quoted(word)}`);
  const plainTitle = plainText(title);
  const shortTitle =
    plainTitle.length <= LONGEST_HEAD ? title : inlines(plainTitle.slice(0, LONGEST_HEAD).replace(/[\s:,]+\S*$/, " …"));
  const names = front.authors.map(({ name }) => plainText(name));
  const fields = Object.entries({
    size: quoted(PAPERS[paper]),
    "is-article": isArticle,
    "line-numbers": lineNumbers,
    words: `(${words.join(", ")})`,
    title: writer.content(title),
    "short-title": writer.content(shortTitle),
    subtitle: writer.content(front.subtitle),
    authors: array(authors),
    affiliations: array(affiliations),
    notes: array(notes),
    date: writer.content(inlines(front.date?.text)),
    keywords: writer.content(keywords),
    abstract: front.abstract.length > 0 ? `[${lineRules(layout)}${writer.blocks(front.abstract)}]` : "none",
  });
  return `#import ${quoted(template ? `/${template.file}` : "template.typ")}: template
#set document(title: ${quoted(plainTitle)}, author: ${strings(names)}, keywords: ${strings(front.keywords)})
#set text(lang: ${quoted(language ?? "en")}, region: ${quoted(region?.length === 2 ? region : undefined)})
#show: template.with((${fields.map(([name, value]) => `${name}: ${value}`).join(", ")}))
`;
}

function tooWide(message: string): Problem[] {
  const [, what, file, line] = TOO_WIDE.exec(message) ?? [];
  const place = file ? { file, line: line ? Number(line) : undefined } : undefined;
  return what ? [{ place, cause: `This ${what} is too wide for the page.`, remedy: REMEDIES[what] }] : [];
}
