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

/// The name, as in JSON.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
