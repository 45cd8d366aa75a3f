use crate::answer::Asked;
use crate::puzzle::{Board, Move, Puzzle};
use crate::solver::{Reach, Solution};

/// What an answer is measured against.
#[derive(Clone, Copy)]
pub struct Criteria<'a> {
    pub puzzle: &'a Puzzle,
    pub optimum: &'a Optimum,
    pub asked: Asked,
    pub accept: Accept,
    /// Whether the goal lies within so many moves of a board.
    pub reach: &'a dyn Fn(&Board, usize) -> Reach,
}

impl Criteria<'_> {
    /// The most moves that pass. Where a length is asked for, only the shortest is right.
    pub fn longest(&self, optimal: usize) -> usize {
        if self.asked == Asked::Length { optimal } else { self.accept.longest(optimal) }
    }
}

/// What the solver proved about a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Optimum {
    Proven(Vec<Move>),
    Unsolvable,
    /// The budget ran out. `stated` is the case's own `optimal`.
    Unproven {
        at_least: usize,
        stated: Option<usize>,
    },
}

impl Optimum {
    pub fn of(solution: Solution, stated: Option<usize>) -> Optimum {
        match solution {
            Solution::Optimal(path) => Optimum::Proven(path),
            Solution::Unsolvable => Optimum::Unsolvable,
            Solution::Unproven { at_least } => Optimum::Unproven { at_least, stated },
        }
    }

    pub fn path(&self) -> Option<&[Move]> {
        match self {
            Optimum::Proven(path) => Some(path),
            _ => None,
        }
    }

    /// The proven length.
    pub fn moves(&self) -> Option<usize> {
        self.path().map(<[Move]>::len)
    }

    /// Whether the shortest path may take this many moves. `None` says that there is no path.
    pub fn allows(&self, moves: Option<usize>) -> bool {
        match *self {
            Optimum::Unproven { at_least, .. } => {
                moves.is_some_and(|moves| moves >= at_least && moves % 2 == at_least % 2)
            }
            _ => moves == self.moves(),
        }
    }

    /// What is proven, as a clause.
    pub fn in_words(&self) -> String {
        match self {
            Optimum::Unsolvable => "the board is unsolvable".into(),
            Optimum::Proven(path) if path.len() == 1 => "the shortest path takes 1 move".into(),
            Optimum::Proven(path) => format!("the shortest path takes {} moves", path.len()),
            Optimum::Unproven { at_least, .. } => {
                let kind = if at_least % 2 == 0 { "even" } else { "odd" };
                format!("the shortest path takes an {kind} number of moves, at least {at_least}")
            }
        }
    }
}

/// How long a legal path may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Accept {
    #[default]
    Optimal,
    /// Up to this many times the optimum.
    Ratio(f64),
    /// Up to this many moves. A shortest path passes even if it is longer.
    Moves(usize),
    Any,
}

impl Accept {
    /// The most moves that pass where the shortest path has `optimal`.
    pub fn longest(self, optimal: usize) -> usize {
        match self {
            Accept::Optimal => optimal,
            // 1.15 times 20 is a hair under 23 in binary.
            Accept::Ratio(ratio) => (ratio * optimal as f64 + 1e-9) as usize,
            Accept::Moves(most) => most.max(optimal),
            Accept::Any => usize::MAX,
        }
    }
}
