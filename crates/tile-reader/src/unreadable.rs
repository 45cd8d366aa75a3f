//! Why no single answer could be read. These are facts, which the reader's user puts into words.

use serde::Serialize;
use tile_core::answer::{Answer, Asked, Place};
use tile_core::puzzle::Size;

/// Five times the longest path without a repeat on 3x3.
pub const MAX_MOVES: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub place: Option<Place>,
    pub cause: Cause,
}

/// The facts that the message is made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    pub reason: Reason,
    /// The word at the place, as it was written.
    pub word: Option<String>,
    /// Each possible reading: the answers that differ, or the one answer that is in doubt.
    pub rivals: Vec<Rival>,
    /// Whether the text has bytes that were not of its encoding.
    pub has_replaced_bytes: bool,
}

/// The judge's `findings.ftl` has a sentence for each of these, under the variant's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    // The file as a whole.
    Empty,
    NotText(#[serde(skip)] FileKind),
    /// A document gave no text, for the reason in this sentence.
    Document(String),
    TooLarge {
        mebibytes: u64,
    },
    TooManyMoves,
    AlsoAnsweredOn {
        line: u32,
    },
    AlsoAnsweredIn {
        file: String,
    },

    // There is no candidate.
    NothingFound(Asked, #[serde(skip)] Size),
    NoBoardOfSize(#[serde(skip)] Size),
    NoOwnBoard,
    OnlyPuzzle(Asked),
    LoneBoard(Asked),
    LoneNumber,
    OnlyLength,
    OnlySolvable(Asked),
    OnlyProgress,
    Hedged,

    // A candidate is in doubt.
    Retracted,
    Attributed,
    Elsewhere,
    NotOffered,
    Quoted,
    OtherSection,
    OtherNumber,
    MayConclude,
    NotEmptyPath,
    Contradicts {
        line: u32,
    },
    OtherCost {
        stated: usize,
        cost: usize,
    },
    OtherDirections,
    GaveUp,
    Breakdown,
    GoesOn,
    DoubtfulCell,
    PartialBoard,
    LooseNumbers,
    EmptyStep,
    StepsLeftOut,
    NeedlessBoard,
    BoardAfterAnswer,
    GoalAfterFailure,
    StepZero,
    SearchedBoard,
    PossibleMove,
    SentenceMayAddMove,
    MovesInProse,
    MayRunBackwards,
    SolvesBackwards,
    BlankOrTile,
    TileDisagrees,

    // The answer is about a search.
    StrayValue,
    ValuesBetweenBoards,
    OtherBoards,
    UnclearParent,
    SecondAnswer {
        line: u32,
    },

    Rivals,
}

/// What a file that is not text holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// With the name of its format.
    Picture(&'static str),
    Document(&'static str),
    Archive(&'static str),
    Other,
}

/// An answer that an unreadable text may be giving.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rival {
    pub answer: Answer,
    /// The line that the answer begins on.
    pub line: u32,
    pub last_line: u32,
}

impl Unreadable {
    pub fn new(reason: Reason) -> Unreadable {
        let cause = Cause { reason, word: None, rivals: Vec::new(), has_replaced_bytes: false };
        Unreadable { place: None, cause }
    }

    pub fn at(place: Place, reason: Reason) -> Unreadable {
        Unreadable { place: Some(place), ..Unreadable::new(reason) }
    }

    pub fn is(&self, reason: Reason) -> bool {
        self.cause.reason == reason
    }

    /// Whether the text does not even attempt the kind of answer that was asked for.
    pub fn attempts_nothing(&self) -> bool {
        matches!(
            self.cause.reason,
            Reason::Empty
                | Reason::NothingFound(..)
                | Reason::OnlyPuzzle(_)
                | Reason::OnlyLength
                | Reason::OnlySolvable(_)
                | Reason::LoneNumber
        )
    }
}
