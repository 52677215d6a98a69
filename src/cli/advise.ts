import { type Command, InvalidArgumentError, Option } from "commander";
import { MEASURES } from "../statistics/ratio.ts";
import { BAYES_LIMITS, LARGEST_RATE, LARGEST_SIZE, MOST_CONSTANTS } from "../statistics/risk/limits.ts";
import type { AdviseFlags } from "./advise/run.ts";
import { command, wholeNumber } from "./options.ts";
import { decimal } from "./tables/options.ts";

const DESIGNS = `
Give one design:
  --n                        one sample in four cells, for or and mr
  --n1 --n2                  two arms, for or and rr
  --max-rate1 --max-rate2    two Poisson counts, for irr

Sizes go up to ${LARGEST_SIZE} and rates up to ${LARGEST_RATE}. With bayes, --n goes up to ${BAYES_LIMITS.or}
(${BAYES_LIMITS.mr} for mr), two arms to ${BAYES_LIMITS.outcomes} likely tables and rates to ${BAYES_LIMITS.rate}; the
largest of these take tens of seconds.`;

export function register(program: Command): void {
  const size = wholeNumber(1, LARGEST_SIZE);
  command(
    program,
    "advise",
    "find the constant of least bias, and of least RMSE, for a design",
    "advise --n 20",
    "advise --n1 100 --n2 100 --risks 0.01:0.05 --measure rr --plot risk.svg",
    "advise --max-rate1 4 --max-rate2 7 --method bayes --c 0.25,0.5,1",
  )
    .addOption(new Option("--measure <measure>", "the ratio (default: or; irr for rates)").choices(MEASURES))
    .addOption(new Option("--method <method>", "the estimator").choices(["amended", "bayes"]).default("amended"))
    .addOption(
      new Option("--to <tables>", "add c to all, or only if a cell is 0").choices(["all", "only0"]).default("all"),
    )
    .option("--n <size>", "the size of one multinomial sample", size)
    .option("--n1 <size>", "the size of arm 1", size)
    .option("--n2 <size>", "the size of arm 2", size)
    .option("--risks <low:high>", "plausible risks in both arms (default: 0.01:0.99)", riskRange)
    .option("--max-rate1 <count>", "the greatest expected count in group 1", decimal)
    .option("--max-rate2 <count>", "the greatest expected count in group 2", decimal)
    .option("--c <constants>", "a list such as 0.25,0.5,1, or from:to:step (default: 0.1:2:0.1)", constants)
    .option("--plot <file.svg>", "also write a plot of the curves")
    .addOption(new Option("--csv", "print the curve as CSV").conflicts("json"))
    .option("--json", "print JSON")
    .addHelpText("after", DESIGNS)
    .action(async (flags: AdviseFlags) => {
      const { runAdvise } = await import("./advise/run.ts");
      await runAdvise(flags);
    });
}

function riskRange(text: string): [number, number] {
  const ends = text.split(":");
  if (ends.length === 2) return [decimal(ends[0]), decimal(ends[1])];
  throw new InvalidArgumentError("Give the least and the greatest risk, such as 0.01:0.05.");
}

/** The option may be repeated. */
function constants(text: string, earlier: number[] = []): number[] {
  if (/(^|[,:])\s*0,\d/.test(text)) {
    throw new InvalidArgumentError("Commas separate constants, and each must be above 0. Write decimals as 0.5.");
  }
  return [...earlier, ...text.split(",").flatMap((item) => (item.includes(":") ? steps(item) : decimal(item)))];
}

function steps(text: string): number[] {
  const [from, to, step, extra] = text.split(":").map(decimal);
  if (!(from <= to && step > 0 && extra === undefined)) {
    throw new InvalidArgumentError("Give a rising range as from:to:step, such as 0.1:2:0.1.");
  }
  // Rounding must not drop the last constant, as 1.9 / 0.1 would.
  const length = Math.floor((to - from) / step + 1e-9) + 1;
  if (length > MOST_CONSTANTS)
    throw new InvalidArgumentError(`Give at most ${MOST_CONSTANTS} constants: use a larger step.`);
  return Array.from({ length }, (_, i) => Number((from + i * step).toPrecision(12)));
}
