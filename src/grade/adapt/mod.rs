//! Finds out by trial how to run a program that does not fit the suite as it is specified.
//!
//! 1. [`clues`] reads the submission's source, README and sample files.
//! 2. [`search`] tries [`convention`]s on probes, which are boards outside the suite. It begins
//!    with the [`guesses`] that the [`catalogue`] and the clues make likeliest, and each run's
//!    [`observation`] suggests more: the answer to a prompt, a missing file, another goal.
//! 3. [`discover`] searches each entry point, and makes a candidate of each algorithm on offer.
//! 4. [`ranking`] grades each candidate on the whole suite or, through [`parts`], on each part that
//!    asks for its [`algorithm`]. [`adapt`] proposes or applies the best.
//!
//! Probes only choose the override. A score always comes from an ordinary run with that override.

mod algorithm;
mod catalogue;
mod clues;
mod convention;
mod dialogue;
mod discover;
mod guesses;
mod observation;
mod parts;
mod prober;
mod ranking;
mod search;
mod usage;

use std::io;

pub use self::ranking::AdaptMode;
use self::ranking::{CandidateGrader, GradedCandidate, Ranking, find_candidates, is_worth_probing};
use crate::judge::{ProgramJob, ProgramSource};
use crate::lab::overrides::RunKeys;
use crate::record::{Adaptation, Cause, JudgedWork, WhyNotApplied};

/// If the program failed with the lab's input, looks for an override. `specified` are its results
/// with the keys that a person has `given`. Returns the results to grade.
pub fn adapt(
    job: &ProgramJob<'_>,
    mut specified: JudgedWork,
    given: &RunKeys,
    mode: AdaptMode,
) -> io::Result<JudgedWork> {
    let ranking = if mode == AdaptMode::Never {
        None
    } else if job.suite.records.iter().any(|case| case.part.is_some()) {
        parts::rank(job, &mut specified, given, mode)?
    } else if is_worth_probing(job, &specified) {
        let candidates = find_candidates(job, &mut specified, given, false)?;
        CandidateGrader { job, given, specified: &specified, as_override: &RunKeys::clone }
            .rank(candidates, mode)?
    } else {
        None
    };
    let Some(Ranking { best, candidates, why_not_applied }) = ranking else { return Ok(specified) };
    let GradedCandidate { candidate, work, score } = best;
    let applied = why_not_applied.is_none() && mode != AdaptMode::Propose;

    // In `run`, an override that scores 0 is still applied, so that the author sees the faults.
    let is_students = matches!(*job.source, ProgramSource::HandedIn { .. });
    if score == 0.0 && (is_students || !applied) {
        let fault = why_not_applied.and_then(WhyNotApplied::fault);
        specified.causes.extend(fault.map(|fault| Cause::Mismatched(fault.into())));
        return Ok(specified);
    }
    let (keys, diff, probe_runs) = (candidate.keys, candidate.diff, specified.probe_runs);
    let adaptation = Some(Adaptation { keys, score, applied, why_not_applied, candidates, diff });
    Ok(JudgedWork { adaptation, probe_runs, ..if applied { work } else { specified } })
}
