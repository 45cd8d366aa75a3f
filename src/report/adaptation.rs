//! What the plain-text reports say about the override that the judge found.

use super::text::visible;
use crate::record::Submission;

/// Returns the override, each candidate's score and the change to the source, or no lines if the
/// judge found no override.
pub fn lines(submission: &Submission) -> Vec<String> {
    let Some(adaptation) = &submission.adaptation else { return Vec::new() };
    let mut lines = vec![if adaptation.applied {
        format!("adapted: {}", adaptation.keys.to_yaml())
    } else {
        format!("not adapted: {}", adaptation.describe(submission.max_score))
    }];
    if adaptation.applied && adaptation.candidates.len() > 1 {
        lines.extend(adaptation.candidates.iter().map(|other| format!("  {}", other.describe())));
    }
    let diff = adaptation.diff.iter().flat_map(|diff| diff.lines());
    lines.extend(diff.map(|line| format!("  {}", line.replace('\t', "    "))));
    lines.iter().map(|line| visible(line)).collect()
}
