group: "Symposium: directional test"

experiments:
  directional-size:
    run: ./experiments.ts#simulate
    params: { sizes: [10, 20, 50, 100], gaps: [0], replicates: 6000 }
    matrix: { kappa: [0.5, 2] }
  directional-large:
    run: ./experiments.ts#simulate
    params: { sizes: [500], gaps: [0], replicates: 1000 }
    matrix: { kappa: [0.5, 2] }
  directional-power:
    run: ./experiments.ts#simulate
    params:
      kappa: 2
      sizes: [20]
      gaps: [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3]
      replicates: 2500
  directional-ratios:
    run: ./experiments.ts#ratios
    params: { pairs: 20, n: 20, kappa: 2, gap: 0.5 }

figures:
  directional-size:
    run: ./figures.ts#size
    needs: [directional-size]
  directional-power:
    run: ./figures.ts#power
    needs: [directional-power]

claims:
  directional-size:
    title: A Lagrange multiplier test of equal directions
    source: "[@akimoto2017, section 3]"
    says: The proposed formula is a Lagrange multiplier statistic for the equality of two mean directions.
    assumes: &reading The equals sign after the formula's leading factor is a product, and the reference law is $\chi^2_1$.
    rule: >-
      Such a statistic promises its level only in large samples. Reproduced if, with 500 angles in each, its size at a level of
      0.05 is from 0.025 to 0.075 at every concentration; partly if at some.
    run: ./claims.ts#size
    needs: [directional-large]
    evidence: fig-directional-size
  directional-printed-ratio:
    title: The printed likelihood-ratio statistic
    source: "[@akimoto2017, section 2.1]"
    says: A formula with no factor $n$ on its logarithms is the likelihood-ratio statistic for equal mean directions.
    rule: Reproduced if, on made samples, it equals twice the gain in log-likelihood to six decimals.
    run: ./claims.ts#printedRatio
    needs: [directional-ratios, directional-size]
    evidence: eq-directional-ratio
  directional-small-samples:
    title: The directional test in small samples
    observes: How often the proposed test rejects equal directions in small samples, at a level of 0.05.
    assumes: *reading
    run: ./claims.ts#smallSamples
    needs: [directional-size]
    evidence: fig-directional-size
  directional-power:
    title: The directional test at wide angles
    observes: How the proposed test's power changes as the two mean directions move apart.
    assumes: *reading
    run: ./claims.ts#power
    needs: [directional-power]
    evidence: fig-directional-power
