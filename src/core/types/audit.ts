import type { Table } from "./display.ts";

export type Verdict = "reproduced" | "misprint" | "partly" | "not-reproduced" | "plausible" | "not-checkable";

/** What the function of an entry with `observes` returns. */
export interface Observation {
  /** The recomputed value in a plain sentence; for `not-checkable`, the reason. */
  found: string;
  /** The numbers behind it. */
  table?: Table;
}

/** What a claim's rule returns. */
export interface Finding extends Observation {
  verdict: Verdict;
  /** For a `misprint`: the one correction after which the claim holds, in Markdown. */
  correction?: string;
  /** For a `misprint`: whether each check holds. Some must fail as printed, and all must hold as corrected. */
  checks?: { asPrinted: boolean | boolean[]; corrected: boolean | boolean[] };
}

/** What a printed table's function returns for each printed cell. */
export interface RecomputedCell {
  /** The row, by its values in the key columns. */
  row: Record<string, string | number>;
  column: string;
  value: number;
  /** The standard error of `value`, if it is simulated. */
  se?: number;
  /** The standard error of the paper's own simulation. */
  paperSe?: number;
  /** Where no finite standard error exists: the range in which a printed value is plausible. */
  range?: [number, number];
  /** Why this cell cannot be checked. Its `value` is then ignored. */
  unchecked?: string;
  /** Whether `value` rests on what the claim `assumes`. */
  assumed?: boolean;
}
