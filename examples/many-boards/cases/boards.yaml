cases:
  - {name: textbook, start: 2 8 3 / 1 6 4 / 7 0 5}
  - {name: deep, start: 5 6 7 / 4 0 8 / 3 2 1}
  - {name: unsolvable, start: 2 1 3 / 8 0 4 / 7 6 5}
