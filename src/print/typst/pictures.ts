// Pictures and single characters as PDF, for LaTeX.
import { type Problem, throwIfAny } from "../../core/errors.ts";
import { quoted } from "../../formats/typst.ts";
import { fontPaths, missingCharacter } from "../fonts.ts";
import { allNodes, type Manuscript } from "../manuscript.ts";
import type { Picture } from "../pictures.ts";
import { placeOfText } from "../text.ts";
import { Typst } from "./compile.ts";

const BARE_PAGE = "#set page(width: auto, height: auto, margin: 0pt, fill: none)\n";

/** Drawings stay vectors, and their lettering stays text. */
export function asPdfs(root: string, pictures: Picture[], manuscript: Manuscript): Map<Picture, Buffer> {
  const made = new Map<Picture, Buffer>();
  if (pictures.length === 0) return made;
  const typst = new Typst(root, fontPaths(root));
  const problems: Problem[] = [];
  for (const picture of pictures) {
    const { name, type, bytes, width, place } = picture;
    typst.supply(new Map([[`${name}.${type}`, bytes]]));
    const { pdf, errors, missing } = typst.typeset(`${BARE_PAGE}#image("${name}.${type}", width: ${0.75 * width}pt)`);
    if (pdf) made.set(picture, pdf);
    problems.push(...errors.map((error) => ({ place, cause: `The picture ${name} cannot be drawn: ${error}.` })));
    problems.push(...missing.map((sign) => missingCharacter(sign, place ?? placeOfText(allNodes(manuscript), sign))));
  }
  throwIfAny(problems);
  return made;
}

/** A page for each character, 1.2 em high with the baseline at 0.25 em. */
export function asGlyphs(root: string, characters: string[], manuscript: Manuscript): Buffer {
  const style =
    '#set text(font: ("New Computer Modern", "Libertinus Serif"), top-edge: 0.95em, bottom-edge: -0.25em)\n';
  const pages = characters.map((character) => `#box(${quoted(character)})`).join("#pagebreak()");
  const { pdf, errors, missing } = new Typst(root, fontPaths(root)).typeset(BARE_PAGE + style + pages);
  throwIfAny(missing.map((character) => missingCharacter(character, placeOfText(allNodes(manuscript), character))));
  if (!pdf) throw new Error(errors.join("\n"));
  return pdf;
}
