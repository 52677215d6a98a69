group: "Symposium: gamma estimators"

experiments:
  gamma:
    run: ./experiments.ts#simulate
    params: { draws: 25000, paperReplicates: 10000 }
    matrix:
      shape: [1, 3, 5, 7]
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
    source: "[@kodaira2017, Table 1]"
    says: The simulated means of six estimators of the shape and the scale.
    printed: table-1.csv
    inputs: [table-1.csv]
    params: { quantity: mean }
    <<: &table
      keys: [alpha, n]
      run: ./claims.ts#table
      needs: [gamma]
      evidence: sec-gamma-method
      rule: >-
        It must then lie between the 1% and 99% quantiles of a simulation like the paper's. Inferred: scale 1, 10,000
        replicates, shape 3 in the block labelled 5, divisor $n-1$ in the moment estimator, and the proposed correction
        evaluated at the maximum-likelihood estimate.
  gamma-table-2:
    <<: *table
    source: "[@kodaira2017, Table 2]"
    says: Their mean squared errors.
    printed: table-2.csv
    inputs: [table-2.csv]
    params: { quantity: mse }
  gamma-label:
    source: "[@kodaira2017, Tables 1 and 2]"
    says: The middle block is for a shape of 5.
    rule: >-
      Reproduced if, at that shape, every printed mean of $\hat\alpha$ that has a standard error is within the
      Bonferroni limit at 1%.
    run: ./claims.ts#label
    needs: [gamma]
    inputs: [table-1.csv]
    evidence: fig-gamma-means
  gamma-closed-form:
    source: "[@kodaira2017, sections 2.4 and 3]"
    says: The proposed estimator in the tables has a closed form.
    rule: >-
      Reproduced if the closed form gives the printed mean squared errors of the shape at $n=3$, the one size that
      separates the two readings, within the Bonferroni limit at 1%.
    run: ./claims.ts#closedForm
    needs: [gamma]
    inputs: [table-2.csv]
    evidence: eq-gamma-proposal
  gamma-less-bias:
    source: "[@kodaira2017, section 3]"
    says: The first-order correction leaves less bias than Ye and Chen's own.
    rule: >-
      Reproduced if the closed form's mean is nearer the truth, by more than our simulation error, for both parameters
      in every design with $n\ge5$; partly if for some. A mean with no standard error is represented by its median over simulations.
    run: ./claims.ts#lessBias
    needs: [gamma]
    evidence: fig-gamma-means
  gamma-same-samples:
    source: "[@kodaira2017, equations 10 and 11, Tables 1 and 2]"
    says: Ye and Chen's corrected estimates are fixed multiples of the uncorrected ones.
    rule: >-
      If $T^\dagger=cT$ estimates $\theta$, its mean squared error is
      $c^2\,\mathrm{MSE}+2c(c-1)\theta\,\mathrm{mean}+\theta^2(1-c^2)$. Reproduced if the printed figures always satisfy
      this within rounding; partly if some do.
    run: ./claims.ts#sameSamples
    inputs: [table-1.csv, table-2.csv]
