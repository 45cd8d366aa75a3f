//! Likely causes, drawn from all of a submission's verdicts. None ever changes a verdict.
//!
//! Each rule looks at the failures that no earlier rule has explained, so a program may get
//! several diagnoses, but a case never two. A rule that lacks evidence says nothing.

mod depth;
mod length;
mod moves;
mod parity;
mod puzzle;
mod steps;
mod stopping;
mod survey;

use serde::{Deserialize, Serialize};

use super::{CaseRecord, CaseResult};
use crate::verdict::Verdict;
use survey::{Finding, Survey};

/// A likely cause of some failures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Diagnosis {
    pub code: String,
    /// The cause and its evidence, in one sentence.
    pub message: String,
    /// What to look for in the code.
    #[serde(default)]
    pub advice: String,
    /// The ids of the failed cases that it explains, from the simplest. No case is under two.
    #[serde(default)]
    pub cases: Vec<String>,
}

struct Cause {
    code: &'static str,
    rule: fn(&Survey<'_>) -> Option<Finding>,
    advice: &'static str,
}

/// Those that an answer shows directly come before those that only a pattern of verdicts suggests.
const CAUSES: [Cause; 12] = [
    Cause {
        code: "ignores-input",
        rule: puzzle::ignores_input,
        advice: "Look for a board that is written in the source or shuffled at random, and check \
                 that the search starts from the board that was read. If the program expects \
                 another kind of input, set `input` in suite.yaml.",
    },
    Cause {
        code: "prints-search-order",
        rule: steps::prints_search_order,
        advice: "Look for printing inside the search loop, or of the closed list. Keep each \
                 board's parent, and follow the parents back from the goal.",
    },
    Cause {
        code: "row-wrap",
        rule: steps::row_wrap,
        advice: "Look at the bounds of the blank's moves. Left and right must test its column, \
                 not only that the index is in range, and in Python an index of -1 is no error.",
    },
    Cause {
        code: "fixed-goal",
        rule: puzzle::fixed_goal,
        advice: "Look for a goal that is written in the source: in the goal test, and in the \
                 heuristic's table of where each tile belongs.",
    },
    Cause {
        code: "wrong-parity",
        rule: parity::wrong_parity,
        advice: "Look at the solvability test. Count the inversions without the blank, add the \
                 blank's row only where the width is even, and compare the start's parity with \
                 the goal's.",
    },
    Cause {
        code: "never-exits",
        rule: stopping::never_exits,
        advice: "Look for a missing return or break after the path is printed, and for a loop or \
                 a pause at the program's end.",
    },
    Cause {
        code: "not-shortest-search",
        rule: length::not_shortest_search,
        advice: "Look for a stack where a queue belongs, or a priority that leaves out the moves \
                 made so far. Breadth-first search, A* and IDA* find shortest paths.",
    },
    Cause {
        code: "overestimates",
        rule: length::overestimates,
        advice: "Look for a heuristic that counts the blank, measures along the flat list or has a \
                 weight, and for a search that keeps the first way to a board when it later finds \
                 a shorter one. The priority must count each move made so far in full, and \
                 IDA* must raise its bound by the least that it can.",
    },
    Cause {
        code: "gives-up",
        rule: depth::gives_up,
        advice: "Look for a cap on nodes, depth, steps or time. Reaching it does not show that \
                 there is no path: only parity or an exhausted search does. With no cap, look for \
                 two boards that count as the same in the visited set.",
    },
    Cause {
        code: "too-slow",
        rule: depth::too_slow,
        advice: "Look for a list where a hash set or a heap belongs, a missing set of visited \
                 boards, deep copies, or a weak heuristic. Manhattan distance beats misplaced tiles.",
    },
    Cause {
        code: "start-is-goal",
        rule: stopping::start_is_goal,
        advice: "Look for a goal test that only new boards get, and for an empty path that is \
                 taken for no path. Test the start before the search begins.",
    },
    Cause {
        code: "no-parity-check",
        rule: stopping::no_parity_check,
        advice: "Before searching, compare the parity of the start's inversions with the goal's \
                 (where the width is even, add the blank's row), and print `no answer` if they differ.",
    },
];

/// `results` hold one for each case.
pub fn diagnose(cases: &[CaseRecord], results: &[CaseResult]) -> Vec<Diagnosis> {
    if results.iter().all(|result| result.verdict == Verdict::Accepted) {
        return Vec::new();
    }
    let mut survey = Survey::new(cases, results);
    let diagnosis = |cause: &Cause| {
        let Finding { message, places } = (cause.rule)(&survey)?;
        let (code, advice) = (cause.code.into(), cause.advice.into());
        Some(Diagnosis { code, message, advice, cases: survey.explain(places) })
    };
    CAUSES.iter().filter_map(diagnosis).collect()
}
