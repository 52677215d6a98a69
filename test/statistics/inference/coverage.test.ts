// The floors that chose the default limits, on designs that the report does not show.
import { coverage, estimator } from "recount/stats";
import { expect, test } from "vitest";
import { pairCoverage } from "../../../pipeline/thesis/experiments/pairs.ts";

const FLOORS = { or: 0.94, irr: 0.94, rr: 0.9, mr: 0.9 };
const ARMS = [
  { n1: 5, n2: 5 },
  { n1: 17, n2: 17 },
  { n1: 40, n2: 7, risks: [0.003, 0.997] },
  { n1: 20, n2: 100, risks: [0.8, 0.999] },
  { n1: 30, n2: 300, risks: [0.001, 0.1] },
  { n1: 6, n2: 400, risks: [0.2, 0.55] },
];

test.each([
  ...ARMS.flatMap((design) => [
    ["or", design],
    ["rr", design],
  ]),
  ["irr", { maxRate1: 4.1, maxRate2: 7.1 }],
  ["irr", { maxRate1: 4, maxRate2: 300 }],
  ["mr", { n: 7, parts: 30 }],
  ["mr", { n: 14, parts: 21 }],
  ["mr", { n: 60, parts: 100, most: 4 }],
])("default limits for %s keep their floor in %j", (measure, design) => {
  const estimate = estimator({ measure, keepUninformative: true });
  const limits = ({ a, b, c, d }) => {
    const { lower, upper } = estimate(measure === "irr" ? { x1: a, t1: 1, x2: c, t2: 1 } : { a, b, c, d });
    return [Math.log(lower), Math.log(upper)];
  };
  const covered = measure === "mr" ? pairCoverage(design, limits) : coverage({ measure, design }, limits);
  const mean = covered.reduce((total, value) => total + value) / covered.length;
  expect(Math.min(...covered)).toBeGreaterThanOrEqual(FLOORS[measure]);
  expect(mean).toBeGreaterThanOrEqual(0.945);
  expect(mean).toBeLessThanOrEqual(0.99);
});
