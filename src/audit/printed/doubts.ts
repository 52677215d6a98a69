// Two numbers may have the same digits, and yet not be the same result.
import { groupBy } from "../../core/group.ts";
import type { LocatedNumber, Passage, Table } from "../../formats/numbers/blocks.ts";
import { allows } from "../match/compare.ts";
import { headingsIn, rowName } from "../match/matrix.ts";
import { statisticOf } from "../match/names.ts";
import type { NumberPair } from "../match/pair.ts";
import { AS_IT_IS, PER_MILLE, PERCENT, statedScales } from "../match/scales.ts";
import { partNames } from "../match/slot-labels.ts";
import { pValueOf } from "../match/stars.ts";
import type { Paired } from "./ledger.ts";

type Doubt = (pair: NumberPair) => string | undefined;

const UNIT = String.raw`[%‰‱$€£¥]|°[CF]|(?:bp|pp[mb]|[kmcnµ]?[gml]|[mn]?s|min|h|lb|ft|(?:hour|day|week|month|year)s?)(?![\p{L}\d])`;
const UNIT_AFTER = new RegExp(String.raw`^\s?(${UNIT})`, "iu");
const UNIT_IN_HEADING = new RegExp(String.raw`(?:[([]|, |\bin )(${UNIT})[)\]]?$`, "iu");
/** These change the value of a number, and unlike % are so rare that a bare one cannot be taken to have them. */
const RARE_SIGN = /[‰‱]|(?<=\d ?)(?:[π¼-¾⅐-⅞万億亿千]|bp\b)/;

const RAISED_DIGITS = /^\^?((?<=\^)\d+|[⁰¹²³⁴-⁹]+)/;
const NOTE_MARK = /(?<=^\W*|\^|[.;:] )\d{1,2}(?=[.)]? ?\p{L})/gu;

/** Within each list, one is easily printed for another. */
const RIVALS: Record<string, string>[] = [
  { mean: "a mean", median: "a median" },
  { se: "a standard error", sd: "a standard deviation", statistic: "a test statistic", p: "a p value" },
];
const IN_PARENTHESES = /(standard.(?:error|deviation)|\b[tz].statistic|\bp.value)s?(?: are)?(?: \w+ed)? in parenthes/i;
const DAGGER_LEVEL = /([†+])\W*p\s*[<≤]\s*(0?\.\d+)/i;
/** Such as "Mean or %". */
const MIXED_HEADING = /\bor\b|\/|[Mm]ean/;

/** Why each of some pairs that agree proves nothing. A column whose fields the claim names is taken to hold them. */
export function doubtsAbout(paired: Paired): Map<NumberPair, string> {
  const { table, hints } = paired;
  const agreeing = paired.pairs.filter(({ agreement }) => agreement === "agrees");
  const pairs = agreeing.filter(({ column }) => !hints.fieldsOf?.(column));
  const ofSigns = [raisedDigits(table), otherThanPercent(table)];
  const ofFields = [
    otherUnit(table),
    otherStatistic(table, pairs),
    otherScale(table, pairs),
    otherColumn(paired),
    otherLevel(table),
  ];
  const found = new Map<NumberPair, string>();
  for (const pair of agreeing) {
    const doubts = hints.fieldsOf?.(pair.column) ? ofSigns : [...ofFields, ...ofSigns];
    const reason = doubts.reduce<string | undefined>((first, doubt) => first ?? doubt(pair), undefined);
    if (reason) found.set(pair, reason);
  }
  return found;
}

function headingOf(table: Table, column: number): string {
  return headingsIn(table, column).at(-1) ?? "";
}

function ourHeadingOf({ block, place }: NumberPair): string {
  return block.kind === "table" && place ? headingOf(block, place.column) : "";
}

/** The pairs whose numbers have the same place in the cells of one printed column. */
function bySlot(pairs: NumberPair[]): NumberPair[][] {
  return [...groupBy(pairs, ({ column, cell, printed }) => `${column} ${cell.numbers.indexOf(printed)}`).values()];
}

/** They mark a footnote only if there is one. A first power changes nothing. */
function raisedDigits({ notes }: Table): Doubt {
  const marks = new Set(notes.flatMap(({ text }) => text.normalize("NFKC").match(NOTE_MARK) ?? []));
  return ({ cell, printed }) => {
    const raised = RAISED_DIGITS.exec(cell.text.slice(printed.start + printed.text.length))?.[1].normalize("NFKC");
    return raised && raised !== "1" && !marks.has(raised)
      ? `Its raised ${raised} may be a power, since no note has that mark.`
      : undefined;
  };
}

function otherThanPercent(table: Table): Doubt {
  return ({ cell, column, scale }) => {
    const sign = /[‰‱]/.exec(`${cell.text} ${cell.text.includes("%") ? "" : headingOf(table, column)}`)?.[0];
    return sign && scale === PERCENT ? `Its unit is ${sign}, and ours is taken as a percentage.` : undefined;
  };
}

function otherUnit(table: Table): Doubt {
  const spelt = (unit?: string): string | undefined => unit?.toLowerCase().replace(/(?<=\w{3})s$/, "");
  const ownUnit = (number: LocatedNumber, { text }: Passage): string | undefined =>
    spelt(
      RARE_SIGN.exec(text)?.[0] ??
        /[$€£]/.exec(number.text)?.[0] ??
        UNIT_AFTER.exec(text.slice(number.start + number.text.length))?.[1],
    );
  const headedUnit = (heading: string, { numbers }: Passage): string | undefined =>
    numbers.length === 1 ? spelt(UNIT_IN_HEADING.exec(heading)?.[1]) : undefined;
  return (pair) => {
    const { printed, cell, column, ours, passage, scale } = pair;
    if (!ours || !passage) return undefined;
    const theirs = ownUnit(printed, cell) ?? headedUnit(headingOf(table, column), cell);
    const ourUnit = ownUnit(ours, passage) ?? headedUnit(ourHeadingOf(pair), passage);
    if (theirs === ourUnit)
      return (ourUnit === "%" && scale === PERCENT) || (ourUnit === "‰" && scale === PER_MILLE)
        ? `It is ours rescaled, but ours is in ${ourUnit} already.`
        : undefined;
    return (theirs && ourUnit) || (scale !== PER_MILLE && [cell, passage].some(({ text }) => RARE_SIGN.test(text)))
      ? `Its unit is ${theirs ?? "not given"}, and ours is ${ourUnit ?? "not given"}.`
      : undefined;
  };
}

function otherStatistic(table: Table, pairs: NumberPair[]): Doubt {
  const kinds = new Map<string, string>();
  const kindOf = (name: string = ""): string => {
    if (!kinds.has(name)) kinds.set(name, statisticOf(name) ?? name.toLowerCase());
    return kinds.get(name) as string;
  };
  const [, noted] = IN_PARENTHESES.exec(table.notes.map(({ text }) => text).join(" ")) ?? [];
  const bracketed = new Set(
    pairs.flatMap((pair) =>
      pair.printed !== pair.cell.numbers[0] && kindOf(ourHeadingOf(pair)) === "estimate" ? pair.cell : [],
    ),
  );
  return (pair) => {
    const { printed, cell, column, isOfModel } = pair;
    const ours = kindOf(ourHeadingOf(pair));
    const rivals = RIVALS.find((names) => Object.hasOwn(names, ours));
    if (!rivals || isOfModel || pair.passage?.numbers.length !== 1) return undefined;
    const [heading, part] = [headingOf(table, column), cell.numbers.indexOf(printed)];
    const named = cell.numbers.length === 1 ? heading : partNames(heading, cell.numbers.length)?.[part];
    if (!named && part === 0 && ours === "se" && bracketed.has(cell))
      return "It is printed as the estimate, and is our standard error.";
    const theirs = kindOf(named ?? (part > 0 && cell.text[printed.start - 1] === "(" ? noted : undefined));
    return theirs !== ours && Object.hasOwn(rivals, theirs)
      ? `It is printed as ${rivals[theirs]}, and ours is ${rivals[ours]}.`
      : undefined;
  };
}

/** As when one odds ratio of a column was left as its logarithm. */
function otherScale(table: Table, pairs: NumberPair[]): Doubt {
  const doubts = new Map<NumberPair, string>();
  for (const own of bySlot(pairs)) {
    const heading = headingsIn(table, own[0].column).join(" ");
    const stated = statedScales(heading).slice(1);
    const scaled = own.find(({ scale }) => stated.includes(scale));
    if (!scaled || MIXED_HEADING.test(heading)) continue;
    for (const pair of own) {
      const { printed, ours, row, scale, isOfModel } = pair;
      if (!ours || scale !== AS_IT_IS || isOfModel || ourHeadingOf(pair) !== ourHeadingOf(scaled)) continue;
      const isCountOrFit = Number.isInteger(ours.value) || statisticOf(rowName(table, row));
      if (!isCountOrFit && !allows(printed, scaled.scale.apply(ours.value)))
        doubts.set(pair, `It is ours as it stands, and the rest of its column is scaled (${scaled.scale.name}).`);
    }
  }
  return (pair) => doubts.get(pair);
}

/** One column of ours cannot stand for two models. It may be printed twice under its own name, or as the size of both. */
function otherColumn({ table, pairs, labels }: Paired): Doubt {
  const firsts = new Map(pairs.toReversed().map(({ ours, column }) => [ours, column]));
  const same = new Set(labels.flatMap(({ printed, relation }) => (relation === "same" ? printed : [])));
  const repeats = [...groupBy(pairs, ({ column }) => column)].flatMap(([column, own]) => {
    const isNamed = table.columns[column].headings.every((heading) => same.has(heading));
    const isRepeat = own.every(({ ours }) => firsts.get(ours) !== column);
    return isRepeat && !isNamed && statisticOf(ourHeadingOf(own[0])) !== "n" ? column : [];
  });
  return ({ column, isOfModel }) =>
    repeats.includes(column) && !isOfModel ? "Ours is already paired with another column." : undefined;
}

/** A legend may give its weakest level a dagger or a plus, and not a star. */
function otherLevel({ notes }: Table): Doubt {
  const [, mark, level] = DAGGER_LEVEL.exec(notes.map(({ text }) => text).join(" ")) ?? [];
  return (pair) => {
    const { cell, printed } = pair;
    if (!mark || printed !== cell.numbers[0] || !cell.text.includes(mark, printed.start + printed.text.length))
      return undefined;
    const p = pValueOf(pair)?.number;
    return p && p.low > Number(level) ? `Its ${mark} means p < ${level}, and our p value is larger.` : undefined;
  };
}
