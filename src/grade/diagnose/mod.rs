//! Likely causes of a submission's failures. A diagnosis never changes a verdict.
//!
//! Each rule looks at the failures that no earlier rule has explained, so a program may get
//! several diagnoses, but a case never two. A rule that lacks evidence says nothing.

mod answers;
mod patterns;
mod survey;

use tile_core::verdict::Verdict;

use crate::record::{CaseRecord, CaseResult, Diagnosis, DiagnosisCode};
use survey::{Explanation, Survey};

type Rule = for<'a> fn(&'a Survey<'a>) -> Option<Explanation<'a>>;

/// Faults that an answer shows come before faults that only a pattern of verdicts suggests.
const RULES: [(DiagnosisCode, Rule); 16] = [
    (DiagnosisCode::MakesNoMove, answers::makes_no_move),
    (DiagnosisCode::IgnoresInput, answers::ignores_input),
    (DiagnosisCode::PrintsSearchOrder, answers::prints_search_order),
    (DiagnosisCode::CountsBlank, answers::counts_blank),
    (DiagnosisCode::IgnoresG, answers::ignores_g),
    (DiagnosisCode::ExpandsTwice, answers::expands_twice),
    (DiagnosisCode::RowWrap, answers::row_wrap),
    (DiagnosisCode::FixedGoal, answers::fixed_goal),
    (DiagnosisCode::WrongParity, patterns::wrong_parity),
    (DiagnosisCode::NeverExits, patterns::never_exits),
    (DiagnosisCode::NotShortestSearch, patterns::not_shortest_search),
    (DiagnosisCode::Overestimates, patterns::overestimates),
    (DiagnosisCode::GivesUp, patterns::gives_up),
    (DiagnosisCode::TooSlow, patterns::too_slow),
    (DiagnosisCode::StartIsGoal, patterns::start_is_goal),
    (DiagnosisCode::NoParityCheck, patterns::no_parity_check),
];

/// `results` hold one result for each of `cases`.
pub fn diagnose(cases: &[CaseRecord], results: &[CaseResult]) -> Vec<Diagnosis> {
    if results.iter().all(|result| result.verdict == Verdict::Accepted) {
        return Vec::new();
    }
    let survey = Survey::new(cases, results);
    let diagnosis = |(code, rule): (DiagnosisCode, Rule)| {
        let (message, attempts) = rule(&survey)?;
        let cases = survey.explain(&attempts);
        Some(Diagnosis { code, message, advice: advice(code).into(), cases })
    };
    RULES.into_iter().filter_map(diagnosis).collect()
}

/// Returns where a student should look for the fault.
pub fn advice(code: DiagnosisCode) -> &'static str {
    match code {
        DiagnosisCode::MakesNoMove => {
            "If this is the starter code, write its function `search`. It must return every board \
             from the start to the goal, or say that there is no path. Otherwise, look for a \
             search that ends at once, or a path that is not followed back from the goal."
        }
        DiagnosisCode::IgnoresInput => {
            "Look for a board that is written in the source or shuffled at random, and check that \
             the search starts from the board that was read. Check too that the program reads its \
             input in the form that the assignment asks for."
        }
        DiagnosisCode::PrintsSearchOrder => {
            "Look for printing inside the search loop, or of the closed list. Keep each board's \
             parent, and follow the parents back from the goal."
        }
        DiagnosisCode::CountsBlank => {
            "Look at the heuristic's loop over the cells, and skip the blank. One move shifts a \
             tile and the blank, so counting both overestimates."
        }
        DiagnosisCode::IgnoresG => {
            "Look at what the frontier is ordered by. A* takes the least g + h, where g counts the \
             moves from the start. By h alone it is a greedy search."
        }
        DiagnosisCode::ExpandsTwice => {
            "Keep a set of the expanded boards, and test it when a board is taken from the \
             frontier, as two copies may wait there. The set must compare tiles, not addresses."
        }
        DiagnosisCode::RowWrap => {
            "Look at the bounds of the blank's moves. Left and right must test its column, not \
             only that the index is in range, and in Python an index of -1 is no error."
        }
        DiagnosisCode::FixedGoal => {
            "Look for a goal that is written in the source: in the goal test, and in the \
             heuristic's table of where each tile belongs."
        }
        DiagnosisCode::WrongParity => {
            "Look at the solvability test. Count the inversions without the blank, add the blank's \
             row only where the width is even, and compare the start's parity with the goal's."
        }
        DiagnosisCode::NeverExits => {
            "Look for a missing return or break after the path is printed, and for a loop or a \
             pause at the program's end."
        }
        DiagnosisCode::NotShortestSearch => {
            "Look for a stack where a queue belongs, or a priority that leaves out the moves made \
             so far. Breadth-first search, A* and IDA* find shortest paths."
        }
        DiagnosisCode::Overestimates => {
            "Look for a heuristic that counts the blank, measures along the flat list or has a \
             weight, and for a search that keeps the first way to a board when it later finds a \
             shorter one. The priority must count each move made so far in full, and IDA* must \
             raise its bound by the least that it can."
        }
        DiagnosisCode::GivesUp => {
            "Look for a cap on nodes, depth, steps or time. Reaching it does not show that there \
             is no path: only parity or an exhausted search does. With no cap, look for two boards \
             that count as the same in the visited set."
        }
        DiagnosisCode::TooSlow => {
            "Look for a list where a hash set or a heap belongs, a missing set of visited boards, \
             deep copies, or a weak heuristic. Manhattan distance beats misplaced tiles."
        }
        DiagnosisCode::StartIsGoal => {
            "Look for a goal test that only new boards get, and for an empty path that is taken \
             for no path. Test the start before the search begins."
        }
        DiagnosisCode::NoParityCheck => {
            "Before searching, compare the parity of the start's inversions with the goal's (where \
             the width is even, add the blank's row), and print `no answer` if they differ."
        }
    }
}
