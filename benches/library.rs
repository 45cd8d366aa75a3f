//! What `check_all` costs beside the solver that it checks. Exits with 1 if a target is missed.

mod support;

use std::process::ExitCode;

use support::{Targets, best_times};
use tile_judge::{Board, Puzzle, Solution, check_all, solve};

fn main() -> ExitCode {
    let goal: Board = "123804765".parse().expect("a board");
    let mut paths = Vec::new();
    let recorder = |puzzle: &Puzzle| {
        let Solution::Optimal(path) = solve(puzzle) else { return None };
        paths.push(path.clone());
        Some(path)
    };
    check_all(&goal, recorder).expect("the solver is right");

    // Boards come in the same order each time, so this solver costs next to nothing.
    let sweep = || {
        let mut paths = paths.iter();
        assert_eq!(check_all(&goal, |_| paths.next().cloned()).expect("they are right"), 181_440);
    };
    let [sweep] = best_times(5, [("check_all, 181,440 boards", &sweep)]);
    let mut targets = Targets::default();
    targets.at_most("the checking alone, seconds", sweep, 1.0);
    targets.exit_code()
}
