# Other goals, of both parities.
# They catch a built-in goal, and a parity test that ignores the goal.
cases:
  - name: blank-last-7
    start: 4 1 3 / 2 8 5 / 7 0 6
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 7
  - name: blank-last-15
    start: 2 1 5 / 0 4 3 / 7 8 6
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 15
  - name: blank-last-31
    start: 6 4 7 / 8 5 0 / 3 2 1
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 31
  - name: blank-first-7
    start: 1 0 2 / 3 6 5 / 7 4 8
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 7
  - name: blank-first-15
    start: 3 5 1 / 0 2 8 / 7 4 6
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 15
  - name: blank-first-31
    start: 8 0 6 / 5 4 7 / 2 3 1
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 31
  - name: shuffled-7
    start: 5 1 0 / 6 2 3 / 7 8 4
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 7
  - name: shuffled-15
    start: 3 5 4 / 6 0 2 / 7 1 8
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 15
  - name: shuffled-31
    start: 0 4 7 / 8 5 1 / 3 2 6
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 31
