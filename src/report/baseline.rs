//! How a run differs from its baseline, in words: the changed results and the checks of effort.

use super::comparison::figure;
use super::text::visible;
use super::{details, overview};
use crate::grade::{Change, Standing};
use crate::record::{
    CaseRecord, CaseResult, EffortCheck, EffortStatus, Measure, Outcome, Results, Submission,
};
use crate::words::{amount, counted};

pub const CHANGES: [(Change, &str); 3] =
    [(Change::Worse, "worse"), (Change::Fixed, "fixed"), (Change::New, "new")];

/// `the baseline`, or the name of the variant that `--against` gave.
fn baseline_name(results: &Results) -> String {
    results.against.as_deref().map_or("the baseline".into(), |name| format!("`{}`", visible(name)))
}

/// `against the baseline: 1 worse, 0 fixed, 0 new`.
pub fn tally(results: &Results) -> String {
    format!("against {}: {}", baseline_name(results), changes_in(&results.submissions))
}

/// `1 worse, 0 fixed, 0 new; 1 tolerance exceeded`.
fn changes_in(submissions: &[Submission]) -> String {
    let results = submissions.iter().flat_map(|submission| &submission.results);
    let count = |change| results.clone().filter(|result| result.change() == change).count();
    let mut tally = CHANGES.map(|(change, word)| format!("{} {word}", count(change))).join(", ");
    let checks = submissions.iter().flat_map(|submission| &submission.effort);
    let exceeded = checks.filter(|it| it.status == EffortStatus::Exceeded);
    if let count @ 1.. = exceeded.count() {
        tally += &format!("; {} exceeded", counted(count, "tolerance"));
    }
    tally
}

/// How a program of a comparison stands as a whole, and its changes in words. The variant that is
/// the baseline has no standing, unless it fails the run.
pub fn standing_of(results: &Results, program: &Submission) -> Option<(Standing, String)> {
    let failures = overview::failure_counts(&program.tally());
    let standing = match results.outcome_of(program) {
        _ if !results.is_comparison() => return None,
        Outcome::Failed => Standing::Failed,
        Outcome::Undecided => Standing::Undecided,
        _ if results.against.as_ref() == Some(&program.name) => return None,
        _ if failures.is_empty() => Standing::Passed,
        _ => Standing::Excused,
    };
    let changes = changes_in(std::slice::from_ref(program));
    Some((standing, if failures.is_empty() { changes } else { format!("{changes} ({failures})") }))
}

pub fn word_for(standing: Standing) -> &'static str {
    match standing {
        Standing::Passed => "passed",
        Standing::Excused => "note",
        Standing::Failed => "failed",
        Standing::Undecided => "open",
    }
}

/// A failure in full, for CI. If it is worse than in the baseline, the first line says how.
pub fn explanation(all: &Results, case: &CaseRecord, result: &CaseResult, diff: bool) -> String {
    let evidence = details::in_full(case, result, diff);
    if !all.has_baseline || result.change() != Change::Worse {
        return evidence;
    }
    format!("worse than {}: {}\n\n{evidence}", baseline_name(all), result.describe_change())
}

/// Every check of a `--tolerance`, with its submission.
pub fn effort_checks(results: &Results) -> impl Iterator<Item = (&Submission, &EffortCheck)> {
    let submissions = results.submissions.iter();
    submissions.flat_map(|submission| submission.effort.iter().map(move |one| (submission, one)))
}

/// One line that begins with the measure's name.
pub fn describe_effort(results: &Results, check: &EffortCheck) -> String {
    let EffortCheck { measure, tolerance, before, now, .. } = check;
    let quantity = |value: f64| match measure {
        Measure::Cpu => format!("{} s", figure(value)),
        Measure::Memory => amount(value as u64),
        Measure::Stat(_) => figure(value),
    };
    let cases = match (check.cases, counted(results.cases.len(), "case")) {
        (count, all) if count == results.cases.len() => all,
        (count, all) => format!("the {count} of {all} that both accepted"),
    };
    let totals = format!("{} against {} on {cases}", quantity(*now), quantity(*before));
    let ratio = if *before > 0.0 { format!("{:.2} times", now / before) } else { "now".into() };
    let sentence = match check.status {
        EffortStatus::Within => format!("{ratio}, within the tolerance of {tolerance}: {totals}"),
        EffortStatus::Exceeded => {
            let mut sentence = format!("{ratio}, above the tolerance of {tolerance}: {totals}");
            if check.rounds > 1 {
                sentence += &format!(", each at its best of {} runs", check.rounds);
            }
            if let Some(worst) = check.worst.as_ref().filter(|_| check.cases > 1) {
                let [before, now] = [worst.before, worst.now].map(quantity);
                sentence += &format!("; {} grew most, from {before} to {now}", worst.case);
            }
            sentence
        }
        EffortStatus::TooSmall => {
            let least = quantity(measure.least_measurable());
            format!("too small to measure, so not checked: {totals}; it takes {least} or more")
        }
        EffortStatus::Unrecorded => format!("not checked, as {}", why_unrecorded(results, check)),
    };
    visible(&format!("{measure}: {sentence}"))
}

fn why_unrecorded(results: &Results, check: &EffortCheck) -> String {
    let baseline = baseline_name(results);
    if check.only_before > 0 {
        let cases = counted(check.only_before, "accepted case");
        format!("this run did not record it on {cases} where {baseline} did")
    } else if check.only_now > 0 && results.against.is_none() {
        "the baseline did not record it; add it with --update-baseline".into()
    } else if check.only_now > 0 {
        format!("{baseline} did not record it")
    } else {
        format!("neither this run nor {baseline} recorded it on a case that both accepted")
    }
}
