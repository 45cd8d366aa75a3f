# The blank in each cell, where every shortest path begins with the move in the name.
# They catch bounds that are off by one, and moves that are never tried.
cases:
  - name: row-1-column-1-down
    start: 0 2 3 / 1 8 4 / 7 6 5
    optimal: 2
  - name: row-1-column-1-right
    start: 0 1 3 / 4 2 5 / 7 8 6
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 4
  - name: row-1-column-2-down
    start: 1 0 3 / 4 2 5 / 7 8 6
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 3
  - name: row-1-column-2-left
    start: 4 0 2 / 1 3 5 / 6 7 8
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 5
  - name: row-1-column-2-right
    start: 1 0 4 / 3 5 2 / 6 7 8
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 5
  - name: row-1-column-3-left
    start: 1 2 0 / 3 4 5 / 6 7 8
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 2
  - name: row-1-column-3-down
    start: 6 5 0 / 1 2 3 / 7 8 4
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 3
  - name: row-2-column-1-right
    start: 6 5 3 / 0 1 2 / 7 8 4
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 2
  - name: row-2-column-1-up
    start: 8 1 3 / 0 2 4 / 7 6 5
    optimal: 3
  - name: row-2-column-1-down
    start: 6 5 3 / 0 8 2 / 1 7 4
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 4
  - name: row-2-column-2-up
    start: 1 4 2 / 8 0 3 / 7 6 5
    optimal: 4
  - name: row-2-column-2-down
    start: 1 2 3 / 4 0 6 / 7 5 8
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 2
  - name: row-2-column-2-left
    start: 1 2 3 / 6 0 4 / 8 7 5
    optimal: 4
  - name: row-2-column-2-right
    start: 6 3 2 / 1 0 5 / 7 8 4
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 3
  - name: row-2-column-3-down
    start: 1 2 3 / 4 8 0 / 7 6 5
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 5
  - name: row-2-column-3-left
    start: 3 1 2 / 4 5 0 / 6 7 8
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 3
  - name: row-2-column-3-up
    start: 1 3 6 / 4 2 0 / 7 5 8
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 5
  - name: row-3-column-1-right
    start: 3 1 2 / 4 7 5 / 0 6 8
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 4
  - name: row-3-column-1-up
    start: 1 6 3 / 7 5 2 / 0 8 4
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 3
  - name: row-3-column-2-right
    start: 6 3 2 / 1 5 4 / 7 0 8
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 4
  - name: row-3-column-2-up
    start: 1 4 2 / 8 6 3 / 7 0 5
    optimal: 5
  - name: row-3-column-2-left
    start: 3 1 2 / 6 4 5 / 7 0 8
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 3
  - name: row-3-column-3-up
    start: 1 2 3 / 8 4 5 / 7 6 0
    optimal: 2
  - name: row-3-column-3-left
    start: 1 2 3 / 4 8 5 / 7 6 0
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 4
