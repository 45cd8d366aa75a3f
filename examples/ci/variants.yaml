# The judge's own textbook searches stand in for your solvers.
astar:
  command: judge solve --algorithm astar --stats
bfs:
  command: judge solve --algorithm bfs --stats
greedy:
  command: judge solve --algorithm greedy --stats
  accept: any
