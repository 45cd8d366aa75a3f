cases:
  - {name: solved, start: 1 2 3 / 8 0 4 / 7 6 5, optimal: 0}
  - {name: two, start: 0 2 3 / 1 8 4 / 7 6 5, optimal: 2}
  - {name: textbook, start: 2 8 3 / 1 6 4 / 7 0 5, optimal: 5}
