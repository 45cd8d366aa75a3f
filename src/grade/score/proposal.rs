//! What a proposed override means for a submission's questions and diagnoses.

use tile_core::verdict::Verdict;

use crate::record::{Adaptation, Diagnosis, DiagnosisCode, Hindrance, Submission};

const MAX_CANDIDATES_NAMED: usize = 6;

pub fn question(proposal: &Adaptation, max_score: f64) -> String {
    let (score, keys) = (proposal.score, proposal.keys.to_yaml());
    let mut message = format!("with this override it scores {score} of {max_score}: {keys}");
    let caution = match proposal.hindrance {
        Some(Hindrance::ScoresLess) => Some("that is less than it scores without"),
        Some(Hindrance::ContradictsOverride) => {
            Some("that replaces the `input` that was given for it")
        }
        other => other.and_then(Hindrance::fault),
    };
    message.extend(caution.map(|caution| format!("; {caution}")));
    let count = proposal.candidates.len();
    if proposal.candidates.iter().any(|other| other.score != score) {
        let scores = proposal
            .candidates
            .iter()
            .map(|other| format!("{} scores {}", other.name, other.score));
        let named = Vec::from_iter(scores.take(MAX_CANDIDATES_NAMED)).join("; ");
        message.push_str(&format!("; of its {count} candidates, {named}"));
    } else if count > 1 {
        message.push_str(&format!("; its {count} candidates all score the same"));
    }
    message
}

/// The verdicts of a program that got the wrong input say nothing about its search. So only those
/// diagnoses stand that the probes have borne out.
pub fn corrected_diagnoses(submission: &Submission, proposal: &Adaptation) -> Vec<Diagnosis> {
    let has_own_start = proposal.keys.replace.is_some() || proposal.keys.start.is_some();
    let holds = |diagnosis: &&Diagnosis| match diagnosis.code {
        DiagnosisCode::IgnoresInput => has_own_start,
        DiagnosisCode::FixedGoal => proposal.keys.goal.is_some(),
        _ => false,
    };
    let mut diagnoses = Vec::from_iter(submission.diagnoses.iter().filter(holds).cloned());
    if let Some(goal) = proposal.keys.goal.as_ref().filter(|_| diagnoses.is_empty()) {
        let failed = submission.results.iter().filter(|result| result.verdict != Verdict::Accepted);
        diagnoses.push(Diagnosis {
            code: DiagnosisCode::FixedGoal,
            message: format!("It has a goal built in: on trial boards, it heads for {goal}."),
            advice: crate::grade::diagnose::advice(DiagnosisCode::FixedGoal).into(),
            cases: failed.map(|result| result.case.clone()).collect(),
        });
    }
    diagnoses
}
