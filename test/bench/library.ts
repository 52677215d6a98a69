// The library's functions, each in a process of its own. The time is that of one call, without start-up.
import { execFileSync } from "node:child_process";

const SETUP = `
  const small = { a: 1, b: 16, c: 7, d: 12 };
  const large = { a: 31_007, b: 2_400_113, c: 29_411, d: 2_391_950 };
  const many = (count) => Array.from({ length: count }, (_, k) => ({ a: k % 7, b: 9 + (k % 31), c: k % 5, d: 8 + (k % 43) }));
  const [twenty, thousands] = [many(20), many(20_000)];
  const numbers = Array.from({ length: 100_000 }, (_, k) => 1 / (k + 1));`;

const CALLS = [
  ...["amended", "bayes", "exact", "midp"].flatMap((method) =>
    ["small", "large"].map((table) => `estimate(${table}, { method: "${method}" })`),
  ),
  "strata(twenty)",
  "strata(thousands)",
  ...[15, 700].flatMap((n) => [
    `riskCurve({ measure: "or", design: { n: ${n} } })`,
    `pointRisk({ measure: "mr", design: { n: ${n} } }, 0.4)`,
    `advise({ measure: "rr", design: { n1: ${n}, n2: ${n} } })`,
    `expectation({ n1: ${n}, n2: ${n} }, ({ a, c }) => a > c)`,
    `coverage({ measure: "or", design: { n1: ${n}, n2: ${n} } }, ({ a, c }) => [(a - c) / ${n} - 1, (a - c) / ${n} + 1])`,
  ]),
  ...["or", "rr", "mr", "irr"].flatMap((measure) =>
    ["small", "large"].map((table) => `posteriorQuantiles("${measure}", ${table}, 0.5, [0.025, 0.5, 0.975])`),
  ),
  "sum(numbers)",
  "findRoot((x) => Math.cos(x) - x, 0, 1)",
  "drawGamma(Math.random, 0.3)",
  "drawBinomial(Math.random, 500, 0.2)",
];

export function library(bench) {
  for (const call of CALLS) {
    const program = `
      Object.assign(globalThis, await import("recount/stats"), await import("recount/numeric"));
      ${SETUP}
      const began = performance.now();
      let calls = 0;
      do for (let more = calls + 1; more > 0; more--, calls++) globalThis.result = ${call};
      while (performance.now() - began < 300);
      const seconds = (performance.now() - began) / 1000 / calls;
      console.log(JSON.stringify({ seconds, megabytes: process.resourceUsage().maxRSS / 1024 }));`;
    const printed = execFileSync(process.execPath, ["--input-type=module"], { input: program });
    bench.row(`\`${call.replace(/\(\{ a, c \}\) =>.*/, "…)")}\``, JSON.parse(printed));
  }
}
