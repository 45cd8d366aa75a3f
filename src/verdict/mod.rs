//! A case, an answer and a way to ask distances, to a verdict. This is the part that must be
//! right, so it is small and pure: it reads no file and runs no search of its own.

mod evidence;
mod fault;
mod kind;
mod length;
mod path;
mod standard;
#[cfg(test)]
mod tests;
mod text;

pub use evidence::{Evidence, Excerpt, Panel, Stretch};
pub use fault::Fault;
pub use kind::Verdict;
pub use standard::{Accept, Optimum, Standard};
pub use text::{Format, Written, judge_text};

use crate::answer::{Answer, Note, Place, Unreadable};

/// A verdict with all that supports it.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// One line, which follows the verdict's name.
    pub message: String,
    /// The length of the answer's path, or the length that it states.
    pub moves: Option<usize>,
    /// The shortest length, where judging proved it and the case's own search had not.
    pub proven: Option<usize>,
    /// The step at fault, counted along the forward path.
    pub step: Option<usize>,
    pub place: Option<Place>,
    pub notes: Vec<Note>,
    pub evidence: Evidence,
}

impl Judgement {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Judgement {
        Judgement {
            verdict,
            message: message.into(),
            moves: None,
            proven: None,
            step: None,
            place: None,
            notes: Vec::new(),
            evidence: Evidence::default(),
        }
    }
}

impl From<Unreadable> for Judgement {
    fn from(Unreadable { place, cause }: Unreadable) -> Judgement {
        Judgement { place, ..Judgement::new(Verdict::Unreadable, cause) }
    }
}

pub fn judge(answer: &Answer, standard: &Standard<'_>) -> Judgement {
    let mut judgement = match answer {
        Answer::Path(path) => path::judge(path, standard),
        Answer::NoPath(place) => Judgement { place: Some(*place), ..no_answer(standard) },
        Answer::Length(moves, place) => {
            Judgement { place: Some(*place), ..length::judge_stated(*moves, standard) }
        }
    };
    if *standard.optimum == Optimum::Unsolvable {
        judgement.evidence.remarks.push(evidence::parity(standard.puzzle));
    }
    judgement
}

fn no_answer(standard: &Standard<'_>) -> Judgement {
    let mut judgement = match standard.optimum {
        Optimum::Unsolvable => Judgement::new(Verdict::Accepted, "no answer, and there is none"),
        Optimum::Proven(path) => {
            let message = format!("the board can be solved in {}", count_moves(path.len()));
            let mut judgement = Judgement::new(Verdict::FalseNoAnswer, message);
            judgement.evidence.set_nearest(path);
            judgement.evidence.remarks.extend(evidence::shortest_path(path));
            judgement
        }
        Optimum::Unproven { .. } => {
            let mut judgement = Judgement::new(Verdict::FalseNoAnswer, "the board can be solved");
            judgement.evidence.remarks.push(evidence::parity(standard.puzzle));
            judgement
        }
    };
    if judgement.verdict != Verdict::Accepted {
        judgement.evidence.finding = Some("the answer says that there is no path".into());
        judgement.evidence.boards = evidence::start_and_goal(standard.puzzle);
    }
    judgement
}

/// `1 move`, `5 moves`.
pub fn count_moves(moves: usize) -> String {
    format!("{moves} move{}", if moves == 1 { "" } else { "s" })
}
