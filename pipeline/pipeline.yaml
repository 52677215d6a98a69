seed: 2006
group: "Chen (2006): the experiments"

include:
  - ./thesis/report.yaml
  - ./thesis/listings.yaml
  - ./thesis/beyond.yaml
  - ./symposium/symposium.yaml

experiments:
  # The thesis's eight experiments: mean |bias| and mean RMSE at c = 0.1, 0.2, …, 2.
  figure-1:
    run: &curve ./thesis/experiments/risk.ts#curve
    params: &figure-1 { measure: or, design: { n: 20 } }
  figure-2:
    run: *curve
    params: &figure-2 { measure: rr, design: { n1: 20, n2: 32 } }
  figure-3:
    run: *curve
    params: &figure-3 { measure: mr, design: { n: 10 } }
  figure-4:
    run: *curve
    params: &figure-4 { measure: irr, design: { maxRate1: 20.1, maxRate2: 30.1 }, cutAt: 10 }
  figure-5:
    run: *curve
    params: &figure-5 { measure: or, method: bayes, design: { n: 10 } }
  figure-6:
    run: *curve
    params: &figure-6 { measure: rr, method: bayes, design: { n1: 5, n2: 10 } }
  figure-7:
    run: *curve
    params: &figure-7 { measure: mr, method: bayes, design: { n: 10 } }
  figure-8:
    run: *curve
    params: &figure-8 { measure: irr, method: bayes, design: { maxRate1: 4.1, maxRate2: 7.1 }, cutAt: 10 }

  # The best constants in the same settings, as continuous values.
  best-1: { run: &best ./thesis/experiments/risk.ts#best, params: *figure-1 }
  best-2: { run: *best, params: *figure-2 }
  best-3: { run: *best, params: *figure-3 }
  best-4: { run: *best, params: *figure-4 }
  best-5: { run: *best, params: *figure-5 }
  best-6: { run: *best, params: *figure-6 }
  best-7: { run: *best, params: *figure-7 }
  best-8: { run: *best, params: *figure-8 }

  # The thesis's own Bayesian procedure, which simulates each median.
  simulated-5: { run: &simulated ./thesis/experiments/draws.ts#simulatedCurve, params: { <<: *figure-5, draws: 1000 } }
  simulated-6: { run: *simulated, params: { <<: *figure-6, draws: 1000 } }
  simulated-7: { run: *simulated, params: { <<: *figure-7, draws: 1000 } }
  # A count above 22 has a chance of under two in a million, far below the noise of the draws.
  simulated-8: { run: *simulated, params: { <<: *figure-8, draws: 1000, mostCount: 22 } }

  # The signed bias and the MSE, which the text names where the listings average |bias| and RMSE.
  worded-1:
    run: &worded ./thesis/experiments/averages.ts#asWorded
    params: { <<: *figure-1, constants: &few [0.1, 0.5, 2] }
  worded-3: { run: *worded, params: { <<: *figure-3, constants: *few } }
  worded-5: { run: *worded, params: { <<: *figure-5, constants: &more [0.1, 0.3, 0.5, 1, 1.4, 2] } }
  worded-6: { run: *worded, params: { <<: *figure-6, constants: *more } }
  worded-7: { run: *worded, params: { <<: *figure-7, constants: *more } }

  # How much of the bias lies where a count is expected to be under 1.
  sparse-1: { run: &sparse ./thesis/experiments/sparse.ts#sparseShare, params: *figure-1 }
  sparse-2: { run: *sparse, params: *figure-2 }
  sparse-3: { run: *sparse, params: *figure-3 }
  sparse-4: { run: *sparse, params: *figure-4 }
