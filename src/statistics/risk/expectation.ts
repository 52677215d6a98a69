import { type Cells, logRatio, type Measure } from "../ratio.ts";
import { atEach } from "./any-estimator.ts";
import { armPoints, armsOf } from "./arms.ts";
import { armAverager, multinomialAverager } from "./averager.ts";
import { checkDesign, type Design, type RateDesign, type TwoArmDesign } from "./design.ts";
import { simplex, simplexPoints } from "./simplex.ts";

/**
 * The parameters at each point of a design's grid: four cell probabilities; or the risks `a` and `c` with their
 * complements `b` and `d`; or the rates `a` and `c`. With two arms, `c` changes fastest.
 */
export function gridPoints(design: Design): Cells[] {
  checkDesign(design);
  return "n" in design ? simplexPoints(simplex()) : armPoints(armsOf(design));
}

/** The exact mean of any function of the table, at each of the design's `gridPoints`. */
export function expectation(design: Design, f: (table: Cells) => number): number[] {
  const means = new Float64Array(gridPoints(design).length);
  const averager = "n" in design ? multinomialAverager(design.n, simplex()) : armAverager(armsOf(design));
  averager.average(atEach(averager.outcomes, f), means);
  return Array.from(means);
}

/**
 * The exact probability that an interval covers the true log ratio, at each of the design's `gridPoints`.
 * `interval` gives a table's lower and upper limits on the log scale; limits that are NaN cover nothing.
 */
export function coverage(
  { measure, design }: { measure: Measure; design: TwoArmDesign | RateDesign },
  interval: (table: Cells) => readonly number[],
): number[] {
  checkDesign(design, measure);
  if ("n" in design) throw new RangeError("Coverage needs two independent counts. Give n1 and n2.");
  const arms = armsOf(design);
  const limits = armAverager(arms).outcomes.map((table) => interval(table));
  const [lower, upper] = [0, 1].map((side) => Float64Array.from(limits, (pair) => pair[side]));
  const [one, two] = arms;
  return armPoints(arms).map((point, index) => {
    const truth = logRatio(measure, point);
    const rows = one.distributions[Math.floor(index / two.parameters.length)];
    const { first, mass } = two.distributions[index % two.parameters.length];
    let total = 0;
    for (let i = 0; i < rows.mass.length; i++) {
      const start = (rows.first - one.counts[0] + i) * two.counts.length + first - two.counts[0];
      let covered = 0;
      for (let j = 0; j < mass.length; j++)
        if (lower[start + j] <= truth && truth <= upper[start + j]) covered += mass[j];
      total += rows.mass[i] * covered;
    }
    return total;
  });
}
