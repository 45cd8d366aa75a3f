//! Grades whatever one student handed in: a program, typed answers, a notebook, or none of these.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use encoding_rs::{Encoding, UTF_8};
use serde_json::Value;
use tempfile::TempDir;
use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::digest;
use tile_runner::language::notebook::{has_script, is_notebook, joined};
use tile_runner::language::{Builder, is_named};

use super::adapt::{AdaptMode, adapt};
use super::decisions::Rescorer;
use super::rerun::for_student;
use super::ties::Instructions;
use super::typed::{AnswerChecker, chosen_file};
use crate::intake::download::{Files, Student};
use crate::judge::load::ForcedKeys;
use crate::judge::{Event, Listener, ProgramJob, ProgramSource, SolvedSuite, Store, THIS_BUILD};
use crate::lab::case_names::is_answer_file;
use crate::lab::overrides::{RunKeys, StudentName};
use crate::lab::suite::scoring::Scoring;
use crate::record::{CaseResult, Cause, GradedWith, HandedIn, JudgedWork, Submission};

const MAX_FILES_NAMED: usize = 12;

/// A student's files, with their archives unpacked.
pub struct UnpackedWork {
    pub files: Files,
    /// A digest of all the files and their names. Stored decisions are tied to it.
    pub digest: String,
    folder: TempDir,
}

impl UnpackedWork {
    pub fn of(student: &Student, names: &'static Encoding, scratch: &Path) -> io::Result<Self> {
        let folder = tempfile::tempdir_in(scratch)?;
        let files = student.files.clone().unpacked(names, folder.path())?;
        let mut digest = digest::of((Vec::from_iter(files.paths.keys()), files.digests(|_| true)?));
        // Where something could not be unpacked, a digest of the upload itself follows.
        if files.refusal.is_some() || files.doubts().next().is_some() {
            let packed = student.files.digests(|name| !files.paths.contains_key(name))?;
            if !packed.is_empty() {
                digest = format!("{digest}-{}", digest::of(packed));
            }
        }
        Ok(UnpackedWork { files, digest, folder })
    }
}

pub fn name_of(student: &Student) -> StudentName<'_> {
    StudentName { name: &student.name, id: student.id.as_deref() }
}

/// Grades one student as an autograder does: with no cache, no decisions and no adapting. Nobody
/// marks there, and the platform has its own deadline, so only the cases count.
pub fn grade_alone(
    suite: &SolvedSuite,
    builder: &Builder,
    student: &Student,
    listener: Listener<'_>,
) -> io::Result<Submission> {
    let ids = Vec::from_iter(suite.records.iter().map(|case| case.id.clone()));
    let work = UnpackedWork::of(student, UTF_8, &std::env::temp_dir())?;
    let (checker, cases_digest) = (AnswerChecker::new(suite, &ids, listener), suite.digest());
    let (scoring, adapt) = (&Scoring::default(), AdaptMode::Never);
    let grader = Grader { checker, builder, cases_digest, scoring, adapt, rerun: None };
    grader.grade(student, &work, Instructions::default(), None)
}

/// All that is the same for every student.
pub struct Grader<'a> {
    pub checker: AnswerChecker<'a>,
    pub builder: &'a Builder,
    /// A digest of the cases and their settings.
    pub cases_digest: String,
    pub scoring: &'a Scoring,
    pub adapt: AdaptMode,
    /// The path of the cases and the forced keys, for the command that a student can run again.
    pub rerun: Option<(&'a Path, &'a ForcedKeys)>,
}

impl Grader<'_> {
    /// An error is the machine's, such as a full disk.
    pub fn grade(
        &self,
        student: &Student,
        unpacked: &UnpackedWork,
        instructions: Instructions,
        store: Option<Store<'_>>,
    ) -> io::Result<Submission> {
        let files = &unpacked.files;
        let instructions = instructions.for_work(Some(&unpacked.digest));
        let keys = instructions.run_keys();
        let mut work = self.judge(student, unpacked, &keys, store)?;
        work.causes.extend(student.identity_doubt.iter().map(|it| Cause::Identity(it.to_string())));
        work.causes.extend(files.doubts().map(|doubt| Cause::LeftOut(doubt.to_string())));

        let applied = work.adaptation.as_ref().filter(|adaptation| adaptation.applied);
        let keys = applied.map_or(&keys, |adaptation| &adaptation.keys);
        let rerun = self.rerun.and_then(|job| for_student(job, keys, work.program.is_some()));
        let handed_in = HandedIn {
            late: student.late,
            time: student.time.clone(),
            files: files.paths.keys().take(MAX_FILES_NAMED).cloned().collect(),
            digest: self.digest_of_content(files, &work)?,
            remarks: files.remarks.iter().map(ToString::to_string).collect(),
            work: Some(unpacked.digest.clone()),
            platform: student.platform,
            logins: student.logins.clone(),
            members: student.members.clone(),
            moodle_folder: student.moodle_folder.clone(),
        };
        let graded_with = GradedWith {
            cases: self.cases_digest.clone(),
            judge: THIS_BUILD.clone(),
            decided_keys: instructions.decided_keys_digest(),
            overridden_keys: Some(instructions.overridden_keys_digest()),
            ..GradedWith::default()
        };
        let rescorer = Rescorer::of_suite(self.checker.suite, self.scoring, self.checker.listener);
        let scored =
            rescorer.score(name_of(student), work, Some(handed_in), graded_with, instructions);
        Ok(Submission { rerun: rerun.unwrap_or_default(), ..scored })
    }

    /// Decides whether the work is a program or typed answers, and judges it as that.
    fn judge(
        &self,
        student: &Student,
        unpacked: &UnpackedWork,
        keys: &RunKeys,
        store: Option<Store<'_>>,
    ) -> io::Result<JudgedWork> {
        let (files, languages) = (&unpacked.files, self.builder.languages());
        if let Some(refusal) = &files.refusal {
            return Ok(self.checker.nothing_to_judge(refusal.to_string()));
        }
        let programs = files.paths.iter().filter(|(name, path)| languages.is_program(name, path));
        let mut programs = programs.map(|(name, _)| name).peekable();
        let run = || self.run_program(unpacked, keys, store);
        let check = || self.checker.check_student(&student.person(), files, keys);
        if keys.command.is_some() || keys.parts.values().any(|part| part.command.is_some()) {
            run()
        } else if chosen_file(keys).is_some() || programs.peek().is_none() {
            let mut written = check()?;
            written.causes.extend(unreproduced(files, &written.results, &[])?);
            Ok(written)
        } else if keys.main.is_none() && programs.all(|name| is_notebook(name)) {
            self.judge_notebook(files, check()?, run)
        } else {
            run()
        }
    }

    /// Hashes the sources or the answers without their names, to find copies in the class.
    fn digest_of_content(&self, files: &Files, work: &JudgedWork) -> io::Result<Option<String>> {
        let languages = self.builder.languages();
        let mut digests = files.digests(|name| match work.program {
            Some(_) => languages.is_code(name) || languages.is_program(name, &files.paths[name]),
            None => !work.has_obstacle() && is_answer_file(name),
        })?;
        digests.sort_unstable();
        Ok((!digests.is_empty()).then(|| digest::of(digests)))
    }

    fn run_program(
        &self,
        UnpackedWork { files, folder, .. }: &UnpackedWork,
        keys: &RunKeys,
        store: Option<Store<'_>>,
    ) -> io::Result<JudgedWork> {
        let AnswerChecker { suite, ids, listener, .. } = self.checker;
        let folder = folder.path().join("program");
        let source = ProgramSource::HandedIn { files, folder, copied: OnceLock::new() }.into();
        let job = ProgramJob { suite, builder: self.builder, source, store, listener };
        let mut work = adapt(&job, job.run(keys, "")?, keys, self.adapt)?;

        let is_answer = |it: &CaseResult| it.moves.is_some() || it.verdict == Verdict::Accepted;
        let answers_nothing = !work.has_obstacle() && !work.results.iter().any(is_answer);
        // With one case, any text file would pass for its answer.
        if answers_nothing
            && ids.len() > 1
            && !self.checker.answers_in(files, None, keys)?.is_empty()
        {
            work.causes.push(Cause::TypedAnswersBesideProgram);
        }
        work.causes.extend(unused_main(suite, files, keys));
        Ok(work)
    }

    /// A notebook is both a program and, in its saved output, a written answer. This chooses between
    /// the `written` answers and the results of `run`. The code is not run if the written answers are
    /// all right and none of them is saved output.
    fn judge_notebook(
        &self,
        files: &Files,
        mut written: JudgedWork,
        run: impl FnOnce() -> io::Result<JudgedWork>,
    ) -> io::Result<JudgedWork> {
        let is_right = written.results.iter().all(|result| result.verdict == Verdict::Accepted);
        if is_right && unreproduced(files, &written.results, &[])?.is_none() {
            return Ok(written);
        }
        (self.checker.listener)(Event::Judging(written.results.len()));
        let ran = run()?;
        let doubt = unreproduced(files, &written.results, &ran.results)?;
        let is_proven_right = is_right && doubt.is_none();
        if !is_proven_right && self.points_and_answers(&ran) >= self.points_and_answers(&written) {
            return Ok(ran);
        }
        written.causes.extend(doubt.or((!is_right).then_some(Cause::UnusedNotebookCode)));
        // Code that could not be run may be right where the written answer is not.
        for (result, run) in written.results.iter_mut().zip(ran.results) {
            if result.verdict != Verdict::Accepted && run.verdict == Verdict::JudgeError {
                *result = run;
            }
        }
        Ok(written)
    }

    /// Returns the points that the work earns, or would with a proposed override, and, to break a
    /// tie, its number of answers.
    fn points_and_answers(&self, work: &JudgedWork) -> (f64, usize) {
        let proposed = work.proposal().map_or(0.0, |proposal| proposal.score);
        let is_answer = |it: &&CaseResult| it.moves.is_some() || it.evidence.handwriting.is_some();
        let answers = work.results.iter().filter(is_answer).count();
        (work.score(&self.checker.suite.records).max(proposed), answers)
    }
}

/// Where the suite names several entry points, an override's `main` replaces only those that the
/// work lacks. Returns a cause if that leaves it none. Unlike `Builds`, this looks at the cases that
/// `--filter` leaves out too, and builds nothing, so it also works on cached results.
fn unused_main(suite: &SolvedSuite, files: &Files, keys: &RunKeys) -> Option<Cause> {
    let (main, named) = (keys.main.as_ref()?, &suite.entry_points);
    let names = |path: &Path, word: &Path| is_named(path, word.strip_prefix(".").unwrap_or(word));
    let has_file = |word: &PathBuf| files.paths.keys().any(|file| names(Path::new(file), word));
    let is_unused = named.len() > 1
        && named.iter().all(|words| words.iter().any(has_file))
        && !named.iter().flatten().any(|word| names(main, word) || names(word, main));
    is_unused.then(|| Cause::UnusedMain(main.clone()))
}

/// Returns a cause if `written` answers come from a notebook with code or saved output, unless the
/// code `ran` and printed that output, or was right on the same cases.
fn unreproduced(
    files: &Files,
    written: &[CaseResult],
    ran: &[CaseResult],
) -> io::Result<Option<Cause>> {
    let is_right_as_specified = |run: &CaseResult| {
        run.verdict == Verdict::Accepted
            && run.start.is_none()
            && !run.notes.contains(&Note::Adapted)
    };
    for (name, path) in files.paths.iter().filter(|(name, _)| is_notebook(name)) {
        let needs_evidence = |(index, result): (usize, &CaseResult)| {
            !matches!(result.verdict, Verdict::Unreadable | Verdict::JudgeError)
                && result.file.as_ref() == Some(name)
                && !ran.get(index).is_some_and(is_right_as_specified)
        };
        if !written.iter().enumerate().any(needs_evidence) || prints_saved_output(path, ran)? {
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
        return Ok(Some(Cause::SavedOutput { notebook: name.clone(), why }));
    }
    Ok(None)
}

/// Whether some run printed all the text that the notebook's cells show, or it has only prose.
fn prints_saved_output(notebook: &Path, ran: &[CaseResult]) -> io::Result<bool> {
    let json: Value =
        serde_json::from_str(&UTF_8.decode(&fs::read(notebook)?).0).unwrap_or_default();
    let cells = json["cells"].as_array().into_iter().flatten();
    let outputs = cells.filter_map(|cell| cell["outputs"].as_array()).flatten();
    let text_of = |output: &Value| match output["data"].as_object() {
        Some(formats) if formats.keys().any(|format| format.starts_with("image/")) => None,
        _ if output["name"] == "stdout" => Some(joined(&output["text"])),
        formats => Some(joined(formats?.get("text/plain")?) + "\n"),
    };
    let saved: String = outputs.filter_map(text_of).collect();
    if saved.trim().is_empty() {
        return Ok(!has_script(notebook));
    }
    let digest = digest::of_bytes(saved.trim_end().as_bytes());
    Ok(ran.iter().flat_map(|run| &run.printed).any(|printed| printed.digest == digest))
}
