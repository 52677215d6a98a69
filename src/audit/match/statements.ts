// The numbers that a line names itself, as in "Number of obs = 878" or "F-statistic: 91.4 on 1 and 30 DF".
import type { Block, LocatedNumber, Passage } from "../../formats/numbers/blocks.ts";

export interface Statement {
  name: string;
  block: Block;
  passage: Passage;
  number: LocatedNumber;
  /** The degrees of freedom that go with it. */
  degrees: LocatedNumber[];
}

/** The last words before = or :, with any brackets after them. A wide gap, a comma or a number ends the search. */
const NAME = /(?:^|\s\s|[,;(|]|\d\s)\s*(\p{L}(?:(?!\s\s|\d\s)[^,;:=(|])*\d?)\s*(\([^()]*\))?\s*[=:]\s*$/u;
const LONGEST = 60;

export function statementsIn(block: Block, passages: Passage[]): Statement[] {
  return passages.flatMap((passage) =>
    passage.numbers.flatMap((number, at) => {
      const [, name, brackets] = NAME.exec(passage.text.slice(Math.max(0, number.start - LONGEST), number.start)) ?? [];
      if (!name) return [];
      const before = brackets
        ? passage.numbers.slice(0, at).filter(({ start }) => start >= passage.text.lastIndexOf(brackets, number.start))
        : [];
      const after = /^ on (\d+)(?: and (\d+))? (?:DF|deg)/i.exec(
        passage.text.slice(number.start + number.text.length, number.start + LONGEST),
      );
      const degrees = after ? passage.numbers.slice(at + 1, at + (after[2] ? 3 : 2)) : before;
      return [
        {
          name: brackets && before.length === 0 ? `${name} ${brackets}` : name.trim(),
          block,
          passage,
          number,
          degrees,
        },
      ];
    }),
  );
}
