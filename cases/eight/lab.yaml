# The three boards in the lab's own table of results.
cases:
  - {name: one-move, start: 1 0 3 8 2 4 7 6 5, optimal: 1}
  - {name: deep, start: 1 0 4 2 7 3 8 5 6, optimal: 21}
  - {name: unsolvable, start: 3 2 1 8 0 4 7 6 5, optimal: unsolvable}
