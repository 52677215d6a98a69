group: "Symposium: sphericity"

experiments:
  sphericity-low:
    run: ./experiments.ts#simulate
    params: { p: 3, n: 20, replicates: 5000 }
    matrix: { chunk: [1, 2, 3, 4] }
  sphericity-high:
    run: ./experiments.ts#simulate
    params: { p: 50, n: 100, replicates: 1250 }
    matrix: { chunk: [1, 2, 3, 4] }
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
    source: "[@amagai2017, Table 1]"
    says: The size and power of three tests in 3 dimensions.
    printed: table-1.csv
    params: { dimension: low }
    <<: &table
      rule: >-
        Inferred: the Anderson–Darling test for FP, and exact two-sample Kolmogorov–Smirnov tests on a split sample for
        the others, combined by Bonferroni's rule.
      keys: [test]
      run: ./claims.ts#table
      needs: [sphericity]
      evidence: fig-sphericity-power
  sphericity-table-2:
    <<: *table
    source: "[@amagai2017, Table 2]"
    says: The same in 50 dimensions.
    printed: table-2.csv
    params: { dimension: high }
  sphericity-goodness-of-fit:
    <<: *both
    source: "[@amagai2017]"
    says: The fixed projection is judged by a goodness-of-fit test, which is not named.
    rule: Reproduced if one of four standard tests gives every printed FP rate within the Bonferroni limit at 1%.
    run: ./claims.ts#goodnessOfFit
    evidence: tbl-sphericity-readings
  sphericity-more-power:
    source: "[@amagai2017]"
    says: Against some alternatives, random projections are weaker than the fixed one.
    rule: Reproduced if FP rejects at least as often as both random tests under every printed alternative; partly if under some.
    run: ./claims.ts#morePower
    needs: [sphericity]
    evidence: fig-sphericity-power
