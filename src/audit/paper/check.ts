// Traces every number of a paper to an output.
import type { Correction } from "../../config/checked-paper.ts";
import { type Place, type Problem, UserError } from "../../core/errors.ts";
import type { LocatedNumber, Position } from "../../formats/numbers/blocks.ts";
import { numbersOf, type PaperNumber } from "../../formats/paper/numbers.ts";
import type { Paper } from "../../formats/paper/paper.ts";
import { type Conversion, convert } from "../match/search/conversions.ts";
import { printedHeading } from "../match/search/output-rows.ts";
import type { Stars } from "../match/search/paired.ts";
import { type Found, NONE } from "../match/search/sources.ts";
import { type ErrorRate, type Judged, judge, type NumberVerdict } from "../match/search/verdicts.ts";
import { correctionsFor, judgeByCorrection } from "./corrections.ts";
import { indexOutputs, type LeftOut, type Output } from "./outputs.ts";

export type { NumberVerdict };

/** It has either a verdict, or the reason why it was skipped. */
export interface CheckedNumber {
  paper: PaperNumber;
  verdict?: NumberVerdict;
  skipped?: string;
  source?: TracedSource;
  /** Where the code has the number, if it is not reproduced and an output echoes it. */
  typedAt?: Place;
  /** Set if a person's correction gave its source, or skipped it. */
  isCorrected?: boolean;
}

export interface TracedSource {
  file: string;
  position: Position;
  /** As the output has it. */
  number: LocatedNumber;
  /** Its row's label and its column's heading, or the words before it. */
  label: string;
  /** Its value on the paper's scale. */
  ours: number;
  conversion?: string;
  /** Why it does not confirm the paper's number, though it agrees. */
  caveat?: string;
  /** Set if only the stars differ. */
  stars?: Stars;
  found: Found;
}

export interface PaperCheck {
  papers: Paper[];
  /** In reading order. */
  numbers: CheckedNumber[];
  errorRate: ErrorRate;
  searched: Output[];
  leftOut: LeftOut[];
  warnings: Problem[];
}

export const ON_SHIPPED = "rests on a shipped result that could not be recomputed";

const MOST_SOUGHT = 50_000;

export async function checkPapers(
  papers: Paper[],
  outputs: Output[],
  corrections: Correction[] = [],
): Promise<PaperCheck> {
  const all = papers.flatMap(numbersOf);
  const warnings = papers.flatMap(unreadPagesOf);
  const corrected = correctionsFor(all, corrections, warnings);
  const sought = all.filter((paper) => !paper.skipped && !corrected.has(paper));
  if (sought.length > MOST_SOUGHT) {
    const cause = `The paper has ${sought.length} numbers, and the limit is ${MOST_SOUGHT}.`;
    throw new UserError({ place: { file: papers[0].file }, cause, remedy: "Check it in parts." });
  }
  const { sources, searched, leftOut } = await indexOutputs(outputs, papers);
  const { judged, errorRate } = judge(sought, sources);
  const byNumber = new Map(sought.map((paper, at) => [paper, judged[at]]));
  for (const [paper, correction] of corrected)
    if (correction.source) byNumber.set(paper, judgeByCorrection(paper, correction, sources));
  const found = sources.lookUp(
    [...byNumber.values()].flatMap(({ candidate, echo }) => [candidate?.source ?? [], echo ?? []].flat()),
  );
  const numbers = all.map((paper): CheckedNumber => {
    const { verdict, candidate, caveat, stars, echo } = byNumber.get(paper) ?? ({} as Partial<Judged>);
    const source = candidate && {
      ...toSource(found.get(candidate.source) as Found, candidate.conversion),
      caveat,
      stars,
    };
    if (corrected.has(paper)) return { paper, verdict, source, skipped: corrected.get(paper)?.skip, isCorrected: true };
    if (!verdict || (paper.doubt && verdict !== "reproduced")) return { paper, skipped: paper.skipped ?? paper.doubt };
    const echoed = found.get(echo ?? NONE);
    return { paper, verdict, source, typedAt: echoed?.row.typedAt?.[echoed.at] };
  });
  const assuming = new Set(searched.flatMap(({ file, restsOnShipped }) => (restsOnShipped ? file : [])));
  for (const checked of numbers)
    if (checked.verdict === "reproduced" && checked.source && assuming.has(checked.source.file)) {
      checked.verdict = "plausible";
      checked.source.caveat = ON_SHIPPED;
    }
  return { papers, numbers, errorRate, searched, leftOut, warnings };
}

function unreadPagesOf({ file, unreadPages }: Paper): Problem[] {
  if (unreadPages.length === 0) return [];
  const pages = `${unreadPages.length > 1 ? "Pages" : "Page"} ${unreadPages.join(", ")}`;
  return [
    {
      place: { file },
      cause: `${pages} may hold numbers that were not examined: there is a picture there, and no text that can be read.`,
    },
  ];
}

function toSource(found: Found, conversion: Conversion): TracedSource {
  const { piece, row, at } = found;
  const number = row.numbers[at];
  const { line } = number.position;
  const heading = printedHeading(row.headings[at]);
  const label = [...new Set([row.label, heading].map((text) => text.replace(/^[\s,;:=]+|[\s,;:(=<>]+$/g, "")))]
    .filter(Boolean)
    .join(", ");
  const position = { ...number.position, line: line && line + piece.linesBefore };
  return {
    file: piece.file,
    position,
    number,
    label,
    ours: convert(conversion, number.value),
    conversion: conversion.name,
    found,
  };
}
