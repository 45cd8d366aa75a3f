"""Calls the student's function on the board that arrives on stdin."""

from puzzle import solve

solve([int(tile) for tile in input().split()])
