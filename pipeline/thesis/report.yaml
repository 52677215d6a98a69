# Chapters 1 to 4: what the thesis reports, and what it claims.
group: "Chen (2006): the claims"

experiments:
  grids: { run: ./experiments/identities.ts#grids, params: { cutAt: 10 } }
  worked-risks:
    run: ./experiments/identities.ts#workedRisks
    params: { risks: [[0.01, 0.001], [0.41, 0.401]] }
  decomposition:
    run: ./experiments/identities.ts#decomposition
    params: { design: { n1: 20, n2: 32, risks: [0.05, 0.3] }, c: 0.5 }
  mean-logs:
    run: ./experiments/identities.ts#meanLogs
    params: { constants: [0.25, 0.5, 1], rates: [10.1, 20.1, 40.1, 80.1] }
  relative-risk-5-10:
    run: ./experiments/risk.ts#curve
    params: &small-arms { measure: rr, design: { n1: 5, n2: 10 } }
  best-5-10: { run: ./experiments/risk.ts#best, params: *small-arms }
  relative-risk-20-32-twice:
    run: ./experiments/variants.ts#twiceToTotals
    params: { design: { n1: 20, n2: 32 } }
  totals:
    run: ./experiments/variants.ts#totalsAtHalf
    matrix: { sizes: [[5, 10], [10, 20], [20, 32], [30, 45]] }
  overview:
    run: ./experiments/summaries.ts#overview
    needs: &optima [best-1, best-2, best-3, best-4, best-5, best-6, best-7, best-8]
  lowest:
    run: ./experiments/summaries.ts#lowest
    needs: [figure-3, marginal-ratio-n10-per-margin, marginal-ratio-n20-appendix]
  gaps:
    run: ./experiments/summaries.ts#gaps
    params:
      simulated-5: figure-5
      simulated-6: figure-6
      simulated-7: figure-7
      simulated-8: figure-8
      bayes-relative-risk-appendix: figure-6
      odds-ratio-two-arms-only0: odds-ratio-two-arms
      odds-ratio-two-arms-rare-only0: odds-ratio-two-arms-rare
    needs:
      [
        figure-5,
        figure-6,
        figure-7,
        figure-8,
        simulated-5,
        simulated-6,
        simulated-7,
        simulated-8,
        bayes-relative-risk-appendix,
        odds-ratio-two-arms,
        odds-ratio-two-arms-only0,
        odds-ratio-two-arms-rare,
        odds-ratio-two-arms-rare-only0,
      ]

figures:
  optima: { run: ./displays/optima.ts#optimaFigure, needs: *optima }
  odds-ratio: { run: &figure ./displays/risk.ts#thesisFigure, needs: [figure-1] }
  relative-risk: { run: *figure, needs: [figure-2] }
  marginal-ratio: { run: *figure, needs: [figure-3] }
  poisson-ratio: { run: *figure, needs: [figure-4] }
  bayes-odds-ratio: { run: *figure, needs: [figure-5] }
  bayes-relative-risk: { run: *figure, needs: [figure-6] }
  bayes-marginal-ratio: { run: *figure, needs: [figure-7] }
  bayes-poisson-ratio: { run: *figure, needs: [figure-8] }
  totals:
    run: &comparison ./displays/risk.ts#comparison
    needs: [figure-2, relative-risk-20-32-twice]
    params:
      groups: [{ curves: [[c to each total, figure-2], [2c to each total, relative-risk-20-32-twice]] }]
  simulated:
    run: *comparison
    needs: &simulations [figure-5, figure-6, figure-7, figure-8, simulated-5, simulated-6, simulated-7, simulated-8]
    params:
      groups:
        - { title: Odds ratio, log: true, curves: [[exact, figure-5], [simulated, simulated-5]] }
        - { title: Relative risk, log: true, curves: [[exact, figure-6], [simulated, simulated-6]] }
        - { title: Marginal ratio, log: true, curves: [[exact, figure-7], [simulated, simulated-7]] }
        - { title: Poisson ratio, log: true, curves: [[exact, figure-8], [simulated, simulated-8]] }

tables:
  optima: { run: ./displays/optima.ts#optimaTable, needs: *optima }
  tolerances: { run: ./displays/optima.ts#toleranceTable, needs: *optima }
  totals: { run: ./displays/tables.ts#totalsTable, needs: [totals] }
  simulated: { run: ./displays/tables.ts#simulationTable, needs: [gaps] }

claims:
  thesis-worked-example:
    source: "[@chen2006, §1.3.1]"
    says: Risks of 0.010 and 0.001 have a relative risk of 10.0, and risks of 0.410 and 0.401 one of 1.02.
    rule: Reproduced if both round to the printed digits.
    run: ./claims/formulas.ts#workedExample
    params: { printed: ["10.0", "1.02"] }
    needs: [worked-risks]
    evidence: sec-ratios
  thesis-mse-identity:
    source: "[@chen2006, §1.4]"
    says: The mean squared error is the variance plus the squared bias.
    rule: >-
      Reproduced if three separate sums satisfy it to $10^{-12}$, for the amended log relative risk with arms of 20
      and 32, risks of 0.05 and 0.3, and $c = 0.5$.
    run: ./claims/formulas.ts#mseDecomposes
    needs: [decomposition]
    evidence: eq-mse
  thesis-odds-ratio-half:
    source: "[@chen2006, §2.1]"
    says: In a small sample, adding 0.5 serves the odds ratio well, as @gart1967 found.
    <<: &half
      rule: >-
        Reproduced if 0.5 is within 20% of the least value of both mean |bias| and mean RMSE; partly, if of one. The
        threshold is ours (@sec-rule).
      run: ./claims/half.ts#halfIsGood
    needs: [best-1]
    evidence: fig-odds-ratio
  thesis-odds-ratio-larger-samples:
    source: "[@chen2006, §2.1]"
    says: In larger samples the odds ratio's constant can exceed 0.5.
    rule: Reproduced if the constant of least bias is at most 0.5 in the smallest sample and above it in a larger one.
    run: ./claims/sizes.ts#passesHalf
    needs: [sizes-or]
    evidence: fig-sizes
  thesis-relative-risk-half:
    source: "[@chen2006, §2.2]"
    says: With arms of 20 and 32, the constant to choose for the relative risk is 0.5.
    <<: *half
    needs: [best-2]
    evidence: fig-relative-risk
  thesis-relative-risk-smaller-samples:
    source: "[@chen2006, §2.2]"
    says: With smaller arms the constant can fall to 0.3.
    rule: Reproduced if the constant of least bias for arms of 5 and 10 rounds to 0.3 or less. The thesis names no sizes.
    run: ./claims/sizes.ts#fallsTo
    params: { c: 0.3 }
    needs: [best-5-10]
    evidence: fig-listed-sizes
  thesis-relative-risk-totals:
    source: "[@chen2006, §2.2]"
    says: At several sizes, adding $c$ to each arm's total does a little better than adding $2c$.
    rule: >-
      Reproduced if, at $c = 0.5$, it has the smaller mean |bias| and the smaller mean RMSE in every design tried;
      partly, if that holds for one criterion. The arms are unequal, since with equal arms the two estimators coincide.
    run: ./claims/sizes.ts#onceBeatsTwice
    needs: [totals]
    evidence: tbl-totals
  thesis-marginal-ratio-half:
    source: "[@chen2006, §2.3]"
    says: For the marginal ratio of equation 14, 0.5 is a good constant at $n = 10$.
    <<: *half
    needs: [best-3]
    evidence: fig-marginal-ratio
  thesis-marginal-ratio-half-at-20:
    source: "[@chen2006, §2.3]"
    says: It is a good constant at $n = 20$ too.
    <<: *half
    run: ./claims/half.ts#halfIsGoodAtSize
    params: { n: 20 }
    needs: [sizes-mr]
    evidence: fig-marginal-readings
  thesis-poisson-expansion:
    source: "[@chen2006, §2.4]"
    says: For a Poisson count, $\operatorname{E}\log(Y+c) = \log\lambda + (c - \tfrac12)/\lambda + O(\lambda^{-2})$.
    rule: >-
      Reproduced if, at each constant tried, $\lambda^2$ times the remainder grows by under 10% when $\lambda$ last
      doubles. A wrong term in $1/\lambda$ would double it.
    run: ./claims/formulas.ts#expansionHolds
    needs: [mean-logs]
    evidence: eq-poisson-expansion
  thesis-poisson-half:
    source: "[@chen2006, §2.4]"
    says: For the Poisson ratio, 0.5 (the middle of the range that the thesis accepts) is acceptable.
    <<: *half
    needs: [best-4]
    evidence: fig-poisson-ratio
  thesis-poisson-range:
    source: "[@chen2006, §2.4]"
    says: So is any constant from 0.4 to 0.6.
    rule: The rule for 0.5 (@sec-rule), applied at 0.4, 0.5 and 0.6. Where the three verdicts differ, partly.
    run: ./claims/half.ts#rangeIsGood
    params: { constants: [0.4, 0.5, 0.6] }
    needs: [figure-4, best-4]
    evidence: fig-poisson-ratio
  thesis-bayes-odds-ratio:
    source: "[@chen2006, §3.1]"
    says: For the odds ratio's posterior median in a small sample, 0.5 is good.
    <<: *half
    needs: [best-5]
    evidence: fig-bayes-odds-ratio
  thesis-bayes-relative-risk:
    source: "[@chen2006, §3.2]"
    says: For the relative risk's posterior median, with arms of 5 and 10, 0.5 is good.
    <<: *half
    needs: [best-6]
    evidence: fig-bayes-relative-risk
  thesis-bayes-marginal-ratio:
    source: "[@chen2006, §3.3]"
    says: For the marginal ratio's posterior median at $n = 10$, 0.5 is acceptable.
    <<: *half
    needs: [best-7]
    evidence: fig-bayes-marginal-ratio
  thesis-bayes-poisson-ratio:
    source: "[@chen2006, §3.4]"
    says: For the Poisson ratio's posterior median, 0.5 is acceptable.
    <<: *half
    needs: [best-8]
    evidence: fig-bayes-poisson-ratio
  thesis-simulated-medians:
    source: "[@chen2006, §3.1–3.4]"
    says: The median of 1,000 draws can stand in for the posterior median. The thesis assumes this throughout.
    rule: >-
      Reproduced if the simulated and the exact curves give 0.5 the same verdict in all four figures, each judged
      against its own lowest plotted points; partly, if in some.
    run: ./claims/readings.ts#drawsSuffice
    needs: *simulations
    evidence: fig-simulated
  thesis-conclusion-ideal:
    source: "[@chen2006, §4]"
    says: By bias and MSE, 0.5 is the ideal constant for all four measures.
    <<: &all-four
      rule: The rule for 0.5 (@sec-rule), applied to each measure. Where the four verdicts differ, partly.
      run: ./claims/half.ts#halfSuitsAll
    params: { first: 1 }
    needs: [best-1, best-2, best-3, best-4]
    evidence: tbl-optima
  thesis-conclusion-prior:
    source: "[@chen2006, §4]"
    says: With a prior of shape 0.5, no further constant need be added.
    <<: *all-four
    params: { first: 5 }
    needs: [best-5, best-6, best-7, best-8]
    evidence: tbl-optima
  thesis-plotted-values:
    source: "[@chen2006, Figures 1–8]"
    says: The eight figures plot these curves.
    unchecked: The thesis prints no table of results, and our copy has lost the figures' images.
