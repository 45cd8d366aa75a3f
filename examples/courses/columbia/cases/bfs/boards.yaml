cases:
  - {name: three, start: 1 2 5 / 3 4 0 / 6 7 8}
  - {name: deeper, start: 3 2 5 / 6 1 8 / 7 4 0}
