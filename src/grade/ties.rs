//! Decides which of a person's instructions about one student still hold.
//!
//! A decision is about what the person saw. Each entry gets [`Ties`] to those facts when the judge
//! first meets it. A part whose tie is broken is set aside, with a question, until the facts return
//! or the entry is edited.
//!
//! Ties are kept in three places, since each outlasts a loss that the others do not. The results
//! have them, and travel alone, as a shard's do. The folder's [`LastTies`] outlast a run that lacks
//! the student or the entry's file. The `seen` key goes with an entry that is copied elsewhere.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tile_runner::digest;

use crate::lab::overrides::{CaseTie, Decision, Override, RunKeys, ScoreTie, Ties};
use crate::lab::suite::scoring::RubricItem;
use crate::record::{
    CaseRecord, CaseResult, Cause, EntryPart, GradedWith, Submission, TiedEntry, rounded, shown,
    upgrade,
};

/// A student's entries in `--overrides` and in `decisions.yaml`. The first wins, key by key.
#[derive(Clone, Debug, Default)]
pub struct Instructions {
    pub overrides: Override,
    pub decisions: Override,
    /// The stored results, which the person could see when they wrote the entries.
    pub earlier: Option<SeenResults>,
    /// The folder's copy of the ties, for an entry that has none in the `earlier` results.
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
    /// What each item of the rubric is worth.
    items: BTreeMap<String, f64>,
    maximum: f64,
}

#[derive(Clone, Copy, Debug)]
struct SeenCase {
    tie: CaseTie,
    earned: f64,
    has_typed_answer: bool,
}

impl SeenResults {
    /// Whether these are the results of the work with this digest.
    pub(super) fn is_of_work(&self, work: &str) -> bool {
        let mut seen = self.work.clone();
        upgrade::work_digest(&mut seen, &self.graded_with, Some(work));
        seen.is_none_or(|seen| seen == work)
    }

    pub fn of(stored: &Submission, cases: &[CaseRecord]) -> SeenResults {
        let graded_with = stored.graded_with.clone().unwrap_or_default();
        let items = stored.marks.iter().map(|mark| (mark.item.clone(), mark.max_points));
        SeenResults::new(stored.work(), graded_with, &stored.results, cases, items.collect())
    }

    fn new(
        work: Option<&str>,
        graded_with: GradedWith,
        results: &[CaseResult],
        cases: &[CaseRecord],
        items: BTreeMap<String, f64>,
    ) -> SeenResults {
        let seen = |(case, result): (&CaseRecord, &CaseResult)| {
            let tie = CaseTie { verdict: result.verdict, worth: rounded(case.points) };
            let earned = case.computed_points(result);
            (case.id.clone(), SeenCase { tie, earned, has_typed_answer: result.original.is_some() })
        };
        let scoring = cases.iter().map(|case| (case.points, &case.credit, case.adapted_credit));
        let scoring = digest::of(Vec::from_iter(scoring));
        let maximum = rounded(cases.iter().map(|case| &case.points).chain(items.values()).sum());
        let cases = cases.iter().zip(results).map(seen).collect();
        SeenResults { work: work.map(str::to_owned), graded_with, scoring, cases, items, maximum }
    }

    pub fn score_tie(&self) -> ScoreTie {
        ScoreTie {
            earned: rounded(self.cases.values().map(|case| case.earned).sum()),
            maximum: self.maximum,
        }
    }

    pub fn case_tie(&self, id: &str) -> Option<CaseTie> {
        self.cases.get(id).map(|case| case.tie)
    }

    pub fn mark_tie(&self, item: &str) -> Option<f64> {
        self.items.get(item).copied()
    }

    /// Whether the work was run with other overrides.
    fn has_other_keys_than(&self, now: &SeenResults) -> bool {
        let (before, after) = (&self.graded_with, &now.graded_with);
        before.decided_keys != after.decided_keys
            || before.overridden_keys.is_some() && before.overridden_keys != after.overridden_keys
    }

    /// Returns these results, changed to those of `now` wherever the person's overrides or typed
    /// answers explain the change. If the work or the suite has changed too, nothing is explained.
    fn with_changes_by_hand(&self, now: &SeenResults) -> SeenResults {
        let (before, after) = (&self.graded_with, &now.graded_with);
        let is_same_task =
            self.work == now.work && self.scoring == now.scoring && before.cases == after.cases;
        // Leaving out `--overrides` is more often a slip than a decision.
        let has_lost_overrides =
            before.overrides_entry.is_some() && after.overrides_entry.is_none();
        let mut expected = self.clone();
        if is_same_task && !has_lost_overrides {
            for (case, new) in expected.cases.values_mut().zip(now.cases.values()) {
                if self.has_other_keys_than(now) || case.has_typed_answer || new.has_typed_answer {
                    *case = *new;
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

    /// Sets aside each entry that was made for other work than that with the digest `work`.
    pub(super) fn for_work(self, work: Option<&str>) -> TiedInstructions {
        let Instructions { overrides, decisions, mut earlier, mut last_ties } = self;
        let work = work.map(str::to_owned);
        let mut older_digest = None;
        if let Some(SeenResults { work: seen, graded_with, .. }) = &mut earlier {
            last_ties.overrides = graded_with.overrides_entry.clone().or(last_ties.overrides);
            last_ties.decisions = graded_with.decisions_entry.clone().or(last_ties.decisions);
            older_digest = upgrade::work_digest(seen, graded_with, work.as_deref());
        }
        let seen_work = earlier.as_ref().and_then(|seen| seen.work.clone()).or(work.clone());
        let tie = |written: Override, last: Option<TiedEntry>| {
            let mut ties = known_ties(&written, last);
            if ties.work.is_none() || ties.work == older_digest {
                ties.work = seen_work.clone();
            }
            let is_for_other_work = !written.is_empty() && ties.work != work;
            let set_aside = Vec::from_iter(is_for_other_work.then_some(EntryPart::Whole));
            Entry { written, ties, set_aside }
        };
        let overrides = tie(overrides, last_ties.overrides);
        let decisions = tie(decisions, last_ties.decisions);
        TiedInstructions { overrides, decisions, earlier, work }
    }
}

/// The ties that were stored for an entry, or that it states. A new or edited entry has none yet.
fn known_ties(written: &Override, stored: Option<TiedEntry>) -> Ties {
    match (stored, &written.seen) {
        (Some(stored), _) if stored.revision == written.revision => stored.ties,
        (_, Some(seen)) => Ties { work: written.work.clone(), ..seen.clone() },
        // An edit reaffirms the entry, even if its old `work` was left standing.
        (Some(stored), _) if stored.written_work == written.work => Ties::default(),
        _ => Ties { work: written.work.clone(), ..Ties::default() },
    }
}

/// [`Instructions`] with their ties.
pub(super) struct TiedInstructions {
    overrides: Entry,
    decisions: Entry,
    earlier: Option<SeenResults>,
    /// The digest of the present work.
    work: Option<String>,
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
        let keys = self.decisions.run_keys();
        (keys != RunKeys::default()).then(|| keys.digest())
    }

    pub fn overridden_keys_digest(&self) -> String {
        self.overrides.run_keys().digest()
    }

    /// Returns `graded_with` with these entries and their ties.
    pub fn recorded_in(&self, graded_with: GradedWith) -> GradedWith {
        GradedWith {
            overrides: self.overrides.written.decision.clone(),
            overrides_entry: self.overrides.record(),
            decisions_entry: self.decisions.record(),
            ..graded_with
        }
    }

    /// Sets aside what was decided about other results than these, whose typed answers are judged
    /// already. Returns a cause for each entry of which something is set aside.
    pub fn check_against(
        &mut self,
        results: &[CaseResult],
        graded_with: &GradedWith,
        cases: &[CaseRecord],
        rubric: &[RubricItem],
    ) -> Vec<Cause> {
        if self.overrides.written.is_empty() && self.decisions.written.is_empty() {
            return Vec::new();
        }
        let graded_with = self.recorded_in(graded_with.clone());
        let items = rubric.iter().map(|item| (item.name.clone(), item.points)).collect();
        let now = SeenResults::new(self.work.as_deref(), graded_with, results, cases, items);
        let before = self.earlier.as_ref().unwrap_or(&now);
        let check = |entry: &mut Entry, file, remedy| {
            entry.complete_ties(before);
            entry.follow_changes_by_hand(before, &now);
            entry.complete_ties(&now);
            let reasons = entry.set_aside_outdated(&now, file);
            let more = match reasons.len() {
                0 => return None,
                1 => String::new(),
                count => format!("; so are {} more of its decisions", count - 1),
            };
            Some(Cause::OutdatedDecision(format!("{}{more}{remedy}", reasons[0])))
        };
        let remedy = "; edit or remove the entry there, and grade again";
        let of_overrides = check(&mut self.overrides, "the overrides", remedy);
        of_overrides.into_iter().chain(check(&mut self.decisions, "decisions.yaml", "")).collect()
    }
}

/// One file's entry for the student.
struct Entry {
    written: Override,
    ties: Ties,
    /// The parts whose ties are broken.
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
                EntryPart::Mark(item) => drop(decision.marks.remove(item)),
                EntryPart::Points(id) => {
                    decision.cases.entry(id.clone()).or_default().points = None
                }
            }
        }
        decision
    }

    /// Ties each part that has no tie yet to the `seen` results, unless they are of other work.
    fn complete_ties(&mut self, seen: &SeenResults) {
        if seen.work.is_some() && seen.work != self.ties.work {
            return;
        }
        let Decision { score, confirmed, cases, marks, .. } = &self.written.decision;
        let is_scored = score.is_some() || *confirmed == Some(true);
        self.ties.score = is_scored.then(|| self.ties.score.unwrap_or_else(|| seen.score_tie()));
        let with_points = cases.iter().filter(|(_, case)| case.points.is_some());
        let tie_of = |id: &String| self.ties.cases.get(id).copied().or_else(|| seen.case_tie(id));
        self.ties.cases =
            with_points.filter_map(|(id, _)| Some((id.clone(), tie_of(id)?))).collect();
        let worth = |item: &String| self.ties.marks.get(item).copied().or(seen.mark_tie(item));
        self.ties.marks = marks.keys().filter_map(|it| Some((it.clone(), worth(it)?))).collect();
    }

    /// Updates each tie that held `before`, where the person's overrides or typed answers changed the
    /// results. A person who causes a change need not confirm it.
    fn follow_changes_by_hand(&mut self, before: &SeenResults, now: &SeenResults) {
        if self.is_for_other_work() {
            return;
        }
        let expected = before.with_changes_by_hand(now);
        // A mistyped override would otherwise turn a confirmed score into a final zero.
        let is_confirmed_lower = before.has_other_keys_than(now)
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
                shown(then.earned), shown(then.maximum), shown(score.earned), shown(score.maximum)
            ));
        }
        for (id, then) in &self.ties.cases {
            let Some(case) = now.case_tie(id).filter(|case| case != then) else { continue };
            self.set_aside.push(EntryPart::Points(id.clone()));
            reasons.push(format!(
                "{id} was {} and worth {}, and is now {} and worth {}, so its `points` in {file} are set aside",
                then.verdict, shown(then.worth), case.verdict, shown(case.worth)
            ));
        }
        for (item, then) in &self.ties.marks {
            let Some(worth) = now.mark_tie(item).filter(|worth| worth != then) else { continue };
            self.set_aside.push(EntryPart::Mark(item.clone()));
            reasons.push(format!(
                "{item} was worth {then} and is now worth {worth}, so its mark in {file} is set aside"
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
