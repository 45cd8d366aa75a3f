# Guards a solver on four machines, and merges their results. A pull request is also timed against
# its base. Copy it to .github/workflows/, set the repository variable TILE_JUDGE_URL to the git URL
# of the judge, and commit the file that this command writes:
#   judge run cases solver.py --baseline baseline.json --update-baseline
name: judge
on: [push, pull_request]
env:
  TILE_JUDGE_URL: ${{ vars.TILE_JUDGE_URL }}

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$TILE_JUDGE_URL" tile-judge
      # The merged run passes or fails; a shard fails only where it left no results.
      - run: judge run cases solver.py --shard ${{ matrix.shard }}/4 --json part-${{ matrix.shard }}.json || true
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.shard }}
          path: part-*.json
          if-no-files-found: error

  report:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$TILE_JUDGE_URL" tile-judge
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: judge report part-*.json --baseline baseline.json --tolerance memory=1.5 --json results.json --html results.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: results.*

  speed:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.base_ref }}
          path: base
      - run: cargo install --locked --git "$TILE_JUDGE_URL" tile-judge
      - run: judge run cases solver.py base/solver.py --against base/solver.py --tolerance cpu=1.5
