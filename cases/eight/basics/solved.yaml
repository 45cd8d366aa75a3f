description: The start is the goal.
start: 1 2 3 8 0 4 7 6 5
optimal: 0
