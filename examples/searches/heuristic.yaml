# Any heuristic that does not overestimate.
goal: 1 2 3 / 8 0 4 / 7 6 5
answer: heuristic
input: {args: [heuristic]}
cases:
  - {name: textbook, start: 2 8 3 / 1 6 4 / 7 0 5}
  - {name: nine, start: 1 0 4 / 2 7 3 / 8 5 6}
  - {name: twelve, start: 2 8 1 / 4 6 3 / 0 7 5}
