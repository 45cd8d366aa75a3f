//! Likely causes, drawn from all of a submission's verdicts. None ever changes a verdict.
//!
//! Each rule looks at the failures that no earlier rule has explained, so a program may get
//! several diagnoses, but a case never two. A rule that lacks evidence says nothing.

mod depth;
mod length;
mod moves;
mod parity;
mod puzzle;
mod search;
mod steps;
mod stopping;
mod survey;

use survey::{Explanation, Survey};
use tile_core::verdict::Verdict;

use crate::record::{CaseRecord, CaseResult, Diagnosis, DiagnosisCode};

struct LikelyCause {
    code: DiagnosisCode,
    rule: fn(&Survey<'_>) -> Option<Explanation>,
    advice: &'static str,
}

/// Those that an answer shows directly come before those that only a pattern of verdicts suggests.
const CAUSES: [LikelyCause; 16] = [
    LikelyCause {
        code: DiagnosisCode::MakesNoMove,
        rule: stopping::makes_no_move,
        advice: "If this is the starter code, write its function `search`. It must return every \
                 board from the start to the goal, or say that there is no path. Otherwise, look \
                 for a search that ends at once, or a path that is not followed back from the goal.",
    },
    LikelyCause {
        code: DiagnosisCode::IgnoresInput,
        rule: puzzle::ignores_input,
        advice: "Look for a board that is written in the source or shuffled at random, and check \
                 that the search starts from the board that was read. Check too that the \
                 program reads its input in the form that the assignment asks for.",
    },
    LikelyCause {
        code: DiagnosisCode::PrintsSearchOrder,
        rule: steps::prints_search_order,
        advice: "Look for printing inside the search loop, or of the closed list. Keep each \
                 board's parent, and follow the parents back from the goal.",
    },
    LikelyCause {
        code: DiagnosisCode::CountsBlank,
        rule: search::counts_blank,
        advice: "Look at the heuristic's loop over the cells, and skip the blank. One move shifts \
                 a tile and the blank, so counting both overestimates.",
    },
    LikelyCause {
        code: DiagnosisCode::IgnoresG,
        rule: search::ignores_g,
        advice: "Look at what the frontier is ordered by. A* takes the least g + h, where g counts \
                 the moves from the start. By h alone it is a greedy search.",
    },
    LikelyCause {
        code: DiagnosisCode::ExpandsTwice,
        rule: search::expands_twice,
        advice: "Keep a set of the expanded boards, and test it when a board is taken from the \
                 frontier, as two copies may wait there. The set must compare tiles, not addresses.",
    },
    LikelyCause {
        code: DiagnosisCode::RowWrap,
        rule: steps::row_wrap,
        advice: "Look at the bounds of the blank's moves. Left and right must test its column, \
                 not only that the index is in range, and in Python an index of -1 is no error.",
    },
    LikelyCause {
        code: DiagnosisCode::FixedGoal,
        rule: puzzle::fixed_goal,
        advice: "Look for a goal that is written in the source: in the goal test, and in the \
                 heuristic's table of where each tile belongs.",
    },
    LikelyCause {
        code: DiagnosisCode::WrongParity,
        rule: parity::wrong_parity,
        advice: "Look at the solvability test. Count the inversions without the blank, add the \
                 blank's row only where the width is even, and compare the start's parity with \
                 the goal's.",
    },
    LikelyCause {
        code: DiagnosisCode::NeverExits,
        rule: stopping::never_exits,
        advice: "Look for a missing return or break after the path is printed, and for a loop or \
                 a pause at the program's end.",
    },
    LikelyCause {
        code: DiagnosisCode::NotShortestSearch,
        rule: length::not_shortest_search,
        advice: "Look for a stack where a queue belongs, or a priority that leaves out the moves \
                 made so far. Breadth-first search, A* and IDA* find shortest paths.",
    },
    LikelyCause {
        code: DiagnosisCode::Overestimates,
        rule: length::overestimates,
        advice: "Look for a heuristic that counts the blank, measures along the flat list or has a \
                 weight, and for a search that keeps the first way to a board when it later finds \
                 a shorter one. The priority must count each move made so far in full, and \
                 IDA* must raise its bound by the least that it can.",
    },
    LikelyCause {
        code: DiagnosisCode::GivesUp,
        rule: depth::gives_up,
        advice: "Look for a cap on nodes, depth, steps or time. Reaching it does not show that \
                 there is no path: only parity or an exhausted search does. With no cap, look for \
                 two boards that count as the same in the visited set.",
    },
    LikelyCause {
        code: DiagnosisCode::TooSlow,
        rule: depth::too_slow,
        advice: "Look for a list where a hash set or a heap belongs, a missing set of visited \
                 boards, deep copies, or a weak heuristic. Manhattan distance beats misplaced tiles.",
    },
    LikelyCause {
        code: DiagnosisCode::StartIsGoal,
        rule: stopping::start_is_goal,
        advice: "Look for a goal test that only new boards get, and for an empty path that is \
                 taken for no path. Test the start before the search begins.",
    },
    LikelyCause {
        code: DiagnosisCode::NoParityCheck,
        rule: stopping::no_parity_check,
        advice: "Before searching, compare the parity of the start's inversions with the goal's \
                 (where the width is even, add the blank's row), and print `no answer` if they differ.",
    },
];

pub fn advice(code: DiagnosisCode) -> &'static str {
    CAUSES.iter().find(|cause| cause.code == code).map_or("", |cause| cause.advice)
}

/// `results` hold one for each case.
pub fn diagnose(cases: &[CaseRecord], results: &[CaseResult]) -> Vec<Diagnosis> {
    if results.iter().all(|result| result.verdict == Verdict::Accepted) {
        return Vec::new();
    }
    let mut survey = Survey::new(cases, results);
    let diagnosis = |cause: &LikelyCause| {
        let Explanation { message, places } = (cause.rule)(&survey)?;
        let (code, advice) = (cause.code, cause.advice.into());
        Some(Diagnosis { code, message, advice, cases: survey.explain(places) })
    };
    CAUSES.iter().filter_map(diagnosis).collect()
}
