# Boards on which models of faulty searches fail, though they pass most others.
# A trap also catches other faults than the one that it is named after.
cases:
  - name: blank-counted-1
    description: A trap for a search that counts the blank in its Manhattan distance.
      Such a search fails here with 8 of the 14 orders that were tried for its ties.
    start: 6 5 1 / 8 2 0 / 4 7 3
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 18
  - name: blank-counted-2
    description: A trap for a search that counts the blank in its Manhattan distance.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 5 7 2 / 0 3 8 / 1 4 6
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 19
  - name: blank-counted-3
    description: A trap for a search that counts the blank in its Manhattan distance.
      Such a search fails here with 8 of the 14 orders that were tried for its ties.
    start: 8 0 3 / 6 4 1 / 7 2 5
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 20
  - name: blank-counted-4
    description: A trap for a search that counts the blank in its Manhattan distance.
      Such a search fails here with 8 of the 14 orders that were tried for its ties.
    start: 1 8 4 / 0 6 5 / 7 3 2
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 21
  - name: blank-counted-5
    description: A trap for a search that counts the blank in its Manhattan distance.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 0 6 1 / 7 8 2 / 5 4 3
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 22
  - name: blank-counted-ida-1
    description: A trap for a search that deepens iteratively and counts the blank in its Manhattan distance.
      Such a search fails here with 11 of the 14 orders that were tried for its ties.
    start: 4 5 7 / 1 0 2 / 6 8 3
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 16
  - name: blank-counted-ida-2
    description: A trap for a search that deepens iteratively and counts the blank in its Manhattan distance.
      Such a search fails here with 11 of the 14 orders that were tried for its ties.
    start: 4 7 2 / 1 5 3 / 6 8 0
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 16
  - name: blank-counted-ida-3
    description: A trap for a search that deepens iteratively and counts the blank in its Manhattan distance.
      Such a search fails here with 3 of the 14 orders that were tried for its ties.
    start: 2 0 1 / 4 6 3 / 7 8 5
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 17
  - name: blank-counted-ida-4
    description: A trap for a search that deepens iteratively and counts the blank in its Manhattan distance.
      Such a search fails here with 3 of the 14 orders that were tried for its ties.
    start: 3 6 2 / 7 4 1 / 8 5 0
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 18
  - name: blank-counted-ida-5
    description: A trap for a search that deepens iteratively and counts the blank in its Manhattan distance.
      Such a search fails here with 11 of the 14 orders that were tried for its ties.
    start: 4 5 7 / 8 2 0 / 1 6 3
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 19
  - name: conflicts-doubled-1
    description: A trap for a search that counts each linear conflict twice.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 3 6 4 / 0 5 1 / 7 2 8
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 16
  - name: conflicts-doubled-2
    description: A trap for a search that counts each linear conflict twice.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 8 4 5 / 7 0 1 / 6 2 3
    optimal: 18
  - name: conflicts-doubled-3
    description: A trap for a search that counts each linear conflict twice.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 3 4 1 / 8 0 2 / 5 7 6
    optimal: 20
  - name: first-way-kept-1
    description: A trap for a search that keeps the first way that it finds to each board.
      Such a search fails here with 11 of the 14 orders that were tried for its ties.
    start: 1 6 2 / 0 7 5 / 4 3 8
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 13
  - name: first-way-misplaced-1
    description: A trap for a search that counts misplaced tiles and keeps the first way to each board.
      Such a search fails here with 8 of the 14 orders that were tried for its ties.
    start: 6 3 4 / 7 0 8 / 2 5 1
    goal: 6 0 3 / 1 5 2 / 7 8 4
    optimal: 15
  - name: first-way-misplaced-2
    description: A trap for a search that counts misplaced tiles and keeps the first way to each board.
      Such a search fails here with 8 of the 14 orders that were tried for its ties.
    start: 2 5 7 / 3 4 1 / 6 8 0
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 16
  - name: flat-distance-1
    description: A trap for a search that measures distance along the flat list of tiles.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 3 8 4 / 1 0 5 / 7 2 6
    optimal: 10
  - name: misplaced-weighted-1
    description: A trap for a search that weights its count of misplaced tiles by 1.5.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 8 4 1 / 7 0 2 / 6 5 3
    optimal: 12
  - name: misplaced-weighted-2
    description: A trap for a search that weights its count of misplaced tiles by 1.5.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 8 4 1 / 6 7 2 / 5 3 0
    optimal: 16
  - name: slight-weight-1
    description: A trap for a search that weights its Manhattan distance by 1.15.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 5 6 8 / 1 0 7 / 3 4 2
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 22
  - name: slight-weight-2
    description: A trap for a search that weights its Manhattan distance by 1.15.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 6 1 7 / 5 0 3 / 2 4 8
    optimal: 22
  - name: slight-weight-3
    description: A trap for a search that weights its Manhattan distance by 1.15.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 8 3 0 / 2 7 1 / 4 5 6
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 24
  - name: slight-weight-4
    description: A trap for a search that weights its Manhattan distance by 1.15.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 0 7 4 / 6 3 8 / 2 5 1
    goal: 1 2 3 / 4 5 6 / 7 8 0
    optimal: 24
  - name: weight-1
    description: A trap for a search that weights its Manhattan distance by 1.25.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 4 8 1 / 6 3 5 / 7 0 2
    optimal: 19
  - name: wrap-left-1
    description: A trap for a search that lets the blank step left into the row above.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 1 2 3 / 4 7 0 / 8 6 5
    optimal: 9
  - name: wrap-right-1
    description: A trap for a search that lets the blank step right into the row below.
      Such a search fails here with 14 of the 14 orders that were tried for its ties.
    start: 1 2 5 / 6 3 8 / 4 7 0
    goal: 0 1 2 / 3 4 5 / 6 7 8
    optimal: 10
