# The course grades an API, so a driver calls each student's Solver and Board. Give this folder to
# grade both classes, or `cases` for Solver alone.
goal: ordered
limits: {time: 5s}
program:
  files: provided     # Most students import edu.princeton.cs.algs4, so put algs4.jar there too.
  main: Driver.java
input: {stdin: "{rows}\n{start}\n"}
no_answer: [No solution possible]
parts:
  solver: {total: 60, filter: cases}
  hamming:
    {total: 10, filter: board, input: {args: [hamming]}, answer: heuristic, search: {heuristic: misplaced, count_blank: false}}
  manhattan:
    {total: 20, filter: board, input: {args: [manhattan]}, answer: heuristic, search: {heuristic: manhattan}}
  twin: {total: 10, filter: board, input: {args: [twin]}, answer: solvable}
