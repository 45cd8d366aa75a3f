//! JUnit XML: a suite for each submission, and a test for each case and each tolerance.

use std::io::{self, Write};
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use tile_core::verdict::Verdict;

use super::text::visible;
use super::{changes, details, effort};
use crate::grade::Standing;
use crate::record::{CaseRecord, CaseResult, Concern, EffortCheck, Results, Submission};

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let mut report = Report::new("tile-judge");
    for submission in &results.submissions {
        let name = visible(&submission.title());
        let mut suite = TestSuite::new(&name);
        for (case, result) in results.cases.iter().zip(&submission.results) {
            let status = case_status(results, submission, case, result);
            let mut test = TestCase::new(visible(&result.case), status);
            test.set_classname(&name);
            if let Some(time) = result
                .run
                .as_ref()
                .and_then(|run| Duration::try_from_secs_f64(run.wall_seconds).ok())
            {
                test.set_time(time);
            }
            suite.add_test_case(test);
        }
        for check in &submission.effort {
            let status = effort_status(results, submission, check);
            let mut test = TestCase::new(visible(&format!("tolerance: {}", check.measure)), status);
            test.set_classname(&name);
            suite.add_test_case(test);
        }
        if let Some(Concern { kind, message }) = results.unread_answer(submission) {
            let status =
                status(Standing::Failed, kind.to_string(), visible(message), visible(message));
            let mut test = TestCase::new("unread answer", status);
            test.set_classname(&name);
            suite.add_test_case(test);
        }
        report.add_test_suite(suite);
    }
    let xml = report.to_string().map_err(io::Error::other)?;
    out.write_all(xml.as_bytes())
}

fn case_status(
    results: &Results,
    submission: &Submission,
    case: &CaseRecord,
    result: &CaseResult,
) -> TestCaseStatus {
    let is_compared = results.has_baseline || results.updates_baseline;
    let standing = match results.standing(submission, result) {
        Standing::Passed => return TestCaseStatus::success(),
        // With no baseline, the time-limits that led to a skip have failed the run.
        _ if result.verdict == Verdict::Skipped && !is_compared => Standing::Excused,
        // A student's failure does not fail the grading, but it is what this report is read for.
        Standing::Excused if !is_compared => Standing::Failed,
        standing => standing,
    };
    let mut message = details::headline(result);
    if let Some(regression) = changes::regression(results, result) {
        message = regression;
    } else if standing == Standing::Excused && is_compared {
        message = format!("a known failure, {message}");
    }
    // GitLab shows only the body, so the headline is in it too.
    let body = details::in_full(case, result, true);
    status(standing, result.verdict.to_string(), message, body)
}

fn effort_status(
    results: &Results,
    submission: &Submission,
    check: &EffortCheck,
) -> TestCaseStatus {
    let (standing, message) =
        (results.effort_standing(submission, check), effort::describe(results, check));
    status(standing, "tolerance".into(), message.clone(), message)
}

fn status(standing: Standing, kind: String, message: String, body: String) -> TestCaseStatus {
    let mut status = match standing {
        Standing::Passed => return TestCaseStatus::success(),
        Standing::Excused => TestCaseStatus::skipped(),
        Standing::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Standing::Undecided => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    status.set_type(kind).set_message(message).set_description(body);
    status
}
