//! Why no single answer could be read, and the sentences that say so.

use std::fmt;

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

/// [`Cause`]'s sentences say what each of these means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    // The file as a whole.
    Empty,
    NotText(FileKind),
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
    NothingFound(Asked, Size),
    NoBoardOfSize(Size),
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
    GaveUp,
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

impl Cause {
    fn write_reason(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Reason::*;
        let word = self.word.as_ref().map_or("this".to_owned(), |word| format!("`{word}`"));
        let sentence = match &self.reason {
            Empty => "the answer is empty",
            Document(cause) => cause,
            NotText(kind) => return write!(f, "{kind}"),
            TooLarge { mebibytes } => &format!(
                "the file is larger than {mebibytes} MiB; raise `limits: output` to read it"
            ),
            TooManyMoves => &format!("the answer has more than {MAX_MOVES} moves"),
            AlsoAnsweredOn { line } => &format!(
                "this case is answered twice, here and differently on line {line}; keep one"
            ),
            AlsoAnsweredIn { file } => {
                &format!("this case is also answered in {file}, and differently; keep one")
            }

            NothingFound(Asked::Length, _) => &format!(
                "found no length and no `no answer`, and stopped at {word}; write, say, `5 moves`"
            ),
            NothingFound(Asked::Heuristic, _) => {
                &format!("{word} begins no value of the heuristic; write, say, `h = 5`")
            }
            NothingFound(asked @ (Asked::Trace | Asked::Tree), size) => {
                &format!("{word} begins no {asked} of {size} boards, and no `no answer`")
            }
            NothingFound(Asked::Path, size) => &format!(
                "found no {size} board, no moves and no `no answer`, and stopped at {word}"
            ),
            NoBoardOfSize(size) => &format!(
                "this is not a whole {size} board; look for a missing or extra row or tile"
            ),
            NoOwnBoard => "the answer must show the board that it starts from, and shows none",
            OnlyPuzzle(asked) => &format!("this repeats the puzzle, and no {asked} follows"),
            LoneBoard(asked) => &format!("this board stands alone, and is no {asked}"),
            LoneNumber => "a lone number is no path; for one tile's move, write `tiles:` before it",
            OnlyLength => "this gives a length, but the case asks for the path",
            OnlySolvable(asked) => {
                &format!("this calls the puzzle solvable, but no {asked} is given")
            }
            OnlyProgress => "this reports on one depth of the search, and no conclusion follows",
            Hedged => &format!("{word} is negated, asked or conditional, so it claims nothing"),

            Retracted => &format!("{word} may take the answer back or put it in doubt"),
            Attributed => &format!("{word} may give the answer as someone else's"),
            Elsewhere => &format!("{word} may say that the answer is somewhere else"),
            NotOffered => "these moves stand among other words, and none calls them the answer",
            Quoted => "this is in a quotation, so it may not be the writer's answer",
            OtherSection => {
                "this is not in the section for the answer, and that section gives none"
            }
            OtherNumber => &format!("{word} stands beside the length, and may change it"),
            MayConclude => "these words may or may not say that there is no path",
            NotEmptyPath => "the puzzle is solved from the start, but this is another board",
            Contradicts { line } => &format!("{word} contradicts the answer on line {line}"),
            GaveUp => "this gives up, and does not say that the puzzle has no answer",
            DoubtfulCell => &format!("the cell {word} is marked as doubtful"),
            PartialBoard => "this is not a whole board; look for a missing or extra row or tile",
            LooseNumbers => "these numbers may be tiles, but they make no board and no moves",
            EmptyStep => "this step has no board that could be read",
            StepsLeftOut => "these dots may stand for steps; write every step out",
            NeedlessBoard => {
                "this board is a repeat or has no step number, and the path is legal only without such boards"
            }
            BoardAfterAnswer => {
                "this board follows the answer; it may be one more step or a new answer"
            }
            GoalAfterFailure => "this board follows a failure, and may only show the goal",
            StepZero => {
                "step 0 is one move from the start; it may be the first move or a wrong start"
            }
            SearchedBoard => "this board may be a step, or one that the search only looked at",
            PossibleMove => {
                &format!("{word} may be a move or change one; write each move out, and only once")
            }
            SentenceMayAddMove => {
                "this sentence may add a move or change one; write each move out, and only once"
            }
            MovesInProse => {
                "these moves fail or turn back, but the words among them may change them"
            }
            MayRunBackwards => {
                "these moves are marked as running from the goal, and do not solve the puzzle that way"
            }
            SolvesBackwards => {
                "these moves solve the puzzle only from last to first, and their label may say so"
            }
            BlankOrTile => {
                "these directions solve the puzzle only if the words about the blank or the tiles are wrong"
            }
            TileDisagrees => "this direction does not move the tile that is named with it",

            StrayValue => {
                "this belongs to no one board; write each g, h, f or parent beside its board"
            }
            ValuesBetweenBoards => {
                "the values are right only if each belongs to the board above it; write them beside their boards"
            }
            UnclearParent => {
                "the tree's parents or its path are unclear here, or disagree; name each board, and its parent beside it"
            }
            OtherBoards => {
                "this may list boards that are not expanded, and with them the trace is not right"
            }
            SecondAnswer { line } => &format!(
                "this differs from the answer on line {line}; `take` can choose the first or the last"
            ),

            Rivals => "the text gives answers that differ",
        };
        f.write_str(sentence)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_reason(f)?;
        if self.has_replaced_bytes {
            f.write_str("; some bytes were malformed, so `encoding` may need setting (gbk, say)")?;
        }
        Ok(())
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            FileKind::Picture(format) => write!(f, "this is a picture ({format}), not text"),
            FileKind::Document(format) => {
                write!(f, "this is a document ({format}), not plain text")
            }
            FileKind::Archive(format) => write!(f, "this is an archive ({format}), not text"),
            FileKind::Other => f.write_str("these bytes are not text, or `encoding` needs setting"),
        }
    }
}
