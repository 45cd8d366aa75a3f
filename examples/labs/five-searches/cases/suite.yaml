# One program, started as `solver.py board.txt METHOD`. The student chooses the heuristic h3.
goal: ordered
directions: tile
input: {stdin: "", files: {board.txt: "{start}\n"}, blank: _}
stats: {generated: 'Nodes generated: (\d+)'}
parts:
  bfs: {total: 8, input: {args: [board.txt, BFS]}, search: bfs}
  ids: {total: 8, input: {args: [board.txt, IDS]}, search: iddfs}
  h1:  {total: 8, input: {args: [board.txt, h1]}, search: {algorithm: astar, heuristic: misplaced}}
  h2:  {total: 8, input: {args: [board.txt, h2]}, search: {algorithm: astar, heuristic: manhattan}}
  h3:  {total: 8, input: {args: [board.txt, h3]}}
rubric:
  table: {points: 4, description: Gives the mean nodes and time of each search at each depth}
  report: {points: 6, description: Explains the table}
