//! What the plain-text reports say about the override that the judge found.

use super::text::visible;
use crate::record::Submission;

/// The override, each candidate's score and the change to the source, if there is an override.
pub fn lines(submission: &Submission) -> Vec<String> {
    let Some(adaptation) = &submission.adaptation else { return Vec::new() };
    let mut lines = vec![if adaptation.applied {
        format!("adapted: {}", adaptation.keys.to_yaml())
    } else {
        format!(
            "not adapted: {}",
            crate::grade::proposal_question(adaptation, submission.max_score)
        )
    }];
    if adaptation.applied && adaptation.candidates.len() > 1 {
        let candidates = adaptation.candidates.iter();
        lines.extend(candidates.map(|other| format!("  {} scores {}", other.name, other.score)));
    }
    let diff = adaptation.diff.iter().flat_map(|diff| diff.lines());
    lines.extend(diff.map(|line| format!("  {}", line.replace('\t', "    "))));
    lines.iter().map(|line| visible(line)).collect()
}
