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
    needs:
      [
        figure-3,
        marginal-ratio-n20,
        marginal-ratio-n10-per-margin,
        marginal-ratio-n20-appendix,
        odds-ratio-two-arms,
        odds-ratio-two-arms-only0,
        odds-ratio-two-arms-rare,
        odds-ratio-two-arms-rare-only0,
      ]
  gaps:
    run: ./experiments/summaries.ts#gaps
    params:
      simulated-5: figure-5
      simulated-6: figure-6
      simulated-7: figure-7
      simulated-8: figure-8
      bayes-relative-risk-appendix: figure-6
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
      ]

figures:
  optima:
    run: ./displays/optima.ts#optimaFigure
    needs: *optima
    params: &designs
      designs:
        - one sample of 20
        - arms of 20 and 32
        - 10 pairs
        - means to 20 and 30
        - one sample of 10
        - arms of 5 and 10
        - 10 pairs
        - means to 4 and 7
  odds-ratio: { run: &figure ./displays/risk.ts#thesisFigure, needs: [figure-1, best-1] }
  relative-risk: { run: *figure, needs: [figure-2, best-2] }
  marginal-ratio: { run: *figure, needs: [figure-3, best-3] }
  poisson-ratio: { run: *figure, needs: [figure-4, best-4] }
  bayes-odds-ratio: { run: *figure, needs: [figure-5, best-5] }
  bayes-relative-risk: { run: *figure, needs: [figure-6, best-6] }
  bayes-marginal-ratio: { run: *figure, needs: [figure-7, best-7] }
  bayes-poisson-ratio: { run: *figure, needs: [figure-8, best-8] }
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
  optima: { run: ./displays/optima.ts#optimaTable, needs: *optima, params: *designs }
  tolerances: { run: ./displays/optima.ts#toleranceTable, needs: *optima }
  totals: { run: ./displays/tables.ts#totalsTable, needs: [totals] }
  simulated: { run: ./displays/tables.ts#simulationTable, needs: [gaps] }

claims:
  thesis-worked-example:
    title: Two worked relative risks
    source: "[@chen2006, §1.3.1]"
    says: Risks of 0.010 and 0.001 have a relative risk of 10.0, and risks of 0.410 and 0.401 one of 1.02.
    rule: Reproduced if both round to the printed digits.
    run: ./claims/formulas.ts#workedExample
    params: { printed: ["10.0", "1.02"] }
    needs: [worked-risks]
    evidence: sec-ratios
  thesis-mse-identity:
    title: MSE is variance plus squared bias
    source: "[@chen2006, §1.4]"
    says: The mean squared error is the variance plus the squared bias.
    rule: >-
      Reproduced if three separate sums satisfy it to $10^{-12}$, for the amended log relative risk with arms of 20
      and 32, risks of 0.05 and 0.3, and $c = 0.5$.
    run: ./claims/formulas.ts#mseDecomposes
    needs: [decomposition]
    evidence: eq-mse
  thesis-odds-ratio-half:
    title: ½ suits the odds ratio
    source: "[@chen2006, §2.1]"
    says: In a small sample ($n = 20$), adding 0.5 to each cell serves the odds ratio well, as @gart1967 found.
    <<: &half
      rule: >-
        Reproduced if 0.5 is within 20% of the least value of both mean |bias| and mean RMSE; partly, if of one. If none of
        the thesis's constants is within 20% of both, 0.5 is compared with the one that comes nearest. The threshold is
        ours (@sec-rule).
      run: ./claims/half.ts#halfIsGood
    needs: [figure-1, best-1]
    evidence: fig-odds-ratio
  thesis-odds-ratio-larger-samples:
    title: The odds ratio's constant passes ½ in larger samples
    source: "[@chen2006, §2.1]"
    says: As the sample grows, the best constant for the odds ratio can exceed 0.5.
    rule: >-
      Reproduced if the constant of least bias both rises with the sample and passes 0.5, by however little; partly, if
      it does one.
    run: ./claims/sizes.ts#passesHalf
    assumes: >-
      Of the thesis's two criteria, bias is the one meant, since the constant of least RMSE is above 0.5 in small samples
      too. The samples run from 5 to 1,000, as the thesis names no size.
    needs: [sizes-or]
    evidence: fig-sizes
  thesis-relative-risk-half:
    title: ½ suits the relative risk
    source: "[@chen2006, §2.2]"
    says: With arms of 20 and 32, the constant to choose for the relative risk is 0.5.
    <<: *half
    needs: [figure-2, best-2]
    evidence: fig-relative-risk
  thesis-relative-risk-smaller-samples:
    title: The relative risk's constant falls in smaller arms
    source: "[@chen2006, §2.2]"
    says: With arms smaller than 20 and 32, the best constant for the relative risk can fall to 0.3.
    rule: >-
      Reproduced if the constant of least bias rounds to 0.3 or less.
    run: ./claims/sizes.ts#fallsTo
    params: { c: 0.3 }
    assumes: Arms of 5 and 10, as in its Bayesian study. The thesis names no sizes.
    needs: [best-5-10]
    evidence: fig-listed-sizes
  thesis-relative-risk-totals:
    title: Adding $c$ to a total beats adding $2c$
    source: "[@chen2006, §2.2]"
    says: For the relative risk, adding $c$ to each arm's total does a little better than adding $2c$, at several sizes.
    rule: >-
      Reproduced if, in every design, it has the smaller mean |bias| and a mean RMSE that is at most 1% larger;
      partly, if in some.
    run: ./claims/sizes.ts#onceBeatsTwice
    assumes: >-
      $c = 0.5$ and four designs of our choice. Their arms are unequal, since with equal arms the two estimators coincide.
    params: { tie: 0.01 }
    needs: [totals]
    evidence: tbl-totals
  thesis-marginal-ratio-half:
    title: ½ suits the marginal ratio of 10 pairs
    source: "[@chen2006, §2.3]"
    says: For the marginal ratio at $n = 10$, 0.5 is a good constant to add to each cell.
    <<: *half
    assumes: &by-equation Equation 14 is what was run. The listing computes another estimator (@sec-marginal-readings).
    needs: [figure-3, best-3]
    evidence: fig-marginal-ratio
  thesis-marginal-ratio-half-at-20:
    title: ½ suits the marginal ratio of 20 pairs
    source: "[@chen2006, §2.3]"
    says: For the marginal ratio at $n = 20$, 0.5 is a good constant to add to each cell, as at $n = 10$.
    <<: *half
    run: ./claims/half.ts#halfIsGoodAtSize
    params: { n: 20 }
    assumes: *by-equation
    needs: [marginal-ratio-n20, sizes-mr]
    evidence: fig-marginal-readings
  thesis-poisson-expansion:
    title: The mean logarithm of a Poisson count
    source: "[@chen2006, §2.4]"
    says: For a Poisson count, $\operatorname{E}\log(Y+c) = \log\lambda + (c - \tfrac12)/\lambda + O(\lambda^{-2})$.
    rule: >-
      Reproduced if, at each constant tried, $\lambda^2$ times the remainder grows by under 10% when $\lambda$ last
      doubles. A wrong term in $1/\lambda$ would double it.
    run: ./claims/formulas.ts#expansionHolds
    needs: [mean-logs]
    evidence: eq-poisson-expansion
  thesis-poisson-half:
    title: ½ suits the Poisson ratio
    source: "[@chen2006, §2.4]"
    says: For the Poisson ratio, adding 0.5 to each count is acceptable.
    <<: *half
    needs: [figure-4, best-4]
    evidence: fig-poisson-ratio
  thesis-poisson-range:
    title: Constants from 0.4 to 0.6 suit the Poisson ratio
    source: "[@chen2006, §2.4]"
    says: For the Poisson ratio, any constant from 0.4 to 0.6 is acceptable.
    rule: >-
      A constant passes if its mean |bias| and mean RMSE are both within 20% of the least (@sec-rule). Reproduced if
      0.4, 0.5 and 0.6 all pass; partly, if some do, or pass on one score.
    run: ./claims/half.ts#rangeIsGood
    params: { constants: [0.4, 0.5, 0.6] }
    needs: [figure-4, best-4]
    evidence: fig-poisson-ratio
  thesis-bayes-odds-ratio:
    title: ½ suits the odds ratio's posterior median
    source: "[@chen2006, §3.1]"
    says: For the odds ratio's posterior median in a small sample ($n = 10$), 0.5 is a good constant.
    <<: *half
    needs: [figure-5, best-5]
    evidence: fig-bayes-odds-ratio
  thesis-bayes-relative-risk:
    title: ½ suits the relative risk's posterior median
    source: "[@chen2006, §3.2]"
    says: For the relative risk's posterior median, with arms of 5 and 10, 0.5 is a good constant.
    <<: *half
    assumes: The posterior is the one that the text draws from, of the three given (@sec-posterior-readings).
    needs: [figure-6, best-6]
    evidence: fig-bayes-relative-risk
  thesis-bayes-marginal-ratio:
    title: ½ suits the marginal ratio's posterior median
    source: "[@chen2006, §3.3]"
    says: For the marginal ratio's posterior median at $n = 10$, 0.5 is an acceptable constant.
    <<: *half
    needs: [figure-7, best-7]
    evidence: fig-bayes-marginal-ratio
  thesis-bayes-poisson-ratio:
    title: ½ suits the Poisson ratio's posterior median
    source: "[@chen2006, §3.4]"
    says: For the Poisson ratio's posterior median, 0.5 is an acceptable constant.
    <<: *half
    assumes: >-
      None of the thesis's constants can meet our threshold on both scores, so "acceptable" means nearly as good as the one
      that comes nearest.
    needs: [figure-8, best-8]
    evidence: fig-bayes-poisson-ratio
  thesis-simulated-medians:
    title: 1,000 draws give the posterior median
    source: "[@chen2006, §3.1–3.4]"
    says: The median of 1,000 draws from a posterior serves as its median.
    rule: >-
      Reproduced if the simulated and the exact curves give 0.5 the same verdict in all four figures, each judged
      against its own lowest plotted points; partly, if in some.
    run: ./claims/readings.ts#drawsSuffice
    needs: *simulations
    evidence: fig-simulated
  thesis-conclusion-ideal:
    title: ½ is ideal for all four ratios
    source: "[@chen2006, §4]"
    says: By bias and MSE, 0.5 is the ideal constant for the odds ratio, relative risk, marginal ratio and Poisson ratio.
    rule: >-
      A ratio passes if its mean |bias| and mean RMSE at 0.5 are both within 20% of the least (@sec-rule). Reproduced if
      all four pass; partly, if some do, or pass on one score.
    run: ./claims/half.ts#halfSuitsAll
    needs: [best-1, best-2, best-3, best-4]
    evidence: tbl-optima
  thesis-conclusion-prior:
    title: A prior of ½ needs no constant
    source: "[@chen2006, §4]"
    says: With a prior of shape 0.5, no constant need be added for the posterior median of any of the four ratios.
    assumes: >-
      A constant is needed only if adding it lowers one of the thesis's two scores without raising the other. The designs
      are those of its Figures 5 to 8.
    rule: >-
      Reproduced if, for each ratio, every constant from 0.1 to 1.5 that is added to the prior's 0.5 raises the mean |bias|
      or the mean RMSE; partly, if for some. A smaller prior is no part of the claim.
    run: ./claims/half.ts#priorSuffices
    needs: [figure-5, figure-6, figure-7, figure-8]
    evidence: tbl-optima
  thesis-plotted-values:
    title: The values in the eight figures
    source: "[@chen2006, Figures 1–8]"
    says: Eight figures plot each estimator's mean bias and RMSE against the constant.
    unchecked: The thesis prints no table of results, and our copy has lost the figures' images.
