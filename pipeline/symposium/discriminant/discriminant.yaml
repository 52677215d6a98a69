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
    title: The error rates of the W and Z rules
    source: "[@yamada2017, Table 1]"
    says: The simulated error rates of the W rule at two cutoffs, and of the Z rule.
    assumes: >-
      The rows labelled 1.69 were run at the text's 1.68. A label "(20, 10)" within the block for samples of 30 and 10 is
      read as (30, 10). The paper classified a million cases from each population, a count that we judge from the
      scatter of these same cells.
    rule: Our rates are exact, so only the paper's simulation error counts.
    printed: table-1.csv
    keys: [N1, N2, delta, p]
    labels:
      N1: $N_1$
      N2: $N_2$
      delta: Distance
      p: $p$
      EER_w_0: W at zero
      EER_w_cwm: W at its best cutoff
      EER_z_0: Z at zero
    run: ./claims.ts#table
    <<: &printed
      params: { paperCases: 2000000 }
      needs: [discriminant-rates]
      inputs: [table-1.csv]
      evidence: fig-discriminant-residuals
  discriminant-label:
    <<: *printed
    title: The second distance in the table
    source: "[@yamada2017, Table 1]"
    says: The table's second distance between the populations is 1.69.
    assumes: The paper classified a million cases from each population, and the label "(20, 10)" means (30, 10).
    rule: Reproduced if, at 1.69, all the cells of those rows are within rounding and the Bonferroni limit at 1%.
    run: ./claims.ts#label
  discriminant-order:
    title: The Z rule errs least
    source: "[@yamada2017, section 3]"
    says: In almost all of the table's settings the Z rule errs least, then the W rule at its best cutoff, then W at zero.
    rule: Reproduced if the exact rates have this order in every setting that the text lists; partly if in some.
    run: ./claims.ts#order
    needs: [discriminant-rates]
    evidence: sec-discriminant-method
  discriminant-theorem-1:
    title: The expansion for the W rule
    source: "[@yamada2017, Theorem 1]"
    says: The expansion of the W rule's error rate is right up to $O(n^{-2})$.
    run: ./claims.ts#expansion
    params: { rule: W }
    <<: &theorem
      assumes: The symbol $m$, which is never defined, is $n-p$.
      rule: >-
        Reproduced if $n^2$ times the error never doubles when the sample sizes and the dimension are quadrupled. An
        error of order $1/n$ would quadruple it.
      needs: [discriminant-growth]
      evidence: fig-discriminant-theorems
  discriminant-theorem-2:
    <<: *theorem
    title: The expansion for the Z rule
    source: "[@yamada2017, Theorem 2]"
    says: The expansion of the Z rule's error rate is right up to $O(n^{-2})$.
    run: ./claims.ts#expansion
    params: { rule: Z }
  discriminant-theorem-3-cutoffs:
    title: The best cutoffs for W and Z
    source: "[@yamada2017, Theorem 3, part 1]"
    says: Two formulas give the cutoffs at which the W and Z rules err least in the limit.
    rule: >-
      Reproduced if, with priors of 0.4 and 0.6, both are within 1% of the cutoff that minimises the exact error in the
      largest designs.
    run: ./claims.ts#cutoffs
    needs: [discriminant-growth]
    evidence: sec-discriminant-method
  discriminant-theorem-3-difference:
    <<: *theorem
    title: The advantage of Z over W
    source: "[@yamada2017, Theorem 3, part 2]"
    says: A formula gives the Z rule's advantage over the W rule under equal priors, up to $O(n^{-2})$.
    run: ./claims.ts#advantage
