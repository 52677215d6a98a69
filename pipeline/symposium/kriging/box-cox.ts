import { findMinimum, sum } from "recount/numeric";
import { mean } from "../../common/lists.ts";

export function boxCox(value: number, lambda: number): number {
  return lambda === 0 ? Math.log(value) : Math.expm1(lambda * Math.log(value)) / lambda;
}

export function inverseBoxCox(z: number, lambda: number): number {
  if (lambda * z <= -1) throw new RangeError(`No positive value has the transform ${z} at λ = ${lambda}.`);
  return Math.exp(lambda === 0 ? z : Math.log1p(lambda * z) / lambda);
}

/** The power, from −3 to 3, under which the values are likeliest as a normal sample. */
export function likeliestPower(values: number[]): number {
  // In units of the geometric mean the Jacobian is 1, so the likeliest power is that of least variance.
  const unit = Math.exp(mean(values.map(Math.log)));
  const squares = (lambda: number): number => {
    const transformed = values.map((value) => boxCox(value / unit, lambda));
    const centre = mean(transformed);
    return sum(transformed.map((z) => (z - centre) ** 2));
  };
  return findMinimum(squares, -3, 3, 1e-5).x;
}
