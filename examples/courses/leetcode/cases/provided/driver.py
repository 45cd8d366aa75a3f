"""Calls the student's method, with the names of `typing` at hand as they are on the site."""

import runpy
import sys
import typing

solution = runpy.run_path("solution.py", {name: getattr(typing, name) for name in typing.__all__})
rows = [[int(tile) for tile in line.split()] for line in sys.stdin]
print("\nreturned", solution["Solution"]().slidingPuzzle(rows))
