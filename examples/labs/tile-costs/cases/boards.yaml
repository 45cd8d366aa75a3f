# On a `detour` board, no path with the fewest moves is the cheapest.
cases:
  - {name: plain-4, start: 1 2 3 / 7 4 6 / 0 5 8}
  - {name: plain-7, start: 2 3 5 / 1 4 0 / 7 8 6}
  - {name: detour-11, start: 2 5 3 / 4 1 0 / 7 8 6}
  - {name: detour-12, start: 0 2 3 / 1 5 6 / 7 8 4}
  - {name: detour-13, start: 1 2 3 / 5 6 0 / 7 8 4}
