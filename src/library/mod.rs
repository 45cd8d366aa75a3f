//! The functions that Rust programs may rely on.

mod testing;

use std::fmt;
use std::sync::{Arc, LazyLock};

pub use testing::{CheckError, check_all, check_suite};
use tile_core::puzzle::Puzzle;
use tile_core::solver::{DEFAULT_MAX_NODES, Solution, Solver};
use tile_core::verdict::Verdict;

use crate::intake::answers::Text;
use crate::judge::SolvedCase;
use crate::lab::suite::Case;
use crate::record::{CaseRecord, CaseResult};
use crate::report::details;

/// Kept for the life of the process, so that tables are built once.
static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::default);

/// A shortest path, or why there is none.
pub fn solve(puzzle: &Puzzle) -> Solution {
    SOLVER.solve(puzzle, DEFAULT_MAX_NODES)
}

/// Judges the text of an answer, as `judge check` does with the default settings.
pub fn check(puzzle: &Puzzle, answer: &str) -> Checked {
    judge(puzzle, answer, false)
}

/// Like [`check`], and also works out what `--explain` shows. It is there for tests and fuzzing.
#[doc(hidden)]
pub fn check_and_explain(puzzle: &Puzzle, answer: &str) -> Checked {
    judge(puzzle, answer, true)
}

fn judge(puzzle: &Puzzle, answer: &str, explain: bool) -> Checked {
    let solved_case =
        SolvedCase::solve(Case::new("puzzle", puzzle.clone(), Arc::default()), &SOLVER);
    let text = Text::decode(answer.as_bytes(), encoding_rs::UTF_8);
    Checked::new(&solved_case, solved_case.judge(&SOLVER, &text, true, explain))
}

/// A verdict on one answer. It displays as the verdict with its evidence.
#[derive(Clone, Debug)]
pub struct Checked {
    puzzle: Puzzle,
    case: CaseRecord,
    result: CaseResult,
}

impl Checked {
    fn new(solved_case: &SolvedCase, result: CaseResult) -> Checked {
        Checked { puzzle: solved_case.case.puzzle.clone(), case: solved_case.record(), result }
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
