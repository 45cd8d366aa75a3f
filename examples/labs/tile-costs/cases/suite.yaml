# One program, started as `solver.py start.txt goal.txt METHOD`. A move costs its tile's number.
goal: ordered
directions: tile
input:
  stdin: ""
  files: {start.txt: "{start}\nEND OF FILE\n", goal.txt: "{goal}\nEND OF FILE\n"}
parts:
  bfs:    {total: 10, input: {args: [start.txt, goal.txt, bfs]}}
  greedy: {total: 10, input: {args: [start.txt, goal.txt, greedy]}, accept: any}
  ucs:    {total: 15, input: {args: [start.txt, goal.txt, ucs]}, move_cost: tile}
  astar:  {total: 15, input: {args: [start.txt, goal.txt, "a*"]}, move_cost: tile}
