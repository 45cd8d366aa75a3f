# Every key of format 1. Each later version must open this file as it is.
goal: |
  1 2 3
  8 0 4
  7 6 5
max_nodes: 1_000_000
format: tolerant
no_answer: [nothing doing]
limits: {time: 2s, memory: 256MiB, output: 8MiB}
input: {stdin: "{start}\n{goal}\n", args: ["{rows}", "{columns}"], files: {in.txt: "{start_line}"}, blank: 0}
output: stdout
encoding: utf-8
credit: {accepted: 1, suboptimal: 0.5}
give_up_after: 3
cases:
  - {name: textbook, description: Five moves., start: 283164705, optimal: 5, points: 2}
  - {name: lenient, start: [[2, 8, 3], [1, 6, 4], [7, 5, _]], accept: 1.5}
  - {name: length, start: "2,8,3 / 1,x,4 / 7,6,5", answer: length}
  - {name: swapped, start: [3, 2, 1, 8, 0, 4, 7, 6, 5], optimal: unsolvable, hidden: true}
  - {name: wide, size: 2x3, start: 1 2 3 4 0 5, goal: 1 2 3 4 5 0, format: strict}
