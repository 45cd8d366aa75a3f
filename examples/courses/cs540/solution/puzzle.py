import heapq


def distance(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


def manhattan(state):
    return sum(distance(cell, tile - 1) for cell, tile in enumerate(state) if tile)


def solve(state):
    frontier, seen = [(manhattan(state), [state])], set()
    while frontier:
        _, path = heapq.heappop(frontier)
        state = path[-1]
        if manhattan(state) == 0:
            break
        if tuple(state) in seen:
            continue
        seen.add(tuple(state))
        blank = state.index(0)
        for cell in range(9):
            if distance(cell, blank) == 1:
                moved = list(state)
                moved[cell], moved[blank] = 0, moved[cell]
                heapq.heappush(frontier, (len(path) + manhattan(moved), path + [moved]))
    for moves, state in enumerate(path):
        print(f"{state} h={manhattan(state)} moves: {moves}")


if __name__ == "__main__":
    solve([1, 2, 3, 4, 5, 6, 7, 0, 8])
