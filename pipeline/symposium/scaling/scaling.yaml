group: "Symposium: asymmetric cluster scaling"

experiments:
  scaling-example:
    run: ./experiments.ts#plant
    params:
      centroids: [[-2.5, 2], [2, 2.5], [2.5, -2], [-2, -2.5]]
      slides: [[-1, 0.5], [0, -1.2]]
      labels: [0, 0, 1, 1]
      perCluster: 6
      noise: 0.2
  scaling-starts:
    run: ./experiments.ts#search
    needs: [scaling-example]
    params: { starts: 40, clusters: 4, slides: 2, dimensions: 2 }
  scaling:
    run: ./experiments.ts#summarise
    needs: [scaling-example, scaling-starts]

figures:
  scaling-map:
    run: ./figures.ts#map
    needs: [scaling-example, scaling]

claims:
  scaling-recovery:
    title: Cluster scaling recovers a planted map
    source: "[@tanioka2017, sections 1 and 4]"
    says: The method finds clusters and maps the asymmetric relations between them.
    assumes: &algorithm >-
      The update is corrected by its factor of two. Objects and clusters are reassigned greedily, one at a time, where the
      abstract searches all combinations. The starts, the stopping rule and the data are ours.
    rule: >-
      Reproduced if the best of the random starts recovers the planted clusters and fits at least as well as the planted
      model; partly if it does one of these.
    run: ./claims.ts#recovery
    needs: [scaling]
    evidence: fig-scaling-map
  scaling-unfolding:
    title: Cluster scaling as ordinary scaling
    source: "[@tanioka2017, Proposition 2.1]"
    says: The method's loss equals that of ordinary scaling with $2n$ points and missing pairs.
    rule: Reproduced if the two forms agree on our example to ten significant digits.
    run: ./claims.ts#unfolding
    needs: [scaling]
    evidence: eq-scaling-loss
  scaling-update:
    title: The printed update of the map
    source: "[@tanioka2017, Proposition 3.1]"
    says: The update of the centroids and slide vectors is a step of majorisation.
    rule: Reproduced if it never raises the loss, as no such step can.
    run: ./claims.ts#update
    needs: [scaling]
    evidence: eq-scaling-update
  scaling-local-optima:
    title: Cluster scaling has local optima
    source: "[@tanioka2017, section 4]"
    says: The method's loss has many local optima.
    assumes: *algorithm
    rule: Reproduced if fewer than half of the random starts come within 1% of the best loss.
    run: ./claims.ts#localOptima
    needs: [scaling]
    evidence: sec-scaling-result
