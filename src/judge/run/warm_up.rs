//! The unscored board that a new process answers first, where there is an `until`.

use tile_core::puzzle::{Move, Puzzle};
use tile_runner::process::{Ending, Limits, Run};

use super::ending::{describe_ending, run_record};
use super::printed::printed;
use crate::judge::SolvedCase;
use crate::record::CaseResult;

/// Easy for any search, but far enough that a solver needs its tables.
const DEPTH: usize = 4;

/// A board near the case's goal, and never the case's own.
pub fn warm_up_puzzle(case: &Puzzle) -> Puzzle {
    let (mut board, mut back, mut moves) = (case.goal().clone(), None, 0);
    while moves < DEPTH || board == *case.start() {
        let taken = Move::ALL.into_iter().find(|&way| Some(way) != back && board.slide(way));
        (back, moves) = (taken.map(Move::opposite), moves + 1);
    }
    case.continued_from(board)
}

/// The result of a case whose process passed a limit on the warm-up, which was given as `stdin`.
pub fn failed_warm_up(solved: &SolvedCase, run: &Run, stdin: &str) -> CaseResult {
    let settings = &solved.case.settings;
    let limits = Limits { time: settings.startup, ..settings.limits };
    let (verdict, what) = describe_ending(run.ending, limits);
    let message = match run.ending {
        Ending::CpuLimit | Ending::WallLimit => format!(
            "had not answered the warm-up board after {} s, which is `limits.startup`",
            settings.startup.as_secs_f64()
        ),
        _ => format!("{what} on the warm-up board"),
    };
    let (puzzle, output) =
        (warm_up_puzzle(&solved.case.puzzle), String::from_utf8_lossy(&run.stdout));
    CaseResult {
        printed: Some(printed(&puzzle, stdin, &output, &run.stderr, None)),
        run: Some(run_record(run, limits)),
        ..solved.result(verdict, message)
    }
}
