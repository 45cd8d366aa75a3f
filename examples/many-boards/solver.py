"""An 8-puzzle solver that builds a table for each goal, and then answers board after board."""

import sys
from collections import deque
from functools import cache

Board = tuple[int, ...]


def neighbours(board: Board) -> list[Board]:
    blank = board.index(0)
    row, column = divmod(blank, 3)
    found = []
    for other in range(9):
        if abs(other // 3 - row) + abs(other % 3 - column) == 1:
            tiles = list(board)
            tiles[blank], tiles[other] = tiles[other], 0
            found.append(tuple(tiles))
    return found


@cache
def next_boards(goal: Board) -> dict[Board, Board]:
    """For each board that can reach the goal, the next one on a shortest path."""
    table, queue = {goal: goal}, deque([goal])
    while queue:
        board = queue.popleft()
        for neighbour in neighbours(board):
            if neighbour not in table:
                table[neighbour] = board
                queue.append(neighbour)
    return table


def answer(board: Board, goal: Board) -> None:
    table = next_boards(goal)
    if board not in table:
        print("no answer")
        return
    print(*board)
    while board != goal:
        board = table[board]
        print(*board)


for line in sys.stdin:
    numbers = tuple(map(int, line.split()))
    answer(numbers[:9], numbers[9:])
    print("END", flush=True)
