//! Tells the author of one program which failure to fix first, and how.

use tile_core::verdict::Verdict;

use crate::record::{CaseResult, Results};
use crate::report::details::WIDTH;
use crate::report::program::rerun_command;
use crate::report::text::{visible, wrapped};

/// No lines unless a single program was run, and failed through its own fault.
pub fn lines(results: &Results) -> Vec<String> {
    let [submission] = &results.submissions[..] else { return Vec::new() };
    let has_run = submission.results.iter().any(|result| result.run.is_some());
    if results.is_class || results.has_baseline || !has_run && submission.program.is_none() {
        return Vec::new();
    }
    let mut failures = submission.telling_failures(&results.cases);
    // A board that is solved already fails in its own way, which says little of the fault.
    failures.sort_by_key(|&index| results.cases[index].optimal == Some(0));
    let with_remedy = |index| Some((index, remedy(&submission.results[index])?));
    let Some((index, remedy)) = failures.into_iter().find_map(with_remedy) else {
        return Vec::new();
    };

    let case = &results.cases[index];
    let diagnosis = submission.diagnoses.iter().find(|it| it.cases.contains(&case.id));
    let remedy = match diagnosis {
        Some(diagnosis) => format!("The hint {} above says how.", diagnosis.code),
        None => remedy.to_owned(),
    };
    if results.cases.len() == 1 && diagnosis.is_some() {
        return Vec::new();
    }
    if results.cases.len() == 1 || !has_run {
        return wrapped(&remedy, WIDTH);
    }
    let mut lines = wrapped(&format!("Fix {} first. {remedy}", visible(&case.id)), WIDTH);
    if !submission.rerun.is_empty() {
        // It is not wrapped, so that it can be copied.
        lines
            .push(format!("To run it alone: {}", visible(&rerun_command(&submission.rerun, case))));
    }
    lines
}

/// There is none where the program is not at fault, or where an earlier failure is the cause.
fn remedy(result: &CaseResult) -> Option<&'static str> {
    Some(match result.verdict {
        Verdict::Suboptimal => {
            "Use a search that finds shortest paths, such as breadth-first search, or A* with a \
             heuristic that never overestimates."
        }
        Verdict::WrongStart => {
            "Print the start board first, just as it was read. Check that the search does not \
             change that board, and that the path is not printed backwards."
        }
        Verdict::IllegalMove => {
            "Each step must swap the blank with one tile beside it. Check how a board's \
             neighbours are made, and that only the boards on the path are printed, in order."
        }
        Verdict::NotAtGoal if !result.solvable => {
            "No path reaches the goal from this board. Test for that before the search, and print \
             only `no answer`."
        }
        Verdict::NotAtGoal => {
            "Search until the board equals the goal that was read, and print every board of the \
             path, including the last."
        }
        Verdict::FalseNoAnswer => {
            "This board has a path. Check the test for unsolvable boards, that all four moves are \
             tried, and that the search does not stop early."
        }
        Verdict::WrongLength => {
            "Print the number of moves on a shortest path, which is one less than its boards."
        }
        Verdict::WrongSearch => {
            "Check the order in which boards leave the frontier, and which ones count as expanded."
        }
        Verdict::WrongValue => {
            "Work out the value for that board by hand, and compare it with the program's."
        }
        Verdict::Unreadable
            if result.printed.as_ref().is_some_and(|it| it.output.trim().is_empty()) =>
        {
            "It printed nothing. Check that the search returns its path, and that the code which \
             prints it is reached."
        }
        Verdict::Unreadable | Verdict::BadFormat => {
            "Print the answer exactly as the assignment shows it, and send everything else to \
             stderr. --explain shows how each line was read."
        }
        Verdict::Missing => "Write the answer where the assignment asks for it.",
        Verdict::BuildFailed => "Fix the first problem above, and run this again.",
        Verdict::Crash => {
            "Fix the error that is shown above. If it comes from reading, check that the program \
             expects just the input that the assignment describes."
        }
        Verdict::TimeLimit | Verdict::MemoryLimit if !result.solvable => {
            "No path reaches the goal from this board. Test for that before the search, instead \
             of visiting every board."
        }
        Verdict::TimeLimit | Verdict::MemoryLimit => {
            "Look for a loop that never ends, keep the visited boards in a hash set, and guide \
             the search with a heuristic such as the Manhattan distance."
        }
        Verdict::OutputLimit => "Print only the answer, and nothing from inside the search loop.",
        _ => return None,
    })
}
