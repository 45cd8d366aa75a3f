use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CaseRecord, CaseResult, Diagnosis, ProgramRecord, diagnose};
use crate::verdict::Verdict;

/// One author's work, judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub name: String,
    pub id: Option<String>,
    pub score: f64,
    pub max_score: f64,
    /// Whether the score may be too low, because some verdict is undecided or a person must say
    /// what to run.
    pub incomplete: bool,
    /// Why a person should look at it.
    pub needs_person: Vec<String>,
    pub diagnoses: Vec<Diagnosis>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<ProgramRecord>,
    pub results: Vec<CaseResult>,
}

impl Submission {
    /// `results` hold one for each case.
    pub fn scored(name: String, results: Vec<CaseResult>, cases: &[CaseRecord]) -> Submission {
        let (mut score, mut max_score) = (0.0, 0.0);
        for (case, result) in cases.iter().zip(&results) {
            score += case.points_for(result.verdict);
            max_score += case.points;
        }
        let unreadable = results.iter().filter(|result| result.verdict == Verdict::Unreadable);
        Submission {
            name,
            id: None,
            score: rounded(score),
            max_score: rounded(max_score),
            incomplete: results.iter().any(|result| result.verdict.is_undecided()),
            needs_person: unreadable
                .map(|result| format!("{}: {}", result.case, result.message))
                .collect(),
            diagnoses: diagnose(cases, &results),
            program: None,
            results,
        }
    }

    /// How often each verdict was given.
    pub fn tally(&self) -> BTreeMap<Verdict, usize> {
        let mut tally = BTreeMap::new();
        self.results.iter().for_each(|result| *tally.entry(result.verdict).or_default() += 1);
        tally
    }
}

/// Three tenths must not print as 0.30000000000000004.
fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}
