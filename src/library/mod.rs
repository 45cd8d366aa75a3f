//! The functions that Rust programs may rely on.

mod testing;

use std::fmt;
use std::sync::{Arc, LazyLock};

pub use testing::{CheckError, check_all, check_suite};

use crate::grade::Problem;
use crate::intake::Text;
use crate::puzzle::Puzzle;
use crate::report::details;
use crate::results::{CaseRecord, CaseResult};
use crate::solver::{DEFAULT_MAX_NODES, Solution, Solver};
use crate::suite::Case;
use crate::verdict::{Judgement, Optimum, Verdict};

/// Kept for the life of the process, so that tables are built once.
static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::default);

/// A shortest path, or why there is none.
pub fn solve(puzzle: &Puzzle) -> Solution {
    SOLVER.solve(puzzle, DEFAULT_MAX_NODES)
}

/// Judges the text of an answer, as `judge check` does with the default settings.
pub fn check(puzzle: &Puzzle, answer: &str) -> Checked {
    let problem = problem(Case::new("puzzle", puzzle.clone(), Arc::default()));
    let text = Text { text: answer.to_owned(), first_line: 1, is_malformed: false };
    Checked::new(&problem, problem.judge(&SOLVER, &text, true, false))
}

fn problem(case: Case) -> Problem {
    Problem { optimum: Optimum::of(solve(&case.puzzle), None), case }
}

/// A verdict on one answer. It displays as the verdict with its evidence.
#[derive(Clone, Debug)]
pub struct Checked {
    puzzle: Puzzle,
    case: CaseRecord,
    result: CaseResult,
}

impl Checked {
    fn new(problem: &Problem, judgement: Judgement) -> Checked {
        Checked {
            puzzle: problem.case.puzzle.clone(),
            case: CaseRecord::new(&problem.case, &problem.optimum),
            result: problem.result(judgement),
        }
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
