"""A* by Manhattan distance. Prints its trace or, given `path` or `heuristic`, that instead."""

import heapq
import sys

numbers = [int(word) for word in sys.stdin.read().split()]
START, GOAL = tuple(numbers[:9]), tuple(numbers[9:])
MODE = sys.argv[1] if len(sys.argv) > 1 else "trace"


def manhattan(board):
    places = ((cell, GOAL.index(tile)) for cell, tile in enumerate(board) if tile)
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in places)


def children(board):
    blank = board.index(0)
    for cell in range(9):
        if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
            tiles = list(board)
            tiles[blank], tiles[cell] = tiles[cell], 0
            yield tuple(tiles)


def search():
    frontier, expanded = [(manhattan(START), 0, [START])], set()
    while frontier:
        f, g, path = heapq.heappop(frontier)
        board = path[-1]
        if board in expanded:
            continue
        if MODE == "trace":
            print(*board, f" g={g} h={f - g}")
        if board == GOAL:
            return path, len(expanded)
        expanded.add(board)
        for child in children(board):
            heapq.heappush(frontier, (g + 1 + manhattan(child), g + 1, [*path, child]))
    print("no answer")
    sys.exit()


if MODE == "heuristic":
    print(manhattan(START))
else:
    path, count = search()
    if MODE == "path":
        for board in path:
            print(*board)
        print("expanded:", count)
