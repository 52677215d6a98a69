group: "Symposium: latent classes in few dimensions"

experiments:
  latent-made:
    run: ./experiments.ts#simulate
    params:
      cases: 200
      informative: 4
      loading: 2
      replicates: 16
      starts: 4
      rivalStarts: 8
      penalties: [0.01, 0.02, 0.03, 0.045]
    matrix:
      variables: [10, 30]
  # Richard Forsyth's Zoo data from the UCI Machine Learning Repository, as distributed in the R package mlbench 2.1-3
  # (GPL 2).
  latent-zoo:
    run: ./experiments.ts#zoo
    params: { rank: 3, starts: 120, rivalStarts: 30, penalties: [0.0025, 0.005, 0.01] }
    inputs: [zoo.csv]

figures:
  latent-agreement:
    run: ./displays.ts#agreement
    needs: [latent-made]
  latent-map:
    run: ./displays.ts#map
    needs: [latent-zoo]

tables:
  latent-loadings:
    run: ./displays.ts#loadings
    needs: [latent-zoo]

claims:
  latent-clusters:
    title: Better recovery of the clusters
    source: "[@yamamoto2017latent, section 3]"
    says: The penalised low-rank model recovers latent clusters better than existing methods do.
    assumes: >-
      Of the three rivals that the abstract names, we run the latest, cluster correspondence analysis; we add plain latent
      classes. Every method is given the number of classes, and the low-rank ones the rank: the true 2 in the made data, and
      our choice of 3 for the zoo. The penalty is the lasso, tuned by BIC. The data are ours, not the author's, and the made
      data follow the model.
    rule: >-
      Reproduced if its adjusted Rand index with the true classes is above each rival's: beyond Monte Carlo error in both made
      designs, and to two decimals on the zoo data; partly if in some of these.
    run: ./claims.ts#clusters
    needs: [latent-made, latent-zoo]
    evidence: fig-latent-agreement
  latent-zeros:
    title: The penalty finds sparse loadings
    source: "[@yamamoto2017latent, section 2]"
    says: Where most true loadings are exactly zero, the penalty yields a sparse structure that can be interpreted.
    assumes: The penalty is the lasso, tuned by BIC. The data are ours, and the model is given their true rank.
    rule: >-
      Reproduced if, in each made design, most true zeros are estimated as exactly zero and most other loadings are not;
      partly if in one. Plain latent classes have no exact zeros.
    run: ./claims.ts#zeros
    needs: [latent-made]
    evidence: sec-latent-result
  latent-convergence-rate:
    title: The author's algorithm and examples
    source: "[@yamamoto2017latent, section 3]"
    says: An EM algorithm's rate of convergence was studied, and the model was tried in a simulation and on real data.
    unchecked: The abstract gives no updates, no rate, no data and no numbers.
  latent-rotation:
    title: The penalty chooses the rotation
    source: "[@yamamoto2017latent, section 2]"
    observes: >-
      The author lets a sparsity penalty take the place of a rotation method. No rotation can change the likelihood, and our
      search ends at the sparsest, so this cannot fail; we measure how far the penalty varies on the zoo data.
    assumes: The penalty, which the abstract leaves open, is the lasso.
    run: ./claims.ts#rotation
    needs: [latent-zoo]
    evidence: eq-latent-objective
  latent-rising:
    title: Penalised EM climbs
    observes: Whether the penalised log-likelihood ever falls in a round of our EM algorithm for the low-rank model.
    run: ./claims.ts#rising
    needs: [latent-made, latent-zoo]
    evidence: eq-latent-objective
