//! Grades whatever one student handed in: a program, typed answers, or neither.

mod notebook;
mod program;
mod typed;

use std::io;
use std::path::Path;

use encoding_rs::Encoding;
use tile_core::verdict::Verdict;
use tile_runner::digest;
use tile_runner::language::Builder;
use tile_runner::language::notebook::is_notebook;

use super::AdaptMode;
use super::decide::decide;
use super::ties::Instructions;
use crate::intake::answers::is_answer_file;
use crate::intake::download::{Files, Student};
use crate::judge::{Cache, How, OutputStore, THIS_BUILD, Work, judge, judge_each};
use crate::judge::{Listener, SolvedCase, SolvedSuite};
use crate::lab::overrides::RunKeys;
use crate::record::{Concern, GradedWith, HandedIn, QuestionKind, Submission};

const MAX_FILES_NAMED: usize = 12;

/// All that is the same for every student.
pub struct Grader<'a> {
    pub suite: &'a SolvedSuite,
    /// The ids of all of the suite's cases.
    pub ids: &'a [String],
    pub builder: &'a Builder,
    /// A digest of how programs are built and confined.
    pub setup: String,
    /// A digest of the cases and their settings.
    pub cases_digest: String,
    pub name_encoding: &'static Encoding,
    /// Where archives are unpacked.
    pub scratch: &'a Path,
    pub adapt: AdaptMode,
    /// Gives the command line with which a student can judge their work again.
    pub rerun: &'a (dyn Fn(&RunKeys, bool) -> Vec<String> + Sync),
    pub listener: Listener<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WorkKind {
    Refused,
    Program,
    TypedAnswers,
    /// It is graded as one of the two before.
    Notebook,
}

/// Hashes all of the student's unpacked `files` and their names. Stored decisions are tied to this
/// digest. Where something could not be unpacked, a digest of the upload itself follows.
pub fn digest_of_work(student: &Student, files: &Files) -> io::Result<String> {
    let work = digest::of((Vec::from_iter(files.paths.keys()), files.digests(|_| true)?));
    if files.refusal.is_none() && files.doubts().next().is_none() {
        return Ok(work);
    }
    let packed = student.files.digests(|name| !files.paths.contains_key(name))?;
    Ok(if packed.is_empty() { work } else { format!("{work}-{}", digest::of(packed)) })
}

/// Grades one student's work outside a class, with no cache and no adapting.
pub fn grade_alone(
    suite: &SolvedSuite,
    builder: &Builder,
    student: &Student,
    listener: Listener<'_>,
) -> io::Result<Submission> {
    let scratch = tempfile::tempdir()?;
    let grader = Grader {
        suite,
        cases_digest: String::new(),
        rerun: &|_, _| Vec::new(),
        ids: &Vec::from_iter(suite.cases().map(|case| case.id.clone())),
        builder,
        setup: String::new(),
        name_encoding: encoding_rs::UTF_8,
        scratch: scratch.path(),
        adapt: AdaptMode::Never,
        listener,
    };
    grader.grade(student, &Instructions::default(), None)
}

impl Grader<'_> {
    /// An error is the machine's, such as a full disk.
    pub fn grade(
        &self,
        student: &Student,
        instructions: &Instructions,
        cache: Option<(&Cache, &OutputStore)>,
    ) -> io::Result<Submission> {
        let scratch = tempfile::tempdir_in(self.scratch)?;
        let files = student.files.clone().unpacked(self.name_encoding, scratch.path())?;
        let work = digest_of_work(student, &files)?;
        let instructions = instructions.clone().for_work(Some(&work));
        let keys = instructions.run_keys();

        let run = || self.run_program(&files, &work, &keys, cache, scratch.path());
        let check = || self.check_answers(&student.person(), &files, &keys);
        let (kind, mut submission) = match self.kind_of_work(&files, &keys) {
            kind @ WorkKind::Refused => {
                (kind, self.unjudged(files.refusal.iter().map(ToString::to_string).collect()))
            }
            kind @ WorkKind::Program => (kind, run()?),
            kind @ WorkKind::TypedAnswers => {
                let mut written = check()?;
                written.concerns.extend(notebook::unreproduced(&files, &written, &[])?);
                (kind, written)
            }
            WorkKind::Notebook => self.written_or_run(&files, check()?, run)?,
        };
        let overlooked = files
            .doubts()
            .map(|doubt| Concern::new(QuestionKind::OverlookedWork, doubt.to_string()));
        let identity = student
            .identity_doubt
            .iter()
            .map(|doubt| Concern::new(QuestionKind::Identity, doubt.to_string()));
        submission.concerns.extend(identity.chain(overlooked));
        submission.name = student.name.clone();
        submission.id = student.id.clone();
        let applied = submission.adaptation.as_ref().filter(|adaptation| adaptation.applied);
        let keys = applied.map_or(keys, |adaptation| adaptation.keys.clone());
        submission.rerun = (self.rerun)(&keys, kind == WorkKind::Program);
        submission.handed_in = Some(HandedIn {
            late: student.late,
            files: files.paths.keys().take(MAX_FILES_NAMED).cloned().collect(),
            digest: self.digest_of_own_work(&files, kind, &submission)?,
            remarks: files.remarks.iter().map(ToString::to_string).collect(),
            work: Some(work),
            platform: student.platform,
            logins: student.logins.clone(),
            members: student.members.clone(),
            moodle_folder: student.moodle_folder.clone(),
        });
        submission.graded_with = Some(GradedWith {
            cases: self.cases_digest.clone(),
            judge: THIS_BUILD.clone(),
            decided_keys: instructions.decided_keys_digest(),
            overridden_keys: Some(instructions.overridden_keys_digest()),
            ..GradedWith::default()
        });

        let judge = |index: usize, boards: Option<&_>, text: &_| {
            judge(
                &self.suite.solved_cases[index],
                Work::Answer(text),
                How { boards, ..self.suite.how() },
            )
        };
        Ok(decide(submission, instructions, &self.suite.records, judge, self.listener))
    }

    fn kind_of_work(&self, files: &Files, keys: &RunKeys) -> WorkKind {
        let paths = files.paths.iter();
        let programs = paths.filter(|(name, path)| self.builder.languages().is_program(name, path));
        let mut programs = programs.map(|(name, _)| name).peekable();
        if files.refusal.is_some() {
            WorkKind::Refused
        } else if keys.command.is_some() {
            WorkKind::Program
        } else if typed::chosen_file(keys).is_some() || programs.peek().is_none() {
            WorkKind::TypedAnswers
        } else if keys.main.is_none() && programs.all(|name| is_notebook(name)) {
            WorkKind::Notebook
        } else {
            WorkKind::Program
        }
    }

    /// Hashes the sources or the answers without their names, to find copies in the class.
    fn digest_of_own_work(
        &self,
        files: &Files,
        kind: WorkKind,
        judged: &Submission,
    ) -> io::Result<Option<String>> {
        let has_answers = !judged.concerns.iter().any(|concern| concern.kind.is_obstacle());
        let mut digests = files.digests(|name| match kind {
            WorkKind::Refused => false,
            WorkKind::Program | WorkKind::Notebook => {
                self.builder.languages().is_code(name)
                    || self.builder.languages().is_program(name, &files.paths[name])
            }
            WorkKind::TypedAnswers => has_answers && is_answer_file(name),
        })?;
        digests.sort_unstable();
        Ok((!digests.is_empty()).then(|| digest::of(digests)))
    }

    fn unjudged(&self, why: String) -> Submission {
        let missing = |_, solved: &SolvedCase| solved.result(Verdict::Missing, &why);
        let results = judge_each(self.suite, self.listener, missing);
        let concerns = vec![Concern::new(QuestionKind::NothingToJudge, why)];
        Submission { concerns, results, ..Submission::default() }
    }
}
