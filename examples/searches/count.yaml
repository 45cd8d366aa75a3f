# A path, and how many boards A* expanded to find it.
goal: 1 2 3 / 8 0 4 / 7 6 5
search: {algorithm: astar, heuristic: manhattan}
stats: {expanded: 'expanded: (\d+)'}
input: {args: [path]}
cases:
  - {name: textbook, start: 2 8 3 / 1 6 4 / 7 0 5}
  - {name: nine, start: 1 0 4 / 2 7 3 / 8 5 6}
  - {name: twelve, start: 2 8 1 / 4 6 3 / 0 7 5}
