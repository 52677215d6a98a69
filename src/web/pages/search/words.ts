// Text as the words that are searched. This runs in the browser.

export interface Word {
  /** Without case or accents, and with ½ as 1/2, 1,000 as 1000, and x₁ or x_1 as x1. */
  term: string;
  start: number;
  end: number;
}

/** These are written without spaces. Each character counts as a word, and a query's must stand together. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const FRACTION = "¼-¾⅐-⅞";
const SINGLE = `[${FRACTION}${UNSPACED}]`;
const NUMBER = String.raw`\d+(?:[/.]\d+|,\d{3}(?!\d))+`;
const LETTER = String.raw`(?:(?!${SINGLE})[\p{L}\p{M}\p{N}])`;
const WORD = new RegExp(`${SINGLE}|${NUMBER}|(?:${LETTER}[_^])?${LETTER}+`, "gu");

export function wordsIn(text: string): Word[] {
  return [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
    term: word
      .normalize("NFKD")
      .replace(/\p{Script=Inherited}|[,_^]/gu, "")
      .replace("⁄", "/")
      .toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

export function termsIn(text: string): string[] {
  return wordsIn(text).map(({ term }) => term);
}
