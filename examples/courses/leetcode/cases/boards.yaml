cases:
  - {name: solved, start: 1 2 3 / 4 5 0}
  - {name: three, start: 0 1 2 / 4 5 3}
  - {name: deeper, start: 3 2 4 / 1 5 0}
  - {name: unsolvable, start: 2 1 3 / 4 5 0}
