"""A breadth-first solver with a menu and a built-in goal."""

from collections import deque

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
MOVES = {"up": -3, "down": 3, "left": -1, "right": 1}


def solve(start):
    if sum(0 < b < a for at, a in enumerate(start) for b in start[at:]) % 2:
        return "no answer"
    paths, queue = {start: []}, deque([start])
    while GOAL not in paths:
        board = queue.popleft()
        blank = board.index(0)
        for name, step in MOVES.items():
            cell = blank + step
            if 0 <= cell < 9 and (abs(step) == 3 or cell // 3 == blank // 3):
                tiles = list(board)
                tiles[blank], tiles[cell] = tiles[cell], 0
                if tuple(tiles) not in paths:
                    paths[tuple(tiles)] = paths[board] + [name]
                    queue.append(tuple(tiles))
    return paths[GOAL]


if int(input("1. Solve an example\n2. Type a board\nYour choice: ")) == 1:
    tiles = [1, 2, 3, 0, 4, 6, 7, 5, 8]
else:
    tiles = [int(word) for _ in range(3) for word in input("Next row: ").split()]
print("\nMoves:", solve(tuple(tiles)))
