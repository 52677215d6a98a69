import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeResult, encodeResult } from "../../src/core/result.ts";

test("any plain data comes back exactly, with every double and every string", () => {
  const strings = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("NaN", "Inf", "\0NaN", "\0", '"\\u0000'));
  fc.assert(
    fc.property(fc.anything({ values: [fc.double(), strings, fc.boolean(), fc.constant(null)] }), (value) => {
      expect(decodeResult(encodeResult(value))).toEqual(value);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(decodeResult(encodeResult([-0, Number.NaN, -Infinity]))).toEqual([-0, Number.NaN, -Infinity]);
});

const cycle = { self: {} };
cycle.self = cycle;

test.each([
  [undefined, "result is undefined"],
  [{ a: [1, undefined] }, "result.a.1 is undefined"],
  [{ a: new Map() }, "result.a is of type Map"],
  [[new Float64Array(1)], "result.0 is of type Float64Array"],
  [{ when: new Date(0) }, "result.when is of type Date"],
  [{ n: 1n }, "result.n is of type BigInt"],
  [{ f: () => 1 }, "result.f is of type Function"],
  [cycle, "nested without end"],
])("what cannot be stored is refused by its path (%#)", (value, message) => {
  expect(() => encodeResult(value)).toThrow(message);
});
