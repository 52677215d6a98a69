# Chapter 6: questions that the thesis leaves open.
group: "Chen (2006): beyond the thesis"
experiments:
  sizes-or:
    run: &size ./experiments/sizes.ts#bestAtSize
    params: { measure: or }
    matrix: { n: &sizes [5, 10, 20, 50, 100, 200, 500, 1000] }
  sizes-rr: { run: *size, params: { measure: rr }, matrix: { n: *sizes } }
  sizes-mr: { run: *size, params: { measure: mr }, matrix: { n: [5, 20, 100, 1000] } }
  sizes-irr: { run: *size, params: { measure: irr }, matrix: { n: [5, 10, 20, 50] } }
  poisson-ratio-small:
    run: &curve ./experiments/risk.ts#curve
    params: { measure: irr, design: { maxRate1: 4.1, maxRate2: 7.1 }, cutAt: 10 }
  odds-ratio-two-arms: { run: *curve, params: &two-arms { measure: or, design: &arms { n1: 20, n2: 32 } } }
  odds-ratio-two-arms-only0: { run: *curve, params: { <<: *two-arms, to: only0 } }
  odds-ratio-two-arms-rare:
    run: *curve
    params: &rare { measure: or, design: { n1: 100, n2: 100, risks: [0.01, 0.1] } }
  odds-ratio-two-arms-rare-only0: { run: *curve, params: { <<: *rare, to: only0 } }
  best-two-arms: { run: ./experiments/risk.ts#best, params: *two-arms }
  best-rare: { run: ./experiments/risk.ts#best, params: *rare }
  coverage:
    run: ./experiments/coverage.ts#exactCoverage
    params: { design: *arms, floor: 0.93, profileAt: 0.1 }
    matrix: { measure: [or, rr], interval: [wald, only0, posterior, default] }
  # Equal groups, unequal groups and rare events.
  limits-or:
    run: &survey ./experiments/coverage.ts#survey
    params: { measure: or, intervals: &intervals [default, wald, posterior] }
    matrix: &two-groups
      design: [{ n1: 10, n2: 10 }, { n1: 10, n2: 50 }, { n1: 30, n2: 120, risks: [0.001, 0.05] }]
  limits-rr: { run: *survey, params: { measure: rr, intervals: *intervals }, matrix: *two-groups }
  limits-mr:
    run: *survey
    params: { measure: mr, intervals: *intervals }
    matrix: { design: [{ n: 10, parts: 25 }, { n: 20, parts: 16 }, { n: 50, parts: 100, most: 5 }] }
  limits-irr:
    run: *survey
    params: { measure: irr, intervals: *intervals }
    matrix:
      {
        design:
          [{ maxRate1: 10.1, maxRate2: 10.1 }, { maxRate1: 4.1, maxRate2: 20.1 }, { maxRate1: 2.1, maxRate2: 4.1 }],
      }
  lopsided:
    run: *survey
    params: { measure: or, intervals: [default, midp], design: { n1: 5, n2: 600, risks: [0.48, 0.52] } }
  floors: { run: ./experiments/coverage.ts#floors, needs: &surveys [limits-or, limits-rr, limits-mr, limits-irr] }
  pooling: { run: ./experiments/pooling.ts#pooledLimits, params: { n1: 50, n2: 200, risk: 0.02 } }
  balances:
    run: ./experiments/balance.ts#balances
    params:
      {
        figure-1: best-1,
        figure-2: best-2,
        figure-3: best-3,
        figure-4: best-4,
        figure-5: best-5,
        figure-6: best-6,
        figure-7: best-7,
        figure-8: best-8,
        odds-ratio-two-arms: best-two-arms,
        odds-ratio-two-arms-rare: best-rare,
      }
    needs:
      [
        figure-1,
        figure-2,
        figure-3,
        figure-4,
        figure-5,
        figure-6,
        figure-7,
        figure-8,
        odds-ratio-two-arms,
        odds-ratio-two-arms-rare,
        best-1,
        best-2,
        best-3,
        best-4,
        best-5,
        best-6,
        best-7,
        best-8,
        best-two-arms,
        best-rare,
      ]

figures:
  sizes: { run: ./displays/sizes.ts#bestBySize, needs: [sizes-or, sizes-rr, sizes-mr, sizes-irr] }
  trade-off:
    run: ./displays/trade-off.ts#tradeOff
    needs: [odds-ratio-n10, relative-risk-5-10, figure-3, poisson-ratio-small, figure-5, figure-6, figure-7, figure-8]
    params:
      from: [0.1, 0.3]
      panels:
        - ["Odds ratio, n = 10", odds-ratio-n10, figure-5]
        - ["Relative risk, arms of 5 and 10", relative-risk-5-10, figure-6]
        - ["Marginal ratio, n = 10", figure-3, figure-7]
        - ["Poisson ratio, means to 4.1 and 7.1", poisson-ratio-small, figure-8]
  bias-maps:
    run: ./displays/bias-maps.ts#biasMaps
    params:
      c: 0.5
      limit: 1
      maps:
        - { title: "Odds ratio, n = 20, equal rows", measure: or, design: { n: 20 } }
        - { title: "Relative risk, arms of 20 and 32", measure: rr, design: *arms }
        - { title: "Marginal ratio, n = 10", measure: mr, design: { n: 10 } }
        - { title: "Poisson ratio, means to 7.1", measure: irr, design: { maxRate1: 7.1, maxRate2: 7.1 }, cutAt: 10 }
  only-empty:
    run: ./displays/risk.ts#comparison
    needs: [odds-ratio-two-arms, odds-ratio-two-arms-only0, odds-ratio-two-arms-rare, odds-ratio-two-arms-rare-only0]
    params:
      groups:
        - title: Arms of 20 and 32
          curves: [[always, odds-ratio-two-arms], [only if a cell is empty, odds-ratio-two-arms-only0]]
        - title: Arms of 100, rare events
          curves: [[always, odds-ratio-two-arms-rare], [only if a cell is empty, odds-ratio-two-arms-rare-only0]]
  coverage: { run: ./displays/coverage.ts#coverageProfiles, needs: [coverage] }

tables:
  coverage: { run: ./displays/coverage.ts#coverageTable, needs: [coverage] }
  limits: { run: ./displays/coverage.ts#surveyTable, needs: *surveys }
  advice:
    run: ./displays/optima.ts#adviceTable
    needs: [balances]
    params:
      rows:
        - ["Odds ratio, one sample of 20", figure-1]
        - ["Odds ratio, arms of 20 and 32", odds-ratio-two-arms]
        - ["Odds ratio, arms of 100, rare events", odds-ratio-two-arms-rare]
        - ["Relative risk, arms of 20 and 32", figure-2]
        - ["Marginal ratio, 10 pairs", figure-3]
        - ["Poisson ratio, means to 20 and 30", figure-4]
        - ["Posterior odds ratio, sample of 10", figure-5]
        - ["Posterior relative risk, 5 and 10", figure-6]
        - ["Posterior marginal ratio, 10 pairs", figure-7]
        - ["Posterior Poisson ratio, to 4 and 7", figure-8]
