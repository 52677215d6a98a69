title: Amended estimators, recomputed
pages:
  - index.md
  - explorer.md
styles: [explorer.css]
scripts: [explorer.ts]
