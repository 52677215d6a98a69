group: "Symposium: sphericity"

experiments:
  sphericity-low:
    run: ./experiments.ts#simulate
    params: { p: 3, n: 20, replicates: 20000 }
  sphericity-high:
    run: ./experiments.ts#simulate
    params: { p: 50, n: 100, replicates: 5000 }
  sphericity:
    run: ./experiments.ts#combine
    needs: [sphericity-low, sphericity-high]

figures:
  sphericity-power:
    run: ./displays.ts#power
    <<: &both
      needs: [sphericity]
      inputs: [table-1.csv, table-2.csv]

tables:
  sphericity-readings:
    <<: *both
    run: ./displays.ts#readings

claims:
  sphericity-table-1:
    title: Three tests of sphericity in 3 dimensions
    source: "[@amagai2017, Table 1]"
    says: The size and power of a fixed projection and of two random ones, for 20 vectors in 3 dimensions.
    printed: table-1.csv
    params: { dimension: low }
    <<: &table
      assumes: &procedures >-
        FP uses the Anderson–Darling test, the best fitting of four that we tried. RP1-S and RP10-S use exact two-sample
        Kolmogorov–Smirnov tests on a split sample, and RP10-S combines them by Bonferroni's rule, the best fitting of three.
      keys: [test]
      labels:
        test: Test
        H0: Size
        b=0.2: Power at $b=0.2$
        b=0.5: Power at $b=0.5$
        FP: Fixed projection (FP)
        RP1-S: One random projection (RP1-S)
        RP10-S: Ten random projections (RP10-S)
      run: ./claims.ts#table
      needs: [sphericity]
      evidence: fig-sphericity-power
  sphericity-table-2:
    <<: *table
    title: Three tests of sphericity in 50 dimensions
    source: "[@amagai2017, Table 2]"
    says: The size and power of a fixed projection and of two random ones, for 100 vectors in 50 dimensions.
    printed: table-2.csv
    params: { dimension: high }
  sphericity-more-power:
    title: A fixed projection can have more power
    source: "[@amagai2017, section 1]"
    says: Against some departures from sphericity, random projections have less power than the fixed one.
    assumes: *procedures
    rule: Reproduced if FP rejects at least as often as both random tests under every printed alternative; partly if under some.
    run: ./claims.ts#morePower
    needs: [sphericity]
    evidence: fig-sphericity-power
  sphericity-goodness-of-fit:
    <<: *both
    title: Which goodness-of-fit test was used
    source: "[@amagai2017, section 1]"
    observes: >-
      Which of four standard tests gives the printed rates of the fixed projection, as the abstract does not name its own.
      This is an inference from those rates, and no check of them.
    run: ./claims.ts#goodnessOfFit
    evidence: tbl-sphericity-readings
