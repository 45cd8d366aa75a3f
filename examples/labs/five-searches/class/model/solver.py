import heapq
import sys

GOAL = "12345678_"
# The direction in which a tile slides, by its place relative to the blank.
SLIDES = {3: "U", -3: "D", 1: "L", -1: "R"}
generated = 0


def distance(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


def children(board):
    global generated
    blank = board.index("_")
    for cell, tile in enumerate(board):
        if distance(blank, cell) == 1:
            generated += 1
            yield SLIDES[cell - blank], board.translate(str.maketrans("_" + tile, tile + "_"))


def distances(board):
    return [distance(cell, GOAL.index(tile)) for cell, tile in enumerate(board) if tile != "_"]


def best_first(start, estimate):
    frontier, done = [(0, "", start)], set()
    while frontier[0][2] != GOAL:
        _, path, board = heapq.heappop(frontier)
        for move, child in children(board) if board not in done else ():
            heapq.heappush(frontier, (len(path) + 1 + estimate(child), path + move, child))
        done.add(board)
    return frontier[0][1]


def depth_limited(board, limit, parent=None):
    if board == GOAL:
        return ""
    for move, child in children(board) if limit else ():
        rest = None if child == parent else depth_limited(child, limit - 1, board)
        if rest is not None:
            return move + rest


ESTIMATES = {
    "BFS": lambda board: 0,
    "h1": lambda board: sum(map(bool, distances(board))),
    "h2": lambda board: sum(distances(board)),
    "h3": lambda board: sum(min(far, 2) for far in distances(board)),
}
with open(sys.argv[1]) as file:
    start = "".join(file.read().split())
if sys.argv[2] == "IDS":
    paths = (depth_limited(start, limit) for limit in range(32))
    path = next(path for path in paths if path is not None)
else:
    path = best_first(start, ESTIMATES[sys.argv[2]])
print(f"Nodes generated: {generated}\nPath length: {len(path)}\nPath: {path}")
