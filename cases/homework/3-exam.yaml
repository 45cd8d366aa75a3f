# Students' pages give the verdicts on these, and nothing more.
hidden: true
points: 3.5
cases:
  - {name: a, start: 3 8 6 / 1 2 0 / 7 5 4, optimal: 13}
  - {name: b, start: 1 2 8 / 6 5 3 / 0 7 4, optimal: 14}
