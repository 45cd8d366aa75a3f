# Answers to the questions about examples/class.
s08-scan: {score: 12, comment: Read from the scan.}
s04-unfinished: {confirmed: true}
s06-typed:
  cases:
    1-warm-up/textbook: {answer: U U L D R}
  adjust: {points: -2, reason: No name on the sheet.}
