import type { Verdict } from "../core/types.ts";

/** In the order in which they are counted and shown. */
export const VERDICTS: Verdict[] = ["reproduced", "plausible", "misprint", "partly", "not-reproduced", "not-checkable"];
