//! JUnit XML: a suite for each submission, and a test for each case and each tolerance.
//!
//! `maud` escapes the markup, and [`visible`] replaces the characters that XML cannot hold.

use std::io::{self, Write};

use maud::{Markup, html};
use tile_core::verdict::Verdict;

use super::baseline;
use super::text::visible;
use crate::grade::Standing::{self, Excused, Failed, Passed, Undecided};
use crate::record::{CaseRecord, CaseResult, Results, Submission};
use crate::texts::Locale;

struct Test {
    name: String,
    seconds: Option<f64>,
    standing: Standing,
    /// JUnit's `type` of a failure.
    kind: String,
    /// The first line is the failure's message. GitLab shows only the body, so that has it too.
    body: String,
}

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let suites = Vec::from_iter(results.submissions.iter().map(|one| tests(results, one)));
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="tile-judge" {}>"#, counts(suites.iter().flatten()))?;
    for (submission, suite) in results.submissions.iter().zip(&suites) {
        let name = html! { (visible(&submission.title())) };
        writeln!(out, r#"  <testsuite name="{}" {}>"#, name.0, counts(suite.iter()))?;
        let components = submission.components();
        if !components.is_empty() {
            let properties = html! {
                properties { @for it in &components { property name=(it.name) value=(it.points(Locale::En)) {} } }
            };
            writeln!(out, "    {}", properties.0)?;
        }
        suite.iter().try_for_each(|test| writeln!(out, "    {}", element(test, &name).0))?;
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

/// The attributes that count these tests.
fn counts<'a>(tests: impl Iterator<Item = &'a Test> + Clone) -> String {
    let count = |standing| tests.clone().filter(|test| test.standing == standing).count();
    let [skipped, failures, errors] = [Excused, Failed, Undecided].map(count);
    let all = tests.count();
    format!(r#"tests="{all}" skipped="{skipped}" failures="{failures}" errors="{errors}""#)
}

fn element(Test { name, seconds, standing, kind, body }: &Test, suite: &Markup) -> Markup {
    let time = seconds.map(|seconds| format!("{seconds:.3}"));
    let message = body.lines().next().unwrap_or_default();
    html! {
        testcase name=(visible(name)) classname=(suite) time=[time] {
            @match standing {
                Passed => {},
                Excused => skipped message=(message) type=(kind) { (body) },
                Failed => failure message=(message) type=(kind) { (body) },
                Undecided => error message=(message) type=(kind) { (body) },
            }
        }
    }
}

fn tests(results: &Results, submission: &Submission) -> Vec<Test> {
    let judged = results.cases.iter().zip(&submission.results);
    let cases = judged.map(|(case, result)| case_test(results, submission, case, result));
    let tolerances = submission.effort.iter().map(|check| Test {
        name: format!("tolerance: {}", check.measure),
        seconds: None,
        standing: results.effort_standing(submission, check),
        kind: "tolerance".into(),
        body: baseline::describe_effort(results, check),
    });
    let unread = results.unread_answer(submission).map(|unread| {
        let (kind, body) = (unread.kind.to_string(), visible(&unread.message));
        Test { name: "unread answer".into(), seconds: None, standing: Failed, kind, body }
    });
    cases.chain(tolerances).chain(unread).collect()
}

fn case_test(all: &Results, author: &Submission, case: &CaseRecord, result: &CaseResult) -> Test {
    let is_compared = all.has_baseline || all.updates_baseline;
    let standing = match all.standing(author, result) {
        // With no baseline, the time-limits that led to a skip have failed the run.
        _ if result.verdict == Verdict::Skipped && !is_compared => Excused,
        // A student's failure does not fail the grading, but it is what this report is read for.
        Excused if !is_compared => Failed,
        standing => standing,
    };
    let explanation = || baseline::explanation(all, case, result, true);
    let body = match standing {
        Passed => String::new(),
        Excused if is_compared => format!("a known failure, {}", explanation()),
        _ => explanation(),
    };
    let seconds = result.run.as_ref().map(|run| run.wall_seconds);
    Test { name: result.case.clone(), seconds, standing, kind: result.verdict.to_string(), body }
}
