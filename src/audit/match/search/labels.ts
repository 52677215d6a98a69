// The labels of the outputs' rows, columns and blocks, and the words in them.

const FILLER = new Set(
  (
    "the and for with that this was were are has have had from its our their than which not all per between against among " +
    "also each other these those when where while into over both but only more less table csv log txt tex results output"
  ).split(" "),
);
/** A word is known by its first letters, since outputs shorten "experience" to `exper`. */
const STEM_LENGTH = 5;
const SHORTEST_WORD = 3;

export class Labels {
  readonly texts: string[] = [];
  private readonly ids = new Map<string, number>();

  get count(): number {
    return this.texts.length;
  }

  idOf(text: string): number {
    let id = this.ids.get(text);
    if (id === undefined) {
      id = this.texts.push(text) - 1;
      this.ids.set(text, id);
    }
    return id;
  }

  /** For each of these stems, the labels that hold it or a shortening of it. */
  holding(stems: Iterable<string>): Map<string, number[]> {
    const longer = new Map<string, string[]>();
    const found = new Map<string, number[]>();
    for (const stem of new Set(stems)) {
      found.set(stem, []);
      for (let length = Math.min(SHORTEST_WORD, stem.length); length <= stem.length; length++) {
        longer.set(stem.slice(0, length), [...(longer.get(stem.slice(0, length)) ?? []), stem]);
      }
    }
    this.texts.forEach((text, id) => {
      for (const stem of new Set(stemsOf(text).flatMap((short) => longer.get(short) ?? []))) found.get(stem)?.push(id);
    });
    return found;
  }
}

export function stemsOf(text: string): string[] {
  const words =
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  return words.filter((word) => !FILLER.has(word)).map((word) => word.slice(0, STEM_LENGTH));
}
