//! Grades each candidate as a whole, and proposes or applies the best.

use std::io;

use tile_core::verdict::{Format, Verdict};
use tile_reader::Note;
use tile_runner::digest;

use super::candidates::RunCandidate;
use super::discover::{self, Discovery};
use super::written::{read_keys, write_keys};
use crate::grade::score::is_mismatched;
use crate::grade::{Purpose, assess};
use crate::judge::{Event, ProgramJob, ProgramSource};
use crate::lab::overrides::RunKeys;
use crate::record::{
    Adaptation, CandidateRecord, Concern, DiagnosisCode, Hindrance, OverrideKeys, QuestionKind,
    Submission,
};

/// What to do about a program that is mismatched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdaptMode {
    Never,
    /// Find an override, and ask.
    Propose,
    /// Apply it, unless there are candidates that score differently.
    Apply,
    ApplyBest,
}

struct GradedCandidate {
    candidate: RunCandidate,
    submission: Submission,
}

impl ProgramJob<'_> {
    /// Takes `specified`, the results with the keys `own`, and gives those that count.
    pub fn adapt(
        &self,
        specified: Submission,
        own: &RunKeys,
        mode: AdaptMode,
    ) -> io::Result<Submission> {
        let mut specified = assess(specified, &self.suite.records, Purpose::Checking);
        if mode == AdaptMode::Never || !self.is_worth_probing(&specified) {
            return Ok(specified);
        }
        let discovery = match self.discovery(own)? {
            Ok(discovery) => discovery,
            Err(failure) => {
                let message = format!("the search for its input stopped: {failure}");
                specified.concerns.push(Concern::new(QuestionKind::JudgeError, message));
                return Ok(specified);
            }
        };
        specified.probe_runs = discovery.runs;
        if let Some((obstacle, main)) =
            discovery.obstacle.filter(|_| discovery.candidates.is_empty())
        {
            let message = main.map_or(obstacle.to_string(), |main| format!("{main}: {obstacle}"));
            specified.concerns.push(Concern::new(QuestionKind::Mismatched, message));
        }
        let own_keys = write_keys(own);
        let mut graded = Vec::new();
        for candidate in discovery.candidates {
            let whole = if candidate.keys == own_keys {
                Some(GradedCandidate { candidate, submission: specified.clone() })
            } else {
                self.grade_candidate(candidate)?
            };
            if let Some(whole) = whole {
                graded.extend(self.with_each_reading(whole)?);
            }
        }
        // A program that follows the probes as it is has a fault of its own.
        if graded.iter().all(|graded| graded.candidate.keys == own_keys) {
            return Ok(specified);
        }
        graded.sort_by(|a, b| b.rank().partial_cmp(&a.rank()).expect("scores are numbers"));
        let best = &graded[0];

        let hindrance = hindrance(&graded, &specified, &own_keys, mode);
        let applied = hindrance.is_none() && mode != AdaptMode::Propose;
        // One's own faulty program is still worth adapting, to see its faults.
        let is_graded = matches!(self.source, ProgramSource::HandedIn { .. });
        if best.submission.score == 0.0 && (is_graded || !applied) {
            let fault = hindrance.and_then(Hindrance::fault);
            specified.concerns.extend(fault.map(|it| Concern::new(QuestionKind::Mismatched, it)));
            return Ok(specified);
        }
        let adaptation = Adaptation {
            keys: best.candidate.keys.clone(),
            score: best.submission.score,
            applied,
            hindrance,
            candidates: graded.iter().map(GradedCandidate::record).collect(),
            diff: discovery
                .diffs
                .get(best.candidate.keys.replace.as_deref().unwrap_or_default())
                .cloned(),
        };
        let mut counted = specified;
        if applied {
            counted = graded.swap_remove(0).submission;
            counted.results.iter_mut().for_each(|result| result.add_note(Note::Adapted));
        }
        Ok(Submission { adaptation: Some(adaptation), probe_runs: discovery.runs, ..counted })
    }

    fn is_worth_probing(&self, specified: &Submission) -> bool {
        let mut settings = self.suite.solved_cases.iter().map(|solved| &solved.case.settings);
        let verdicts = || specified.results.iter().map(|result| result.verdict);
        let does_not_build = specified.obstacle.is_none()
            && verdicts().all(|verdict| verdict == Verdict::BuildFailed);
        let is_excluded = does_not_build
            || verdicts().any(|verdict| verdict == Verdict::JudgeError)
            || settings.any(|settings| settings.format == Format::Strict);
        // A program can follow its input, and yet say "no answer" in another encoding.
        let mut repairs = specified.program.iter().flat_map(|program| &program.repairs);
        let is_garbled = repairs.any(|repair| repair.code == "bad-encoding")
            && verdicts().any(|verdict| verdict == Verdict::Unreadable);
        !is_excluded && (is_garbled || is_mismatched(specified, &self.suite.records))
    }

    /// The inner error is a failure of the machine's during a probe.
    fn discovery(&self, own: &RunKeys) -> io::Result<Result<Discovery, String>> {
        let key = digest::of((self.cache_key(own), self.suite.digest()));
        if let Some(discovery) = self.cache.recall_discovery(&key) {
            return Ok(Ok(discovery.clone()));
        }
        let found = discover::discover(self, own);
        if let Ok(discovery) = &found
            && !discovery.depends_on_the_machine
        {
            self.cache.keep_discovery(&key, discovery)?;
        }
        Ok(found)
    }

    /// A program that prints its search in the place of a path may still state the length.
    fn with_each_reading(&self, whole: GradedCandidate) -> io::Result<Vec<GradedCandidate>> {
        let for_length =
            whole.candidate.changed("its length", |keys| keys.answer = Some("length".into()));
        let mut graded = self.with_each_take(whole)?;
        if graded.iter().any(GradedCandidate::prints_search_order)
            && let Some(whole) = self.grade_candidate(for_length)?
        {
            let best = graded.iter().map(|other| other.submission.score).fold(0.0, f64::max);
            let lengths = self.with_each_take(whole)?;
            graded.extend(lengths.into_iter().filter(|length| length.submission.score > best));
        }
        Ok(graded)
    }

    /// A candidate that prints several answers that differ becomes two: the first, and the last.
    fn with_each_take(&self, whole: GradedCandidate) -> io::Result<Vec<GradedCandidate>> {
        let has_rivals = whole.submission.results.iter().any(|result| !result.rivals.is_empty());
        if !has_rivals {
            return Ok(vec![whole]);
        }
        let mut graded = Vec::new();
        for take in ["first", "last"] {
            let name = format!("take: {take}");
            let taking = whole.candidate.changed(&name, |keys| keys.take = Some(take.into()));
            graded.extend(self.grade_candidate(taking)?);
        }
        Ok(graded)
    }

    fn grade_candidate(&self, mut candidate: RunCandidate) -> io::Result<Option<GradedCandidate>> {
        // The override then earns the same, whether the judge applies it or a person copies it.
        candidate.keys.adapted |=
            self.suite.records.iter().any(|case| case.adapted_credit.is_some());
        let Some(keys) = read_keys(&candidate.keys) else { return Ok(None) };
        (self.listener)(Event::Judging(self.suite.solved_cases.len()));
        let submission = self.run(&keys, &digest::of(&keys))?;
        let submission = assess(submission, &self.suite.records, Purpose::Checking);
        Ok(Some(GradedCandidate { candidate, submission }))
    }
}

impl GradedCandidate {
    /// Of candidates with one score, the better is the one that proves more.
    fn rank(&self) -> (f64, bool, bool) {
        (self.submission.score, self.candidate.arrives, !proves_less(&self.candidate.keys))
    }

    fn prints_search_order(&self) -> bool {
        let mut diagnoses = self.submission.diagnoses.iter();
        diagnoses.any(|diagnosis| diagnosis.code == DiagnosisCode::PrintsSearchOrder)
    }

    fn record(&self) -> CandidateRecord {
        let RunCandidate { name, keys, .. } = &self.candidate;
        let main = self.submission.program.as_ref().and_then(|program| program.main.clone());
        let name =
            if name.is_empty() { main.unwrap_or("the program".into()) } else { name.join(", ") };
        CandidateRecord { name, score: self.submission.score, keys: keys.clone() }
    }
}

fn proves_less(keys: &OverrideKeys) -> bool {
    keys.answer.as_deref() == Some("length") || keys.start.is_some()
}

/// Why the best of `graded`, which comes first, is left to a person even with `--adapt`.
fn hindrance(
    graded: &[GradedCandidate],
    specified: &Submission,
    own: &OverrideKeys,
    mode: AdaptMode,
) -> Option<Hindrance> {
    let GradedCandidate { candidate: best, submission } = &graded[0];
    let scores_differ = graded.iter().any(|other| other.submission.score != submission.score);
    let has_note = |note| submission.results.iter().any(|result| result.notes.contains(&note));
    let all_runs = graded.iter().map(|other| &other.submission).chain([specified]);
    let loses_right_answer = all_runs
        .flat_map(|other| other.results.iter().zip(&submission.results))
        .any(|(other, best)| other.was_stopped_after_answer() && best.verdict != Verdict::Accepted);
    if best.keys.start != own.start {
        Some(Hindrance::RandomStart)
    } else if best.keys.answer != own.answer {
        Some(Hindrance::LengthOnly)
    } else if !best.arrives {
        Some(Hindrance::NeverArrives)
    } else if has_note(Note::ShallowStandIn) {
        Some(Hindrance::ShallowStandIn)
    } else if has_note(Note::SharedProgram) {
        Some(Hindrance::SharedProgram)
    } else if loses_right_answer {
        Some(Hindrance::StoppedAfterAnswer)
    } else if submission.score < specified.score {
        Some(Hindrance::ScoresLess)
    } else if own.input != Default::default() && best.keys.input != own.input {
        Some(Hindrance::ContradictsOverride)
    } else if scores_differ && mode != AdaptMode::ApplyBest {
        Some(Hindrance::CandidatesDiffer)
    } else {
        None
    }
}
