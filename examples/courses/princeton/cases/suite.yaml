# `java Solver FILE`, where the file holds the size and then the rows.
goal: 1 2 3 / 4 5 6 / 7 8 0
limits: {time: 5s}
program:
  files: provided     # A course's jar goes in this folder too.
  main: Solver.java   # Board has a `main` as well.
input:
  stdin: ""
  args: [puzzle.txt]
  files: {puzzle.txt: "{rows}\n{start}\n"}
  width: 2
no_answer: [No solution possible]
