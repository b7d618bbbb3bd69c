# Checks the root modules that a pull request affects, in four shards. OWNER/willapply is your copy of this repository.
name: willapply
on: pull_request
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # changed needs the merge base
      - uses: OWNER/willapply@main
        with:
          recursive: true
          changed: origin/${{ github.base_ref }}
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
