# Four programs, each of which reads one line such as `1 2 3 x 4 6 7 5 8`.
goal: ordered
locale: zh
input: {stdin: "{start_line}\n", blank: x}
parts:
  solvable: {total: 10, program: {main: "p1*"}, answer: solvable}
  bfs:      {total: 20, program: {main: "p2*"}, answer: length}
  dijkstra: {total: 20, program: {main: "p3*"}, answer: length}
  astar:    {total: 50, program: {main: "p4*"}, directions: blank, filter: "boards/solvable-*"}
