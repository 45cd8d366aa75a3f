# The 15-puzzle. A* with Manhattan distance manages about 40 moves; the rest need IDA* or better.
# first-moves.yaml and traps.yaml come from `judge gen DIR --size 4x4 --seed 1 --count 97`.
goal: 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 0
limits: {time: 10s, memory: 1GiB}
give_up_after: 3
