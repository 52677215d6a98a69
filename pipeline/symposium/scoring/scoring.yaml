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
    title: A unit step of scoring is EM
    source: "[@takai2017, section 1]"
    says: For bivariate normal data with missing values, scoring with a unit step is the same iteration as EM.
    assumes: &general The iteration is the general one of equation 1, and the data sets are ours.
    rule: Reproduced if one step from the same point agrees to 12 decimals in both the mean and the covariance; partly if in one.
    run: ./claims.ts#unitStep
    needs: [scoring]
    evidence: fig-scoring-traces
  scoring-longer-step:
    title: A longer step is faster than EM
    source: "[@takai2017, section 1]"
    says: Scoring with a step longer than the one that gives EM can be expected to converge faster than EM.
    assumes: *general
    rule: >-
      The abstract sets no upper limit. Reproduced if every step that we try, from 1.125 to 2.5, needs fewer iterations
      than EM, by the median; partly if some do.
    run: ./claims.ts#longerStep
    needs: [scoring]
    evidence: fig-scoring-steps
  scoring-printed-updates:
    title: The updates printed for normal data
    source: "[@takai2017, section 1]"
    says: Updates that multiply the gradient by $\Sigma^{-1}$ lead to EM's estimate for bivariate normal data.
    rule: >-
      Reproduced if, on each of our data sets, they converge to EM's estimate within 500 iterations, with $\Sigma$ positive
      definite throughout.
    run: ./claims.ts#printedUpdates
    needs: [scoring]
    evidence: eq-scoring-normal
