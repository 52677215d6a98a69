import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { PaperSize } from "../../config/paper.ts";
import { throwIfAny, UserError } from "../../core/errors.ts";
import { readNamedFile } from "../../core/files.ts";
import { plainText } from "../../document/nodes.ts";
import { markup } from "../../formats/html.ts";
import { documentJson } from "../../formats/pandoc/ast.ts";
import { convert } from "../../formats/pandoc/pandoc.ts";
import { standardMetadata } from "../front.ts";
import type { Layout } from "../layout.ts";
import type { Manuscript } from "../manuscript.ts";
import { unreadFormulas } from "../maths/plain-tex.ts";
import { withLoneSignsAsText } from "../maths/word.ts";
import { rasterise } from "./raster.ts";
import { DEFAULT_LETTERS, ownStyles } from "./styles.ts";
import { WordWriter, wordFileName } from "./writer.ts";

/** In twentieths of a point. */
const PAPERS: Record<PaperSize, [width: number, height: number]> = {
  a4: [11906, 16838],
  letter: [12240, 15840],
  a5: [8391, 11906],
  b5: [9979, 14173],
  legal: [12240, 20160],
};
const STAND_IN = "stand-in for ";
const MARGIN = 1417;
const NAMESPACE = "http://schemas.openxmlformats.org";
const FOOTER = `<?xml version="1.0" encoding="UTF-8"?><w:ftr xmlns:w="${NAMESPACE}/wordprocessingml/2006/main"><w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:ftr>`;

type Parts = Record<string, Uint8Array>;

export async function toDocx(root: string, manuscript: Manuscript, { paper, template }: Layout): Promise<Uint8Array> {
  const reference = template && readNamedFile(root, template.file, template.place);
  const writer = new WordWriter(manuscript, (PAPERS[paper][0] - 2 * MARGIN) / 15);
  // The writer sets the rest of the title block itself, as Pandoc has no place for affiliations.
  const { author: _author, date: _date, abstract: _abstract, ...meta } = standardMetadata(writer, false);
  const body = writer.body();
  throwIfAny(writer.problems);
  // Pandoc is given a stand-in for each picture, so that it can work while they are drawn.
  const pictures = writer.pictures.all();
  const standIns = Object.fromEntries(pictures.map(wordFileName).map((name) => [name, STAND_IN + name]));
  const converting = convert({
    options: {
      from: "json",
      to: "docx",
      "output-file": "out.docx",
      ...(reference && { "reference-doc": "reference.docx" }),
    },
    input: documentJson(meta, body),
    files: { ...standIns, ...(reference && { "reference.docx": reference }) },
  });
  const [conversion, drawn] = await Promise.all([converting, rasterise(root, pictures, manuscript)]);
  throwIfAny(unreadFormulas(conversion, writer.formulas));
  const { bytes, error } = conversion;
  if (!bytes && template) {
    const cause = `${template.file} cannot serve as a reference document: ${error.trim()}`;
    throw new UserError({ place: template.place, cause, remedy: "Save it from Word as a .docx file." });
  }
  if (!bytes) throw new Error(error);

  const parts: Parts = unzipSync(bytes);
  for (const [path, part] of Object.entries(parts)) {
    if (strFromU8(part.subarray(0, STAND_IN.length)) === STAND_IN)
      parts[path] = drawn[strFromU8(part).slice(STAND_IN.length)];
  }
  for (const path of ["word/document.xml", "word/footnotes.xml"])
    parts[path] = strToU8(withLoneSignsAsText(strFromU8(parts[path])));
  // A break in a paragraph of its own could leave a page empty, so it moves into the paragraph that follows.
  const breaks =
    /<w:p><w:r><w:br w:type="page"\/><\/w:r><\/w:p>((?:\s*<w:bookmark[^>]*>)*\s*<w:p>\s*<w:pPr>\s*<w:pStyle[^>]*>)/g;
  parts["word/document.xml"] = strToU8(strFromU8(parts["word/document.xml"]).replace(breaks, "$1<w:pageBreakBefore/>"));
  if (!reference) setPage(parts, paper);
  setStyles(parts, reference && strFromU8(unzipSync(reference)["word/styles.xml"] ?? new Uint8Array()));
  const authors = markup(manuscript.front.authors.map(({ name }) => plainText(name)).join("; "));
  // With no times in it, the same input gives the same bytes.
  edit(parts, "docProps/core.xml", /<dcterms:(created|modified).*?<\/dcterms:\1>/gs, "");
  edit(parts, "docProps/core.xml", /<dc:creator\s*(\/>|>.*?<\/dc:creator>)/s, `<dc:creator>${authors}</dc:creator>`);
  const entries = Object.entries(parts).map(([path, part]) => [
    path,
    [part, { level: path.includes("media/") ? 0 : 6 }],
  ]);
  return zipSync(Object.fromEntries(entries), { mtime: new Date(1980, 0, 1, 12) });
}

function setPage(parts: Parts, paper: PaperSize): void {
  const [width, height] = PAPERS[paper];
  const margins = ["top", "right", "bottom", "left"].map((side) => `w:${side}="${MARGIN}"`).join(" ");
  const section = `<w:sectPr><w:footerReference w:type="default" r:id="rIdFooter"/><w:pgSz w:w="${width}" w:h="${height}"/><w:pgMar ${margins} w:header="709" w:footer="709" w:gutter="0"/></w:sectPr>`;
  edit(parts, "word/document.xml", /(<w:sectPr\b(?:(?!<w:p[ >]).)*)?<\/w:body>/s, `${section}</w:body>`);
  parts["word/footer.xml"] = strToU8(FOOTER);
  const relationship = `<Relationship Id="rIdFooter" Type="${NAMESPACE}/officeDocument/2006/relationships/footer" Target="footer.xml"/>`;
  edit(parts, "word/_rels/document.xml.rels", "</Relationships>", `${relationship}</Relationships>`);
  const type =
    '<Override PartName="/word/footer.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml"/>';
  edit(parts, "[Content_Types].xml", "</Types>", `${type}</Types>`);
}

/** Ours replace Pandoc's, but only those that a reference document lacks are added to it. */
function setStyles(parts: Parts, reference: string | undefined): void {
  const named = (style: string): string => /<w:name w:val="([^"]*)"/.exec(style)?.[1].toLowerCase() ?? "";
  const STYLE = /<w:style\b.*?<\/w:style>/gs;
  const kept = new Set(reference?.match(STYLE)?.map(named));
  const ours = new Map(
    [...ownStyles().values()].map((style) => [named(style), style] as const).filter(([name]) => !kept.has(name)),
  );
  let styles = strFromU8(parts["word/styles.xml"]).replace(STYLE, (style) => {
    const own = ours.get(named(style));
    ours.delete(named(style));
    // The document refers to it by Pandoc's id.
    return own?.replace(/w:styleId="[^"]*"/, /w:styleId="[^"]*"/.exec(style)?.[0] ?? "$&") ?? style;
  });
  styles = styles.replace("</w:styles>", `${[...ours.values()].join("")}</w:styles>`);
  if (!reference)
    styles = styles.replace(/(<w:rPrDefault>\s*<w:rPr>).*?(?=<w:lang|<\/w:rPr>)/s, `$1${DEFAULT_LETTERS}`);
  parts["word/styles.xml"] = strToU8(styles);
}

function edit(parts: Parts, path: string, old: string | RegExp, fresh: string): void {
  parts[path] = strToU8(strFromU8(parts[path]).replace(old, () => fresh));
}
