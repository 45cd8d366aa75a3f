# Board's methods need no search, so these boards may be of any size.
cases:
  - {name: solved, start: 1 2 3 / 4 5 6 / 7 8 0}
  - {name: blank-first, start: 0 1 3 / 4 2 5 / 7 8 6}
  - {name: blank-second, start: 1 0 / 3 2}
  - {name: far, start: 8 1 3 / 4 0 2 / 7 6 5}
  - {name: fifteen, start: 1 2 4 8 / 5 0 3 7 / 9 6 10 11 / 13 14 15 12}
  - {name: unsolvable, start: 1 2 3 / 4 6 5 / 7 8 0}
