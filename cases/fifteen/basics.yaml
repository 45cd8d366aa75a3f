# The shortest paths, where off-by-one faults show.
cases:
  - name: already-solved
    start: 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 0
    optimal: 0
  - name: one-move-right
    start: 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 0 15
    optimal: 1
  - name: one-move-down
    description: An odd number of inversions, yet solvable, because the blank's row counts on a board of even width.
    start: 1 2 3 4 / 5 6 7 8 / 9 10 11 0 / 13 14 15 12
    optimal: 1
  - name: no-wrapping
    description: A blank that wraps round the edges gets home in 8 moves.
    start: 1 2 3 4 / 5 6 7 0 / 8 9 10 11 / 12 13 14 15
    optimal: 30
