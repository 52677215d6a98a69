// The check of a pipeline's paper, as it is published and recorded.
import type { Problem } from "../../core/errors.ts";
import type { NumberVerdict } from "./check.ts";
import type { Counts, PaperPart } from "./summary.ts";

/** It holds only a few words round each number, and of the outputs only the traced numbers and their labels. */
export interface PaperReport {
  parts: ReportedPart[];
  /** Sentences on the error rate, and on what was not examined. */
  remarks: string[];
  /** For the author, and not published. */
  warnings: Problem[];
}

export interface ReportedPart {
  /** Its name in the record. */
  id: string;
  name: string;
  verdict: PaperPart["verdict"];
  counts: Counts;
  /** The steps that its numbers were traced to, each with its script if that may be named. */
  steps: { id: string; script?: string }[];
  numbers: ReportedNumber[];
}

export interface ReportedNumber {
  /** Its name in the record, which a revision of the rest of the paper leaves alone. */
  id: string;
  text: string;
  /** Its page or line, and a few words. */
  where: string;
  verdict: NumberVerdict;
  /** Its place among those that are not reproduced, the gravest first. */
  rank?: number;
  /** Only where its source is identified. */
  ours?: string;
  source?: string;
  note?: string;
}

export interface PaperEntry {
  id: string;
  verdict: NumberVerdict | "partly";
  /** For a number: the part that it belongs to. */
  claim?: string;
  found: string;
  where?: string;
  source?: string;
  note?: string;
}

/** The gravest first. */
export function wrongIn(parts: ReportedPart[]): ReportedNumber[] {
  return parts
    .flatMap(({ numbers }) => numbers.filter(({ rank }) => rank !== undefined))
    .sort((a, b) => Number(a.rank) - Number(b.rank));
}

/** One for each table and for the text, and one for each number. */
export function paperEntries(report: PaperReport | undefined): PaperEntry[] {
  return (report?.parts ?? []).flatMap(({ id: claim, verdict, counts, numbers }) => [
    { id: claim, verdict, found: `${counts.reproduced} of ${numbers.length} numbers are reproduced.` },
    ...numbers.map(({ id, verdict, text, ours, where, source, note }) => ({
      id,
      verdict,
      claim,
      found: `Printed ${text}${ours ? `, ours ${ours}` : ""}`,
      where,
      source,
      note,
    })),
  ]);
}
