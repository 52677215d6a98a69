// A person's corrections to a check. One may skip a number or name its source, but the verdict is still computed.
import type { Correction } from "../../config/checked-paper.ts";
import { type Problem, UserError } from "../../core/errors.ts";
import { findNumbers } from "../../formats/numbers/printed.ts";
import type { PaperNumber } from "../../formats/paper/numbers.ts";
import { conversionsFor, convert } from "../match/search/conversions.ts";
import { AGREES, DIFFERS, Reading } from "../match/search/likelihood.ts";
import { printedHeading } from "../match/search/output-rows.ts";
import type { Source, Sources } from "../match/search/sources.ts";
import { type Judged, TOO_ROUGH } from "../match/search/verdicts.ts";

const MOST_SHOWN = 4;

/** The last correction that fits a number holds. One that fits none is a warning, as a revision may drop a sentence. */
export function correctionsFor(
  numbers: PaperNumber[],
  corrections: Correction[],
  warnings: Problem[],
): Map<PaperNumber, Correction> {
  return new Map(
    corrections.flatMap((correction) => {
      const fitting = numbers.filter((number) => fits(correction, number));
      if (fitting.length === 0) {
        warnings.push({
          place: correction.place,
          cause: "The correction fits no number of the paper.",
          remedy: "If the paper was revised, change its words or delete it.",
        });
      }
      return fitting.map((number) => [number, correction] as const);
    }),
  );
}

function fits({ table, row, column, near, number }: Correction, paper: PaperNumber): boolean {
  if (number ? findNumbers(number)[0]?.value !== paper.number.value : paper.skipped) return false;
  if (table && !holds(paper.table?.name, /^\d/.test(table) ? `table ${table}` : table)) return false;
  return holds(paper.cell?.rowLabel, row) && holds(paper.cell?.heading, column) && holds(paper.passage.text, near);
}

/** Whole words in that order, whatever their case, hyphens and marks. */
function holds(text: string | undefined, words: string | undefined): boolean {
  const plain = (some: string): string =>
    ` ${some
      .toLowerCase()
      .replace(/(?<=\p{L})-(?=\p{L})/gu, "")
      .replace(/[^\p{L}\d]+/gu, " ")
      .trim()} `;
  return !words || plain(text ?? "").includes(plain(words));
}

/** A line may hold several numbers, and then the nearest is meant. Without a line, the label must leave one value. */
export function judgeByCorrection(paper: PaperNumber, { source, place }: Correction, sources: Sources): Judged {
  const { file, line, label = "" } = source as NonNullable<Correction["source"]>;
  const named: Source[] = [];
  for (const piece of sources.pieces.filter((each) => each.file === file)) {
    let at = piece.start;
    for (const row of piece.rows()) {
      row.numbers.forEach(({ position }, index) => {
        const text = `${row.label} ${printedHeading(row.headings[index])} ${position.cell ?? ""}`;
        const isOnLine = line === undefined || (position.line ?? 0) + piece.linesBefore === line;
        if (isOnLine && !row.typedAt?.[index] && label.split(/[\s,]+/).every((word) => holds(text, word)))
          named.push(at);
        at++;
      });
    }
  }
  const values = [...new Set(named.map((each) => sources.values[each]))];
  if (values.length === 0) {
    const cause = sources.pieces.some((piece) => piece.file === file)
      ? `${file} has no computed number in that place.`
      : `${file} is no output that was searched.`;
    throw new UserError({ place, cause, remedy: "Give the file and label as recount check shows them." });
  }
  if (values.length > 1 && line === undefined) {
    const cause = `${file} has ${values.length} numbers with that label: ${values.slice(0, MOST_SHOWN).join(", ")}${values.length > MOST_SHOWN ? ", …" : "."}`;
    throw new UserError({ place, cause, remedy: `Add words to the label, or give the line, as in ${file}:12.` });
  }
  const reading = new Reading(paper.number);
  const candidates = named.flatMap((each) =>
    conversionsFor(paper).map((conversion) => ({
      source: each,
      conversion,
      agreement: reading.agreement(sources, each, conversion),
      weight: conversion.share * reading.asSlipOf(convert(conversion, sources.values[each])),
    })),
  );
  const [{ agreement, ...candidate }] = candidates.sort((a, b) => b.agreement - a.agreement || b.weight - a.weight);
  const verdict = agreement === AGREES ? "reproduced" : agreement === DIFFERS ? "not-reproduced" : "plausible";
  return { verdict, candidate, caveat: verdict === "plausible" ? TOO_ROUGH : undefined };
}
