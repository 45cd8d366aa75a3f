    import heapq

    columns = puzzle.columns

    def parity(board):
        tiles = [tile for tile in board if tile]
        inversions = sum(a > b for at, a in enumerate(tiles) for b in tiles[at:])
        return (inversions + (board.index(0) // columns + 1 if columns % 2 == 0 else 0)) % 2

    def apart(a, b):
        return abs(a // columns - b // columns) + abs(a % columns - b % columns)

    home = {tile: cell for cell, tile in enumerate(puzzle.goal)}

    def manhattan(board):
        return sum(apart(cell, home[tile]) for cell, tile in enumerate(board) if tile)

    if parity(puzzle.start) != parity(puzzle.goal):
        return None
    frontier, seen = [(0, 0, puzzle.start, [])], set()
    while True:
        _, moves, board, path = heapq.heappop(frontier)
        if board == puzzle.goal:
            return path + [board]
        if board in seen:
            continue
        seen.add(board)
        blank = board.index(0)
        for cell in (blank - columns, blank + columns, blank - 1, blank + 1):
            if 0 <= cell < puzzle.rows * columns and apart(cell, blank) == 1:
                after = list(board)
                after[blank], after[cell] = after[cell], 0
                if tuple(after) not in seen:
                    entry = (moves + 1 + manhattan(after), moves + 1, tuple(after), path + [board])
                    heapq.heappush(frontier, entry)
