goal: 1 2 3 / 8 0 4 / 7 6 5
credit: {suboptimal: 0.5}
cases:
  - {name: two, start: 0 1 3 / 8 2 4 / 7 6 5}
  - {name: textbook, start: 2 8 3 / 1 6 4 / 7 0 5, points: 2}
  - {name: swapped, start: 3 2 1 / 8 0 4 / 7 6 5, hidden: true}
