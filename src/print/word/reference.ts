// The document that Pandoc takes Word's styles, page and footer from.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { PaperSize } from "../../config/paper-sizes.ts";
import type { NamedFile } from "../../config/print.ts";
import { UserError } from "../../core/errors.ts";
import { readNamedFile } from "../../core/files.ts";
import type { Layout } from "../layout.ts";
import { DEFAULTS, lackingStyles } from "./styles.ts";

/** The earliest that a zip knows, so that the same parts give the same bytes. */
export const NO_TIME = new Date(1980, 0, 1, 12);

/** In twentieths of a point. */
const PAPERS: Record<PaperSize, [width: number, height: number]> = {
  a4: [11906, 16838],
  letter: [12240, 15840],
  a5: [8391, 11906],
  b5: [9979, 14173],
  legal: [12240, 20160],
};
const MARGIN = 1417;
const ID_AND_NAME = /w:styleId="([^"]*)"[^>]*>\s*<w:name w:val="([^"]*)"/g;
const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const NAMESPACES = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATIONSHIPS}"`;

/** The files in a Word file's zip, by path. */
export type WordParts = Record<string, Uint8Array>;

/** In CSS pixels. */
export function textWidthOn(paper: PaperSize): number {
  return (PAPERS[paper][0] - 2 * MARGIN) / 15;
}

/** The author's, or else a blank one, with each of our styles that it lacks. */
export function referenceDocument(root: string, { paper, template }: Layout): Uint8Array {
  const parts = template ? readReference(root, template) : blankDocument(paper);
  const styles = strFromU8(parts["word/styles.xml"]);
  const ids = new Map([...styles.matchAll(ID_AND_NAME)].map(([, id, name]) => [name.toLowerCase(), id]));
  parts["word/styles.xml"] = strToU8(styles.replace("</w:styles>", `${lackingStyles(ids)}$&`));
  return zipSync(parts, { level: 0, mtime: NO_TIME });
}

export function unusableReference({ file, place }: NamedFile, reason: string): UserError {
  const cause = `${file} cannot serve as a reference document: ${reason}`;
  return new UserError({ place, cause, remedy: "Save it from Word as a .docx file." });
}

function readReference(root: string, template: NamedFile): WordParts {
  const bytes = readNamedFile(root, template.file, template.place);
  try {
    const parts = unzipSync(bytes);
    if (parts["word/styles.xml"]) return parts;
  } catch {
    throw unusableReference(template, "it is not a Word file.");
  }
  throw unusableReference(template, "it has no styles.");
}

/** Pandoc supplies every part that is not here. */
function blankDocument(paper: PaperSize): WordParts {
  const [width, height] = PAPERS[paper];
  const parts = {
    "word/styles.xml": `<w:styles ${NAMESPACES}>${DEFAULTS}</w:styles>`,
    "word/document.xml": `<w:document ${NAMESPACES}><w:body><w:sectPr>
      <w:footerReference w:type="default" r:id="footer"/>
      <w:pgSz w:w="${width}" w:h="${height}"/>
      <w:pgMar w:top="${MARGIN}" w:right="${MARGIN}" w:bottom="${MARGIN}" w:left="${MARGIN}" w:header="709" w:footer="709" w:gutter="0"/>
    </w:sectPr></w:body></w:document>`,
    "word/footer1.xml": `<w:ftr ${NAMESPACES}><w:p>
      <w:pPr><w:pStyle w:val="Footer"/></w:pPr>
      <w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>
    </w:p></w:ftr>`,
    "word/_rels/document.xml.rels": `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">
      <Relationship Id="footer" Type="${RELATIONSHIPS}/footer" Target="footer1.xml"/>
    </Relationships>`,
  };
  return Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]));
}
