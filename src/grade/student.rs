//! Grades whatever one student handed in: a program, typed answers, or neither.

use std::io;
use std::path::Path;
use std::sync::LazyLock;

use encoding_rs::Encoding;

use super::{Exam, Ledger, Listener, Problem};
use crate::build::{Builder, Languages};
use crate::digest;
use crate::intake::{AnswerFile, Files, Override, Saved, Student, is_answer_file};
use crate::results::{CaseResult, HandedIn, Submission};
use crate::suite::Settings;
use crate::verdict::{Judgement, Verdict};

const MAX_FILES_NAMED: usize = 12;

/// To know a program by, even where none can be built.
static BUILT_IN: LazyLock<Languages> = LazyLock::new(Languages::built_in);

/// What is the same for every student.
pub struct Grader<'a> {
    pub exam: &'a Exam,
    /// The ids of all of the suite's cases.
    pub ids: &'a [String],
    /// Absent on a system that cannot run programs.
    pub builder: Option<&'a Builder>,
    /// A digest of how programs are built and confined.
    pub setup: String,
    pub name_encoding: &'static Encoding,
    /// Where archives are unpacked.
    pub scratch: &'a Path,
    /// How many of one student's cases to work on at once.
    pub jobs: usize,
    pub listener: Listener<'a>,
}

impl Grader<'_> {
    /// An error is the machine's, such as a full disk.
    pub fn grade(
        &self,
        student: &Student,
        own: &Override,
        ledger: &dyn Ledger,
    ) -> io::Result<Submission> {
        let scratch = tempfile::tempdir_in(self.scratch)?;
        let files = student.files.clone().unpacked(self.name_encoding, scratch.path())?;
        let languages = self.builder.map_or_else(|| &*BUILT_IN, Builder::languages);
        let is_typed =
            own.main.as_ref().is_some_and(|main| is_answer_file(&main.to_string_lossy()));
        let is_program = own.command.is_some()
            || !is_typed && files.paths.iter().any(|(name, path)| languages.is_program(name, path));
        let judged = match &files.refusal {
            Some(why) => self.unjudged(why.clone()),
            None if is_program => {
                let judged = self.run(&files, own, ledger, &scratch.path().join("program"))?;
                self.with_doubts(judged, &files, own, languages)?
            }
            None => self.check(&files, own)?,
        };
        let counts = |name: &str| match is_program {
            _ if files.refusal.is_some() => false,
            true => languages.is_code(name) || languages.is_program(name, &files.paths[name]),
            false => is_answer_file(name) && judged.obstacle.is_none(),
        };
        let mut digests = files.digests(counts)?;
        digests.sort_unstable();
        let handed_in = HandedIn {
            late: student.late,
            files: files.paths.keys().take(MAX_FILES_NAMED).cloned().collect(),
            digest: (!digests.is_empty()).then(|| digest::of(digests)),
            remarks: files.remarks,
        };
        let submission = Submission {
            name: student.name.clone(),
            id: student.id.clone(),
            doubts: [files.doubts, judged.doubts].concat(),
            set_score: own.score,
            comment: own.comment.clone(),
            handed_in: Some(handed_in),
            ..judged
        };
        Ok(submission.assessed(&self.exam.records))
    }

    fn unjudged(&self, why: String) -> Submission {
        let missing = |problem: &Problem| problem.result(Judgement::new(Verdict::Missing, &why));
        let results = self.exam.judge_each(1, self.listener, missing);
        Submission { obstacle: Some(why), results, ..Submission::default() }
    }

    /// Reading answers costs less than saving their results would.
    fn check(&self, files: &Files, own: &Override) -> io::Result<Submission> {
        let saved = self.saved(files, own)?;
        if saved.is_empty() {
            return Ok(self.unjudged(nothing_to_judge(files)));
        }
        let results = self.exam.judge_each(self.jobs, self.listener, |problem| {
            self.exam.check_one(problem, &saved, &in_own_encoding(&problem.case.settings, own))
        });
        let is_missing = |result: &CaseResult| result.verdict == Verdict::Missing;
        let unread = files.paths.keys().filter(|name| !is_answer_file(name)).cloned();
        let strays = Vec::from_iter(saved.strays.into_iter().chain(unread).take(MAX_FILES_NAMED));
        let doubt = format!("answers are missing, and these name no case: {}", strays.join(", "));
        let has_doubt = !strays.is_empty() && results.iter().any(is_missing);
        Ok(Submission {
            doubts: Vec::from_iter(has_doubt.then_some(doubt)),
            results,
            ..Submission::default()
        })
    }

    pub(super) fn saved(&self, files: &Files, own: &Override) -> io::Result<Saved> {
        let named = files.paths.iter().map(|(name, path)| {
            (name.clone(), AnswerFile { shown: name.clone(), path: path.clone() })
        });
        Saved::in_files(
            named.collect(),
            self.ids,
            &in_own_encoding(&self.exam.first_settings(), own),
        )
    }
}

fn nothing_to_judge(files: &Files) -> String {
    let mut names: Vec<&str> = files.paths.keys().take(4).map(String::as_str).collect();
    names.extend((files.paths.len() > names.len()).then_some("..."));
    let has_text = files.paths.keys().any(|name| is_answer_file(name));
    let names = names.join(", ");
    let holds = match has_text {
        _ if names.is_empty() => "it holds no file".into(),
        true => format!(
            "it holds no program, and no file or `#` heading is named after a case: {names}"
        ),
        false => format!("it holds no program and no typed answer, only {names}"),
    };
    files.remarks.first().map_or(holds.clone(), |remark| format!("{holds}; {remark}"))
}

fn in_own_encoding(settings: &Settings, own: &Override) -> Settings {
    Settings { encoding: own.encoding.unwrap_or(settings.encoding), ..settings.clone() }
}
