# A few boards, and the count that the solvers print beside their path.
goal: 1 2 3 / 8 0 4 / 7 6 5
stats: {expanded: 'expanded\W+(\d+)'}
cases:
  - {name: five, start: 2 8 3 / 1 6 4 / 7 0 5}
  - {name: nine, start: 2 4 8 / 1 3 0 / 7 6 5}
  - {name: twelve, start: 0 2 5 / 1 3 4 / 8 7 6}
  - {name: fourteen, start: 1 2 8 / 6 5 3 / 0 7 4}
