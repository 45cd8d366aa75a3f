//! Decides which of a person's instructions about one student still hold.
//!
//! A decision is about what the person saw. Each entry gets [`Ties`] to those facts when the judge
//! first meets it, and the results keep them. A part whose tie is broken is set aside, with a
//! question, until the facts return or the entry is edited.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tile_runner::digest;

use crate::lab::overrides::{CaseTie, Decision, Override, RunKeys, ScoreTie, Ties};
use crate::record::{
    CaseRecord, CaseResult, Concern, EntryPart, GradedWith, QuestionKind, Submission, TiedEntry,
    rounded,
};

/// A student's entries in `--overrides` and in `decisions.yaml`. The first wins, key by key.
#[derive(Clone, Debug, Default)]
pub struct Instructions {
    pub overrides: Override,
    pub decisions: Override,
    /// The stored results, which the person could see when they wrote the entries.
    pub earlier: Option<SeenResults>,
    /// They count where the stored results have no ties for an entry.
    pub last_ties: LastTies,
}

/// The last ties that one student's entries had.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LastTies {
    pub overrides: Option<TiedEntry>,
    pub decisions: Option<TiedEntry>,
}

/// As much of one student's results as an entry can be tied to.
#[derive(Clone, Debug)]
pub struct SeenResults {
    work: Option<String>,
    graded_with: GradedWith,
    /// A digest of the cases' keys that turn verdicts into points.
    scoring: String,
    cases: BTreeMap<String, SeenCase>,
}

#[derive(Clone, Copy, Debug)]
struct SeenCase {
    tie: CaseTie,
    earned: f64,
    has_typed_answer: bool,
}

impl SeenResults {
    pub fn of(submission: &Submission, cases: &[CaseRecord]) -> SeenResults {
        let seen = |(case, result): (&CaseRecord, &CaseResult)| {
            let tie = CaseTie { verdict: result.verdict, worth: rounded(case.points) };
            let (earned, has_typed_answer) =
                (case.computed_points(result), result.original.is_some());
            (case.id.clone(), SeenCase { tie, earned, has_typed_answer })
        };
        let scoring = cases.iter().map(|case| (case.points, &case.credit, case.adapted_credit));
        SeenResults {
            work: submission.work().map(str::to_owned),
            graded_with: submission.graded_with.clone().unwrap_or_default(),
            scoring: digest::of(Vec::from_iter(scoring)),
            cases: cases.iter().zip(&submission.results).map(seen).collect(),
        }
    }

    /// In results that do not name their judge, the work's digest lacks the part for an upload that
    /// could not be unpacked. If the rest matches, takes `work` and returns the older digest.
    fn upgrade_digest(&mut self, work: &str) -> Option<String> {
        let (unpacked, _) = work.split_once('-')?;
        let is_same = self.graded_with.judge.is_empty() && self.work.as_deref() == Some(unpacked);
        is_same.then(|| self.work.replace(work.to_owned()))?
    }

    pub fn score_tie(&self) -> ScoreTie {
        ScoreTie {
            earned: rounded(self.cases.values().map(|case| case.earned).sum()),
            maximum: rounded(self.cases.values().map(|case| case.tie.worth).sum()),
        }
    }

    pub fn case_tie(&self, id: &str) -> Option<CaseTie> {
        self.cases.get(id).map(|case| case.tie)
    }

    /// Whether the work was run with other overrides.
    fn has_other_keys_than(&self, now: &SeenResults) -> bool {
        let (before, after) = (&self.graded_with, &now.graded_with);
        before.decided_keys != after.decided_keys
            || before.overridden_keys.is_some() && before.overridden_keys != after.overridden_keys
    }

    /// These results, with those of `now` wherever the person's own overrides or typed answers make
    /// the difference. If the work or the suite has changed too, nobody can tell, and none is taken.
    fn with_changes_by_hand(&self, now: &SeenResults) -> SeenResults {
        let (before, after) = (&self.graded_with, &now.graded_with);
        let is_same_task =
            self.work == now.work && self.scoring == now.scoring && before.cases == after.cases;
        // Leaving out `--overrides` is more often a slip than a decision.
        let has_lost_overrides =
            before.overrides_entry.is_some() && after.overrides_entry.is_none();
        let has_other_keys = self.has_other_keys_than(now);
        let mut expected = self.clone();
        if is_same_task && !has_lost_overrides {
            for (case, now) in expected.cases.values_mut().zip(now.cases.values()) {
                if has_other_keys || case.has_typed_answer || now.has_typed_answer {
                    *case = *now;
                }
            }
        }
        expected
    }
}

impl Instructions {
    pub fn has_entry(&self) -> bool {
        !self.overrides.is_empty() || !self.decisions.is_empty()
    }

    /// Ties each entry to the work that it is about. `work` is the digest of the present work.
    pub fn for_work(self, work: Option<&str>) -> TiedInstructions {
        let Instructions { overrides, decisions, mut earlier, last_ties } = self;
        let older_digest = earlier.as_mut().and_then(|earlier| earlier.upgrade_digest(work?));
        let stored = earlier.as_ref().map(|earlier| &earlier.graded_with);
        let seen_work = earlier.as_ref().and_then(|earlier| earlier.work.as_deref()).or(work);
        let tie = |written: Override, stored: Option<&TiedEntry>, last: Option<TiedEntry>| {
            let mut ties = known_ties(&written, stored.or(last.as_ref()));
            if ties.work.is_none() || ties.work == older_digest {
                ties.work = seen_work.map(str::to_owned);
            }
            let is_for_other_work = !written.is_empty() && ties.work.as_deref() != work;
            let set_aside = Vec::from_iter(is_for_other_work.then_some(EntryPart::Whole));
            Entry { written, ties, set_aside }
        };
        TiedInstructions {
            overrides: tie(
                overrides,
                stored.and_then(|it| it.overrides_entry.as_ref()),
                last_ties.overrides,
            ),
            decisions: tie(
                decisions,
                stored.and_then(|it| it.decisions_entry.as_ref()),
                last_ties.decisions,
            ),
            earlier,
        }
    }
}

/// The ties that the stored results or the entry itself have. A new or edited entry has none yet.
fn known_ties(written: &Override, stored: Option<&TiedEntry>) -> Ties {
    match (stored, &written.seen) {
        (Some(stored), _) if stored.revision == written.revision => stored.ties.clone(),
        (_, Some(seen)) => Ties { work: written.work.clone(), ..seen.clone() },
        // An edit reaffirms the entry, even if its old `work` was left standing.
        (Some(stored), _) if stored.written_work == written.work => Ties::default(),
        _ => Ties { work: written.work.clone(), ..Ties::default() },
    }
}

pub struct TiedInstructions {
    overrides: Entry,
    decisions: Entry,
    earlier: Option<SeenResults>,
}

impl TiedInstructions {
    pub fn run_keys(&self) -> RunKeys {
        self.overrides.run_keys().over(self.decisions.run_keys())
    }

    /// All that is decided and not set aside so far.
    pub fn decision(&self) -> Decision {
        self.overrides.decision().over(self.decisions.decision())
    }

    /// Hashes the keys in `decisions.yaml` that take a run to apply, if there are any.
    pub fn decided_keys_digest(&self) -> Option<String> {
        Some(self.decisions.run_keys())
            .filter(|keys| *keys != RunKeys::default())
            .map(|keys| keys.digest())
    }

    pub fn overridden_keys_digest(&self) -> String {
        self.overrides.run_keys().digest()
    }

    /// Sets aside what was decided about other results than the submission's, which has its typed
    /// answers judged already. The submission gets the ties, and a concern for each broken entry.
    pub fn check_against(&mut self, submission: &mut Submission, cases: &[CaseRecord]) {
        submission.concerns.retain(|concern| concern.kind != QuestionKind::OutdatedDecision);
        self.record(submission);
        if self.overrides.written.is_empty() && self.decisions.written.is_empty() {
            return;
        }
        let now = SeenResults::of(submission, cases);
        let before = self.earlier.as_ref().unwrap_or(&now);
        let expected = before.with_changes_by_hand(&now);
        for (entry, file, remedy) in [
            (
                &mut self.overrides,
                "the overrides",
                "; edit or remove the entry there, and grade again",
            ),
            (&mut self.decisions, "decisions.yaml", ""),
        ] {
            entry.complete_ties(before);
            entry.follow(before, &expected, before.has_other_keys_than(&now));
            entry.complete_ties(&now);
            let reasons = entry.set_aside_outdated(&now, file);
            let more = match reasons.len() {
                0 => continue,
                1 => String::new(),
                count => format!("; so are {} more of its decisions", count - 1),
            };
            let message = format!("{}{more}{remedy}", reasons[0]);
            submission.concerns.push(Concern::new(QuestionKind::OutdatedDecision, message));
        }
        self.record(submission);
    }

    fn record(&self, submission: &mut Submission) {
        let graded_with = submission.graded_with.get_or_insert_default();
        graded_with.overrides = self.overrides.written.decision.clone();
        graded_with.overrides_entry = self.overrides.record();
        graded_with.decisions_entry = self.decisions.record();
    }
}

/// One file's entry for the student.
struct Entry {
    written: Override,
    ties: Ties,
    set_aside: Vec<EntryPart>,
}

impl Entry {
    fn is_for_other_work(&self) -> bool {
        self.set_aside.contains(&EntryPart::Whole)
    }

    fn run_keys(&self) -> RunKeys {
        if self.is_for_other_work() { RunKeys::default() } else { self.written.run.clone() }
    }

    fn decision(&self) -> Decision {
        let mut decision = self.written.decision.clone();
        for part in &self.set_aside {
            match part {
                EntryPart::Whole => return Decision::default(),
                EntryPart::Score => (decision.score, decision.confirmed) = (None, None),
                EntryPart::Points(id) => {
                    decision.cases.entry(id.clone()).or_default().points = None
                }
            }
        }
        decision
    }

    /// Gives a tie to each part that needs one, from `seen` unless those results are of other work.
    fn complete_ties(&mut self, seen: &SeenResults) {
        if seen.work.is_some() && seen.work != self.ties.work {
            return;
        }
        let Decision { score, confirmed, cases, .. } = &self.written.decision;
        let is_scored = score.is_some() || *confirmed == Some(true);
        self.ties.score = is_scored.then(|| self.ties.score.unwrap_or_else(|| seen.score_tie()));
        let with_points = cases.iter().filter(|(_, case)| case.points.is_some());
        let tie_of = |id: &String| self.ties.cases.get(id).copied().or_else(|| seen.case_tie(id));
        self.ties.cases =
            with_points.filter_map(|(id, _)| Some((id.clone(), tie_of(id)?))).collect();
    }

    /// Moves each tie that held `before` to what the person's own changes have made of it.
    fn follow(&mut self, before: &SeenResults, expected: &SeenResults, was_run_again: bool) {
        if self.is_for_other_work() {
            return;
        }
        // A mistyped override would otherwise turn a confirmed score into a final zero.
        let is_confirmed_lower = was_run_again
            && self.written.decision.score.is_none()
            && expected.score_tie().earned < before.score_tie().earned;
        if self.ties.score == Some(before.score_tie()) && !is_confirmed_lower {
            self.ties.score = Some(expected.score_tie());
        }
        for (id, tie) in &mut self.ties.cases {
            if before.case_tie(id) == Some(*tie) {
                *tie = expected.case_tie(id).unwrap_or(*tie);
            }
        }
    }

    /// Returns the reason for each part that is set aside. `file` is where the entry stands.
    fn set_aside_outdated(&mut self, now: &SeenResults, file: &str) -> Vec<String> {
        if self.is_for_other_work() {
            return vec![format!(
                "the work has changed since its entry in {file} was made, so the entry is set aside"
            )];
        }
        let mut reasons = Vec::new();
        let score = now.score_tie();
        if let Some(then) = self.ties.score.filter(|then| *then != score) {
            let key = if self.written.decision.score.is_some() { "score" } else { "confirmed" };
            self.set_aside.push(EntryPart::Score);
            reasons.push(format!(
                "the verdicts earned {} of {} and now earn {} of {}, so `{key}` in {file} is set aside",
                then.earned, then.maximum, score.earned, score.maximum
            ));
        }
        for (id, then) in &self.ties.cases {
            let Some(case) = now.case_tie(id).filter(|case| case != then) else { continue };
            self.set_aside.push(EntryPart::Points(id.clone()));
            reasons.push(format!(
                "{id} was {} and worth {}, and is now {} and worth {}, so its `points` in {file} are set aside",
                then.verdict, then.worth, case.verdict, case.worth
            ));
        }
        reasons
    }

    fn record(&self) -> Option<TiedEntry> {
        (!self.written.is_empty()).then(|| TiedEntry {
            revision: self.written.revision.clone(),
            written_work: self.written.work.clone(),
            ties: self.ties.clone(),
            set_aside: self.set_aside.clone(),
        })
    }
}
