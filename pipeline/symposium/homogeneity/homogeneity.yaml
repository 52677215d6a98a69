group: "Symposium: homogeneity of odds ratios"

experiments:
  homogeneity-size:
    run: ./experiments.ts#simulate
    params: { spread: 0, replicates: 2500 }
    matrix:
      risk: [0.3, 0.1]
      strata: [5, 20]
      n: [5, 10, 50]
      oddsRatio: [1, 3]
  homogeneity-power:
    run: ./experiments.ts#simulate
    params: { risk: 0.3, strata: 10, oddsRatio: 1, replicates: 1000 }
    matrix:
      n: [10, 25]
      spread: [0, 0.25, 0.5, 0.75, 1, 1.25, 1.5]
  # Public counts, as distributed in the R package metadat 1.2.0: dat.bcg (Colditz et al., 1994),
  # dat.egger2001 (Egger, Davey Smith and Altman, 2001) and dat.nielweise2007 (Niel-Weise et al., 2007).
  homogeneity-reviews:
    run: ./experiments.ts#reviews
    inputs: [trials.csv]

figures:
  homogeneity-size:
    run: ./displays.ts#size
    needs: [homogeneity-size]
  homogeneity-power:
    run: ./displays.ts#power
    needs: [homogeneity-power]

tables:
  homogeneity-reviews:
    run: ./displays.ts#reviews
    needs: [homogeneity-reviews]

claims:
  homogeneity-classical-tests:
    source: "[@fujii2017, section 1]"
    says: Cochran's Q and the Breslow–Day test are tests for large strata.
    rule: >-
      Reproduced if each has a size from 0.025 to 0.075 in every design that expects more than 10 events in an arm, and
      leaves that band in some design with at most 10 people in an arm; partly if one does.
    run: ./claims.ts#classicalTests
    needs: [homogeneity-size]
    evidence: fig-homogeneity-size
  homogeneity-as-printed:
    source: "[@fujii2017, section 2]"
    says: The mid-p statistic, by the formula as printed, gives a test for small strata.
    params: { test: printed }
    <<: &small
      rule: >-
        With at most 10 people in an arm, its size must never pass 0.075 and its power must somewhere pass one half. It is
        then reproduced if the size is always at least 0.025, and partly if not. Inferred: a stratum is small if a fitted
        cell is below 5, the mid-p value is two-sided, and the reference law is that of the Breslow–Day test.
      run: ./claims.ts#inSmallStrata
      needs: [homogeneity-size, homogeneity-power]
      evidence: fig-homogeneity-power
  homogeneity-repaired:
    <<: *small
    source: "[@fujii2017, section 2]"
    says: The mid-p statistic, read with the upper quantile in place of the distribution function, gives such a test.
    params: { test: repaired }
  homogeneity-simulation:
    source: "[@fujii2017, section 3]"
    says: A simulation compared the three tests.
    unchecked: Its design and results were left for the talk. The simulation in this report is our own.
