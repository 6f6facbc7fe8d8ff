# Measures railgauge.yml on four runners, and gates on the merged result. Save it under .github/workflows.
# It installs the gem file that `railgauge init --ci` packs into the repository.
name: Railgauge in shards
on: workflow_dispatch
permissions:
  contents: read
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ruby/setup-ruby@v1
      - run: gem install --no-document .github/railgauge/railgauge-*.gem
      - run: railgauge plan --out "$RUNNER_TEMP/sizes"
      - uses: actions/upload-artifact@v4
        with:
          name: sizes
          path: ${{ runner.temp }}/sizes

  measure:
    needs: plan
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - uses: ruby/setup-ruby@v1
      - run: gem install --no-document .github/railgauge/railgauge-*.gem
      - uses: actions/download-artifact@v4
        with:
          name: sizes
          path: ${{ runner.temp }}/sizes
      - run: railgauge run --shard "$SHARD/4" --plan "$RUNNER_TEMP/sizes" --out "$RUNNER_TEMP/shard-$SHARD"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-${{ matrix.shard }}

  merge:
    needs: measure
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ruby/setup-ruby@v1
      - run: gem install --no-document .github/railgauge/railgauge-*.gem
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: ${{ runner.temp }}
      - run: railgauge merge "$RUNNER_TEMP"/shard-* --out "$RUNNER_TEMP/all" --fail-on worse
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: railgauge
          path: ${{ runner.temp }}/all
