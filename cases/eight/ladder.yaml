# Ever deeper boards, to show where a search gives up. No board is more than 30 moves from this goal.
cases:
  - {name: depth-2, start: 1 2 3 8 6 4 7 5 0, optimal: 2}
  - {name: depth-3, start: 1 2 3 7 8 4 6 0 5, optimal: 3}
  - {name: depth-4, start: 1 4 2 8 0 3 7 6 5, optimal: 4}
  - {name: depth-6, start: 1 3 4 8 0 5 7 2 6, optimal: 6}
  - {name: depth-7, start: 1 2 3 6 7 0 8 5 4, optimal: 7}
  - {name: depth-8, start: 8 1 3 6 0 4 2 7 5, optimal: 8}
  - {name: depth-9, start: 8 4 1 0 2 3 7 6 5, optimal: 9}
  - {name: depth-10, start: 8 1 4 7 0 2 6 3 5, optimal: 10}
  - {name: depth-12, start: 2 3 0 7 6 4 1 8 5, optimal: 12}
  - {name: depth-14, start: 3 1 0 8 4 2 7 6 5, optimal: 14}
  - {name: depth-16, start: 1 2 0 4 7 6 8 5 3, optimal: 16}
  - {name: depth-18, start: 0 2 3 7 4 5 8 6 1, optimal: 18}
  - {name: depth-20, start: 0 2 1 8 6 5 4 7 3, optimal: 20}
  - {name: depth-23, start: 4 5 8 3 6 0 2 7 1, optimal: 23}
  - {name: depth-26, start: 1 5 8 4 3 7 2 6 0, optimal: 26}
  - {name: depth-28, start: 7 6 5 3 1 8 0 2 4, optimal: 28}
  - {name: depth-30, start: 5 7 0 4 8 6 2 3 1, optimal: 30}
