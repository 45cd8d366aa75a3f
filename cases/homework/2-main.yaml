points: 2
cases:
  - {name: seven, start: 2 8 3 / 7 1 4 / 6 0 5, optimal: 7}
  - {name: nine, start: 2 4 8 / 1 3 0 / 7 6 5, optimal: 9}
  - {name: eleven, start: 1 2 8 / 4 3 0 / 7 6 5, optimal: 11}
  - {name: twelve, start: 0 2 5 / 1 3 4 / 8 7 6, optimal: 12}
  - {name: swapped, start: 2 1 3 / 8 0 4 / 7 6 5, optimal: unsolvable}
