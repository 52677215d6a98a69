// Finds what gives the authors away in a text, however it is spaced, accented or broken into lines.
import { addressPattern } from "../../core/repository.ts";
import type { Blinding, Giveaway } from "./giveaways.ts";

export interface Mention extends Giveaway {
  /** Whether it reads as a citation that was typed out, such as "Quill et al. (2020)". */
  isCitation: boolean;
  /** It, and a few words on each side. */
  excerpt: string;
}

/** Han is written with no spaces, so there a name may touch the next word. */
const LETTER = String.raw`(?:(?!\p{sc=Han})\p{L})`;
const UP_TO_A_YEAR = /^(?:['’]s)?(?:[\s,.&(]*(?:\p{Lu}[\p{L}'’-]*|and|et|al)(?!\p{L})){0,12}[\s,.(]*(?:19|20)\d\d/u;
const [CHARACTERS_AROUND, LONGEST_CITATION] = [30, 200];

export class Search {
  readonly #sought: [Giveaway, RegExp][];
  readonly #exceptions: RegExp[];

  constructor({ giveaways, repositories, exceptions }: Blinding) {
    // The longest go first, so that a surname is not found again within a name or an email.
    const own = giveaways.toSorted((a, b) => b.text.length - a.text.length);
    this.#sought = [
      ...repositories.map((text): [Giveaway, RegExp] => [{ text, kind: "address" }, addressPattern([text])]),
      ...own.map((one): [Giveaway, RegExp] => [one, patternFor(one.text, one.kind === "word")]),
    ];
    this.#exceptions = exceptions.map((phrase) => patternFor(phrase, false));
  }

  mentionsIn(written: string, { withExceptions = false } = {}): Mention[] {
    const text = withoutAccents(written);
    const blank = (found: string): string => "\0".repeat(found.length);
    let rest = withExceptions ? text : this.#exceptions.reduce((left, phrase) => left.replace(phrase, blank), text);
    const mentions: Mention[] = [];
    for (const [giveaway, pattern] of this.#sought) {
      for (const { index, 0: found } of rest.matchAll(pattern)) {
        const end = index + found.length;
        const around = text.slice(Math.max(0, index - CHARACTERS_AROUND), end + CHARACTERS_AROUND);
        const isCitation = giveaway.kind === "word" && UP_TO_A_YEAR.test(text.slice(end, end + LONGEST_CITATION));
        mentions.push({ ...giveaway, isCitation, excerpt: around.replace(/[\s\p{C}\ufffd]+/gu, " ").trim() });
      }
      rest = rest.replace(pattern, blank);
    }
    return mentions;
  }
}

/** One word counts only as it was written or in capitals, since "brown" names nobody. */
function patternFor(text: string, isWord: boolean): RegExp {
  const words = withoutAccents(text).match(/[\p{L}\p{N}]+/gu) ?? ["(?!)"];
  const joined = words.join(String.raw`[^\p{L}\p{N}\0]{0,80}`);
  const forms = isWord ? `${joined}|${words.join(".?").toUpperCase()}` : joined;
  const [before, after] = [/^\p{sc=Han}/u, /\p{sc=Han}$/u].map((edge) => (edge.test(text) ? "(?!)" : LETTER));
  return new RegExp(`(?<!${before})(?:${forms})(?!${after})`, isWord ? "gu" : "giu");
}

function withoutAccents(text: string): string {
  return text.normalize("NFKD").replace(/[\u0300-\u036f\u00ad\u200b]/g, "");
}
