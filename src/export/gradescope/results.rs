//! Gradescope's `results.json`. The autograder may end at its deadline at any moment, so the file
//! is always whole, and grows with each result.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use serde_json::{Value, json};
use tile_core::parallel::lock;
use tile_core::verdict::Verdict;

use crate::grade::folder::draft_in;
use crate::grade::{Purpose, assess};
use crate::judge::SolvedSuite;
use crate::record::{CaseResult, Submission, rounded};
use crate::report::student_view::StudentView;
use crate::report::text::visible;
use crate::report::{details, program};

/// The results file of a run that is under way.
pub struct Running<'a> {
    path: &'a Path,
    suite: &'a SolvedSuite,
    began: Instant,
    so_far: Mutex<Vec<CaseResult>>,
}

impl<'a> Running<'a> {
    pub fn begin(path: &'a Path, suite: &'a SolvedSuite) -> io::Result<Running<'a>> {
        let unreached = suite.solved_cases.iter().map(|solved| {
            solved.result(Verdict::JudgeError, "the autograder ran out of time first")
        });
        let results = Vec::from_iter(unreached);
        let running =
            Running { path, suite, began: Instant::now(), so_far: Mutex::new(results.clone()) };
        running.write_so_far(results).map(|()| running)
    }

    fn write_so_far(&self, results: Vec<CaseResult>) -> io::Result<()> {
        let submission = Submission { results, ..Submission::default() };
        self.write(&assess(submission, &self.suite.records, Purpose::Grading))
    }

    pub fn write(&self, submission: &Submission) -> io::Result<()> {
        let view = StudentView::new(&self.suite.records, submission);
        let (mut public, mut hidden) = (public_tests(&view), hidden_tests(&view));
        let in_suite_order = self.suite.records.iter().filter_map(|case| {
            let mut test = if case.hidden { hidden.next() } else { public.next() }?;
            // Gradescope shows this to the teacher alone.
            test["extra_data"] = json!({"case": case.id});
            Some(test)
        });
        let results = json!({
            "score": view.score,
            "execution_time": self.began.elapsed().as_secs(),
            "output": summary(&view),
            "output_format": "text",
            "visibility": "visible",
            "tests": Vec::from_iter(in_suite_order),
        });
        replace_file(self.path, &results)
    }
}

/// Writes the results that stand until the cases are loaded and proven.
pub fn write_unstarted(path: &Path) -> io::Result<()> {
    let output = "This score is not final. The autograder stopped before it could judge anything, \
                  so ask your teacher.";
    replace_file(path, &json!({"score": 0, "output": output, "visibility": "visible"}))
}

fn replace_file(path: &Path, results: &Value) -> io::Result<()> {
    let mut draft = draft_in(path.parent().unwrap_or(Path::new(".")))?;
    draft.write_all(format!("{results:#}\n").as_bytes())?;
    Ok(draft.into_temp_path().persist(path)?)
}

impl Running<'_> {
    pub fn add(&self, new: CaseResult) -> io::Result<()> {
        let mut so_far = lock(&self.so_far);
        if let Some(result) = so_far.iter_mut().find(|result| result.case == new.case) {
            *result = new;
        }
        self.write_so_far(so_far.clone())
    }
}

fn public_tests(view: &StudentView) -> impl Iterator<Item = Value> {
    view.public_cases.iter().zip(&view.public.results).map(|(case, result)| {
        let points = (rounded(case.points_for(result)), case.points);
        test(&case.id, result.verdict, points, &details::in_full(case, result, false), "visible")
    })
}

fn hidden_tests(view: &StudentView) -> impl Iterator<Item = Value> {
    (1..).zip(&view.hidden).map(|(number, hidden)| {
        let (name, points) = (format!("hidden case {number}"), (hidden.points, hidden.max_points));
        test(&name, hidden.verdict, points, &hidden.verdict.to_string(), "after_published")
    })
}

fn test(
    name: &str,
    verdict: Verdict,
    (score, max_score): (f64, f64),
    output: &str,
    visibility: &str,
) -> Value {
    json!({
        "name": visible(name),
        "score": score,
        "max_score": max_score,
        "status": if verdict == Verdict::Accepted { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
        "visibility": visibility,
    })
}

/// The text that stands above the tests.
fn summary(view: &StudentView) -> String {
    let mut lines = Vec::new();
    if !view.is_final {
        lines.push("This score is not final. Hand your work in again, or ask your teacher.".into());
    }
    for question in view.public.open_questions() {
        lines.push(visible(&format!("About your submission: {question}")));
    }
    for diagnosis in &view.public.diagnoses {
        lines.push(visible(&format!("Likely cause, {}: {}", diagnosis.code, diagnosis.message)));
        lines.push(diagnosis.advice.clone());
    }
    lines.extend(
        program::repairs(&view.public).map(|repair| format!("Repaired in a copy, {repair}")),
    );
    lines.join("\n")
}
