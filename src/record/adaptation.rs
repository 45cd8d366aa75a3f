//! An [`Adaptation`] is the way to run a program that the judge found by trial.

use serde::{Deserialize, Serialize};

use super::shown;
use crate::lab::overrides::RunKeys;

const MAX_CANDIDATES_NAMED: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Adaptation {
    /// The best candidate's override.
    #[serde(rename = "override")]
    pub keys: RunKeys,
    /// What the submission earns with the override.
    pub score: f64,
    /// Whether the submission's results are those with the override.
    pub applied: bool,
    /// Why `--adapt` does not apply the override.
    #[serde(rename = "hindrance", default, skip_serializing_if = "Option::is_none")]
    pub why_not_applied: Option<WhyNotApplied>,
    /// Every way that was found to run the submission, from the best.
    pub candidates: Vec<CandidateRecord>,
    /// How `replace` changes the source for a probe, as a unified diff.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum WhyNotApplied {
    /// The program states a length where a path was asked for.
    LengthOnly,
    RandomStart,
    /// The program's moves begin at a probe's start, but never come near a goal.
    NeverArrives,
    /// On a case that the override fails, some run gave a right answer and then met a limit.
    StoppedAfterAnswer,
    /// A stand-in is not as deep as its case.
    ShallowStandIn,
    /// One program would stand for several that the suite asks for.
    SharedProgram,
    /// A part's entry point or input would change, and no name shows which search then runs.
    UnnamedSearch,
    /// The program scores less with the override than without.
    ScoresLess,
    /// A person gave the program another `input`.
    ContradictsOverride,
    /// Only `--adapt=best` chooses among candidates that score differently.
    CandidatesDiffer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct CandidateRecord {
    pub name: String,
    pub score: f64,
    #[serde(rename = "override")]
    pub keys: RunKeys,
}

impl Adaptation {
    /// Returns the sentence that proposes the override, for a suite that is worth `max_score`.
    pub fn describe(&self, max_score: f64) -> String {
        let (score, keys, count) = (self.score, self.keys.to_yaml(), self.candidates.len());
        let scores = format!("{} of {}", shown(score), shown(max_score));
        let mut parts = vec![format!("with this override it scores {scores}: {keys}")];
        parts.extend(self.why_not_applied.and_then(WhyNotApplied::caution).map(str::to_owned));
        if self.candidates.iter().any(|other| other.score != score) {
            let named = self.candidates.iter().take(MAX_CANDIDATES_NAMED);
            let scores = Vec::from_iter(named.map(CandidateRecord::describe)).join("; ");
            parts.push(format!("of its {count} candidates, {scores}"));
        } else if count > 1 {
            parts.push(format!("its {count} candidates all score the same"));
        }
        parts.join("; ")
    }
}

impl CandidateRecord {
    pub fn describe(&self) -> String {
        format!("{} scores {}", self.name, shown(self.score))
    }
}

impl WhyNotApplied {
    /// Returns what a person should know before accepting the override.
    pub fn caution(self) -> Option<&'static str> {
        Some(match self {
            Self::LengthOnly => "it states a length, and shows no path",
            Self::RandomStart => "it solves a random board instead of the case's",
            Self::NeverArrives => "its moves begin at the start, but lead to no goal",
            Self::StoppedAfterAnswer => {
                "it can print a right answer, but a limit or a signal then stops it"
            }
            Self::ShallowStandIn => {
                "its goal is built in, and some boards for that goal are shallower than their cases"
            }
            Self::SharedProgram => "one program stands for several that the suite asks for",
            Self::UnnamedSearch => "nothing shows that each part runs the search that it asks for",
            Self::ScoresLess => "that is less than it scores without the override",
            Self::ContradictsOverride => "the override replaces the `input` that you gave",
            Self::CandidatesDiffer => return None,
        })
    }

    /// Returns what is wrong with the program, unless the reason is only about the override.
    pub fn fault(self) -> Option<&'static str> {
        use WhyNotApplied::{ContradictsOverride, ScoresLess, UnnamedSearch};
        self.caution().filter(|_| !matches!(self, ScoresLess | ContradictsOverride | UnnamedSearch))
    }
}
