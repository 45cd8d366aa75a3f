//! Decides what fails a run. The exit code, JUnit and annotations all follow this, so they agree.

use tile_core::verdict::Verdict;

use super::Change;
use crate::record::{
    CaseResult, Concern, EffortCheck, EffortStatus, Outcome, QuestionKind, Results, Submission,
};

/// What one result, or one check of effort, means for the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Passed,
    /// It did not pass, and does not fail the run, as when the baseline failed too.
    Excused,
    Failed,
    Undecided,
}

impl Standing {
    pub fn outcome(self) -> Outcome {
        match self {
            Standing::Passed | Standing::Excused => Outcome::AllAccepted,
            Standing::Failed => Outcome::Failed,
            Standing::Undecided => Outcome::Undecided,
        }
    }
}

impl Results {
    pub fn outcome(&self) -> Outcome {
        let outcomes = self.submissions.iter().map(|submission| self.outcome_of(submission));
        outcomes.max().unwrap_or(Outcome::AllAccepted)
    }

    pub fn outcome_of(&self, submission: &Submission) -> Outcome {
        let results = submission.results.iter().map(|result| self.standing(submission, result));
        let efforts = submission.effort.iter().map(|check| self.effort_standing(submission, check));
        let unread = self.unread_answer(submission).map(|_| Standing::Failed);
        let standings = results.chain(efforts).chain(unread);
        standings.map(Standing::outcome).max().unwrap_or(Outcome::AllAccepted)
    }

    /// Outside a class, an answer that was left unread fails the run, as it may correct another.
    pub fn unread_answer<'a>(&self, submission: &'a Submission) -> Option<&'a Concern> {
        let concerns = submission.concerns.iter();
        let mut failing = concerns.filter(|_| !self.is_class && !self.updates_baseline);
        failing.find(|concern| concern.kind == QuestionKind::UnknownHeading)
    }

    pub fn standing(&self, submission: &Submission, result: &CaseResult) -> Standing {
        if self.is_undecided(submission, result) {
            Standing::Undecided
        } else if self.counts_against(result) {
            Standing::Failed
        } else if result.verdict == Verdict::Accepted {
            Standing::Passed
        } else {
            Standing::Excused
        }
    }

    pub fn effort_standing(&self, submission: &Submission, check: &EffortCheck) -> Standing {
        let has_failed = || submission.results.iter().any(|result| self.counts_against(result));
        match check.status {
            // Failures are left out of the totals, so these show nothing about the whole program.
            EffortStatus::Within | EffortStatus::Unrecorded if has_failed() => Standing::Excused,
            EffortStatus::Within => Standing::Passed,
            EffortStatus::TooSmall => Standing::Excused,
            _ if self.updates_baseline => Standing::Excused,
            EffortStatus::Exceeded => Standing::Failed,
            EffortStatus::Unrecorded => Standing::Undecided,
        }
    }

    fn is_undecided(&self, submission: &Submission, result: &CaseResult) -> bool {
        if !self.is_class {
            let is_hindered = submission.has_obstacle() && result.verdict != Verdict::Accepted;
            return result.verdict.is_undecided() || is_hindered;
        }
        // In a class, work that only a person can judge is a finding like any other.
        let is_confirmed = submission.confirmed && result.verdict != Verdict::JudgeError;
        let has_points = result.set_points.is_some() || submission.set_score.is_some();
        result.verdict.is_undecided() && !has_points && !is_confirmed
    }

    /// Whether this result fails the run.
    pub fn counts_against(&self, result: &CaseResult) -> bool {
        let has_failed = result.verdict != Verdict::Accepted;
        if self.updates_baseline {
            false
        } else if self.has_baseline {
            result.change() == Change::Worse || result.change() == Change::New && has_failed
        } else {
            has_failed && !self.is_class
        }
    }
}
