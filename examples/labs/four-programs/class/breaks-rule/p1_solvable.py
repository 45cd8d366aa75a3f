from puzzle import is_solvable, read

print(int(is_solvable(read())))
