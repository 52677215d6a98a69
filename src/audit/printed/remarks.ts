// Our values for the numbers that stand among words, as in the heading "Drug (n = 50)" or the note "R2 = 0.31".
import { groupBy } from "../../core/group.ts";
import { type Block, type LocatedNumber, type Passage, passagesOf, type Table } from "../../formats/numbers/blocks.ts";
import { headingsIn, rowName } from "../match/matrix.ts";
import { isSameLabel } from "../match/names.ts";
import type { NumberPair } from "../match/pair.ts";
import { wordsAround } from "../match/pair-labels.ts";
import { statementsIn } from "../match/statements.ts";

const CONTEXT = 7;

/**
 * Gives a function that finds our number for one in a passage. `near` are the pairs of its row, column or table.
 * If it `isExact`, only a text of ours with the same words will do.
 */
export function remarkFinder(
  ours: Block[],
): (number: LocatedNumber, passage: Passage, near: NumberPair[], isExact: boolean) => LocatedNumber | undefined {
  let texts: { block: Block; passage: Passage }[] | undefined;
  let byWords: Map<string, NonNullable<typeof texts>> | undefined;
  /** The lines that repeat some words are paired in order. */
  const seen = new Map<string, Passage[]>();
  const contexts = new Map<Block, Map<string, LocatedNumber[]>>();

  function contextsIn(block: Block): Map<string, LocatedNumber[]> {
    const worded = (): [LocatedNumber, string][] =>
      passagesOf(block).flatMap((own) =>
        /\p{L}/u.test(own.text)
          ? own.numbers.map((number): [LocatedNumber, string] => [number, contextOf(number, own)])
          : [],
      );
    if (!contexts.has(block)) {
      const contextFor = new Map(worded());
      contexts.set(
        block,
        groupBy(contextFor.keys(), (number) => contextFor.get(number) ?? ""),
      );
    }
    return contexts.get(block) ?? new Map();
  }

  return (number, passage, near, isExact) => {
    texts ??= ours
      .filter(({ role }) => role !== "code")
      .flatMap((block) =>
        (block.kind === "table" ? [...block.caption, ...block.notes] : passagesOf(block)).flatMap((own) =>
          own.numbers.length > 0 ? { block, passage: own } : [],
        ),
      );
    byWords ??= groupBy(texts, (text) => wordsAround(text.passage));
    const blocks = new Set(near.map(({ block }) => block));
    const words = wordsAround(passage);
    const alike = byWords.get(words) ?? [];
    const earlier = seen.get(words) ?? [];
    if (earlier.at(-1) !== passage) earlier.push(passage);
    seen.set(words, earlier);
    const same = alike.find(({ block }) => blocks.has(block)) ?? alike[earlier.length - 1];
    if (same || isExact) return same?.passage.numbers[passage.numbers.indexOf(number)];

    // A caption may have gained its number, and a note may be broken into lines.
    const context = contextOf(number, passage);
    const own = [...blocks].flatMap((block) => contextsIn(block).get(context) ?? []);
    if (context.length > CONTEXT / 2 && new Set(own.map(({ value }) => value)).size === 1) return own[0];

    const name = statementsIn(ours[0], [passage]).find((statement) => statement.number === number)?.name;
    if (!name) return undefined;
    // The name may end a longer label, as in "Drug N = 50".
    const isNamed = (other: string): boolean => isSameLabel(name, other) || isSameLabel(name.replace(/.* /, ""), other);
    const inTables = [...groupBy(near, ({ block }) => block)].flatMap(([block, pairs]) =>
      block.kind === "table" ? namedValues(block, pairs, isNamed) : [],
    );
    const found =
      inTables.length > 0
        ? inTables
        : texts
            .flatMap((text) => statementsIn(text.block, [text.passage]))
            .flatMap((statement) => (isNamed(statement.name) ? statement.number : []));
    return new Set(found.map(({ value }) => value)).size === 1 ? found[0] : undefined;
  };
}

/** The last few letters and digits before a number. */
function contextOf({ start }: LocatedNumber, { text }: Passage): string {
  return text
    .slice(0, start)
    .normalize("NFKC")
    .replace(/[^\p{L}\d]/gu, "")
    .slice(-CONTEXT);
}

/** Those in a column of that name and in the paired rows, or the other way round. */
function namedValues(table: Table, pairs: NumberPair[], isNamed: (name: string) => boolean): LocatedNumber[] {
  const places = pairs.flatMap(({ place }) => place ?? []);
  const columns = [...table.columns.keys()].filter((column) => isNamed(headingsIn(table, column).at(-1) ?? ""));
  const rows = columns.length > 0 ? [] : [...table.rows.keys()].filter((row) => isNamed(rowName(table, row)));
  const cells = places.flatMap((place) => [
    ...columns.map((column) => table.rows[place.row].cells[column]),
    ...rows.map((row) => table.rows[row].cells[place.column]),
  ]);
  return cells.flatMap(({ numbers }) => numbers.slice(0, 1));
}
