// Our reports' results and verdicts as the commands give them, for the tests that compare them with references.
import { recount, repository } from "../support/cli.ts";

const printed = new Map();

function json(...args) {
  if (!printed.has(args.join())) {
    const { stdout, stderr } = recount(args, { cwd: repository });
    if (!stdout) throw new Error(stderr);
    printed.set(args.join(), JSON.parse(stdout));
  }
  return printed.get(args.join());
}

/** One call shows a whole matrix, from which a task is picked by its parameters. */
function resultOf(name) {
  const [experiment, ...settings] = name.split(/[[,\]]/).filter(Boolean);
  const result = json("show", experiment);
  const isMeant = ({ params }) =>
    settings.every((setting) => Object.entries(params).some((entry) => entry.join("=") === setting));
  return settings.length > 0 ? result.find(isMeant)?.result : result;
}

export const results = new Proxy({}, { get: (_, name) => resultOf(name) });
export const verdicts = () => Object.fromEntries(json("audit", "--json").map(({ id, verdict }) => [id, verdict]));

/** Over some 2,000 comparisons, chance passes this many standard errors about once in a hundred. */
export const CHANCE = 4.6;

/** How many standard errors lie between two simulated rates. */
export function rateGap(rate, trials, other, otherTrials) {
  const pooled = (rate * trials + other * otherTrials) / (trials + otherTrials);
  return rate === other
    ? 0
    : Math.abs(rate - other) / Math.sqrt(pooled * (1 - pooled) * (1 / trials + 1 / otherTrials));
}
