import heapq
import sys

MOVES = {"Up": -3, "Down": 3, "Left": -1, "Right": 1}


def distance(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


def estimate(state):
    if sys.argv[1] == "bfs":
        return 0
    return sum(distance(cell, tile) for cell, tile in enumerate(state) if tile)


start = [int(tile) for tile in sys.argv[2].split(",")]
frontier, expanded = [(0, [], start)], set()
while frontier:
    _, path, state = heapq.heappop(frontier)
    if state == sorted(state):
        break
    if tuple(state) in expanded:
        continue
    expanded.add(tuple(state))
    blank = state.index(0)
    for name, step in MOVES.items():
        if 0 <= blank + step < 9 and distance(blank, blank + step) == 1:
            moved = list(state)
            moved[blank], moved[blank + step] = moved[blank + step], 0
            heapq.heappush(frontier, (len(path) + 1 + estimate(moved), path + [name], moved))

with open("output.txt", "w") as output:
    print("path_to_goal:", path, file=output)
    print("cost_of_path:", len(path), file=output)
    print("nodes_expanded:", len(expanded), file=output)
