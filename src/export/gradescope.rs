//! Gradescope: the autograder that is uploaded, and the `results.json` that it writes there.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tile_core::parallel::lock;
use tile_core::verdict::Verdict;

use super::package::{Carried, Package};
use crate::grade::folder::draft_in;
use crate::grade::record_grade;
use crate::grade::score::scoring_of;
use crate::judge::SolvedSuite;
use crate::lab::suite::SourceFile;
use crate::lab::suite::scoring::Scoring;
use crate::record::{CaseRecord, CaseResult, JudgedWork, Submission, Subtotal, shown};
use crate::report::student_view::{HiddenResult, StudentView};
use crate::report::text::visible;
use crate::report::{details, overview};
use crate::texts::{Locale, text};

/// The bytes of memory in Gradescope's default container.
pub const MEMORY: u64 = 768_000_000;

/// A run that passes Gradescope's `timeout` scores 0 and shows no tests, whatever it has written.
/// So the autograder stops itself a tenth earlier, which leaves time for the container to start.
pub fn deadline(timeout: Duration) -> Duration {
    timeout - timeout / 10
}

/// The wall time of a program that uses up all these CPU limits, on a container's half a CPU.
pub fn longest_run(time_limits: impl Iterator<Item = Duration>) -> Duration {
    time_limits.fold(Duration::ZERO, Duration::saturating_add).saturating_mul(2)
}

pub fn package(suite: Vec<SourceFile>, judge: Carried, timeout: Duration) -> Package {
    let mut package = Package::default();
    package.add_executable("setup.sh", include_str!("gradescope/setup.sh"));
    let deadline = format!("{}s", deadline(timeout).as_secs_f64());
    let script = include_str!("gradescope/run_autograder.sh").replace("DEADLINE", &deadline);
    package.add_executable("run_autograder", script);
    package.add_judge("", judge);
    for SourceFile { name, bytes } in suite {
        package.add(format!("cases/{name}"), bytes);
    }
    package
}

/// The results file of a run that is under way. The autograder may reach its deadline at any
/// moment, so the file is always whole, and is replaced after each result.
pub struct Running<'a> {
    path: &'a Path,
    cases: &'a [CaseRecord],
    scoring: Scoring,
    began: Instant,
    so_far: Mutex<Vec<CaseResult>>,
}

impl<'a> Running<'a> {
    pub fn begin(path: &'a Path, suite: &'a SolvedSuite) -> io::Result<Running<'a>> {
        let message = &text!(CaseRecord::locale_of(&suite.records), "autograder-out-of-time");
        let unreached = suite.solved_cases.iter().map(|it| it.result(Verdict::JudgeError, message));
        let so_far = Mutex::new(unreached.collect());
        let (cases, scoring) = (&suite.records, scoring_of(suite));
        let running = Running { path, cases, scoring, began: Instant::now(), so_far };
        running.write_so_far(&lock(&running.so_far))?;
        Ok(running)
    }

    /// Writes the file again, with the result of one more run.
    pub fn add(&self, result: CaseResult) -> io::Result<()> {
        let mut so_far = lock(&self.so_far);
        if let Some(earlier) = so_far.iter_mut().find(|earlier| earlier.case == result.case) {
            *earlier = result;
        }
        self.write_so_far(&so_far)
    }

    fn write_so_far(&self, results: &[CaseResult]) -> io::Result<()> {
        let work = JudgedWork { results: results.to_vec(), ..JudgedWork::default() };
        self.write(&record_grade(work, self.cases))
    }

    pub fn write(&self, submission: &Submission) -> io::Result<()> {
        let view = StudentView::new(self.cases, submission);
        let mut public = view.public_cases.iter().zip(&view.public.results).map(public_test);
        let mut hidden = (1..).zip(&view.hidden).map(|hidden| hidden_test(hidden, view.locale));
        let in_suite_order = self.cases.iter().filter_map(|case| {
            let mut test = if case.hidden { hidden.next() } else { public.next() }?;
            // Gradescope shows this to the teacher alone.
            test["extra_data"] = json!({"case": case.id});
            if case.part.is_some() {
                // The part's test has the points, which would otherwise count twice.
                (test["score"], test["max_score"]) = (json!(0), json!(0));
            }
            Some(test)
        });
        let parts = submission.parts().map(|part| self.part_test(part, view.locale));
        let results = json!({
            "score": view.score,
            "execution_time": self.began.elapsed().as_secs(),
            "output": summary(&view, &self.scoring),
            "output_format": "text",
            "visibility": "visible",
            "tests": Vec::from_iter(parts.chain(in_suite_order)),
        });
        replace_file(self.path, &results)
    }

    /// A part's score would tell of its hidden cases, so it is shown when those are.
    fn part_test(&self, part: &Subtotal, locale: Locale) -> Value {
        let Subtotal { folder: name, score, max_score, .. } = part;
        let has_hidden = self.cases.iter().any(|it| it.hidden && it.part.as_ref() == Some(name));
        let output = text!(locale, "page-score", score = shown(*score), most = shown(*max_score));
        let visibility = if has_hidden { "after_published" } else { "visible" };
        test(name, score >= max_score, [*score, *max_score], &output, visibility)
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

fn public_test((case, result): (&CaseRecord, &CaseResult)) -> Value {
    let (score, output) = (case.points_for(result), details::in_full(case, result, false));
    test(&case.id, result.verdict == Verdict::Accepted, [score, case.points], &output, "visible")
}

fn hidden_test((number, hidden): (usize, &HiddenResult), locale: Locale) -> Value {
    let name = text!(locale, "page-hidden-case", number = number);
    let points = [hidden.points, hidden.max_points];
    test(
        &name,
        hidden.verdict == Verdict::Accepted,
        points,
        &hidden.verdict.to_string(),
        "after_published",
    )
}

fn test(name: &str, has_passed: bool, points: [f64; 2], output: &str, visibility: &str) -> Value {
    let [score, max_score] = points.map(shown);
    json!({
        "name": visible(name),
        "score": score,
        "max_score": max_score,
        "status": if has_passed { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
        "visibility": visibility,
    })
}

/// The text that stands above the tests.
fn summary(view: &StudentView, scoring: &Scoring) -> String {
    let (locale, mut lines) = (view.locale, Vec::new());
    lines.extend((!view.is_final).then(|| text!(locale, "gradescope-not-final")));
    if !scoring.rubric.is_empty() {
        let items = Vec::from_iter(scoring.rubric.iter().map(|item| visible(&item.name)));
        lines.push(text!(locale, "gradescope-rubric", items = locale.list(&items)));
    }
    lines.extend(scoring.late.as_ref().map(|_| text!(locale, "gradescope-late")));
    for question in &view.public.questions {
        let (kind, question) = (question.kind.to_string(), visible(&question.to_string()));
        lines.push(text!(locale, "gradescope-question", kind = kind, question = question));
    }
    for diagnosis in &view.public.diagnoses {
        let (code, message) = (diagnosis.code.to_string(), visible(&diagnosis.message));
        lines.push(text!(locale, "gradescope-likely-cause", code = code, message = message));
        lines.push(diagnosis.advice.clone());
    }
    let repairs = overview::repairs(&view.public);
    lines.extend(repairs.map(|repair| text!(locale, "page-repaired", repair = repair)));
    lines.join("\n")
}
