cases:
  - {name: depth-5, start: 7 8 1 / 5 2 0 / 4 6 3}
  - {name: depth-8, start: 7 1 2 / 6 3 4 / 5 8 0}
  - {name: depth-10, start: 2 6 0 / 7 1 8 / 5 4 3}
  - {name: depth-11, start: 5 7 1 / 8 3 6 / 4 0 2}
  - {name: depth-14, start: 5 7 8 / 3 0 1 / 6 4 2}
