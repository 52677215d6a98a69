// Why Typst made no PDF, at the place in the pages that is to blame.
import type { NamedFile } from "../../config/print.ts";
import type { Place, Problem } from "../../core/errors.ts";
import { findAll } from "../../document/walk.ts";
import { missingCharacter } from "../fonts.ts";
import { allNodes } from "../manuscript.ts";
import { unprintable } from "../maths/check.ts";
import { placeOfText } from "../text.ts";
import type { Typeset } from "./compile.ts";
import type { TypstWriter } from "./writer.ts";

const TOO_WIDE = /too-wide\|(\w+)\|(.*?)(?::(\d+))?\|/;
const REMEDIES: Record<string, string> = {
  equation: "Break it into lines, with \\begin{aligned} … \\\\ … \\end{aligned}.",
  formula: "Set it apart, between $$ and $$.",
  table: "Shorten its widest formula, or make its picture smaller.",
};

/** The compiler gives no lines, so each formula and each piece of the author's Typst is tried alone, by `errorsOf`. */
export async function causesOf(
  { errors, missing }: Typeset,
  { manuscript, pictures, formulas }: TypstWriter,
  template: NamedFile | undefined,
  errorsOf: (piece: string) => Promise<string[]>,
): Promise<Problem[]> {
  const nodes = allNodes(manuscript);
  const placeOf = (character: string): Place | undefined =>
    placeOfText(nodes, character) ??
    pictures.all().find(({ type, bytes }) => type === "svg" && bytes.includes(character))?.place;
  if (missing.length > 0) return missing.map((character) => missingCharacter(character, placeOf(character)));
  const wide = errors.flatMap(tooWide);
  if (wide.length > 0) return wide;

  async function faultyAmong<Piece>(pieces: Piece[], textOf: (piece: Piece) => string): Promise<Piece[]> {
    const alone = await Promise.all(pieces.map((piece) => errorsOf(textOf(piece))));
    return pieces.filter((_, at) => alone[at].some((error) => errors.includes(error)));
  }
  const unread = await faultyAmong(formulas, ({ typst }) => typst);
  if (unread.length > 0) return unread.map(({ tex, place }) => unprintable(tex, place));
  const raw = [...findAll(nodes, "rawBlock"), ...findAll(nodes, "rawInline")].filter(
    ({ format }) => format === "typst",
  );
  const [suspect] = await faultyAmong(raw, ({ text }) => text);
  const remedy =
    !suspect && template ? "A template defines template(paper, body), or is Pandoc's and has $body$." : undefined;
  const place = suspect?.place ?? (template && { file: template.file });
  return errors.map((message) => ({ place, cause: `Typst: ${message}.`, remedy }));
}

function tooWide(message: string): Problem[] {
  const [, what, file, line] = TOO_WIDE.exec(message) ?? [];
  const place = file ? { file, line: line ? Number(line) : undefined } : undefined;
  return what ? [{ place, cause: `This ${what} is too wide for the page.`, remedy: REMEDIES[what] }] : [];
}
