cases:
  - {name: solvable-3, start: 1 2 3 / 0 4 5 / 7 8 6}
  - {name: solvable-8, start: 1 3 0 / 4 2 8 / 7 6 5}
  - {name: solvable-13, start: 1 3 8 / 7 2 0 / 5 6 4}
  - {name: solvable-16, start: 4 5 1 / 7 0 6 / 8 3 2}
  - {name: unsolvable, start: 1 0 4 / 7 2 3 / 5 8 6}
