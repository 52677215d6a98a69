group: "Symposium: gamma estimators"

experiments:
  gamma:
    run: ./experiments.ts#simulate
    params: { shapes: [1, 3, 5, 7], draws: 36000, paperReplicates: 10000 }
    matrix:
      n: [3, 5, 7, 9, 10, 20, 30, 40]
  gamma-summary:
    run: ./summary.ts#summarise
    needs: [gamma]
    inputs: [table-1.csv]

figures:
  gamma-means:
    run: ./figures.ts#means
    needs: [gamma]
    inputs: [table-1.csv]

claims:
  gamma-table-1:
    title: The means of six gamma estimators
    source: "[@kodaira2017, Table 1]"
    says: The simulated means of six estimators of a gamma distribution's shape and scale.
    printed: table-1.csv
    inputs: [table-1.csv]
    params: { quantity: mean }
    <<: &table
      assumes: >-
        The block labelled 5 is run at a shape of 3, the moment estimator divides by $n-1$, and the proposed correction is
        evaluated at the maximum-likelihood estimate. Throughout, the scale is 1 and the paper ran 10,000 replicates.
      affects:
        - row: { alpha: 5 }
        - column: alpha_Y_star
        - column: beta_Y_star
        - column: alpha_MM
        - column: beta_MM
      rule: A cell with no standard error must lie between the 1% and 99% quantiles of a simulation like the paper's.
      keys: [alpha, n]
      run: ./claims.ts#table
      needs: [gamma]
      evidence: sec-gamma-method
      labels:
        alpha: Shape
        n: $n$
        alpha_ML: Shape, likelihood
        beta_ML: Scale, likelihood
        alpha_ML_star: Shape, likelihood, corrected
        beta_ML_star: Scale, likelihood, corrected
        alpha_Y: Shape, Ye–Chen
        beta_Y: Scale, Ye–Chen
        alpha_Y_dagger: Shape, Ye–Chen, corrected
        beta_Y_dagger: Scale, Ye–Chen, corrected
        alpha_Y_star: Shape, proposed
        beta_Y_star: Scale, proposed
        alpha_MM: Shape, moments
        beta_MM: Scale, moments
  gamma-table-2:
    <<: *table
    title: The mean squared errors of six gamma estimators
    source: "[@kodaira2017, Table 2]"
    says: The simulated mean squared errors of six estimators of a gamma distribution's shape and scale.
    printed: table-2.csv
    inputs: [table-2.csv]
    params: { quantity: mse }
  gamma-label:
    title: The shape in the tables' middle block
    source: "[@kodaira2017, Tables 1 and 2]"
    says: The middle block of each table is for a shape of 5.
    assumes: The scale is 1, the paper ran 10,000 replicates, and the estimators are read as for the tables.
    rule: >-
      Reproduced if, at that shape, every cell of the block is within the Bonferroni limit at 1%, or within its range where
      it has no standard error.
    run: ./claims.ts#label
    needs: [gamma]
    inputs: [table-1.csv, table-2.csv]
    evidence: fig-gamma-means
  gamma-less-bias:
    title: The proposal reduces the remaining bias
    source: "[@kodaira2017, section 3]"
    says: The first-order correction reduces the biases that Ye and Chen's own correction leaves in small samples.
    rule: >-
      Reproduced if, wherever their estimator is biased by more than our simulation error, the closed form is nearer the
      truth by more than that error. The designs have $n\ge5$, below which their shape has no mean. A mean with no
      standard error is represented by its median over simulations.
    run: ./claims.ts#lessBias
    needs: [gamma]
    evidence: fig-gamma-means
  gamma-same-samples:
    title: Ye and Chen's two estimates are in proportion
    source: "[@kodaira2017, equations 10 and 11, Tables 1 and 2]"
    observes: >-
      Ye and Chen's corrected estimate is a fixed multiple of the uncorrected one. If $T^\dagger=cT$ estimates $\theta$, its
      mean squared error is $c^2\,\mathrm{MSE}+2c(c-1)\theta\,\mathrm{mean}+\theta^2(1-c^2)$. We check the printed figures
      against this, allowing for their rounding.
    assumes: Both come from the same samples, with a scale of 1, and the block labelled 5 is for a shape of 3.
    run: ./claims.ts#sameSamples
    inputs: [table-1.csv, table-2.csv]
  gamma-closed-form:
    title: Where the tabulated correction is evaluated
    source: "[@kodaira2017, section 2.4 and Table 2]"
    observes: >-
      Which estimate the proposal's correction is evaluated at in the rows for $n=3$, the one size at which the tables can
      tell.
    run: ./claims.ts#closedForm
    needs: [gamma]
    inputs: [table-2.csv]
    evidence: eq-gamma-proposal
