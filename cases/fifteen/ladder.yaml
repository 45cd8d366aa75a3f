# Ever deeper boards, which show where a search gives out.
cases:
  - name: depth-02
    start: 1 2 3 4 / 5 6 7 0 / 9 10 11 8 / 13 14 15 12
    optimal: 2
  - name: depth-04
    start: 1 2 0 3 / 5 6 7 4 / 9 10 11 8 / 13 14 15 12
    optimal: 4
  - name: depth-07
    start: 1 6 2 4 / 0 5 3 8 / 9 10 7 12 / 13 14 11 15
    optimal: 7
  - name: depth-10
    start: 0 2 3 4 / 1 5 7 8 / 9 6 10 15 / 13 14 12 11
    optimal: 10
  - name: depth-13
    start: 1 2 4 8 / 9 7 0 3 / 6 5 10 12 / 13 14 11 15
    optimal: 13
  - name: depth-16
    start: 2 3 4 8 / 1 11 6 7 / 9 5 0 12 / 13 10 14 15
    optimal: 16
  - name: depth-20
    start: 2 5 0 4 / 1 6 3 7 / 13 9 11 10 / 14 15 12 8
    optimal: 20
  - name: depth-24
    start: 10 9 1 3 / 2 0 7 4 / 5 14 6 11 / 13 15 12 8
    optimal: 24
  - name: depth-28
    start: 0 5 7 2 / 9 1 10 3 / 8 6 12 4 / 13 11 14 15
    optimal: 28
  - name: depth-32
    start: 5 3 6 4 / 10 1 7 12 / 9 13 8 2 / 14 0 11 15
    optimal: 32
  - name: depth-36
    start: 0 11 2 4 / 1 5 9 8 / 10 13 12 15 / 14 7 6 3
    optimal: 36
  - name: depth-40
    start: 7 2 6 4 / 10 1 12 8 / 5 13 11 15 / 3 0 9 14
    optimal: 40
  - name: depth-44
    start: 15 2 6 4 / 3 5 7 1 / 0 9 8 11 / 13 12 10 14
    optimal: 44
  - name: depth-48
    start: 14 4 15 11 / 5 3 6 13 / 10 1 0 2 / 9 7 12 8
    optimal: 48
  - name: depth-52
    start: 13 1 6 7 / 5 9 15 2 / 3 12 0 14 / 4 11 8 10
    optimal: 52
  - name: depth-56
    start: 12 7 6 11 / 1 0 8 4 / 14 13 10 5 / 15 3 9 2
    optimal: 56
