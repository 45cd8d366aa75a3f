"""IDA* with Manhattan distance and a parity test, for 3x3 boards. It prints the blank's moves."""
import sys

tiles = list(map(int, sys.stdin.read().split()))
board, goal = tiles[:9], tiles[9:]
apart = lambda a, b: abs(a // 3 - b // 3) + abs(a % 3 - b % 3)
parity = lambda tiles: sum(0 < b < a for i, a in enumerate(tiles) for b in tiles[i:]) % 2
NAMES = {-3: "up", 3: "down", -1: "left", 1: "right"}
BESIDE = [[to for to in range(9) if apart(at, to) == 1] for at in range(9)]
COST = [[apart(at, goal.index(tile)) for at in range(9)] for tile in range(9)]


def search(blank, previous, estimate, left):
    if estimate == 0:
        return []
    for to in BESIDE[blank]:
        tile = board[to]
        after = estimate - COST[tile][to] + COST[tile][blank]
        if to != previous and after < left:
            board[blank], board[to] = tile, 0
            rest = search(to, blank, after, left - 1)
            board[blank], board[to] = 0, tile
            if rest is not None:
                return [NAMES[to - blank]] + rest


if parity(board) != parity(goal):
    sys.exit(print("no answer"))
estimate = sum(COST[tile][at] for at, tile in enumerate(board) if tile)
paths = (search(board.index(0), None, estimate, bound) for bound in range(estimate, 32, 2))
print(*next(path for path in paths if path is not None) or ["initial", *board])
