# Students write a method that returns the number of moves on a 2x3 board, or -1.
goal: 1 2 3 / 4 5 0
answer: length
no_answer: ["-1"]
program: {files: provided, main: driver.py}
input: "{start}\n"
extract: '^returned (.*)'   # Whatever else the student prints is ignored.
