//! A course's own rules: directions, a depth limit, solvability, costs and named goals.
