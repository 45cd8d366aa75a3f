# Greedy search: it follows the heuristic alone, so its paths are far too long.
import heapq

print("Enter the start and the goal:")
start = tuple(int(tile) for _ in range(3) for tile in input().split())
goal = tuple(int(tile) for _ in range(3) for tile in input().split())
frontier, parent = [(0, start)], {start: None}
while frontier and goal not in parent:
    board = heapq.heappop(frontier)[1]
    blank = board.index(0)
    for cell in range(9):
        if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
            child = list(board)
            child[blank], child[cell] = child[cell], 0
            child = tuple(child)
            if child not in parent:
                parent[child] = board
                heapq.heappush(frontier, (sum(a != b for a, b in zip(child, goal)), child))
if goal not in parent:
    print("无解")
board = goal if goal in parent else None
while board:
    print(list(board))
    board = parent[board]
