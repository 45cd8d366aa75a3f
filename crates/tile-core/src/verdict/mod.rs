//! Checks an answer against the proven optimum. This is the part that must be right, so it is small
//! and pure: it reads no file, runs no search of its own and writes no sentence.

mod criteria;
mod finding;
mod format;
mod kind;
mod length;

pub use criteria::{Accept, Criteria, Optimum};
pub use finding::{Finding, Shortest};
pub use format::{Format, FormatDeviation, Written, format_deviation};
pub use kind::Verdict;

use crate::answer::{Answer, Path};

pub fn judge(answer: &Answer, criteria: &Criteria<'_>) -> Finding {
    match answer {
        Answer::Path(path) => judge_path(path, criteria),
        Answer::Length(moves, _) => length::judge_stated(*moves, criteria.optimum),
        Answer::NoPath(_) if *criteria.optimum == Optimum::Unsolvable => Finding::RightlyNoPath,
        Answer::NoPath(_) => Finding::FalselyNoPath,
    }
}

/// Finds the path's first fault, from the start to the goal, and then checks its length.
fn judge_path(path: &Path, criteria: &Criteria<'_>) -> Finding {
    let (start, goal) = (criteria.puzzle.start(), criteria.puzzle.goal());
    if let Some((first, _)) = &path.first
        && first.board() != Some(start)
    {
        return Finding::WrongStart { first: first.clone() };
    }
    let (legal, end) = path.replay(start);
    if legal.len() < path.steps.len() {
        Finding::IllegalMove { step: legal.len() + 1, before: end }
    } else if end != *goal {
        Finding::NotAtGoal { end }
    } else {
        length::judge_legal_path(&legal, criteria)
    }
}
