// Finds the sections that hold every part of a query. This runs in the browser.
import MiniSearch, { type SearchResult } from "minisearch";
import { termsIn, type Word, wordsIn } from "./words.ts";

export interface SearchEntry {
  address: string;
  title: string;
  page: string;
  text: string;
  /** Whether recount wrote it, as a claim's card or a list of tasks. The author's prose comes first. */
  isGenerated: boolean;
}

type Range = Pick<Word, "start" | "end">;

export interface Found {
  /** Best first. */
  entries: SearchEntry[];
  /** The words that were sought in place of those that the report lacks. */
  guesses: string[];
  /** Where the query matches in some text, in order. */
  matchesIn(text: string): Range[];
}

/** One word of a query. */
interface Sought {
  /** Those of the report that it matches. */
  terms: Set<string>;
  /** By the position of each entry that has one of them. */
  scores: Map<number, number>;
  isGuess: boolean;
}

/** Words that must stand together, as those of "mid-p" or of a quotation must. Each is any of a set of terms. */
type Phrase = Set<string>[];

/** Shorter words begin too many others, and are a slip away from too many. */
const SHORTEST_PREFIX = 3;
const SHORTEST_MISSPELT = 4;
const TITLE_WEIGHT = 3;
/** The first page sums the report up, and so is the likeliest to hold an answer. */
const FIRST_PAGE_WEIGHT = 1.2;

export class Finder {
  readonly #entries: SearchEntry[];
  readonly #index = new MiniSearch({
    fields: ["title", "text"],
    tokenize: termsIn,
    searchOptions: { boost: { title: TITLE_WEIGHT }, tokenize: (term) => [term] },
  });

  constructor(entries: SearchEntry[]) {
    this.#entries = entries;
    this.#index.addAll(entries.map((entry, id) => ({ ...entry, id })));
  }

  find(query: string): Found {
    const parts = (query.match(/["“][^"”]*["”]?|\S+/g) ?? []).map((part) => this.#lookUp(part));
    const phrases = parts.filter((words) => words.length > 0).map((words) => words.map(({ terms }) => terms));
    const words = parts.flat();
    const ids = [...(words[0]?.scores.keys() ?? [])].filter((id) => words.every(({ scores }) => scores.has(id)));
    const weight = (id: number): number => (this.#entries[id].page === this.#entries[0].page ? FIRST_PAGE_WEIGHT : 1);
    const score = (id: number): number =>
      weight(id) * words.reduce((total, { scores }) => total + (scores.get(id) ?? 0), 0);
    const holdsPhrases = ({ title, text }: SearchEntry): boolean =>
      phrases.every((phrase) => phrase.length === 1 || locate([phrase], `${title} ${text}`).length > 0);
    return {
      entries: ids
        .sort(
          (a, b) => Number(this.#entries[a].isGenerated) - Number(this.#entries[b].isGenerated) || score(b) - score(a),
        )
        .map((id) => this.#entries[id])
        .filter(holdsPhrases),
      guesses: words.flatMap(({ terms, isGuess }) => (isGuess ? [...terms] : [])),
      matchesIn: (text) => locate(phrases, text),
    };
  }

  /** The words of one phrase. Its last may be unfinished, unless a quotation mark closes it. */
  #lookUp(phrase: string): Sought[] {
    return termsIn(phrase).map((term, index, { length }) => {
      const mayGoOn = index === length - 1 && !/["”]$/.test(phrase);
      const exact = this.#index.search(term, { prefix: mayGoOn && isPrefix(term) });
      const results = exact.length > 0 ? exact : this.#nearly(term);
      return {
        terms: new Set(results.flatMap(({ terms }) => terms)),
        scores: new Map(results.map(({ id, score }) => [id, score])),
        isGuess: exact.length === 0,
      };
    });
  }

  /** One slip away. The index's own measure counts two swapped letters as two. */
  #nearly(term: string): SearchResult[] {
    if (/\d/.test(term) || term.length < SHORTEST_PREFIX) return [];
    const swaps = [...term.slice(1)].map((next, at) => term.slice(0, at) + next + term[at] + term.slice(at + 2));
    const swapped = this.#index.search({ combineWith: "OR", queries: swaps }, { prefix: isPrefix });
    return swapped.length > 0 || term.length < SHORTEST_MISSPELT ? swapped : this.#index.search(term, { fuzzy: 1 });
  }
}

/** 0.27 may begin 0.274, but 200 does not begin 2006, nor 1/2 begin 1/20. */
function isPrefix(term: string): boolean {
  return term.length >= SHORTEST_PREFIX && !/^[\d/]+$/.test(term);
}

function locate(phrases: Phrase[], text: string): Range[] {
  const words = wordsIn(text);
  const ranges: Range[] = [];
  for (let at = 0; at < words.length; at++) {
    const phrase = phrases.find((each) => each.every((terms, offset) => terms.has(words[at + offset]?.term)));
    if (!phrase) continue;
    ranges.push({ start: words[at].start, end: words[at + phrase.length - 1].end });
    at += phrase.length - 1;
  }
  return ranges;
}
