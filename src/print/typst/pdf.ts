import type { PaperSize } from "../../config/paper-sizes.ts";
import type { NamedFile } from "../../config/print.ts";
import { throwIfAny, UserError } from "../../core/errors.ts";
import { readText } from "../../core/files.ts";
import { inlines, plainText } from "../../document/nodes.ts";
import { RenderCache } from "../../document/renderers/cache.ts";
import type { Block, Inline } from "../../document/tree.ts";
import { documentJson, element, type Metadata, metadata } from "../../formats/pandoc/ast.ts";
import { convert, stopPandoc } from "../../formats/pandoc/pandoc.ts";
import { quoted, typstArray } from "../../formats/typst.ts";
import { standardMetadata, titleLines } from "../front.ts";
import type { Layout } from "../layout.ts";
import type { Manuscript } from "../manuscript.ts";
import { pandocTemplate } from "../template.ts";
import { causesOf } from "./failure.ts";
import fit from "./fit.typ";
import { FloatPlan, type Mark } from "./floats.ts";
import parts from "./parts.typ";
import ownTemplate from "./template.typ";
import { withTypstThread } from "./thread.ts";
import { TypstWriter } from "./writer.ts";

const PAPERS: Record<PaperSize, string> = { a4: "a4", letter: "us-letter", a5: "a5", b5: "iso-b5", legal: "us-legal" };
const IMPORT_PARTS = '#import "parts.typ": *\n';
/** A title that is any longer would crowd the chapter's out of the running head. */
const LONGEST_HEAD = 70;
/** Fixing one figure may move others. After so many tries, none floats. */
const MOST_TRIES = 6;

export function toPdf(root: string, manuscript: Manuscript, layout: Layout): Promise<Buffer> {
  return withTypstThread(root, async (typst) => {
    const [cache, plan] = [new RenderCache(root), new FloatPlan(manuscript)];
    let source = await write(root, manuscript, layout, cache, plan);
    if (!layout.keepsPandoc) await stopPandoc();

    const own = Object.entries({ "parts.typ": parts, "fit.typ": fit, "template.typ": ownTemplate });
    const pictures = source.writer.pictures.all().map(({ name, type, bytes }) => [`${name}.${type}`, bytes] as const);
    const findMarks = (): Promise<Mark[]> => typst.query(source.main, "recount-mark") as Promise<Mark[]>;
    // Both are sent at once, so that Typst goes straight on even if this thread is busy by then.
    let [, marks] = await Promise.all([
      typst.supply(new Map<string, string | Uint8Array>([...own, ...pictures])),
      findMarks(),
    ]);
    for (let tries = 1; plan.correct(marks, tries >= MOST_TRIES); tries++) {
      source = await write(root, manuscript, layout, cache, plan);
      marks = await findMarks();
    }
    // The file's date is the paper's, so that the same input gives the same bytes.
    const seconds = Math.max(0, Date.parse(manuscript.front.date?.iso ?? "") / 1000 || 0);
    const typeset = await typst.typeset(source.main, seconds);
    if (typeset.pdf) return Buffer.from(typeset.pdf);
    const errorsOf = async (piece: string): Promise<string[]> => (await typst.typeset(IMPORT_PARTS + piece)).errors;
    throw new UserError(await causesOf(typeset, source.writer, layout.template, errorsOf));
  });
}

async function write(
  root: string,
  manuscript: Manuscript,
  layout: Layout,
  cache: RenderCache,
  plan: FloatPlan,
): Promise<{ writer: TypstWriter; main: string }> {
  const { paper, template } = layout;
  const text = template ? readText(root, template.file, template.place) : "";
  const isPandocs = /\$(body\$|\{body\})/.test(text);
  const writer = new TypstWriter(manuscript, cache, plan);
  const meta = isPandocs ? variables(writer, paper, text) : {};
  const body = (isPandocs ? "" : opening(writer, layout)) + lineRules(layout) + writer.body();
  cache.save();
  throwIfAny(writer.problems);
  return { writer, main: IMPORT_PARTS + (template && isPandocs ? await filledIn(root, template, meta, body) : body) };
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
