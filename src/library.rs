//! The functions that Rust programs may rely on.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use tile_core::answer::{self, Answer, Place};
use tile_core::puzzle::{Board, Move, Puzzle};
use tile_core::sampling::{DepthIndex, DepthSample, MAX_INDEXED_CELLS};
use tile_core::solver::{DEFAULT_MAX_NODES, Solution};
use tile_core::verdict::Verdict;

use crate::intake::answers::Text;
use crate::judge::load::solve_whole_suite;
use crate::judge::{How, Options, SolvedCase, Work, judge, solver};
use crate::lab::suite::Case;
use crate::record::{CaseRecord, CaseResult};
use crate::report::details;

/// Returns a shortest path, or why there is none.
pub fn solve(puzzle: &Puzzle) -> Solution {
    solver().solve(puzzle, DEFAULT_MAX_NODES)
}

/// Judges the text of an answer, as `judge check` does with the default settings.
pub fn check(puzzle: &Puzzle, answer: &str) -> Checked {
    check_text(puzzle, answer, false)
}

/// Like [`check`], and also works out what `--explain` shows. It is there for tests and fuzzing.
#[doc(hidden)]
pub fn check_and_explain(puzzle: &Puzzle, answer: &str) -> Checked {
    check_text(puzzle, answer, true)
}

fn check_text(puzzle: &Puzzle, answer: &str, explain: bool) -> Checked {
    let solved = SolvedCase::solve(Case::new("puzzle", puzzle.clone(), Arc::default()));
    let text = Text::decode(answer.as_bytes(), encoding_rs::UTF_8);
    Checked::new(&solved, judge(&solved, Work::Answer(&text), How { explain, boards: None }))
}

/// A verdict on one answer. It displays as the verdict with its evidence.
#[derive(Clone, Debug)]
pub struct Checked {
    puzzle: Puzzle,
    case: CaseRecord,
    result: CaseResult,
}

impl Checked {
    fn new(solved: &SolvedCase, result: CaseResult) -> Checked {
        Checked { puzzle: solved.case.puzzle.clone(), case: solved.record(), result }
    }

    /// The puzzle that was answered.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.result.verdict
    }

    /// The step at fault, counted along the forward path. Step 0 is the first board.
    pub fn step(&self) -> Option<usize> {
        self.result.step
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&details::in_full(&self.case, &self.result, false))
    }
}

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
/// Their `accept`, `max_depth` and `move_cost` hold, but their `limits` do not.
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
    let suite = solve_whole_suite(cases.as_ref(), Options { jobs: 1, explain: false }, &|_| ());
    let suite = suite.map_err(|errors| CheckError::Unusable(errors.to_string()))?;
    let mut in_order = Vec::from_iter(suite.records.iter().zip(&suite.solved_cases));
    in_order.sort_by_key(|(record, _)| record.simplicity());
    for (_, solved_case) in in_order {
        accept(solved_case, attempt(&mut solver, &solved_case.case.puzzle))?;
    }
    Ok(suite.solved_cases.len())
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
    for depth in 0..depth_index.layers().len() {
        for DepthSample { puzzle, .. } in depth_index.samples_at(depth) {
            let attempt = attempt(&mut solver, &puzzle);
            // Gathering evidence would cost more than most solvers do, so only a failure gets it.
            if !matches!(&attempt, Ok(Some(moves)) if moves.len() == depth && solves(&puzzle, moves))
            {
                let case = Case::new(format!("depth {depth}"), puzzle, Arc::default());
                accept(&SolvedCase::solve(case), attempt)?;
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
        Ok(moves) => {
            let path = moves.map(|moves| Answer::Path(answer::Path::of_moves(&moves)));
            let answer = path.unwrap_or(Answer::NoPath(Place::default()));
            judge(solved_case, Work::Returned(&answer), How::default())
        }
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
