description: The goal with 1 and 2 exchanged, which no moves can undo.
start: 2 1 3 8 0 4 7 6 5
optimal: unsolvable
