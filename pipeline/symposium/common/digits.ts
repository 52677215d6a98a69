/** Rounds every number in a result. The later digits of an iterative fit are unknown, and differ between processors. */
export function toDecimals<T>(result: T, decimals: number): T {
  // Adding zero turns −0 into 0.
  const round = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(decimals)) + 0 : value;
  return JSON.parse(JSON.stringify(result, round));
}
