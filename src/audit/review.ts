// What an editor needs to know of an adopted package. Every text in it may be published, but for the errors
// and differences of what is not quotable.
import type { Step } from "../config/step.ts";
import type { Problem } from "../core/errors.ts";
import type { Verdict } from "../core/types.ts";
import type { AuditEntry } from "./entries.ts";

/** Finding where two files differ holds both in memory. */
export const LARGEST_COMPARED = 30_000_000;

export interface Review {
  runs: Run[];
  outputs: ReviewedOutput[];
  changes: Change[];
  /** The package's scripts that no step ran. */
  notRun: string[];
  /** The shipped files that lie among the outputs, and that no step writes or reads. */
  unmade: string[];
  basisOf(steps: Step[]): Basis;
}

export interface Run {
  step: Step;
  command: string;
  seconds: number;
  software: { name: string; version?: string }[];
  failures: Problem[];
  /** Whether its errors may be published: all that it rests on is public. */
  isQuotable: boolean;
  /** The outputs that differed between two runs. */
  unseeded: string[];
}

/** The files that came with the package, and from which some result was computed. */
export interface Basis {
  data: string[];
  /** Those that some script writes, but that could not be recomputed. */
  results: string[];
  /** The steps behind it that give other results in each run. */
  unseeded: string[];
}

/** One line that the patch changes. */
export interface Change {
  file: string;
  line: number;
  before: string;
  after: string;
}

export interface Comparison {
  /** Absent for a picture that the package does not ship. */
  verdict?: Verdict;
  found: string;
  /** The gravest, out of `count`. */
  differences: { where: string; theirs: string; ours: string; size: string }[];
  count: number;
  pictures: Pictures[];
}

export function plainly(verdict: Verdict, found: string): Comparison {
  return { verdict, found, differences: [], count: 0, pictures: [] };
}

/** Each is a PNG in base 64. */
export interface Pictures {
  /** Such as "Page 2", where a file has several. */
  label?: string;
  theirs?: string;
  ours?: string;
  difference?: string;
}

export interface ReviewedOutput extends Comparison {
  /** Its name in the record. */
  id: string;
  /** Its path, unless that is private. */
  name: string;
  path: string;
  step: Step;
  /** Whether its differences may be published: it is public, and so is all that ours rests on. */
  isQuotable: boolean;
  /** Whether it has pictures that are left out, as they may show private data. */
  hidesPictures: boolean;
  isUnseeded: boolean;
  /** What its verdict takes on trust. */
  assumes?: string;
}

/** A verdict for each script, on whether it runs, and one for each shipped output. */
export function reviewEntries(review: Review | undefined): (AuditEntry & { found: string; assumes?: string })[] {
  const ofRuns = (review?.runs ?? []).map(({ step, failures }) => ({
    id: `run:${step.id}`,
    verdict: failures.length > 0 ? ("not-reproduced" as const) : ("reproduced" as const),
    found: failures.map(({ cause }) => cause).join("\n") || "It ran to its end.",
  }));
  const ofOutputs = (review?.outputs ?? []).flatMap(({ id, verdict, found, assumes, differences, isUnseeded, step }) =>
    verdict ? { id, verdict, found, assumes, isUnseeded, differences, restsOn: review?.basisOf([step]) } : [],
  );
  return [...ofRuns, ...ofOutputs];
}
