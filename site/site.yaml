title: Amended estimators, recomputed
pages:
  - index.md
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
styles: [explorer.css]
scripts: [explorer.ts]
