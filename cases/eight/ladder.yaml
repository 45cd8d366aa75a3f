# Ever deeper boards, which show where a search gives up or runs out of time.
cases:
  - name: depth-1
    start: 1 2 3 / 8 4 0 / 7 6 5
    optimal: 1
  - name: depth-2
    start: 1 3 0 / 8 2 4 / 7 6 5
    optimal: 2
  - name: depth-3
    start: 1 2 3 / 8 6 0 / 7 5 4
    optimal: 3
  - name: depth-4
    start: 0 2 3 / 1 6 4 / 8 7 5
    optimal: 4
  - name: depth-5
    start: 1 2 3 / 7 8 0 / 6 5 4
    optimal: 5
  - name: depth-6
    start: 2 6 3 / 1 0 4 / 8 7 5
    optimal: 6
  - name: depth-7
    start: 1 3 4 / 0 6 2 / 8 7 5
    optimal: 7
  - name: depth-8
    start: 1 3 4 / 6 0 2 / 8 7 5
    optimal: 8
  - name: depth-9
    start: 2 7 3 / 1 4 0 / 6 8 5
    optimal: 9
  - name: depth-10
    start: 1 2 0 / 7 8 3 / 4 6 5
    optimal: 10
  - name: depth-11
    start: 1 2 3 / 6 7 5 / 4 0 8
    optimal: 11
  - name: depth-12
    start: 8 4 0 / 7 3 1 / 6 2 5
    optimal: 12
  - name: depth-13
    start: 1 2 8 / 7 4 0 / 6 5 3
    optimal: 13
  - name: depth-14
    start: 1 3 8 / 5 2 4 / 7 6 0
    optimal: 14
  - name: depth-15
    start: 4 2 3 / 0 6 5 / 1 8 7
    optimal: 15
  - name: depth-16
    start: 0 4 5 / 2 8 3 / 1 7 6
    optimal: 16
  - name: depth-17
    start: 2 0 8 / 1 5 6 / 7 3 4
    optimal: 17
  - name: depth-18
    start: 8 1 6 / 7 0 3 / 2 5 4
    optimal: 18
  - name: depth-19
    start: 4 7 8 / 2 3 5 / 6 0 1
    optimal: 19
  - name: depth-20
    start: 4 3 8 / 7 1 5 / 2 6 0
    optimal: 20
  - name: depth-21
    start: 3 0 2 / 7 4 8 / 1 5 6
    optimal: 21
  - name: depth-22
    start: 3 2 8 / 5 1 4 / 7 6 0
    optimal: 22
  - name: depth-23
    start: 2 8 5 / 1 4 0 / 6 7 3
    optimal: 23
  - name: depth-24
    start: 8 1 5 / 2 6 7 / 0 4 3
    optimal: 24
  - name: depth-25
    start: 4 5 1 / 2 8 7 / 3 0 6
    optimal: 25
  - name: depth-26
    start: 5 3 0 / 7 6 2 / 8 4 1
    optimal: 26
  - name: depth-27
    start: 5 6 7 / 1 4 0 / 3 2 8
    optimal: 27
  - name: depth-28
    start: 6 5 0 / 2 7 4 / 3 8 1
    optimal: 28
  - name: depth-29
    start: 6 5 7 / 2 8 0 / 3 4 1
    optimal: 29
  - name: depth-30
    start: 4 2 1 / 5 3 8 / 0 6 7
    optimal: 30
