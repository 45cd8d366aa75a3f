# Several goals of both parities, to catch a built-in goal or a parity test that ignores the goal.
cases:
  - {name: blank-last-6, start: 2 5 3 1 0 6 4 7 8, goal: 1 2 3 4 5 6 7 8 0, optimal: 6}
  - {name: blank-last-15, start: 5 0 6 4 1 2 7 3 8, goal: 1 2 3 4 5 6 7 8 0, optimal: 15}
  - {name: blank-last-31, start: 8 6 7 2 5 4 3 0 1, goal: 1 2 3 4 5 6 7 8 0, optimal: 31}
  - {name: blank-first-7, start: 1 0 5 3 2 8 6 4 7, goal: 0 1 2 3 4 5 6 7 8, optimal: 7}
  - {name: blank-first-16, start: 0 4 2 5 1 7 3 6 8, goal: 0 1 2 3 4 5 6 7 8, optimal: 16}
  - {name: blank-on-edge-9, start: 2 5 4 3 7 1 8 6 0, goal: 1 0 5 2 3 4 8 7 6, optimal: 9}
  - {name: blank-on-edge-17, start: 0 5 4 3 6 7 2 1 8, goal: 1 0 5 2 3 4 8 7 6, optimal: 17}
