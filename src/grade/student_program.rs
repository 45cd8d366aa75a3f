//! Runs a student's program on the cases that have no saved result.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use super::{Adapted, Entry, Event, Grader, Ledger, Problem};
use crate::build::{self, Languages, NotBuilt};
use crate::digest;
use crate::intake::{Files, Override};
use crate::process::{self, Runner};
use crate::results::{CaseResult, ProgramRecord, Submission};
use crate::verdict::{Judgement, Verdict};

/// A shell's exit code.
const COMMAND_NOT_FOUND: i32 = 127;

impl Grader<'_> {
    /// A program's results, with what may make them unfair: a want of this machine's, or that
    /// the work is the typed answers beside it.
    pub(super) fn with_doubts(
        &self,
        mut judged: Submission,
        files: &Files,
        own: &Override,
        languages: &Languages,
    ) -> io::Result<Submission> {
        let has_known_cause = |result: &&CaseResult| {
            let errors = result.printed.as_ref().map_or("", |printed| &printed.errors);
            let exit_code = result.run.as_ref().and_then(|run| run.exit_code);
            result.verdict == Verdict::Crash
                && (exit_code == Some(COMMAND_NOT_FOUND)
                    || languages.iter().any(|it| it.cause(errors).is_some()))
        };
        judged
            .doubts
            .extend(judged.results.iter().find(has_known_cause).map(|it| it.message.clone()));
        let has_answered = |it: &CaseResult| it.moves.is_some() || it.verdict == Verdict::Accepted;
        // With one case, any text file would pass for its answer.
        if self.ids.len() > 1
            && !judged.results.iter().any(has_answered)
            && !self.saved(files, own)?.is_empty()
        {
            let why = "its program answers nothing, but it has typed answers too; to grade those, \
                       give their file as `main` in the overrides";
            judged.obstacle.get_or_insert(why.into());
        }
        Ok(judged)
    }

    /// Builds the program in `folder` only when some result is not in the ledger.
    pub(super) fn run(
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
