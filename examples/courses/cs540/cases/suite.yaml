# Students write a function, `solve`, which prints each board with its h and its moves.
goal: 1 2 3 / 4 5 6 / 7 8 0
program: {files: provided, main: driver.py}
input: "{start_line}\n"
