# Checks every root module, and uploads the findings to code scanning. OWNER/willapply is your copy of this repository.
name: willapply
on:
  push:
    branches: [main]
permissions:
  contents: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: OWNER/willapply@main
        with:
          recursive: true
          engine: terraform@1.15.5
          sarif-file: willapply.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('willapply.sarif') != '' }}
        with:
          sarif_file: willapply.sarif
