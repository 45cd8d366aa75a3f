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


with open(sys.argv[1]) as file:
    start = "".join(file.read().split())
# The fault: every method is A* with the Manhattan distance.
path = best_first(start, lambda board: sum(distances(board)))
print(f"Nodes generated: {generated}\nPath length: {len(path)}\nPath: {path}")
