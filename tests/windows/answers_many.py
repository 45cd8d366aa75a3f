"""Gives each line to ida_star.py, which must lie beside it. Each start adds a line to the file STARTS."""
import io
import os
import runpy
import sys

with open(os.environ["STARTS"], "a") as starts:
    print("started", file=starts)
for line in sys.__stdin__:
    sys.stdin = io.StringIO(line)
    try:
        runpy.run_path("ida_star.py")
    except SystemExit:
        pass
    print("END")
    print("Next board: 1 2 3")
