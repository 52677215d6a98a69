/** Bias and root mean squared error at each point of the grid, in the order of `gridPoints`. */
export interface PointRisk {
  bias: number[];
  rmse: number[];
}

/** Receives the risk point by point, so that a large grid is never held in memory unless it is asked for. */
export class RiskTotals {
  // Starting at −0 has these stored as plain doubles from the first.
  absBias = -0;
  rmse = -0;
  points = -0;

  constructor(private readonly kept?: PointRisk) {}

  add(bias: number, meanSquaredError: number, copies: number): void {
    // Rounding can leave a mean square just below 0.
    const rmse = meanSquaredError < 0 ? 0 : Math.sqrt(meanSquaredError);
    this.absBias += copies * Math.abs(bias);
    this.rmse += copies * rmse;
    this.points += copies;
    if (this.kept === undefined) return;
    this.kept.bias.push(bias);
    this.kept.rmse.push(rmse);
  }
}

/** Adds the risk at every grid point, for one constant, to the totals. */
export type Engine = (constant: number, totals: RiskTotals) => void;
