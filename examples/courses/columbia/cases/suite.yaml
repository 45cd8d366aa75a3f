# `driver.py METHOD 1,2,5,3,4,0,6,7,8` writes output.txt. Each method has a folder of cases.
goal: 0 1 2 / 3 4 5 / 6 7 8
program: {main: driver.py}
output: output.txt
extract: 'path_to_goal: (\[.*\])'
stats:
  cost: 'cost_of_path: (\d+)'
  expanded: 'nodes_expanded: (\d+)'
