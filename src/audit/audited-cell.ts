import type { Verdict } from "../core/types.ts";
import type { Difference } from "./match/compare.ts";

export interface AuditedCell {
  row: Record<string, string>;
  column: string;
  printed: string;
  recomputed: number;
  /** In the printed file, and in our output. */
  line?: number;
  ourLine?: number;
  /** The gap that rounding leaves, in standard errors. Only a simulated cell has one. */
  z?: number;
  range?: [number, number];
  unchecked?: string;
  difference?: Difference;
  /** Where the stars are what differs. */
  stars?: { printed: number; ours: number };
  /** Where a label is what differs: ours in its place. */
  ourLabel?: string;
  /** Whether the verdict rests on what the claim assumes. */
  assumed?: boolean;
  /** For a misprint: what should have been printed. */
  corrected?: string;
  verdict: Verdict;
}
