// Two numbers may have the same digits, and yet not be the same result.
import { groupBy } from "../../core/group.ts";
import type { LocatedNumber, Passage, Table } from "../../formats/numbers/blocks.ts";
import { allows } from "../match/compare.ts";
import { headingsIn, rowName } from "../match/matrix.ts";
import { type Agreeing, misplacedRows } from "../match/misplaced-rows.ts";
import { likeness, statisticOf } from "../match/names.ts";
import type { LabelPair, NumberPair } from "../match/pair.ts";
import { PANELS } from "../match/row-labels.ts";
import { AS_IT_IS, PER_MILLE, PERCENT, statedScales } from "../match/scales.ts";
import { pValueOf } from "../match/stars.ts";
import { printedStatistics, rivalry, type Statistic, statisticsOf } from "../match/statistics.ts";
import type { Paired } from "./ledger.ts";

type Doubt = (pair: NumberPair) => string | undefined;

const UNIT = String.raw`[%‰‱$€£¥]|°[CF]|(?:bp|pp[mb]|[kmcnµ]?[gml]|[mn]?s|min|h|lb|ft|(?:hour|day|week|month|year)s?)(?![\p{L}\d])`;
const UNIT_AFTER = new RegExp(String.raw`^\s?(${UNIT})`, "iu");
const UNIT_IN_HEADING = new RegExp(String.raw`(?:[([]|, |\bin )(${UNIT})[)\]]?$`, "iu");
/** These change the value of a number, and unlike % are so rare that a bare one cannot be taken to have them. */
const RARE_SIGN = /[‰‱]|(?<=\d ?)(?:[π¼-¾⅐-⅞万億亿千]|bp\b)/;

const RAISED_DIGITS = /^\^?((?<=\^)\d+|[⁰¹²³⁴-⁹]+)/;
const NOTE_MARK = /(?<=^\W*|\^|[.;:] )\d{1,2}(?=[.)]? ?\p{L})/gu;

const DAGGER_LEVEL = /([†+])\W*p\s*[<≤]\s*(0?\.\d+)/i;
/** Such as "Mean or %". */
const MIXED_HEADING = /\bor\b|\/|[Mm]ean/;

/** Why each of some pairs that agree proves nothing. A column whose fields the claim names is taken to hold them. */
export function doubtsAbout(paired: Paired): Map<NumberPair, string> {
  const { table, hints } = paired;
  const agreeing = paired.pairs.filter(({ agreement }) => agreement === "agrees");
  const pairs = agreeing.filter(({ column }) => !hints.fieldsOf?.(column));
  const ofAll = [raisedDigits(table), otherThanPercent(table), otherRow(paired, agreeing), unknownColumn(paired)];
  const ofFields = [
    otherUnit(table),
    otherStatistic(table, pairs),
    otherScale(table, pairs),
    otherColumn(paired),
    otherLevel(table),
  ];
  const all = [...ofFields, ...ofAll];
  const found = new Map<NumberPair, string>();
  for (const pair of agreeing) {
    const doubts = hints.fieldsOf?.(pair.column) ? ofAll : all;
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
  const notes = table.notes.map(({ text }) => text).join(" ");
  const oursOf = ({ block, place, passage, isOfModel }: NumberPair): Statistic[] =>
    block.kind === "table" && place && !isOfModel && passage?.numbers.length === 1
      ? statisticsOf(headingOf(block, place.column), rowName(block, place.row))
      : [];
  const bracketed = new Set(
    pairs.flatMap((pair) =>
      pair.printed !== pair.cell.numbers[0] && oursOf(pair).includes("estimate") ? pair.cell : [],
    ),
  );
  return (pair) => {
    const ours = oursOf(pair);
    if (ours.length === 0) return undefined;
    const printed = printedStatistics(table, notes, pair);
    const isFirst = pair.printed === pair.cell.numbers[0];
    if (printed.length === 0 && isFirst && ours.includes("se") && bracketed.has(pair.cell))
      return "It is printed as the estimate, and is our standard error.";
    const rivals = rivalry(printed, ours);
    return rivals && `It is printed as ${rivals.printed}, and ours is ${rivals.ours}.`;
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

/** Of the rows that only their numbers have paired with ours. Those in a group that we name are compared within it. */
function otherRow({ table, labels }: Paired, pairs: NumberPair[]): Doubt {
  const byRow = groupBy(labels, ({ row }) => row);
  const numbers = pairs.flatMap(({ row, column, cell, printed, block, place, isOfModel }): Agreeing[] => {
    const own = byRow.get(row) ?? [];
    const ourLabels = (relation: LabelPair["relation"]): string =>
      [...new Set(own.flatMap((pair) => (pair.relation === relation ? pair.ours.text : [])))].join(" ");
    const isNamed = own.some(({ column }) => column !== PANELS) && own.every(({ relation }) => relation !== "renamed");
    if (isNamed || isOfModel || block.kind !== "table" || !place || ourLabels("conflict")) return [];
    const label = rowName(table, row);
    const lane = `${column} ${cell.numbers.indexOf(printed)} ${ourLabels("same")}`;
    const order = { series: block, place: place.row * block.columns.length + place.column };
    return label ? [{ row, label, lane, ourLabel: ourLabels("renamed"), ...order }] : [];
  });
  const misplaced = misplacedRows(numbers, likeness);
  return ({ row }) =>
    misplaced.has(row) ? "Ours may belong to another row, by the labels and their order." : undefined;
}

function unknownColumn({ unplaced }: Paired): Doubt {
  return ({ row }) => (unplaced.has(row) ? "Its row is short, and does not show which cell is empty." : undefined);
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
