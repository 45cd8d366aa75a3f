//! Grades each candidate on the cases, and says whether the best can be applied without a person.

use std::io;

use serde::{Deserialize, Serialize};
use tile_core::answer::{Asked, Take};
use tile_core::verdict::{Format, Verdict};
use tile_reader::Note;
use tile_runner::digest;

use super::discover::{Candidate, discover, is_garbled};
use crate::grade::diagnose::diagnose;
use crate::grade::questions::is_mismatched;
use crate::judge::{Event, ProgramJob};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::InputKeys;
use crate::record::{CandidateRecord, Cause, DiagnosisCode, JudgedWork, WhyNotApplied};

/// What to do about a program that is mismatched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AdaptMode {
    Never,
    /// Find an override, and ask.
    Propose,
    /// Apply the override, unless there are candidates that score differently.
    Apply,
    ApplyBest,
}

/// The best way that was found to run a program.
pub struct Ranking {
    pub best: GradedCandidate,
    /// From the best.
    pub candidates: Vec<CandidateRecord>,
    pub why_not_applied: Option<WhyNotApplied>,
}

/// Returns the ways to run the program that probes find, or found in an earlier run. Adds the
/// runs that this took, and any reason why there are none, to the `specified` work.
pub fn find_candidates(
    job: &ProgramJob<'_>,
    specified: &mut JudgedWork,
    given: &RunKeys,
    lacks_main: bool,
) -> io::Result<Vec<Candidate>> {
    let name = &format!("discovery {}", job.suite.first_settings().part.unwrap_or_default());
    let discovery = match job.recall(name, given) {
        Some(discovery) => discovery,
        None => match discover(job, given, lacks_main) {
            Ok(discovery) if discovery.depends_on_the_machine => discovery,
            Ok(discovery) => job.keep(name, given, &discovery).map(|()| discovery)?,
            Err(failure) => {
                specified.causes.push(Cause::ProbeFailed(failure));
                return Ok(Vec::new());
            }
        },
    };
    specified.probe_runs += discovery.runs;
    if let Some((obstacle, main)) = discovery.obstacle.filter(|_| discovery.candidates.is_empty()) {
        let main = main.map(|main| main + ": ").unwrap_or_default();
        let message = format!("{main}{obstacle}, and prints no answer that follows its input");
        specified.causes.push(Cause::Mismatched(message));
    }
    Ok(discovery.candidates)
}

pub fn is_worth_probing(job: &ProgramJob<'_>, specified: &JudgedWork) -> bool {
    let mut settings = job.suite.solved_cases.iter().map(|solved| &solved.case.settings);
    let does_not_build = !specified.has_obstacle()
        && verdicts(specified).all(|verdict| verdict == Verdict::BuildFailed);
    let is_excluded = does_not_build
        || verdicts(specified).any(|verdict| verdict == Verdict::JudgeError)
        || settings.any(|settings| settings.format == Format::Strict);
    // A program can follow its input, and yet say "no answer" in another encoding.
    let lacks_encoding = specified.program.iter().any(|program| is_garbled(&program.repairs))
        && verdicts(specified).any(|verdict| verdict == Verdict::Unreadable);
    !is_excluded && (lacks_encoding || is_mismatched(specified, &job.suite.records))
}

fn verdicts(work: &JudgedWork) -> impl Iterator<Item = Verdict> {
    work.results.iter().map(|result| result.verdict)
}

/// A candidate with its results on all the cases.
pub struct GradedCandidate {
    pub candidate: Candidate,
    pub work: JudgedWork,
    pub score: f64,
}

impl GradedCandidate {
    /// Of candidates with one score, the better is the one that proves more.
    fn rank(&self) -> (f64, bool, bool) {
        let Candidate { keys, arrives, .. } = &self.candidate;
        (self.score, *arrives, keys.answer != Some(Asked::Length) && keys.start.is_none())
    }

    fn record(&self) -> CandidateRecord {
        let Candidate { name, keys, .. } = &self.candidate;
        let main = self.work.program.as_ref().and_then(|program| program.main.clone());
        let name =
            if name.is_empty() { main.unwrap_or("the program".into()) } else { name.join(", ") };
        CandidateRecord { name, score: self.score, keys: keys.clone() }
    }
}

pub struct CandidateGrader<'a> {
    pub job: &'a ProgramJob<'a>,
    pub given: &'a RunKeys,
    /// The results with the `given` keys.
    pub specified: &'a JudgedWork,
    /// Turns a candidate's keys into the override that a person would write for them.
    pub as_override: &'a dyn Fn(&RunKeys) -> RunKeys,
}

impl CandidateGrader<'_> {
    /// Returns nothing if no candidate needs another override. Such a program follows the probes,
    /// and fails for a fault in its search.
    pub fn rank(&self, candidates: Vec<Candidate>, mode: AdaptMode) -> io::Result<Option<Ranking>> {
        let mut graded = Vec::new();
        for candidate in candidates {
            graded.extend(self.grade_each_reading(candidate)?);
        }
        if graded.iter().all(|graded| graded.candidate.keys == *self.given) {
            return Ok(None);
        }
        graded.sort_by(|a, b| b.rank().partial_cmp(&a.rank()).expect("scores are numbers"));
        let why_not_applied = self.why_not_applied(&graded, mode);
        let candidates = graded.iter().map(GradedCandidate::record).collect();
        let mut best = graded.swap_remove(0);
        best.work.results.iter_mut().for_each(|result| result.add_note(Note::Adapted));
        Ok(Some(Ranking { best, candidates, why_not_applied }))
    }

    /// Grades each way to read the candidate's output. A program that prints its search in the
    /// place of a path may still state the length.
    fn grade_each_reading(&self, candidate: Candidate) -> io::Result<Vec<GradedCandidate>> {
        let whole = self.grade_with_needed_encoding(candidate)?;
        let for_length =
            whole.candidate.changed("its length", |keys| keys.answer = Some(Asked::Length));
        let mut graded = self.grade_each_take(whole)?;
        let mut diagnoses =
            graded.iter().flat_map(|one| diagnose(&self.job.suite.records, &one.work.results));
        if diagnoses.any(|diagnosis| diagnosis.code == DiagnosisCode::PrintsSearchOrder) {
            let best = graded.iter().map(|other| other.score).fold(0.0, f64::max);
            let lengths = self.grade_each_take(self.grade(for_length)?)?;
            graded.extend(lengths.into_iter().filter(|length| length.score > best));
        }
        Ok(graded)
    }

    /// The encoding in which a program was probed is only a guess, so the candidate keeps it only
    /// if it changes a verdict and costs no points.
    fn grade_with_needed_encoding(&self, candidate: Candidate) -> io::Result<GradedCandidate> {
        let mut without = candidate.clone();
        without.keys.encoding = self.given.encoding;
        let without = self.grade(without)?;
        let passes_all = verdicts(&without.work).all(|verdict| verdict == Verdict::Accepted);
        if passes_all || candidate.keys.encoding == self.given.encoding {
            return Ok(without);
        }
        let with = self.grade(candidate)?;
        let helps = with.score >= without.score && verdicts(&with.work).ne(verdicts(&without.work));
        Ok(if helps { with } else { without })
    }

    /// A candidate that prints several answers that differ becomes two: the first, and the last.
    fn grade_each_take(&self, whole: GradedCandidate) -> io::Result<Vec<GradedCandidate>> {
        if !whole.work.results.iter().any(|result| result.has_several_answers()) {
            return Ok(vec![whole]);
        }
        let taking =
            |name, take| self.grade(whole.candidate.changed(name, |keys| keys.take = Some(take)));
        Ok(vec![taking("take: first", Take::First)?, taking("take: last", Take::Last)?])
    }

    fn grade(&self, mut candidate: Candidate) -> io::Result<GradedCandidate> {
        let cases = &self.job.suite.records;
        let work = if candidate.keys == *self.given {
            self.specified.clone()
        } else {
            // The override then earns the same, whether the judge applies it or a person copies it.
            if cases.iter().any(|case| case.adapted_credit.is_some()) {
                candidate.keys.is_adapted = Some(true);
            }
            (self.job.listener)(Event::Judging(cases.len()));
            let keys = (self.as_override)(&candidate.keys);
            self.job.run(&keys, &digest::of(&keys))?
        };
        Ok(GradedCandidate { candidate, score: work.score(cases), work })
    }

    /// Returns why the best of `graded`, which comes first, is left to a person even with `--adapt`.
    fn why_not_applied(
        &self,
        graded: &[GradedCandidate],
        mode: AdaptMode,
    ) -> Option<WhyNotApplied> {
        let (GradedCandidate { candidate: best, work, score }, given) = (&graded[0], self.given);
        let has_note = |note| work.results.iter().any(|result| result.notes.contains(&note));
        let all_runs = graded.iter().map(|other| &other.work).chain([self.specified]);
        let loses_right_answer = all_runs
            .flat_map(|other| other.results.iter().zip(verdicts(work)))
            .any(|(other, best)| other.was_stopped_after_answer() && best != Verdict::Accepted);
        let replaces_input = given.input != InputKeys::default() && best.keys.input != given.input;
        let scores_differ = graded.iter().any(|other| other.score != *score);
        let reasons = [
            (best.keys.start != given.start, WhyNotApplied::RandomStart),
            (best.keys.answer != given.answer, WhyNotApplied::LengthOnly),
            (!best.arrives, WhyNotApplied::NeverArrives),
            (has_note(Note::ShallowStandIn), WhyNotApplied::ShallowStandIn),
            (has_note(Note::SharedProgram), WhyNotApplied::SharedProgram),
            (loses_right_answer, WhyNotApplied::StoppedAfterAnswer),
            (*score < self.specified.score(&self.job.suite.records), WhyNotApplied::ScoresLess),
            (replaces_input, WhyNotApplied::ContradictsOverride),
            (scores_differ && mode != AdaptMode::ApplyBest, WhyNotApplied::CandidatesDiffer),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }
}
