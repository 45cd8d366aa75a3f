//! Grades a notebook, which is both a program and, in its saved output, a written answer.

use std::path::Path;
use std::{fs, io};

use serde_json::Value;
use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::digest;
use tile_runner::language::notebook::{has_script, is_notebook, joined};

use super::{Grader, WorkKind};
use crate::intake::download::Files;
use crate::judge::Event;
use crate::record::{CaseResult, Concern, QuestionKind, Submission};

impl Grader<'_> {
    /// Chooses between the `written` answers and the results that `run` gives. The code is not run
    /// where it could earn no more, and no answer comes from a notebook.
    pub(super) fn written_or_run(
        &self,
        files: &Files,
        mut written: Submission,
        run: impl FnOnce() -> io::Result<Submission>,
    ) -> io::Result<(WorkKind, Submission)> {
        let is_right = written.results.iter().all(|result| result.verdict == Verdict::Accepted);
        if is_right && unreproduced(files, &written, &[])?.is_none() {
            return Ok((WorkKind::TypedAnswers, written));
        }
        (self.listener)(Event::Judging(self.suite.solved_cases.len()));
        let ran = run()?;
        let concern = unreproduced(files, &written, &ran.results)?;
        if !(is_right && concern.is_none()) && self.merit(&ran) >= self.merit(&written) {
            return Ok((WorkKind::Program, ran));
        }
        let unused_code = (!is_right).then(|| {
            let message = "the written answers were judged, since the notebook's code earns less; \
                           to see how, name the notebook as `main`";
            Concern::new(QuestionKind::OverlookedWork, message)
        });
        written.concerns.extend(concern.or(unused_code));
        // Code that could not be run may be right where the written answer is not.
        for (result, run) in written.results.iter_mut().zip(ran.results) {
            if result.verdict != Verdict::Accepted && run.verdict == Verdict::JudgeError {
                *result = run;
            }
        }
        Ok((WorkKind::TypedAnswers, written))
    }

    /// The points that it earns or would with a proposed override, and then its number of answers.
    fn merit(&self, submission: &Submission) -> (f64, usize) {
        let cases = self.suite.records.iter().zip(&submission.results);
        let points: f64 = cases.map(|(case, result)| case.computed_points(result)).sum();
        let proposed = submission.proposal().map_or(0.0, |proposal| proposal.score);
        let is_answer =
            |result: &&CaseResult| result.moves.is_some() || result.evidence.handwriting.is_some();
        (points.max(proposed), submission.results.iter().filter(is_answer).count())
    }
}

/// The concern about `written` answers that come from a notebook with code or saved output, unless
/// the code `ran` and printed that output, or was right on the same cases.
pub(super) fn unreproduced(
    files: &Files,
    written: &Submission,
    ran: &[CaseResult],
) -> io::Result<Option<Concern>> {
    let is_right_as_specified = |run: &CaseResult| {
        run.verdict == Verdict::Accepted
            && run.start.is_none()
            && !run.notes.contains(&Note::Adapted)
    };
    for (name, path) in files.paths.iter().filter(|(name, _)| is_notebook(name)) {
        let needs_evidence = |(index, result): (usize, &CaseResult)| {
            let is_judged = !matches!(result.verdict, Verdict::Unreadable | Verdict::JudgeError);
            is_judged
                && result.file.as_ref() == Some(name)
                && !ran.get(index).is_some_and(is_right_as_specified)
        };
        if !written.results.iter().enumerate().any(needs_evidence) {
            continue;
        }
        let saved = saved_output(path)?;
        let saved_digest = digest::of_bytes(saved.trim_end().as_bytes());
        let mut printed = ran.iter().filter_map(|run| run.printed.as_ref());
        let is_cleared = if saved.trim().is_empty() {
            !has_script(path)
        } else {
            printed.any(|printed| printed.digest == saved_digest)
        };
        if is_cleared {
            continue;
        }
        let why = match ran.iter().find(|run| run.verdict != Verdict::Accepted) {
            None if ran.is_empty() => "it has no Python code to run".into(),
            Some(run) if run.verdict == Verdict::JudgeError => {
                format!("its code could not be run: {}", run.message)
            }
            Some(run) if run.verdict == Verdict::Crash => format!("its code {}", run.message),
            _ => "its code does not print the same when it is run".into(),
        };
        let message = format!("the saved output of {name} was judged, but {why}");
        return Ok(Some(Concern::new(QuestionKind::SavedOutput, message)));
    }
    Ok(None)
}

/// All the text that the cells showed, as a script would print it.
fn saved_output(notebook: &Path) -> io::Result<String> {
    let json = fs::read(notebook)?;
    let notebook: Value =
        serde_json::from_str(&encoding_rs::UTF_8.decode(&json).0).unwrap_or_default();
    let cells = notebook["cells"].as_array().into_iter().flatten();
    let outputs = cells.filter_map(|cell| cell["outputs"].as_array()).flatten();
    let text_of = |output: &Value| {
        let is_picture = |format: &String| format.starts_with("image/");
        match output["data"].as_object() {
            Some(formats) if formats.keys().any(is_picture) => None,
            _ if output["name"] == "stdout" => Some(joined(&output["text"])),
            formats => Some(joined(formats?.get("text/plain")?) + "\n"),
        }
    };
    Ok(outputs.filter_map(text_of).collect())
}
