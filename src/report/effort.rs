//! A check of effort, in words.

use super::table::stats::figure;
use super::text::{counted, visible};
use crate::record::{EffortCheck, EffortStatus, Measure, Results, Submission};
use crate::words::amount;

/// Every check of the run, with whose it is.
pub fn checks(results: &Results) -> impl Iterator<Item = (&Submission, &EffortCheck)> {
    let submissions = results.submissions.iter();
    submissions.flat_map(|submission| submission.effort.iter().map(move |one| (submission, one)))
}

/// `the baseline`, or the variant that stands for it.
pub fn baseline_name(results: &Results) -> String {
    results.against.as_deref().map_or("the baseline".into(), |name| format!("`{}`", visible(name)))
}

/// One line that begins with the measure's name.
pub fn describe(results: &Results, check: &EffortCheck) -> String {
    let EffortCheck { measure, tolerance, before, now, .. } = check;
    let totals = format!(
        "{} against {} on {}",
        quantity(measure, *now),
        quantity(measure, *before),
        counted(check.cases, "case")
    );
    let ratio = if *before > 0.0 { format!("{:.2} times", now / before) } else { "now".into() };
    let sentence = match check.status {
        EffortStatus::Within => format!("{ratio}, within the tolerance of {tolerance}: {totals}"),
        EffortStatus::Exceeded => {
            format!("{ratio}, above the tolerance of {tolerance}: {totals}{}", evidence(check))
        }
        EffortStatus::TooSmall => format!(
            "too small to measure, so not checked: {totals}; it takes {} or more",
            quantity(measure, measure.least_measurable())
        ),
        EffortStatus::Unrecorded => format!("not checked, as {}", lack(results, check)),
    };
    visible(&format!("{measure}: {sentence}"))
}

fn evidence(check: &EffortCheck) -> String {
    let mut text = String::new();
    if check.rounds > 1 {
        text += &format!(", each at its best of {} runs", check.rounds);
    }
    if let Some(worst) = check.worst.as_ref().filter(|_| check.cases > 1) {
        let [before, now] = [worst.before, worst.now].map(|value| quantity(&check.measure, value));
        text += &format!("; {} grew most, from {before} to {now}", worst.case);
    }
    text
}

fn lack(results: &Results, check: &EffortCheck) -> String {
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

fn quantity(measure: &Measure, value: f64) -> String {
    match measure {
        Measure::Cpu => format!("{} s", figure(value)),
        Measure::Memory => amount(value as u64),
        Measure::Stat(_) => figure(value),
    }
}
