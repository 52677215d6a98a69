group: "Symposium: incomplete-data Fisher scoring"

experiments:
  scoring:
    run: ./experiments.ts#compare
    params:
      n: 200
      correlation: 0.6
      datasets: 20
      steps: [1, 1.125, 1.25, 1.375, 1.5, 1.625, 1.75, 1.875, 2, 2.5]
    matrix:
      incomplete: [0.2, 0.5, 0.8]

figures:
  scoring-traces:
    run: ./figures.ts#traces
    params: { incomplete: 0.8 }
    needs: [scoring]
  scoring-steps:
    run: ./figures.ts#steps
    needs: [scoring]

claims:
  scoring-unit-step:
    source: "[@takai2017, section 1]"
    says: For bivariate normal data, a unit step is the same iteration as EM.
    rule: Reproduced if one step from the same point agrees to 12 decimals in both the mean and the covariance; partly if in one.
    run: ./claims.ts#unitStep
    needs: [scoring]
    evidence: fig-scoring-traces
  scoring-longer-step:
    source: "[@takai2017, section 1]"
    says: A longer step can be expected to converge faster than EM.
    rule: Reproduced if every step above 1 that we try needs fewer iterations than EM, by the median; partly if some do.
    run: ./claims.ts#longerStep
    needs: [scoring]
    evidence: fig-scoring-steps
  scoring-printed-updates:
    source: "[@takai2017, section 1]"
    says: The updates printed for the normal case, which multiply the gradient by $\Sigma^{-1}$, are EM's.
    rule: Reproduced if they converge on every data set within 500 iterations, with $\Sigma$ positive definite throughout.
    run: ./claims.ts#printedUpdates
    needs: [scoring]
    evidence: eq-scoring-normal
