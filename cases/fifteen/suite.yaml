# The 15-puzzle. A* with Manhattan distance manages about 40 moves; the rest need IDA* or better.
goal: 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 0
limits: {time: 10s, memory: 1GiB}
