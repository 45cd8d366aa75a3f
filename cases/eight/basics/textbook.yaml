description: The board of the textbooks. Some programs have it built in, so it proves little alone.
start: |
  2 8 3
  1 6 4
  7 0 5
optimal: 5
