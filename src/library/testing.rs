//! Checks a solver that is a Rust function, in process.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use tile_core::puzzle::{Board, Move, Puzzle};
use tile_core::verdict::Verdict;

use super::{Checked, SOLVER};
use crate::judge::{Options, SolvedCase, SolvedSuite};
use crate::lab::generate::{DepthIndex, MAX_INDEXED_CELLS};
use crate::lab::suite::{self, Case, Suite};
use crate::lab::yaml;

/// Why a solver did not pass. Both `Display` and `Debug` show the evidence, so `unwrap` does.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The simplest board on which it was not accepted.
    #[error("{id}\nstart: {start}\ngoal:  {goal}\n\n{0}", id = .0.case.id, start = .0.case.start, goal = .0.case.goal)]
    Failed(Box<Checked>),
    /// Nothing was checked: a case file is bad, or the goal has too many cells.
    #[error("{0}")]
    Unusable(String),
}

impl fmt::Debug for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Checks `solver` on a folder of cases or one YAML file, and tells how many cases it passed.
///
/// The solver gives the blank's moves, or `None` where there is no path. A panic is a
/// [`Verdict::Crash`]. Cases go from the shallowest to the deepest, and then the unsolvable ones.
/// Their `accept` holds, but their `limits` do not.
///
/// ```
/// use tile_judge::{CheckError, Verdict, check_suite};
///
/// let gives_up = |_: &tile_judge::Puzzle| None;
/// let Err(CheckError::Failed(failure)) = check_suite("cases/eight", gives_up) else { panic!() };
/// assert_eq!(failure.verdict(), Verdict::FalseNoAnswer);
/// assert_eq!(failure.puzzle().start(), failure.puzzle().goal());
/// ```
pub fn check_suite(
    cases: impl AsRef<Path>,
    mut solver: impl FnMut(&Puzzle) -> Option<Vec<Move>>,
) -> Result<usize, CheckError> {
    let options = Options { jobs: 1, explain: false };
    let Suite { cases, errors } = suite::load(cases.as_ref(), options.jobs);
    let solved_suite =
        if errors.is_empty() { SolvedSuite::prove(cases, options, &|_| ()) } else { Err(errors) };
    let SolvedSuite { solved_cases, records, .. } = solved_suite.map_err(unusable)?;
    let mut in_order = Vec::from_iter(records.iter().zip(&solved_cases));
    in_order.sort_by_key(|(record, _)| record.simplicity());
    for (_, solved_case) in in_order {
        accept(solved_case, attempt(&mut solver, &solved_case.case.puzzle))?;
    }
    Ok(solved_cases.len())
}

/// Checks that `solver` finds a shortest path to `goal` from every board that has one, and tells
/// how many those are: 181,440 on 3x3. The goal may have up to 9 cells.
///
/// The solver is called as by [`check_suite`], from the shallowest boards to the deepest.
///
/// ```
/// use tile_judge::{Puzzle, Solution, check_all, solve};
///
/// let solver = |puzzle: &Puzzle| match solve(puzzle) {
///     Solution::Optimal(moves) => Some(moves),
///     _ => None,
/// };
/// assert_eq!(check_all(&"1 2 3 8 0 4 7 6 5".parse().unwrap(), solver).unwrap(), 181_440);
/// ```
pub fn check_all(
    goal: &Board,
    mut solver: impl FnMut(&Puzzle) -> Option<Vec<Move>>,
) -> Result<usize, CheckError> {
    let size = goal.size();
    if size.cells() > MAX_INDEXED_CELLS {
        let why = format!("{size} has too many boards to try them all; check a suite instead");
        return Err(CheckError::Unusable(why));
    }
    let depth_index = DepthIndex::new("goal", goal);
    for (depth, layer) in depth_index.layers().iter().enumerate() {
        for start in layer {
            let puzzle = depth_index.sample(start.clone(), depth).puzzle;
            let attempt = attempt(&mut solver, &puzzle);
            // Gathering evidence would cost more than most solvers do, so only a failure gets it.
            if !matches!(&attempt, Ok(Some(moves)) if moves.len() == depth && solves(&puzzle, moves))
            {
                accept(
                    &SolvedCase::solve(
                        Case::new(format!("depth {depth}"), puzzle, Arc::default()),
                        &SOLVER,
                    ),
                    attempt,
                )?;
            }
        }
    }
    Ok(depth_index.layers().iter().map(Vec::len).sum())
}

/// What the solver gave, or what it panicked with.
type SolverOutput = Result<Option<Vec<Move>>, Box<dyn Any + Send>>;

fn attempt(solver: &mut impl FnMut(&Puzzle) -> Option<Vec<Move>>, puzzle: &Puzzle) -> SolverOutput {
    // The solver is never called again after a panic.
    catch_unwind(AssertUnwindSafe(|| solver(puzzle)))
}

fn solves(puzzle: &Puzzle, moves: &[Move]) -> bool {
    let mut board = puzzle.start().clone();
    moves.iter().all(|&way| board.slide(way)) && board == *puzzle.goal()
}

fn accept(solved_case: &SolvedCase, attempt: SolverOutput) -> Result<(), CheckError> {
    let result = match attempt {
        Ok(moves) => solved_case.judge_moves(&SOLVER, moves.as_deref()),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            solved_case.result(Verdict::Crash, format!("the solver panicked: {text}"))
        }
    };
    match result.verdict {
        Verdict::Accepted => Ok(()),
        _ => Err(CheckError::Failed(Box::new(Checked::new(solved_case, result)))),
    }
}

fn unusable(errors: Vec<yaml::Error>) -> CheckError {
    CheckError::Unusable(errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
}
