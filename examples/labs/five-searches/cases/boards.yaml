# On each of these, A* with the Manhattan distance generates too few nodes to pass for h1.
cases:
  - {name: a, start: 4 3 0 / 7 1 8 / 6 2 5}
  - {name: b, start: 2 0 4 / 6 8 3 / 1 7 5}
  - {name: c, start: 7 4 1 / 3 2 0 / 8 5 6}
  - {name: d, start: 7 2 4 / 6 0 3 / 5 1 8}
