import heapq
import sys

SLIDES = {3: "Up", -3: "Down", 1: "Left", -1: "Right"}


def read(name):
    with open(name) as file:
        return "".join(file.read().split()[:9])


def distance(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


def price(tile):
    # The fault: the search takes every move to cost the same.
    return 1


def priority(board, steps):
    cost = sum(price(tile) for tile, _ in steps)
    left = sum(price(t) * distance(board.index(t), goal.index(t)) for t in "12345678")
    return {"bfs": len(steps), "greedy": left, "ucs": cost, "a*": cost + left}[sys.argv[3]]


start, goal = read(sys.argv[1]), read(sys.argv[2])
frontier, done = [(0, start, [])], set()
while frontier[0][1] != goal:
    _, board, steps = heapq.heappop(frontier)
    blank = board.index("0")
    for cell, tile in enumerate(board):
        if distance(blank, cell) == 1 and board not in done:
            child = board.translate(str.maketrans("0" + tile, tile + "0"))
            longer = steps + [(tile, SLIDES[cell - blank])]
            heapq.heappush(frontier, (priority(child, longer), child, longer))
    done.add(board)
steps = frontier[0][2]
print(f"Solution Found at depth {len(steps)} with cost of {sum(int(t) for t, _ in steps)}.\nSteps:")
for tile, way in steps:
    print(f"\tMove {tile} {way}")
