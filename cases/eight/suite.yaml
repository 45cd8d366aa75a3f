# Defaults for every case in this folder. A file or a case may set any of them again.
# All but basics/ and lab.yaml come from `judge gen DIR --size 3x3 --seed 1 --count 97`.
goal: 1 2 3 / 8 0 4 / 7 6 5

# For each run: CPU time and memory enough for a plain, correct search in Python.
limits: {time: 10s, memory: 1024MiB, output: 8MiB}

# After this many time-limits in a row, deeper boards are skipped.
give_up_after: 3

# A program reads the start and then the goal from stdin, a row to a line. For other habits:
# input: {stdin: "{start_line}\n", blank: x}
# input: {args: ["{start_commas}", "{goal_commas}"]}

# To pass any legal path, or to give a long one a share of the points:
# accept: any
# credit: {suboptimal: 0.5}
