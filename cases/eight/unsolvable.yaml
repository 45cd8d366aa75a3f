# A search without a parity test visits all 181,440 reachable boards before it can say `no answer`.
cases:
  - {name: blank-last, start: 0 2 1 5 4 3 7 6 8, goal: 1 2 3 4 5 6 7 8 0, optimal: unsolvable}
  - {name: blank-first, start: 0 1 3 6 4 2 5 7 8, goal: 0 1 2 3 4 5 6 7 8, optimal: unsolvable}
  - {name: blank-on-edge, start: 5 1 4 6 7 0 3 2 8, goal: 1 0 5 2 3 4 8 7 6, optimal: unsolvable}
