import heapq
import sys

GOAL = "7816*2543"
LIMIT = 10
enqueued = 0


def distance(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


def longer_paths(path, limit):
    global enqueued
    board = path[-1]
    for cell, tile in enumerate(board if len(path) <= limit else ""):
        child = board.translate(str.maketrans("*" + tile, tile + "*"))
        if distance(cell, board.index("*")) == 1 and child not in path:
            enqueued += 1
            yield path + [child]


def search(start, limit, priority, repeats=False):
    frontier, done = [(0, [start])], set()
    while frontier:
        path = heapq.heappop(frontier)[1]
        if path[-1] == GOAL:
            return path
        if repeats or path[-1] not in done:
            done.add(path[-1])
            for longer in longer_paths(path, limit):
                heapq.heappush(frontier, (priority(longer), longer))


def with_manhattan(path):
    return len(path) + sum(distance(path[-1].index(t), GOAL.index(t)) for t in "12345678")


with open(sys.argv[2]) as file:
    start = "".join(file.read().split())
if sys.argv[1] == "ids":
    paths = (search(start, limit, lambda path: -len(path), True) for limit in range(LIMIT + 1))
    path = next(filter(None, paths), None)
else:
    path = search(start, LIMIT, len if sys.argv[1] == "bfs" else with_manhattan)
for board in path or []:
    print(*(" ".join(board[at:at + 3]) for at in (0, 3, 6)), "", sep="\n")
print(f"Number of moves = {len(path) - 1}" if path else f"No goal found within depth {LIMIT}")
print(f"States enqueued = {enqueued}")
