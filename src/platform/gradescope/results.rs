//! Gradescope's `results.json`. A run that passes Gradescope's time limit scores what the file
//! then holds, so it is whole at every moment and grows with each result.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use serde_json::{Value, json};

use crate::grade::{Entry, Exam, Ledger};
use crate::parallel::lock;
use crate::report::text::visible;
use crate::report::{details, program};
use crate::results::{CaseRecord, CaseResult, Submission, rounded};
use crate::verdict::{Judgement, Verdict};

/// The results file of a run that is under way.
pub struct Running<'a> {
    path: &'a Path,
    exam: &'a Exam,
    began: Instant,
    so_far: Mutex<Vec<CaseResult>>,
}

impl<'a> Running<'a> {
    pub fn begin(path: &'a Path, exam: &'a Exam) -> io::Result<Running<'a>> {
        let unreached = Judgement::new(Verdict::JudgeError, "the autograder stopped before it");
        let results: Vec<_> = exam.problems.iter().map(|it| it.result(unreached.clone())).collect();
        let so_far = Mutex::new(results.clone());
        let running = Running { path, exam, began: Instant::now(), so_far };
        running.write(&exam.submission("", results)).map(|()| running)
    }

    pub fn write(&self, submission: &Submission) -> io::Result<()> {
        let cases = &self.exam.records;
        let mut hidden_numbers = 1..;
        let test = |(case, result): (&CaseRecord, _)| match case.hidden {
            true => {
                test(case, result, &format!("hidden case {}", hidden_numbers.next().unwrap_or(0)))
            }
            false => test(case, result, &case.id),
        };
        let results = json!({
            "score": submission.score,
            "execution_time": self.began.elapsed().as_secs(),
            "output": summary(cases, submission),
            "output_format": "text",
            "visibility": "visible",
            "tests": Vec::from_iter(cases.iter().zip(&submission.results).map(test)),
        });
        let draft = self.path.with_added_extension("new");
        let mut file = std::fs::File::create(&draft)?;
        writeln!(file, "{results:#}")?;
        std::fs::rename(draft, self.path)
    }
}

impl Ledger for Running<'_> {
    fn recall(&self, _key: &str) -> Option<&Entry> {
        None
    }

    fn keep(&self, entry: &Entry) -> io::Result<()> {
        let mut so_far = lock(&self.so_far);
        if let Some(result) = so_far.iter_mut().find(|it| it.case == entry.result.case) {
            *result = entry.result.clone();
        }
        self.write(&self.exam.submission("", so_far.clone()))
    }
}

fn test(case: &CaseRecord, result: &CaseResult, name: &str) -> Value {
    json!({
        "name": visible(name),
        "score": rounded(case.points_for(result.verdict)),
        "max_score": case.points,
        "status": if result.verdict == Verdict::Accepted { "passed" } else { "failed" },
        "output": details::for_author(case, result),
        "output_format": "text",
        "visibility": if case.hidden { "after_published" } else { "visible" },
        "extra_data": {"case": case.id},
    })
}

/// What stands above the tests.
fn summary(cases: &[CaseRecord], submission: &Submission) -> String {
    let (_, open) = submission.without_hidden(cases);
    let mut lines = Vec::new();
    if submission.incomplete {
        lines.push("This score is not final. Hand your work in again, or ask your teacher.".into());
    }
    lines.extend(
        open.needs_person.iter().map(|why| visible(&format!("About your submission: {why}"))),
    );
    for diagnosis in &open.diagnoses {
        lines.push(visible(&format!("Likely cause, {}: {}", diagnosis.code, diagnosis.message)));
        lines.push(diagnosis.advice.clone());
    }
    lines.extend(program::repairs(submission).map(|it| format!("Repaired in a copy, {it}")));
    lines.join("\n")
}
