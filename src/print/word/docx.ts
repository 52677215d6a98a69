import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { type Problem, throwIfAny } from "../../core/errors.ts";
import { plainText } from "../../document/nodes.ts";
import { toHtml } from "../../formats/html.ts";
import { documentJson } from "../../formats/pandoc/ast.ts";
import { type Conversion, convert } from "../../formats/pandoc/pandoc.ts";
import { standardMetadata } from "../front.ts";
import type { Layout } from "../layout.ts";
import type { Manuscript } from "../manuscript.ts";
import { unprintable } from "../maths/check.ts";
import { withCellProperties } from "./cells.ts";
import { withLineNumbers, withLineSpacing } from "./lines.ts";
import { withFormulasMended } from "./math-xml.ts";
import { Pieces } from "./pieces.ts";
import { rasterise } from "./raster.ts";
import { NO_TIME, referenceDocument, unusableReference, type WordParts } from "./reference.ts";
import { WordWriter, wordFileName } from "./writer.ts";

const TEXT_PARTS = ["word/document.xml", "word/footnotes.xml", "word/comments.xml"];
const STAND_IN = "stand-in for ";
/** A break in a paragraph of its own could leave a page empty, so it moves into the paragraph that follows. */
const LONE_BREAK =
  /<w:p><w:r><w:br w:type="page"\/><\/w:r><\/w:p>((?:\s*<w:bookmark[^>]*>)*\s*<w:p>\s*<w:pPr>\s*<w:pStyle[^>]*>)/g;
/** With no times in it, the same input gives the same bytes. */
const TIMES = /<dcterms:(created|modified).*?<\/dcterms:\1>/gs;
/** Pandoc fills this in only if it may also set the authors' line. */
const CREATOR = /<dc:creator\s*(\/>|>.*?<\/dc:creator>)/s;

/** What a reference document may say of its maker. */
const OWNERS = /<(Company|Manager|Template|HyperlinkBase)>.*?<\/\1>/gs;
/** XML has no place for these, which come with text pasted from Word or a PDF. */
const FORBIDDEN = /[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu;

export async function toDocx(root: string, manuscript: Manuscript, layout: Layout): Promise<Uint8Array> {
  const { template } = layout;
  const reference = referenceDocument(root, layout);
  const writer = new WordWriter(manuscript, layout);
  // The writer sets the rest of the title block itself, as Pandoc has no place for affiliations.
  const { author: _author, date: _date, abstract: _abstract, ...meta } = standardMetadata(writer, false);
  const body = writer.body();
  throwIfAny(writer.problems);
  // Pandoc is given a stand-in for each picture, so that it can work while they are drawn.
  const pictures = writer.pictures.all();
  const standIns = Object.fromEntries(pictures.map(wordFileName).map((name) => [name, STAND_IN + name]));
  const pieces = new Pieces(root, manuscript.chapters.map(({ path }) => path).join(), reference);
  const converting = convert({
    options: { from: "json", to: "docx", "output-file": "out.docx", "reference-doc": "reference.docx" },
    input: documentJson(meta, pieces.takenFrom(body)),
    files: { ...standIns, "reference.docx": reference },
  });
  const [conversion, drawn] = await Promise.all([converting, rasterise(root, pictures, manuscript)]);
  throwIfAny(unreadFormulas(conversion, writer));
  const { bytes, error } = conversion;
  if (!bytes) throw template ? unusableReference(template, error.trim()) : new Error(error);

  const parts: WordParts = unzipSync(bytes);
  for (const [path, part] of Object.entries(parts)) {
    if (strFromU8(part.subarray(0, STAND_IN.length)) === STAND_IN)
      parts[path] = drawn[strFromU8(part).slice(STAND_IN.length)];
  }
  const edit = (path: string, change: (xml: string) => string): void => {
    parts[path] = strToU8(change(strFromU8(parts[path])));
  };
  const editAll = (change: (xml: string) => string): void => {
    for (const path of Object.keys(parts).filter((name) => name.endsWith(".xml"))) edit(path, change);
  };
  edit("word/document.xml", (xml) => pieces.learnFrom(xml));
  editAll((xml) => pieces.filledIn(xml));
  const { linestretch, lineNumbers } = layout;
  for (const path of TEXT_PARTS.filter((name) => parts[name]))
    edit(path, (xml) => withCellProperties(withFormulasMended(xml)).replace(LONE_BREAK, "$1<w:pageBreakBefore/>"));
  if (lineNumbers) edit("word/document.xml", withLineNumbers);
  if (linestretch) edit("word/styles.xml", (xml) => withLineSpacing(xml, linestretch));
  if (manuscript.report.blinding && parts["docProps/app.xml"])
    edit("docProps/app.xml", (xml) => xml.replace(OWNERS, ""));
  const authors = toHtml(manuscript.front.authors.map(({ name }) => plainText(name)).join("; "));
  edit("docProps/core.xml", (xml) =>
    xml.replace(TIMES, "").replace(CREATOR, () => `<dc:creator>${authors}</dc:creator>`),
  );
  editAll((xml) => xml.replace(FORBIDDEN, (character) => (/\s/.test(character) ? " " : "")));
  const entries = Object.entries(parts).map(([path, part]) => [
    path,
    [part, { level: path.includes("media/") ? 0 : 6 }],
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: NO_TIME });
}

/** Pandoc would print such a formula as TeX, with only a warning. */
function unreadFormulas({ warnings }: Conversion, { formulas }: WordWriter): Problem[] {
  const unread = warnings.filter(({ type }) => type === "CouldNotConvertTeXMath").map(({ contents }) => contents);
  return formulas
    .filter(({ given }) => unread.includes(given))
    .map(({ written, place }) => unprintable(written, place));
}
