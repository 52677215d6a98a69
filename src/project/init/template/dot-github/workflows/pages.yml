name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm install
      # A saved cache cannot be changed, so each commit saves its own and starts from the newest.
      - uses: actions/cache@v5
        with:
          path: .recount
          key: recount-${{ github.sha }}
          restore-keys: recount-
      - run: npm run build
      - run: npm run recount -- clean
      - name: Say what this pull request does to the paper's numbers
        if: github.event_name == 'pull_request'
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          git fetch --no-tags --depth=1 origin "$BASE"
          if git cat-file -e "$BASE:./pipeline/recount.lock"; then
            npm run --silent recount -- diff "$BASE" --markdown >> "$GITHUB_STEP_SUMMARY"
          fi
      - run: npm run recount -- verify
        if: hashFiles('pipeline/recount.lock') != ''
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site/dist
          # A page may link to a file such as .Rprofile.
          include-hidden-files: true

  deploy:
    needs: build
    if: github.event_name != 'pull_request'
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
