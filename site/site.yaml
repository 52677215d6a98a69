title: Amended estimators, recomputed
pages:
  - index.md
  - part: Chen's thesis
    pages:
      - thesis/tables.md
      - thesis/frequentist.md
      - thesis/bayesian.md
      - thesis/conclusion.md
      - thesis/listings.md
      - thesis/beyond.md
      - explorer.md
  - part: The 2017 Hangzhou symposium
    pages:
      - symposium/index.md
      - symposium/homogeneity.md
      - symposium/gamma.md
      - symposium/discriminant.md
      - symposium/sphericity.md
      - symposium/scoring.md
      - symposium/directional.md
      - symposium/scaling.md
      - symposium/association.md
      - symposium/kriging.md
      - symposium/selection.md
      - symposium/latent.md
styles: [explorer.css]
scripts: [explorer.ts]
downloads: [pdf, docx]
