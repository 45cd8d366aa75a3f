//! The liberties that the judge took with an answer.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Something tolerated or noticed about an answer. A note never changes a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Note {
    Reversed,
    StartOmitted,
    MovesOnly,
    TileDirections,
    ExtraOutput,
    SeveralAnswers,
    Misnumbered,
    WrongCount,
    BadEncoding,
    ExitCode,
    AnswerWasRight,
    Repaired,
    Adapted,
    StatedOptimal,
    DependsOnEarlier,
    ShallowStandIn,
    SharedProgram,
}

impl Note {
    /// The note in a sentence.
    pub fn meaning(self) -> &'static str {
        use Note::*;
        match self {
            Reversed => "the path is written from the goal back to the start",
            StartOmitted => "the start board is left out, and was taken from the case",
            MovesOnly => "the answer lists moves, which were played from the start",
            TileDirections => "the directions are the tiles', not the blank's",
            ExtraOutput => "text or boards beside the answer were passed over",
            SeveralAnswers => "there are several answers, which agree or which `take` chose among",
            Misnumbered => "the step numbers skip or repeat",
            WrongCount => "the stated number of moves is not the path's",
            BadEncoding => "some bytes were malformed; `encoding` may need setting (gbk, say)",
            ExitCode => "the program gave its answer and then exited with an error",
            AnswerWasRight => "the answer printed before the program was stopped is right",
            Adapted => "the judge found out by trial how to run the program",
            Repaired => "the program was built from a repaired copy",
            DependsOnEarlier => {
                "it failed after other cases in one process, and passed in a new one"
            }
            ShallowStandIn => {
                "the program has its own goal, and its stand-in is not as deep as the case"
            }
            SharedProgram => {
                "the override makes one program stand for several that the suite asks for"
            }
            StatedOptimal => "the solver's budget ran out, so the case's `optimal` was trusted",
        }
    }
}

/// The name, as in JSON.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
