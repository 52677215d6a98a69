import { readFileSync } from "node:fs";
import { expect } from "vitest";

const SPELLED = { Inf: Infinity, "-Inf": -Infinity, NaN: NaN };

/** A file of values that the R script of the same name wrote. */
export function reference(name) {
  const text = readFileSync(new URL(`../../fixtures/tables/${name}.json`, import.meta.url), "utf8");
  return JSON.parse(text, (_key, value) => (Object.hasOwn(SPELLED, String(value)) ? SPELLED[value] : value));
}

/** Each expected field agrees relatively; `floor` is the absolute slack for values that are zero but for rounding. */
export function expectClose(actual, expected, tolerance = 1e-9, floor = 0) {
  for (const [key, value] of Object.entries(expected)) {
    const message = `${key}: ${actual[key]} against ${value}`;
    if (!Number.isFinite(value)) expect(actual[key], message).toBe(value);
    else
      expect(Math.abs((actual[key] ?? NaN) - value), message).toBeLessThanOrEqual(tolerance * Math.abs(value) + floor);
  }
}
