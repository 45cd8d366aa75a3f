from puzzle import is_solvable, read, search

start = read()
print(len(search(start)) if is_solvable(start) else -1)
