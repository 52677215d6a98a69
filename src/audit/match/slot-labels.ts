// Which of our slots the headings of each printed slot allow.
import { groupBy } from "../../core/group.ts";
import type { Hints } from "./hints.ts";
import type { Allowed } from "./lanes.ts";
import { headingsIn, type Matrix } from "./matrix.ts";
import { labelFinder, numberOf } from "./names.ts";

const LIMITS = /\bC\.?I\b|interval/i;

/** What a heading such as "Estimate (SE)" or "OR (95% CI)" calls one of the numbers in its cells. */
function partName({ table, slots }: Matrix, slot: number): string | undefined {
  const { column, part, isDf } = slots[slot];
  if (isDf) return "df";
  const count = slots.filter((other) => other.column === column && !other.isDf).length;
  return count > 1 ? partNames(headingsIn(table, column).at(-1) ?? "", count)?.[part] : undefined;
}

/** A name for each of so many numbers, if the heading has enough. */
export function partNames(heading: string, count: number): string[] | undefined {
  const pieces = heading.split(/[()[\],;±]/).flatMap((piece) => piece.trim() || []);
  const names = pieces.flatMap((piece) => (LIMITS.test(piece) ? ["lower", "upper"] : piece));
  return names.length >= count ? names.slice(-count) : undefined;
}

/** Unless `areNumbersNames`, a heading such as (2) only counts the printed columns. */
export function allowedSlots(
  printed: Matrix,
  ours: Matrix,
  hints: Hints,
  areNumbersNames: boolean,
): (Allowed | undefined)[] {
  const namesOf = ours.slots.map(({ column }) => {
    const headings = headingsIn(ours.table, column);
    return new Set([...headings, headings.join(" ")].filter(Boolean));
  });
  const having = groupBy(
    namesOf.flatMap((names, slot) => [...names].map((name) => ({ name, slot }))),
    ({ name }) => name,
  );
  const find = labelFinder(having.keys());
  const meant = (name: string = ""): string | undefined => find(hints.renamed?.get(name) ?? name);

  return printed.slots.map(({ column, part, isDf }, slot) => {
    const headings = headingsIn(printed.table, column).filter((heading) => areNumbersNames || !numberOf(heading));
    const fields = hints.fieldsOf?.(column);
    const told = fields && !isDf ? (fields[part] ?? (fields.length === 1 ? fields[0] : undefined))?.name : undefined;
    const whole = headings.length > 1 ? meant(headings.join(" ")) : undefined;
    const levels = whole ? [whole] : headings.toReversed().map(meant);
    const own = told ?? (meant(headings.at(-1)) || isDf ? undefined : meant(partName(printed, slot)));
    // From the most telling name to the least, each narrows the slots unless it would leave none.
    let lanes: number[] | undefined;
    for (const name of [own, ...levels]) {
      if (name === undefined) continue;
      const narrower = lanes?.filter((other) => namesOf[other].has(name)) ?? having.get(name)?.map((item) => item.slot);
      if (narrower?.length) lanes = narrower;
    }
    if (!lanes) return undefined;
    const lacksModel = hints.across !== undefined && levels.every((name) => name === undefined);
    const alike = lanes.filter((other) => ours.slots[other].isDf === isDf);
    return {
      lanes: alike.length > 0 ? alike : lanes,
      known: whole ? headings.length : [own, ...levels].filter(Boolean).length,
      isSure: !lacksModel && (!isDf || alike.length > 0),
    };
  });
}
