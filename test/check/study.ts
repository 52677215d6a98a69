// A made study: a log of three models, one of which the paper does not report, and a paper on it.

export const TERMS = { dose: "Dose", wt: "Body weight", smk: "Smoker", yrs: "Years since diagnosis", sx: "Female" };

/** Numbers from 0 to 1 that depend only on the seed. */
export function stream(seed) {
  let state = (seed * 7919 + 13) % 2147483647;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

export function modelsOf(seed) {
  const random = stream(seed);
  return [0, 1, 2].map(() =>
    Object.keys(TERMS).map((term) => ({ term, estimate: 8 * random() - 4, error: 0.1 + random() })),
  );
}

export function logOf(models) {
  const line = ({ term, estimate, error }) =>
    term.padEnd(6) + [estimate, error, estimate / error].map((value) => value.toFixed(5).padStart(11)).join("");
  return models
    .map((rows, at) => `Model ${"ABC"[at]}\n\n         Estimate Std. Error    t value\n${rows.map(line).join("\n")}\n`)
    .join("\n");
}

/** For each term, the estimate and error of the first model and of the third, as the paper prints them. */
export function cellsOf(models) {
  return models[0].map((_, row) =>
    [0, 2].flatMap((at) => [models[at][row].estimate.toFixed(3), models[at][row].error.toFixed(3)]),
  );
}

export function tableOf(cells) {
  const rows = cells.map(([a, b, c, d], at) => `| ${Object.values(TERMS)[at]} | ${a} (${b}) | ${c} (${d}) |`);
  return `Table 1: Two models.\n\n| | Crude | Adjusted |\n|---|---|---|\n${rows.join("\n")}\n`;
}
