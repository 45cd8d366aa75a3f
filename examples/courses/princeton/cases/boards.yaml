cases:
  - {name: solved, start: 1 2 3 / 4 5 6 / 7 8 0}
  - {name: four, start: 0 1 3 / 4 2 5 / 7 8 6}
  - {name: deeper, start: 4 1 3 / 7 2 6 / 0 5 8}
  - {name: unsolvable, start: 1 2 3 / 4 5 6 / 8 7 0}
  # From `judge gen --add-traps`.
  - {name: 1-blank-counted, start: 3 4 8 / 1 2 5 / 7 6 0}
  - {name: 2-blank-counted-ida, start: 2 6 3 / 1 0 8 / 4 7 5}
  - {name: 3-first-way-kept, start: 1 2 3 / 8 4 0 / 5 6 7}
  - {name: 4-first-way-misplaced, start: 2 0 4 / 8 5 3 / 1 7 6}
  - {name: 5-conflicts-doubled, start: 0 5 1 / 7 8 3 / 4 2 6}
  - {name: 6-slight-weight, start: 2 8 1 / 3 7 5 / 6 4 0}
  - {name: 7-misplaced-weighted, start: 2 3 0 / 1 6 5 / 4 8 7}
