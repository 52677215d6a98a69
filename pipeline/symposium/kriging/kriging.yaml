group: "Symposium: kriging of dose rates"

experiments:
  kriging-fields:
    run: ./experiments.ts#fields
    params: { sites: 212, fields: 40 }
    inputs: [table-1.csv]
  kriging-gain:
    run: ./experiments.ts#gain
    needs: [kriging-fields]
    inputs: [table-1.csv]
  # Dose rates in nSv/h from the German Federal Office for Radiation Protection (BfS), for the Spatial Interpolation
  # Comparison 2004, as distributed in the R package gstat 2.1-0 (GPL 2 or later): dayx of sic.val and sic.test.
  kriging-germany:
    run: ./experiments.ts#germany
    params: { lag: 25, lags: 10, scales: [0.001, 0.01, 0.1, 1, 10, 100, 1000] }
    inputs: [germany.csv]

figures:
  kriging-map:
    run: ./displays.ts#map
    needs: [kriging-fields]
  kriging-recovery:
    run: ./displays.ts#recovery
    needs: [kriging-fields]
    inputs: [table-1.csv]
  kriging-variogram:
    run: ./displays.ts#variogram
    needs: [kriging-germany]

tables:
  kriging-germany:
    run: ./displays.ts#germany
    needs: [kriging-germany]

claims:
  kriging-meshes:
    title: The number of meshes
    source: "[@ishioka2017, sections 2 and 3]"
    says: The study area divides into 5,440 meshes of 500 m.
    assumes: The meshes are Japan's standard ones of that name, 15″ of latitude by 22.5″ of longitude.
    rule: Reproduced if the printed bounds, to the nearest mesh, hold that many.
    run: ./claims.ts#meshes
    params: { printed: 5440 }
  kriging-anisotropy:
    title: Anisotropy fits the dose rates better
    source: "[@ishioka2017, section 3 and Table 1]"
    says: By AIC, the variogram with geometric anisotropy is better than the isotropic one.
    assumes: The printed AICs are right. They were not recomputed, as the readings are not in the book.
    rule: Reproduced if its printed AIC is the lower both under ML and under REML; partly if under one.
    run: ./claims.ts#anisotropy
    inputs: [table-1.csv]
  kriging-table-1:
    title: The fitted variograms and the map
    source: "[@ishioka2017, Table 1 and Figure 3]"
    says: Four fitted variograms, and a map of the dose rate near Fukushima on 10 January 2013.
    unchecked: The book gives neither the readings of the 212 posts nor a list of those removed as faulty.
  kriging-recovery:
    title: What 212 sites can tell of the variogram
    observes: How well REML recovers the authors' chosen variogram, from fields that are made from it.
    assumes: &made Ranges are in kilometres, angles follow geoR, and the posts lie in random meshes.
    run: ./claims.ts#recovery
    needs: [kriging-fields]
    inputs: [table-1.csv]
    evidence: fig-kriging-recovery
  kriging-aic-differences:
    title: The gain from anisotropy in made fields
    observes: How far anisotropy lowers the AIC in fields that are made from the authors' chosen variogram.
    assumes: *made
    run: ./claims.ts#aicDifferences
    needs: [kriging-gain]
    evidence: sec-kriging-aic
  kriging-reml-best:
    title: AICs by ML and by REML are not comparable
    source: "[@ishioka2017, section 3 and Table 1]"
    observes: >-
      The authors map the variogram of lowest AIC among four, two fitted by ML and two by REML. The order of an ML fit and a
      REML fit depends on the unit in which the transformed values are written.
    run: ./claims.ts#acrossMethods
    needs: [kriging-germany]
    inputs: [table-1.csv]
    evidence: sec-kriging-aic
  kriging-peaks:
    title: Kriging flattens the peaks
    source: "[@ishioka2017, section 4]"
    observes: >-
      The authors warn that their map may be too low where the dose rate is highest. Any smoother is low at the highest
      readings, so this cannot fail; we measure by how much.
    assumes: German background dose rates stand in for the authors' readings, and peak far less sharply.
    run: ./claims.ts#peaks
    needs: [kriging-germany]
    evidence: sec-kriging-germany
