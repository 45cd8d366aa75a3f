use std::fmt;

use serde::{Deserialize, Serialize};

/// The one headline for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Legal, ends at the goal and short enough; or `no answer` where there is none.
    Accepted,
    /// Legal and ends at the goal, but too long.
    Suboptimal,
    /// Begins at another board.
    WrongStart,
    /// A step is not a legal move.
    IllegalMove,
    /// Legal, but ends elsewhere.
    NotAtGoal,
    /// Says that there is no answer, but there is one.
    FalseNoAnswer,
    /// States a length that is not the shortest.
    WrongLength,
    /// No answer, or no single answer, could be read.
    Unreadable,
    /// No answer was handed in.
    Missing,
    /// Right, but not in the lab format, which the case demands.
    BadFormat,
    /// The program could not be built.
    BuildFailed,
    /// The program ended by a signal, or with an error and no answer.
    Crash,
    /// The program ran out of time.
    TimeLimit,
    /// The program ran out of memory.
    MemoryLimit,
    /// The program wrote too much.
    OutputLimit,
    /// Not run, after too many time-limits on easier boards.
    Skipped,
    /// Legal, but the solver's budget ran out before its length could be judged.
    Unproven,
    /// The judge's, the case's or the machine's fault, and never the student's.
    JudgeError,
    /// No right search of the kind that was asked for has this trace, tree or node count.
    WrongSearch,
    /// A g, h or f is not that of its board, or a heuristic overestimates.
    WrongValue,
}

impl Verdict {
    /// Whether a path with this verdict is legal from the start to the goal.
    pub fn has_legal_path(self) -> bool {
        matches!(
            self,
            Verdict::Accepted | Verdict::Suboptimal | Verdict::BadFormat | Verdict::Unproven
        )
    }

    /// Whether the judge could not tell if the answer is right.
    pub fn is_undecided(self) -> bool {
        matches!(self, Verdict::Unproven | Verdict::JudgeError)
    }
}

/// The name, as in JSON: `illegal-move`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
