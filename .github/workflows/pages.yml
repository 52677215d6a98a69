name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      # A saved cache cannot be changed, so each commit saves its own and starts from the newest.
      - uses: actions/cache@v5
        with:
          path: .recount
          key: recount-${{ github.sha }}
          restore-keys: recount-
      - run: npm run build
      - run: npm run recount -- clean
      - run: npm run recount -- verify
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site/dist
          # A page may link to a file such as .Rprofile.
          include-hidden-files: true

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
