goal: 7 8 1 / 6 0 2 / 5 4 3
max_depth: 10
input: {stdin: "", files: {input.txt: "{start_line}\n"}, blank: "*"}
stats: {generated: 'States enqueued = (\d+)'}
parts:
  bfs:   {total: 10, input: {args: [bfs, input.txt]}, search: bfs}
  ids:   {total: 10, input: {args: [ids, input.txt]}, search: iddfs}
  astar: {total: 15, input: {args: [astar, input.txt]}, search: {heuristic: manhattan}}
rubric:
  analysis: {points: 5, description: Compares the three searches}
late: {due: 2027-03-01 23:59, per_day: 0.1}
