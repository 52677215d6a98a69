// KaTeX's symbols, brackets and accents as characters in a formula of Typst's.
import { quoted } from "../../formats/typst.ts";
import { mathmlText } from "./formula-text.ts";

/** TeX's classes of sign, which set the space around one. Typst's "vary" is binary unless it starts a term. */
const CLASSES: Record<string, string> = {
  bin: "vary",
  rel: "relation",
  open: "opening",
  close: "closing",
  punct: "punctuation",
  op: "large",
};
/** Where the character of KaTeX's MathML is not the one that Typst stretches or draws as TeX does. */
const SIGNS: Record<string, string> = { "∣": "|", "∥": "‖", "\u00a0": " " };
/** The combining marks of those accents that Unicode does not decompose. */
const MARKS: Record<string, string> = {
  ˋ: "\u0300",
  ˊ: "\u0301",
  "^": "\u0302",
  ˆ: "\u0302",
  "~": "\u0303",
  ˉ: "\u0304",
  ˇ: "\u030c",
  // Unicode has no double arrow to set above.
  "⇒": "\u20d7",
};
const MARKS_BELOW: Record<string, string> = {
  "~": "\u0330",
  "←": "\u20ee",
  "→": "\u20ef",
  "↔": "\u034d",
  "⏡": "\u032e",
};

export function delimiter(name: string | null): string {
  if (!name || name === ".") return "zws";
  const sign = signOf(name);
  return escaped(sign === "<" ? "⟨" : sign === ">" ? "⟩" : sign);
}

/** Typst would space a sign by its class in Unicode, which is TeX's only for the commonest. */
export function symbol(name: string, family: string): string {
  const sign = signOf(name);
  return /^[\p{L}\d+−=<>()[\],;./′]$/u.test(sign) ? escaped(sign) : classed(family, escaped(sign));
}

export function classed(family: string, typst: string): string {
  return `class("${CLASSES[family] ?? "normal"}", ${typst})`;
}

export function escaped(sign: string): string {
  if (/^[\p{L}\d]$/u.test(sign)) return sign;
  return /^\S$/u.test(sign) ? `\\${sign}` : quoted(sign);
}

/** The character of a symbol, such as \alpha or the ligature --. Only KaTeX's output tells it. */
export function signOf(name: string, mode: string = ""): string {
  const sign = /^(\\.|[-*`']+$)/.test(name) ? mathmlText(`${mode}{${name}}`) : name;
  return SIGNS[sign] ?? sign;
}

/** The combining mark of an accent, given as in `\hat{}`. */
export function accentMark(tex: string): string {
  const sign = signOf(tex);
  return MARKS[sign] ?? (sign.normalize("NFKD").trim() || "\u0305");
}

export function accentMarkBelow(tex: string): string {
  return MARKS_BELOW[signOf(tex)] ?? "\u0332";
}
