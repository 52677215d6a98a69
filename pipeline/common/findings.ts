import type { Finding, Verdict } from "recount";

/** Reproduced if every check passes, partly if some do. */
export function verdictOf(checks: boolean[]): Verdict {
  if (checks.length === 0) throw new RangeError("The rule made no checks. Give it results that it applies to.");
  if (checks.every(Boolean)) return "reproduced";
  return checks.some(Boolean) ? "partly" : "not-reproduced";
}

/**
 * A misprint if the claim fails as printed and passes every check after the correction, which is in Markdown.
 * Otherwise the verdict is that of the claim as printed.
 */
export function verdictWithCorrection(
  correction: string,
  checks: { asPrinted: boolean[]; corrected: boolean[] },
): Pick<Finding, "verdict" | "correction" | "checks"> {
  const [asPrinted, corrected] = [verdictOf(checks.asPrinted), verdictOf(checks.corrected)];
  return asPrinted !== "reproduced" && corrected === "reproduced"
    ? { verdict: "misprint", correction, checks }
    : { verdict: asPrinted };
}

/** Such as "47 of 48". */
export function passed(checks: boolean[]): string {
  return `${checks.filter(Boolean).length} of ${checks.length}`;
}

/** Such as "0.012 to 0.076". */
export function span(values: number[], digits: number): string {
  const [low, high] = [Math.min(...values).toFixed(digits), Math.max(...values).toFixed(digits)];
  return low === high ? low : `${low} to ${high}`;
}

/** Such as "14.1 ± 1.1", with one Monte Carlo standard error. */
export function withError({ mean, se }: Record<"mean" | "se", number>, digits: number): string {
  return `${mean.toFixed(digits).replace("-", "−")} ± ${se.toFixed(digits)}`;
}
