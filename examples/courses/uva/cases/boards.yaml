cases:
  - {name: three, start: 1 2 3 4 / 5 6 7 8 / 9 0 11 12 / 13 10 14 15}
  - {name: deeper, start: 5 1 3 4 / 2 0 7 8 / 9 6 10 12 / 13 14 11 15}
  - {name: unsolvable, start: 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 15 14 0}
