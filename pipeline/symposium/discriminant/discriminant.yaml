group: "Symposium: W and Z rules"

experiments:
  discriminant-rates:
    run: ./experiments.ts#rates
    params: { total: 40, nodes: 6 }
    matrix:
      N1: [30, 25]
      p: [8, 32]
      delta: [1.05, 1.68, 1.69, 2.56, 3.29]
  discriminant-growth:
    run: ./experiments.ts#growth
    params: { N1: 30, N2: 10, delta: 1.68, cutoffs: [0, 1], prior: 0.4, nodes: 6 }
    matrix:
      p: [8, 20]
      scale: [1, 4, 16, 64]

figures:
  discriminant-residuals:
    run: ./figures.ts#residuals
    needs: [discriminant-rates]
    inputs: [table-1.csv]
  discriminant-theorems:
    run: ./figures.ts#theorems
    needs: [discriminant-growth]

claims:
  discriminant-table-1:
    source: "[@yamada2017, Table 1]"
    says: The simulated error rates of the W rule at two cutoffs, and of the Z rule.
    rule: >-
      Our rates are exact. Inferred: the rows labelled 1.69 were run at 1.68, and the paper classified a million cases
      from each population, a count that is judged from the scatter of these same cells.
    printed: table-1.csv
    keys: [N1, N2, delta, p]
    run: ./claims.ts#table
    <<: &printed
      params: { paperCases: 2000000 }
      needs: [discriminant-rates]
      inputs: [table-1.csv]
      evidence: fig-discriminant-residuals
  discriminant-label:
    <<: *printed
    source: "[@yamada2017, Table 1]"
    says: The second distance is 1.69, although the text gives 1.68.
    rule: Reproduced if, at 1.69, all of those cells are within rounding and the Bonferroni limit at 1%.
    run: ./claims.ts#label
  discriminant-order:
    source: "[@yamada2017, section 3]"
    says: The Z rule errs least, then the W rule at its best cutoff, then the W rule at zero.
    rule: Reproduced if the exact rates have this order in every setting of the table; partly if in some.
    run: ./claims.ts#order
    needs: [discriminant-rates]
    evidence: sec-discriminant-method
  discriminant-theorem-1:
    source: "[@yamada2017, Theorem 1]"
    says: The expansion of the W rule's error rate is right up to $O(n^{-2})$.
    run: ./claims.ts#expansion
    params: { rule: W }
    <<: &theorem
      rule: >-
        Reproduced if $n^2$ times the error never doubles when the sample sizes and the dimension are quadrupled. An
        error of order $1/n$ would quadruple it. Inferred: $m=n-p$.
      needs: [discriminant-growth]
      evidence: fig-discriminant-theorems
  discriminant-theorem-2:
    <<: *theorem
    source: "[@yamada2017, Theorem 2]"
    says: So is the expansion for the Z rule.
    run: ./claims.ts#expansion
    params: { rule: Z }
  discriminant-theorem-3-cutoffs:
    source: "[@yamada2017, Theorem 3, part 1]"
    says: Two formulas give the cutoffs with the least error in the limit.
    rule: >-
      Reproduced if, with priors of 0.4 and 0.6, both are within 1% of the cutoff that minimises the exact error in the
      largest designs.
    run: ./claims.ts#cutoffs
    needs: [discriminant-growth]
    evidence: sec-discriminant-method
  discriminant-theorem-3-difference:
    <<: *theorem
    source: "[@yamada2017, Theorem 3, part 2]"
    says: A formula gives the Z rule's advantage under equal priors, up to $O(n^{-2})$.
    run: ./claims.ts#advantage
