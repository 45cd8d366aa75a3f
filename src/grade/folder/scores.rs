//! Finds the scores that a new run changes.

use std::collections::HashMap;

use serde::Deserialize;

use crate::record::Results;

#[derive(Clone, Debug, PartialEq)]
pub struct ScoreChange {
    pub student: String,
    pub before: Score,
    /// Absent for a student who is no longer in the class.
    pub after: Option<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Score {
    pub score: f64,
    pub max_score: f64,
}

/// Reading no more than this is much quicker than reading the whole record.
#[derive(Deserialize)]
struct StoredScores {
    submissions: Vec<StoredScore>,
}

#[derive(Deserialize)]
struct StoredScore {
    name: String,
    id: Option<String>,
    score: f64,
    max_score: f64,
}

/// `earlier` is the JSON of the results that `results` replace.
pub fn changes(earlier: &[u8], results: &Results) -> serde_json::Result<Vec<ScoreChange>> {
    let now: HashMap<_, _> =
        results.submissions.iter().map(|student| ((&student.name, &student.id), student)).collect();
    let change = |StoredScore { name, id, score, max_score }| {
        let before = Score { score, max_score };
        let after = now
            .get(&(&name, &id))
            .map(|student| Score { score: student.score, max_score: student.max_score });
        let student = crate::intake::download::title(&name, id.as_deref());
        (after != Some(before)).then_some(ScoreChange { student, before, after })
    };
    let StoredScores { submissions } = serde_json::from_slice(earlier)?;
    Ok(submissions.into_iter().filter_map(change).collect())
}
