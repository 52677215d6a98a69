// The numbers that a line names itself, as in "Number of obs = 878" or "F-statistic: 91.4 on 1 and 30 DF".
import { groupBy } from "../../core/group.ts";
import type { Block, LocatedNumber, Passage } from "../../formats/numbers/blocks.ts";
import { labelFinder, statisticOf } from "./names.ts";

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
/** How far a model's own statistics may be from its table, in lines. */
const REACH = 40;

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

/** Gives a function that finds the statement of a name that belongs to one of our tables, or else the only one. */
export function statementFinder(ours: Block[]): (name: string, table?: Block) => Statement | undefined {
  const statements = ours.flatMap((block) =>
    block.kind === "table" || block.role === "code" ? [] : statementsIn(block, block.passages),
  );
  const meaningOf = (name: string): string => statisticOf(name) ?? name;
  const byName = groupBy(statements, ({ name }) => meaningOf(name));
  const findName = labelFinder(byName.keys());
  const formOf = (block: Block): string =>
    block.kind === "table"
      ? `${block.file} ${block.columns.slice(1, 3).map(({ headings }) => headings.at(-1)?.text)}`
      : "";
  const alike = groupBy(ours, formOf);
  const commands = ours.filter(({ role }) => role === "code");
  const lineOf = (block: Block, end: 0 | -1): number =>
    (block.kind === "table" ? block.rows.at(end)?.cells[0] : block.passages.at(end))?.position.line ?? 0;

  return (name, table) => {
    const named = byName.get(findName(meaningOf(name)) ?? "") ?? [];
    if (named.length < 2 || table?.kind !== "table") return named.length === 1 ? named[0] : undefined;
    const own = named.filter(({ block }) => block.file === table.file);
    const lineIn = ({ number }: Statement): number => number.position.line ?? 0;
    const [top, bottom] = [lineOf(table, 0), lineOf(table, -1)];
    const models = alike.get(formOf(table)) ?? [];
    // A command or the next model's table ends the output that this one is part of.
    const fences = [...models, ...commands]
      .filter((block) => block !== table && block.file === table.file)
      .map((block) => lineOf(block, 0));
    const isOpen = (from: number, to: number): boolean =>
      to - from <= REACH && !fences.some((line) => line > from && line < to);
    const before = own.findLast((statement) => lineIn(statement) <= top);
    const after = own.find((statement) => lineIn(statement) >= bottom);
    const [above, below] = [
      before && isOpen(lineIn(before), top) ? before : undefined,
      after && isOpen(bottom, lineIn(after)) ? after : undefined,
    ];
    if (!above || !below) return above ?? below;
    // R prints a model's statistics below its table, and Stata and statsmodels above it.
    const startsAbove = own.some((statement) => lineIn(statement) < lineOf(models[0], 0));
    const endsBelow = own.some((statement) => lineIn(statement) > lineOf(models[models.length - 1], -1));
    const isAbove = startsAbove === endsBelow ? top - lineIn(above) < lineIn(below) - bottom : startsAbove;
    return isAbove ? above : below;
  };
}
