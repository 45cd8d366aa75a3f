cases:
  - {name: solved, start: 1 2 3 / 4 5 6 / 7 8 0}
  - {name: four, start: 0 1 3 / 4 2 5 / 7 8 6}
  - {name: deeper, start: 4 1 3 / 7 2 6 / 0 5 8}
  - {name: unsolvable, start: 1 2 3 / 4 5 6 / 8 7 0}
