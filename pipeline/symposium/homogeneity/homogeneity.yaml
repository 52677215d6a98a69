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
  homogeneity-nearest:
    run: ./experiments.ts#nearestToLevel
    needs: [homogeneity-size]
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
    title: The usual tests need large strata
    source: "[@fujii2017, section 1]"
    says: Cochran's Q and the Breslow–Day test of equal odds ratios are made for large strata.
    rule: >-
      Reproduced if each has a size from 0.025 to 0.075 in every design that expects more than 10 events in an arm, and
      leaves that band in some design with at most 10 people in an arm; partly if one does.
    run: ./claims.ts#classicalTests
    needs: [homogeneity-size]
    evidence: fig-homogeneity-size
  homogeneity-as-printed:
    title: A mid-p test for small strata
    source: "[@fujii2017, section 2]"
    says: A sum in which each small stratum adds $F(p_k)$, for its mid-p value $p_k$, tests whether odds ratios are equal.
    rule: Reproduced if, with at most 10 people in an arm, its size never passes 0.075 and its power somewhere passes one half.
    run: ./claims.ts#asPrinted
    <<: &small
      assumes: >-
        A stratum is small if a fitted cell is below 5. The mid-p value is two-sided, with outcomes ordered by their
        probability. The reference law is that of the Breslow–Day test.
      needs: [homogeneity-size, homogeneity-power]
      evidence: fig-homogeneity-power
  homogeneity-simulation:
    title: The author's simulation
    source: "[@fujii2017, section 3]"
    says: A simulation compared the mid-p test with Cochran's Q and the Breslow–Day test.
    unchecked: Its design and results were left for the talk. The simulation in this report is our own.
  homogeneity-repaired:
    <<: *small
    title: How cautious the repaired mid-p test is
    observes: >-
      The size of Fujii's test, read with the upper quantile, at a level of 0.05 with at most 10 people in an arm, under two
      definitions of a two-sided mid-p value.
    assumes: A stratum is small if a fitted cell is below 5, and the reference law is that of the Breslow–Day test.
    run: ./claims.ts#repaired
    evidence: fig-homogeneity-size
