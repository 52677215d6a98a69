// A Word document. It has no lines, so paragraphs and the rows of tables are counted as such.
import { UserError } from "../../../core/errors.ts";
import type { Block, Layout } from "../blocks.ts";
import { toProse } from "../passage.ts";
import { toTables } from "../table/table.ts";
import { withCaptions } from "./captions.ts";
import { codeBlock, consoleBlocks } from "./console.ts";
import type { Origin } from "./origin.ts";
import { elementAt, elementsIn, officeParts, textIn, type XmlElement } from "./xml.ts";

/** Tracked deletions, the codes of fields, settings, and the copy of a text box that is kept for old programs. */
const UNSEEN = /^(?:del|moveFrom|instrText|Fallback|\w+Pr)$/;
const SIGNS: Record<string, string> = { tab: " ", br: "\n", cr: "\n", noBreakHyphen: "-" };
/** The characters of the font Symbol that stand beside numbers. */
const SYMBOLS: Record<string, string> = {
  "2D": "−",
  "2A": "*",
  "3C": "<",
  "3E": ">",
  "3D": "=",
  A3: "≤",
  B3: "≥",
  B1: "±",
  B4: "×",
  A5: "∞",
  61: "α",
  62: "β",
  63: "χ",
  68: "η",
  "6D": "μ",
};

export function wordBlocks(bytes: Uint8Array, origin: Origin): Block[] {
  const { file, role } = origin;
  const part = officeParts(bytes, file);
  const body = elementAt(part("word/document.xml"), "body");
  if (!body)
    throw new UserError({ place: { file }, cause: "The file is no Word document.", remedy: "Save it again as docx." });
  // A style's id is in the author's language, and its name in English.
  const styles = new Map(
    elementsIn(part("word/styles.xml"), "style").map((style) => [
      style.attributes.styleId,
      elementAt(style, "name")?.attributes.val,
    ]),
  );
  const notesByKind = ["footnote", "endnote"].map(
    (kind) => [kind, new Map(elementsIn(part(`word/${kind}s.xml`)).map((note) => [note.attributes.id, note]))] as const,
  );
  const notesOf = (element: XmlElement): string[] =>
    notesByKind.flatMap(([kind, notes]) =>
      within(element, `${kind}Reference`).map(({ attributes }) => oneLine(shownText(notes.get(attributes.id)))),
    );
  let line = 0;

  function blocksOf(element: XmlElement): Block[] {
    if (element.name === "tbl" && within(element, "tbl").length === 0) {
      const rows = within(element, "tr").map(rowOf);
      const notes = notesOf(element).map((text) => ({ text, position: origin.positionOf(line - 1) }));
      return toTables({ rows, notes }, file, role);
    }
    if (element.name !== "p") return UNSEEN.test(element.name) ? [] : elementsIn(element).flatMap(blocksOf);
    const position = origin.positionOf(line++);
    const style = styles.get(elementAt(element, "pPr", "pStyle")?.attributes.val ?? "") ?? "";
    const text = shownText(element);
    if (/^source code$/i.test(style)) {
      const listing = { ...origin, role: "output" as const, positionOf: () => position };
      return text.startsWith("##")
        ? [...consoleBlocks(text.split("\n"), listing)]
        : [codeBlock(text.split("\n"), listing)];
    }
    const prose = [oneLine(text), ...notesOf(element)]
      .filter(Boolean)
      .map((own) => toProse({ text: own, position }, file, role));
    if (prose.length > 0) prose[0].isHeading = /^(?:heading|title)/i.test(style);
    return [...prose, ...within(element, "txbxContent").flatMap(blocksOf)];
  }

  function rowOf(row: XmlElement): Layout["rows"][number] {
    const position = origin.positionOf(line++);
    const skipped = Number(elementAt(row, "trPr", "gridBefore")?.attributes.val ?? 0);
    const cells = within(row, "tc").map((cell) => ({
      text: oneLine(shownText(cell)),
      position,
      span: Number(elementAt(cell, "tcPr", "gridSpan")?.attributes.val ?? 1),
    }));
    return skipped > 0 ? [{ text: "", position, span: skipped }, ...cells] : cells;
  }

  return withCaptions(blocksOf(body));
}

function oneLine(text: string): string {
  return text
    .replace(/(?<!\d)\u00a0|\u00a0(?!\d{3})/g, " ")
    .replace(/[ \t\n]+/g, " ")
    .trim();
}

function shownText(element: XmlElement | undefined): string {
  if (!element || UNSEEN.test(element.name) || element.name === "txbxContent") return "";
  const { name, attributes } = element;
  if (name === "t") return textIn(element);
  if (name === "sym") return SYMBOLS[attributes.char?.slice(-2).toUpperCase()] ?? "\ufffd";
  if (Object.hasOwn(SIGNS, name)) return SIGNS[name];
  if (elementAt(element, "rPr", "vanish")) return "";
  const text = elementsIn(element).map(shownText).join("");
  // The parts of a formula would run together, as 150 over 2 would into 1502.
  if (name === "f") return `${shownText(elementAt(element, "num"))} / ${shownText(elementAt(element, "den"))}`;
  if (name === "sub") return `_${text}`;
  if (name === "d") return `(${elementsIn(element, "e").map(shownText).join(", ")})`;
  const isRaised = name === "sup" || elementAt(element, "rPr", "vertAlign")?.attributes.val === "superscript";
  if (isRaised) return /^[\p{L}\d−–-]/u.test(text) ? `^${text}` : text;
  // Word may cut one raised text into several runs.
  return name === "p" ? `${text.replace(/(?<=\^[\p{L}\d,−–-]*)\^/gu, "")}\n` : text;
}

/** The outermost elements of a name within an element, apart from those that are not seen. */
function within(element: XmlElement, name: string): XmlElement[] {
  return elementsIn(element).flatMap((child) =>
    child.name === name ? [child] : UNSEEN.test(child.name) ? [] : within(child, name),
  );
}
