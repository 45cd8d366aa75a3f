"""Solves a sliding-tile puzzle. The input and output are done; search() is left to write."""

from __future__ import annotations

import sys
from typing import NamedTuple, Tuple  # noqa: UP035

# The tiles row by row, with 0 for the blank.
Board = Tuple[int, ...]  # noqa: UP006 (Python 3.8 lacks tuple[...])


class Puzzle(NamedTuple):
    rows: int
    columns: int
    start: Board
    goal: Board


def search(puzzle: Puzzle) -> list[Board] | None:
    """Returns every board of a shortest path, from the start to the goal.

    Returns None if there is no path.
    """
    # TODO: Write the search. This path stops at the start.
    return [puzzle.start]


def read_puzzle() -> Puzzle:
    """Reads the rows of the start, and then as many rows of the goal."""
    lines = [line for line in sys.stdin if line.strip()]
    tiles = tuple(int(word) for line in lines for word in line.split())
    rows = len(lines) // 2
    cells = len(tiles) // 2
    return Puzzle(rows, cells // rows, tiles[:cells], tiles[cells:])


def print_path(path: list[Board], columns: int) -> None:
    for step, board in enumerate(path):
        print("initial" if step == 0 else f"step {step}")
        for cell in range(0, len(board), columns):
            print(*board[cell : cell + columns])


def main() -> None:
    puzzle = read_puzzle()
    path = search(puzzle)
    if not path:
        print("no answer")
    else:
        print_path(path, puzzle.columns)


if __name__ == "__main__":
    main()
