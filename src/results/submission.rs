use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CaseRecord, CaseResult, Diagnosis, ProgramRecord, Subtotal, diagnose};
use super::{rounded, subtotals};
use crate::verdict::Verdict;

/// More results of one verdict than this are one entry on the list for a person.
const MAX_LISTED: usize = 3;

/// One author's work, judged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Submission {
    pub name: String,
    pub id: Option<String>,
    pub score: f64,
    pub max_score: f64,
    /// Whether the score may be too low, because some verdict is undecided or a person must say
    /// what to judge.
    pub incomplete: bool,
    /// Why a person should look at it.
    pub needs_person: Vec<String>,
    pub diagnoses: Vec<Diagnosis>,
    /// What the verdicts earn in each folder of cases.
    #[serde(default)]
    pub subtotals: Vec<Subtotal>,
    /// Why none of it could be judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
    /// What may be to blame for its failures, other than its author.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
    /// A person's score, which stands instead of what the verdicts earn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set_score: Option<f64>,
    /// A person's words to the author.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handed_in: Option<HandedIn>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<ProgramRecord>,
    /// The arguments of `judge` that judge it again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rerun: Vec<String>,
    pub results: Vec<CaseResult>,
}

/// What a student handed in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct HandedIn {
    pub late: bool,
    /// The names of its first few files.
    pub files: Vec<String>,
    /// What was left out or renamed.
    pub remarks: Vec<String>,
    /// The same for submissions whose sources or answers are byte for byte the same.
    pub digest: Option<String>,
}

impl Submission {
    /// `results` hold one for each case.
    pub fn scored(name: String, results: Vec<CaseResult>, cases: &[CaseRecord]) -> Submission {
        Submission { name, results, ..Submission::default() }.assessed(cases)
    }

    /// With everything that follows from its results worked out anew.
    pub fn assessed(self, cases: &[CaseRecord]) -> Submission {
        let subtotals = subtotals(cases.iter().zip(&self.results));
        let total = |part: fn(&Subtotal) -> f64| rounded(subtotals.iter().map(part).sum());
        let is_open = self.results.iter().any(|result| result.verdict.is_undecided());
        let is_settled = self.set_score.is_some();
        Submission {
            score: self.set_score.unwrap_or_else(|| total(|subtotal| subtotal.score)),
            max_score: total(|subtotal| subtotal.max_score),
            incomplete: !is_settled && (is_open || self.obstacle.is_some()),
            needs_person: if is_settled { Vec::new() } else { self.questions() },
            diagnoses: diagnose(cases, &self.results),
            subtotals,
            ..self
        }
    }

    /// The cases that its author may see, and itself on those alone. Diagnoses and subtotals are
    /// drawn anew, as they would tell of the hidden boards.
    pub fn without_hidden(&self, cases: &[CaseRecord]) -> (Vec<CaseRecord>, Submission) {
        let shown = cases.iter().zip(&self.results).filter(|(case, _)| !case.hidden);
        let (cases, results): (Vec<_>, _) =
            shown.map(|(case, it)| (case.clone(), it.clone())).unzip();
        let open = Submission { results, ..self.clone() }.assessed(&cases);
        (cases, open)
    }

    fn questions(&self) -> Vec<String> {
        let mut questions = Vec::from_iter(self.obstacle.clone());
        if self.results.iter().any(|result| result.verdict != Verdict::Accepted) {
            questions.extend(self.doubts.iter().cloned());
        }
        for verdict in [Verdict::JudgeError, Verdict::Unproven, Verdict::Unreadable] {
            let results = || self.results.iter().filter(move |result| result.verdict == verdict);
            let mut each = results().map(|result| format!("{}: {}", result.case, result.message));
            match results().count() {
                ..=MAX_LISTED => questions.extend(each),
                count => questions.extend(
                    each.next().map(|first| format!("{verdict} on {count} cases, such as {first}")),
                ),
            }
        }
        questions
    }

    /// The name, with the id if there is one.
    pub fn title(&self) -> String {
        crate::intake::title(&self.name, self.id.as_deref())
    }

    pub fn is_late(&self) -> bool {
        self.handed_in.as_ref().is_some_and(|handed_in| handed_in.late)
    }

    /// How often each verdict was given.
    pub fn tally(&self) -> BTreeMap<Verdict, usize> {
        let mut tally = BTreeMap::new();
        self.results.iter().for_each(|result| *tally.entry(result.verdict).or_default() += 1);
        tally
    }

    /// The one result that stands for all, where there was nothing to run or read.
    pub fn sole_result(&self) -> Option<&CaseResult> {
        let first =
            self.results.first().filter(|_| self.program.is_some() || self.obstacle.is_some())?;
        let is_same = |result: &CaseResult| result.run.is_none() && result.message == first.message;
        self.results.iter().all(is_same).then_some(first)
    }
}
