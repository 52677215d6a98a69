group: "Symposium: directional test"

experiments:
  directional-size:
    run: ./experiments.ts#simulate
    params: { gap: 0, replicates: 6000 }
    matrix:
      kappa: [0.5, 2]
      n: [10, 20, 50, 100]
  directional-power:
    run: ./experiments.ts#simulate
    params: { n: 20, kappa: 2, replicates: 2500 }
    matrix:
      gap: [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3]

figures:
  directional-size:
    run: ./figures.ts#size
    needs: [directional-size]
  directional-power:
    run: ./figures.ts#power
    needs: [directional-power]

claims:
  directional-size:
    source: "[@akimoto2017, section 3]"
    says: The proposed statistic gives a test of equal mean directions.
    rule: >-
      Reproduced if its size is from 0.025 to 0.075 in every design; partly if in some. Inferred: the printed display is
      a product, and its reference law is $\chi^2_1$.
    run: ./claims.ts#size
    params: { test: proposed, beside: score }
    needs: [directional-size]
    evidence: fig-directional-size
  directional-power:
    source: "[@akimoto2017, sections 2.1 and 3]"
    says: That test is for any difference between the two directions.
    rule: Reproduced if its power is never more than 0.05 below the score test's; partly if that holds at some angles.
    run: ./claims.ts#power
    needs: [directional-power]
    evidence: fig-directional-power
  directional-printed-ratio:
    source: "[@akimoto2017, section 2.1]"
    says: The printed formula, with no factor $n$ on its logarithms, is the likelihood-ratio statistic.
    rule: Reproduced if, referred to $\chi^2_1$, its size is from 0.025 to 0.075 in every design; partly if in some.
    run: ./claims.ts#size
    params: { test: printedRatio, beside: ratio }
    needs: [directional-size]
    evidence: eq-directional-ratio
