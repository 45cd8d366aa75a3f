//! Grades whatever one student handed in: a program, typed answers, or neither.

use std::io;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use encoding_rs::Encoding;

use super::{Adapted, Entry, Event, Exam, Ledger, Listener, Problem};
use crate::build::{self, Builder, Languages, NotBuilt};
use crate::digest;
use crate::intake::{AnswerFile, Files, Override, Saved, Student, is_answer_file};
use crate::process::{self, Runner};
use crate::results::{CaseResult, HandedIn, ProgramRecord, Submission};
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
        let is_program = own.command.is_some()
            || files.paths.iter().any(|(name, path)| languages.is_program(name, path));
        let judged = match &files.refusal {
            Some(why) => self.unjudged(why.clone()),
            None if is_program => self.run(&files, own, ledger, &scratch.path().join("program"))?,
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
        let in_own_encoding = |settings: &Settings| Settings {
            encoding: own.encoding.unwrap_or(settings.encoding),
            ..settings.clone()
        };
        let named = files.paths.iter().map(|(name, path)| {
            (name.clone(), AnswerFile { shown: name.clone(), path: path.clone() })
        });
        let of_sheets = in_own_encoding(&self.exam.first_settings());
        let saved = Saved::in_files(named.collect(), self.ids, &of_sheets)?;
        if saved.is_empty() {
            return Ok(self.unjudged(nothing_to_judge(files)));
        }
        let results = self.exam.judge_each(self.jobs, self.listener, |problem| {
            self.exam.check_one(problem, &saved, &in_own_encoding(&problem.case.settings))
        });
        let is_missing = |result: &CaseResult| result.verdict == Verdict::Missing;
        let strays = saved.strays.into_iter().take(MAX_FILES_NAMED);
        let strays = strays.filter(|_| results.iter().any(is_missing)).collect();
        Ok(Submission { strays, results, ..Submission::default() })
    }

    /// Builds the program in `folder` only when some result is not in the ledger.
    fn run(
        &self,
        files: &Files,
        own: &Override,
        ledger: &dyn Ledger,
        folder: &Path,
    ) -> io::Result<Submission> {
        let exam = self.exam;
        let Some(builder) = self.builder else {
            (0..exam.problems.len()).for_each(|_| (self.listener)(Event::Judged));
            return Ok(exam.not_built("", &process::Error::Unsupported.into()));
        };
        let options = build::Options {
            main: own.main.clone(),
            command: own.command.clone(),
            flags: own.flags.clone(),
            encoding: own.encoding.or(Some(exam.source_encoding())),
        };
        let adapted = Adapted {
            input: own.input.clone(),
            output: own.output.clone(),
            encoding: own.encoding,
        };
        let content = (files.paths.keys(), files.digests(|_| true)?);
        let work =
            digest::of((env!("CARGO_PKG_VERSION"), &self.setup, &options, &adapted, content));

        let (built, record, failure) = (OnceLock::new(), OnceLock::new(), OnceLock::new());
        let build = || {
            let laid_out = std::fs::create_dir(folder).and_then(|()| files.lay_out(folder));
            laid_out.map_err(process::Error::io("copy the submission"))?;
            builder.build(folder, &options)
        };
        let attempt = |problem: &Problem, runner: &mut Runner<'_>| {
            let key = digest::of((&work, exam.options.explain, problem.digest()));
            if let Some(entry) = ledger.recall(&key) {
                record.get_or_init(|| entry.program.clone());
                return entry.result.clone();
            } else if failure.get().is_some() {
                return problem.result(Judgement::new(Verdict::JudgeError, "not run"));
            }
            let (program, result): (ProgramRecord, _) = match built.get_or_init(build) {
                Ok(program) => (program.into(), exam.run_one(problem, program, &adapted, runner)),
                Err(why @ NotBuilt::Unclear(_)) => return problem.not_built(why),
                Err(why) => (why.into(), problem.not_built(why)),
            };
            let entry = Entry { key, program, result };
            record.get_or_init(|| entry.program.clone());
            // What was the machine's fault is tried again next time.
            if entry.result.verdict != Verdict::JudgeError
                && let Err(error) = ledger.keep(&entry)
            {
                failure.get_or_init(|| error);
            }
            entry.result
        };
        let results =
            exam.in_turn(self.jobs, self.listener, || Runner::new(builder.sandbox()), attempt);
        let obstacle = built.get().and_then(|built| built.as_ref().err()?.obstacle());
        let program = Some(record.into_inner().unwrap_or_default());
        failure
            .into_inner()
            .map_or(Ok(Submission { obstacle, program, results, ..Submission::default() }), Err)
    }
}

fn nothing_to_judge(files: &Files) -> String {
    let mut names: Vec<&str> = files.paths.keys().take(4).map(String::as_str).collect();
    names.extend((files.paths.len() > names.len()).then_some("..."));
    let has_text = files.paths.keys().any(|name| is_answer_file(name));
    match (names.join(", "), files.remarks.first()) {
        (names, None) if names.is_empty() => "it holds no file".into(),
        (names, Some(remark)) if names.is_empty() => format!("it holds no file; {remark}"),
        (names, _) if has_text => {
            format!(
                "it holds no program, and no file or `#` heading is named after a case: {names}"
            )
        }
        (names, _) => format!("it holds no program and no typed answer, only {names}"),
    }
}
