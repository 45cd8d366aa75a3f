# No path exists.
# Without a parity test, a search must visit half of all boards before it can say `no answer`.
cases:
  - name: mixed-1
    start: 5 8 6 / 1 0 4 / 2 7 3
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: unsolvable
  - name: mixed-2
    start: 1 0 7 / 3 4 6 / 2 5 8
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: unsolvable
  - name: mixed-3
    start: 8 3 2 / 4 0 6 / 7 5 1
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: unsolvable
  - name: mixed-4
    start: 8 4 6 / 2 7 0 / 3 5 1
    optimal: unsolvable
  - name: mixed-5
    start: 4 2 8 / 7 1 0 / 3 5 6
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: unsolvable
