# A short assignment, small enough to work on paper. It shows `points`, `credit` and `hidden`.
goal: 1 2 3 / 8 0 4 / 7 6 5
credit: {suboptimal: 0.5}
