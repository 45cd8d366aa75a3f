# On shallower boards, the counts of different searches are too close to tell apart.
cases:
  - {name: depth-13, start: 2 3 5 / 8 7 4 / 1 0 6}
  - {name: depth-14, start: 0 4 5 / 3 1 6 / 7 2 8}
  - {name: depth-15, start: 1 6 2 / 3 4 8 / 5 0 7}
  - {name: depth-16, start: 0 1 6 / 4 7 8 / 2 3 5}
