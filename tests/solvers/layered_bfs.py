"""Breadth-first search, a layer at a time, that expands 200 boards at most."""
import sys

tiles = tuple(map(int, sys.stdin.read().split()))
start, goal = tiles[:9], tiles[9:]


def neighbours(board):
    blank = board.index(0)
    for cell in range(9):
        if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
            after = list(board)
            after[blank], after[cell] = after[cell], 0
            yield tuple(after)


paths, layer, allowance = {start: [start]}, [start], 200
while layer and goal not in paths:
    expanded, layer = layer[:allowance], []
    allowance -= len(expanded)
    for board in expanded:
        for after in neighbours(board):
            if after not in paths:
                paths[after] = paths[board] + [after]
                layer.append(after)

if goal not in paths:
    print("no answer")
for step, board in enumerate(paths.get(goal, [])):
    print(f"step {step}" if step else "initial")
    for row in range(3):
        print(*board[3 * row : 3 * row + 3])
