//! JUnit XML: a suite for each submission, and a test for each case.

use std::io::{self, Write};
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::details;
use super::text::visible;
use crate::results::{CaseRecord, CaseResult, Results};
use crate::verdict::Verdict;

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let mut report = Report::new("tile-judge");
    for submission in &results.submissions {
        let name = visible(&submission.title());
        let mut suite = TestSuite::new(&name);
        for (case, result) in results.cases.iter().zip(&submission.results) {
            let mut test = TestCase::new(visible(&result.case), status(case, result));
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
        report.add_test_suite(suite);
    }
    let xml = report.to_string().map_err(io::Error::other)?;
    out.write_all(xml.as_bytes())
}

fn status(case: &CaseRecord, result: &CaseResult) -> TestCaseStatus {
    let mut status = match result.verdict {
        Verdict::Accepted => return TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        verdict if verdict.is_undecided() => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_type(result.verdict.to_string()).set_message(details::headline(result));
    // GitLab shows only the body, so the headline is in it too.
    status.set_description(details::in_full(case, result, true));
    status
}
