import heapq

GOAL = "12345678x"
STEPS = {"u": -3, "d": 3, "l": -1, "r": 1}


def read():
    return "".join(input().split())


def is_solvable(board):
    tiles = board.replace("x", "")
    return sum(a > b for at, a in enumerate(tiles) for b in tiles[at:]) % 2 == 0


def distance(a, b):
    return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)


def manhattan(board):
    return sum(distance(at, GOAL.index(tile)) for at, tile in enumerate(board) if tile != "x")


def search(start, estimate=lambda board: 0):
    """Returns the blank's moves on a shortest path."""
    frontier, done = [(0, "", start)], set()
    while frontier[0][2] != GOAL:
        _, path, board = heapq.heappop(frontier)
        blank = board.index("x")
        for letter, step in STEPS.items() if board not in done else ():
            if 0 <= blank + step < 9 and distance(blank, blank + step) == 1:
                tile = board[blank + step]
                child = board.translate(str.maketrans("x" + tile, tile + "x"))
                heapq.heappush(frontier, (len(path) + 1 + estimate(child), path + letter, child))
        done.add(board)
    return frontier[0][1]
