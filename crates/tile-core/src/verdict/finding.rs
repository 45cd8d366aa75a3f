//! What checking an answer can find, and the verdict that each finding gets.

use super::Verdict;
use crate::answer::{Asked, Tiles};
use crate::puzzle::{Board, Move};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    WrongStart {
        first: Tiles,
    },
    /// `before` is the board that the legal steps before `step` lead to.
    IllegalMove {
        step: usize,
        before: Board,
    },
    NotAtGoal {
        end: Board,
    },
    /// The path is legal, ends at the goal and is short enough.
    ShortEnough(Shortest),
    /// The path is legal and ends at the goal, but is too long.
    TooLong(Shortest),
    /// The path is legal and ends at the goal, but the solver's budget left the optimum open.
    PathUnproven {
        at_least: usize,
    },
    /// The path is legal and ends at the goal, so what the judge held to be the shortest is wrong.
    BeatsTheOptimum(Shortest),
    RightLength(Shortest),
    WrongLength(Shortest),
    LengthUnproven {
        at_least: usize,
    },
    RightlyNoPath,
    FalselyNoPath,
}

/// What is known of the shortest path, as a ground for a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shortest {
    Proven(Vec<Move>),
    /// The case's own `optimal`, which is trusted once the solver's budget has run out.
    Stated(usize),
    AtLeast(usize),
    /// The answer itself, without the moves that it takes back, has this length.
    AtMost(usize),
    NoPath,
}

impl Finding {
    pub fn verdict(&self, asked: Asked) -> Verdict {
        match self {
            Finding::ShortEnough(_) | Finding::RightLength(_) | Finding::RightlyNoPath => {
                Verdict::Accepted
            }
            Finding::WrongStart { .. } => Verdict::WrongStart,
            Finding::IllegalMove { .. } => Verdict::IllegalMove,
            Finding::NotAtGoal { .. } => Verdict::NotAtGoal,
            // Where a length was asked for, a path stands for its length.
            Finding::TooLong(_) if asked == Asked::Length => Verdict::WrongLength,
            Finding::TooLong(_) => Verdict::Suboptimal,
            Finding::WrongLength(_) => Verdict::WrongLength,
            Finding::FalselyNoPath => Verdict::FalseNoAnswer,
            Finding::PathUnproven { .. } | Finding::LengthUnproven { .. } => Verdict::Unproven,
            Finding::BeatsTheOptimum(_) => Verdict::JudgeError,
        }
    }
}
