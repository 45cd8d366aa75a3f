# A count of puzzles and then four rows. The answer is any 50 or fewer of the letters LRUD.
goal: 1 2 3 4 / 5 6 7 8 / 9 10 11 12 / 13 14 15 0
input: "1\n{start}\n"
accept: {moves: 50}
no_answer: [This puzzle is not solvable.]
