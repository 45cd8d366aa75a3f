//! One author's work with its score, its diagnoses and how it was graded.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::question::published;
use super::{
    Adaptation, CaseRecord, CaseResult, Cause, Concern, ProgramRecord, Question, is_default,
    rounded,
};
use crate::intake::download::{Person, Platform};
use crate::lab::overrides::{Adjustment, Decision, StudentName, Ties};
use crate::texts::{Locale, text};

/// The verdicts on one author's work, before they are scored. It is not stored: `grade/score.rs`
/// makes a [`Submission`] of it.
#[derive(Clone, Debug, Default)]
pub struct JudgedWork {
    /// One for each case.
    pub results: Vec<CaseResult>,
    pub causes: Vec<Cause>,
    pub program: Option<ProgramRecord>,
    pub adaptation: Option<Adaptation>,
    pub probe_runs: usize,
}

impl JudgedWork {
    /// What the verdicts earn.
    pub fn score(&self, cases: &[CaseRecord]) -> f64 {
        let judged = cases.iter().zip(&self.results);
        rounded(judged.map(|(case, result)| case.computed_points(result)).sum())
    }

    /// Whether something kept the work from being judged.
    pub fn has_obstacle(&self) -> bool {
        self.causes.iter().any(|cause| match cause {
            Cause::NothingToJudge(_) | Cause::UnclearEntryPoint(_) => true,
            Cause::TypedAnswersBesideProgram => true,
            Cause::Recorded(concern) => concern.kind.is_obstacle(),
            _ => false,
        })
    }

    /// The override that the judge found, if it is only proposed.
    pub fn proposal(&self) -> Option<&Adaptation> {
        self.adaptation.as_ref().filter(|adaptation| !adaptation.applied)
    }
}

impl From<Submission> for JudgedWork {
    fn from(stored: Submission) -> JudgedWork {
        let Submission { results, concerns, program, adaptation, probe_runs, .. } = stored;
        let causes = concerns.into_iter().map(Cause::Recorded).collect();
        JudgedWork { results, causes, program, adaptation, probe_runs }
    }
}

/// One author's work, judged and scored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Submission {
    pub name: String,
    pub id: Option<String>,
    /// The score that counts, with all that a person has decided.
    pub score: f64,
    pub max_score: f64,
    /// What the verdicts alone earn.
    #[serde(default)]
    pub computed_score: f64,
    /// In a class, whether a question is open. Otherwise, whether the judge could not do its job.
    pub incomplete: bool,
    #[serde(flatten, with = "published")]
    #[cfg_attr(test, schemars(with = "published::Questions"))]
    pub questions: Vec<Question>,
    pub diagnoses: Vec<Diagnosis>,
    /// The points of each part or folder of cases and of each mark, what lateness cost, and then
    /// what a person added or took away.
    #[serde(default)]
    pub subtotals: Vec<Subtotal>,
    /// One for each item of the rubric.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<ItemRecord>,
    /// Present where the suite has a late rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lateness: Option<Lateness>,
    /// What was noticed about the work as a whole, whether or not a person has decided since.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub concerns: Vec<Concern>,
    /// A person's score, which stands instead of what the cases and the marks earn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_score: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjust: Option<Adjustment>,
    /// Whether a person has looked, and let the score stand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub confirmed: bool,
    /// A person's words to the author.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<HandedIn>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub graded_with: Option<GradedWith>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<ProgramRecord>,
    /// The override that the judge found for a mismatched program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adaptation: Option<Adaptation>,
    /// How many trial runs the search for an override took.
    #[serde(default, skip_serializing_if = "is_default")]
    pub probe_runs: usize,
    /// The arguments of `judge` that judge the submission again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rerun: Vec<String>,
    /// One for each `--tolerance`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effort: Vec<EffortCheck>,
    pub results: Vec<CaseResult>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Subtotal {
    /// The first piece of its cases' ids, which is empty at the top of the suite, or an item's name.
    pub folder: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: SubtotalKind,
    pub score: f64,
    pub max_score: f64,
    /// Whether this is no folder, but the difference that `score` and `adjust` make.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_hand: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SubtotalKind {
    #[default]
    Folder,
    Part,
    Rubric,
    Late,
}

/// An item of the rubric, with one student's mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ItemRecord {
    pub item: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Null until a person has given a mark.
    pub points: Option<f64>,
    pub max_points: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Lateness {
    /// The days begun after the deadline. While these are in doubt, the fewest that are possible.
    pub days: u32,
    /// The points that the days cost.
    pub cost: f64,
    /// Whether a person gave the days.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_hand: bool,
}

/// What a student handed in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct HandedIn {
    /// Whether the platform marks the work as late.
    pub late: bool,
    /// When the graded attempt was handed in, where the platform states that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The names of its first few files.
    pub files: Vec<String>,
    /// What was left out or renamed.
    pub remarks: Vec<String>,
    /// It is the same for submissions whose sources or answers are byte for byte the same.
    pub digest: Option<String>,
    /// A digest of all its files and their names, which a decision gives as `work`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work: Option<String>,
    /// The platform that named its files. A teacher's pattern counts as plain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<Platform>,
    /// What the student's login or email address may be, from the likeliest.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub logins: Vec<String>,
    /// A group's members, where the download lists them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Person>,
    /// The name of its folder in a Moodle download.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moodle_folder: Option<String>,
}

/// What a later command needs in order to apply decisions without grading the student again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct GradedWith {
    /// A digest of the cases and of their settings, apart from those that only score.
    pub cases: String,
    /// A digest of the judge's executable.
    pub judge: String,
    /// A digest of the keys in `decisions.yaml` that say how to run or read the work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_keys: Option<String>,
    /// A digest of such keys in `--overrides`. It is present even if there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overridden_keys: Option<String>,
    /// What `--overrides` decided, which wins over `decisions.yaml`.
    #[serde(skip_serializing_if = "is_default")]
    pub overrides: Decision,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overrides_entry: Option<TiedEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decisions_entry: Option<TiedEntry>,
    /// Whether `--only` kept these results, although the work, the cases or the judge had changed.
    #[serde(skip_serializing_if = "is_default")]
    pub is_outdated: bool,
}

/// What a student's entry in one file was decided about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct TiedEntry {
    /// A digest of the entry as it was written. An edit changes it, and so renews the ties.
    pub revision: String,
    /// The entry's `work` key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written_work: Option<String>,
    pub ties: Ties,
    /// The parts whose ties are broken.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub set_aside: Vec<EntryPart>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum EntryPart {
    Whole,
    /// `score` and `confirmed`.
    Score,
    /// The `points` of the case with this id.
    Points(String),
    /// The mark for the item with this name.
    Mark(String),
}

impl Submission {
    /// The name, with the id if there is one.
    pub fn title(&self) -> String {
        self.student_name().title()
    }

    pub fn student_name(&self) -> StudentName<'_> {
        StudentName { name: &self.name, id: self.id.as_deref() }
    }

    /// Whether something kept the work from being judged.
    pub fn has_obstacle(&self) -> bool {
        self.concerns.iter().any(|concern| concern.kind.is_obstacle())
    }

    /// The override that the judge found, if it is only proposed.
    pub fn proposal(&self) -> Option<&Adaptation> {
        self.adaptation.as_ref().filter(|adaptation| !adaptation.applied)
    }

    /// The digest of all that was handed in.
    pub fn work(&self) -> Option<&str> {
        self.handed_in.as_ref()?.work.as_deref()
    }

    pub fn is_late(&self) -> bool {
        match self.lateness {
            Some(Lateness { days, by_hand, .. }) if by_hand || days > 0 => days > 0,
            _ => self.handed_in.as_ref().is_some_and(|handed_in| handed_in.late),
        }
    }

    /// The subtotals of the cases, by part or by folder.
    pub fn folder_subtotals(&self) -> impl Iterator<Item = &Subtotal> {
        let of_cases = [SubtotalKind::Folder, SubtotalKind::Part];
        self.subtotals.iter().filter(move |it| !it.by_hand && of_cases.contains(&it.kind))
    }

    pub fn parts(&self) -> impl Iterator<Item = &Subtotal> {
        self.subtotals.iter().filter(|subtotal| subtotal.kind == SubtotalKind::Part)
    }

    /// The most that the verdicts can earn.
    pub fn cases_maximum(&self) -> f64 {
        rounded(self.max_score - self.marks.iter().map(|item| item.max_points).sum::<f64>())
    }

    /// The difference that `score` and `adjust` make.
    pub fn points_by_hand(&self) -> f64 {
        let others = self.subtotals.iter().filter(|subtotal| !subtotal.by_hand);
        let difference = self.score - others.map(|subtotal| subtotal.score).sum::<f64>();
        // Each subtotal is rounded, so thirds leave some millionths over.
        if difference.abs() < 1e-4 { 0.0 } else { rounded(difference) }
    }

    /// What the verdicts earn, where a person has set or adjusted any points.
    pub fn overruled_score(&self) -> Option<f64> {
        let has_set_points = self.results.iter().any(|result| result.set_points.is_some());
        let is_overruled = self.set_score.is_some() || self.adjust.is_some() || has_set_points;
        is_overruled.then_some(self.computed_score)
    }
}

impl Subtotal {
    pub fn title(&self) -> &str {
        if self.folder.is_empty() { "(top folder)" } else { &self.folder }
    }
}

/// A likely cause of some failures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Diagnosis {
    pub code: DiagnosisCode,
    /// The cause and its evidence, in one sentence.
    pub message: String,
    /// What to look for in the code.
    #[serde(default)]
    pub advice: String,
    /// The ids of the failed cases that it explains, from the simplest. No case is under two.
    #[serde(default)]
    pub cases: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum DiagnosisCode {
    IgnoresInput,
    PrintsSearchOrder,
    RowWrap,
    FixedGoal,
    WrongParity,
    NeverExits,
    NotShortestSearch,
    Overestimates,
    GivesUp,
    TooSlow,
    StartIsGoal,
    NoParityCheck,
    CountsBlank,
    IgnoresG,
    ExpandsTwice,
    MakesNoMove,
}

impl DiagnosisCode {
    /// The fault in a few words that a beginner knows.
    pub fn title(self, locale: Locale) -> String {
        text!(locale, &format!("diagnosis-{self}-title"))
    }

    /// Where to look for the fault in a program.
    pub fn advice(self, locale: Locale) -> String {
        text!(locale, &format!("diagnosis-{self}-advice"))
    }

    /// The advice for a student who handed in only answers.
    pub fn advice_without_a_program(self, locale: Locale) -> String {
        text!(locale, &format!("diagnosis-{self}-by-hand"))
    }
}

/// The name, as in JSON.
impl fmt::Display for DiagnosisCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One `--tolerance`, checked over the cases that the submission and its baseline both accepted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EffortCheck {
    /// `cpu` in seconds, `memory` in bytes, or the name of a stat.
    #[cfg_attr(test, schemars(with = "String"))]
    pub measure: Measure,
    /// The greatest ratio of `now` to `before` that passes.
    pub tolerance: f64,
    pub status: EffortStatus,
    /// The baseline's sum, or for memory its peak.
    pub before: f64,
    pub now: f64,
    /// How many cases have a value on both sides. The totals are over these.
    pub cases: usize,
    /// How many have a value only in the baseline.
    pub only_before: usize,
    /// How many have a value only in this run.
    pub only_now: usize,
    /// The case whose value grew by the most, if any grew.
    pub worst: Option<Growth>,
    /// How often each case was run for this check. A case's least time counts.
    pub rounds: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Growth {
    pub case: String,
    pub before: f64,
    pub now: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum EffortStatus {
    Within,
    Exceeded,
    /// Both totals are so small that their ratio is noise.
    TooSmall,
    /// No case has both values, or this run lacks one that the baseline has.
    Unrecorded,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Cpu,
    Memory,
    #[serde(untagged)]
    Stat(String),
}

impl Measure {
    /// The least total that can be told from noise. A stat is exact.
    pub fn least_measurable(&self) -> f64 {
        match self {
            Measure::Cpu => 0.1,
            Measure::Memory => f64::from(8 << 20),
            Measure::Stat(_) => 0.0,
        }
    }
}

impl From<String> for Measure {
    fn from(name: String) -> Measure {
        match name.as_str() {
            "cpu" => Measure::Cpu,
            "memory" => Measure::Memory,
            _ => Measure::Stat(name),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
