// Text as the words that are searched. This runs in the browser.

export interface Word {
  /** Without case or accents, and with ½ as 1/2 and x₁ as x1. */
  term: string;
  start: number;
  end: number;
}

/** These are written without spaces. Each character counts as a word, and a query's must stand together. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const FRACTION = "¼-¾⅐-⅞";
const WORD = new RegExp(
  String.raw`[${FRACTION}${UNSPACED}]|\d+(?:[/.]\d+)+|(?:(?![${FRACTION}${UNSPACED}])[\p{L}\p{M}\p{N}])+`,
  "gu",
);

export function wordsIn(text: string): Word[] {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    term: word
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .replace("⁄", "/")
      .toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

export function termsIn(text: string): string[] {
  return wordsIn(text).map(({ term }) => term);
}
