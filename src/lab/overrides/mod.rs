//! Reads what a teacher says about single students: an overrides file, or `decisions.yaml`.

mod decision;
mod student_name;
mod ties;
mod variants;

use std::path::{Path, PathBuf};

pub use decision::{Adjustment, Decision};
use encoding_rs::Encoding;
use serde::Serialize;
pub use student_name::{StudentName, find_student};
pub use ties::{CaseTie, SEEN, ScoreTie, Ties};
use tile_core::answer::{Asked, Take};
use tile_core::puzzle::UnsizedBoard;
use tile_runner::language::BuildOptions;
pub use variants::{VariantEntry, read_variants};

use crate::lab::case_names::Names;
use crate::lab::suite::{self, Field, FieldError, InputKeys, Settings, values};
use crate::lab::yaml;

/// The keys that say how to run or read a program, which a variant has too.
const RUN_KEYS: &[&str] = &[
    "main", "command", "flags", "input", "output", "encoding", "replace", "start", "goal",
    "answer", "take",
];
const STUDENT_KEYS: &[&str] =
    &["adapted", "score", "comment", "confirmed", "adjust", "cases", "work", "time", SEEN];

/// One student's entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Override {
    pub run: RunKeys,
    pub decision: Decision,
    /// The digest of the work that the entry was made for.
    pub work: Option<String>,
    /// The ties that `judge review` wrote, unless the entry has been edited since.
    pub seen: Option<Ties>,
    /// A digest that changes with every edit. It is empty if the entry decides nothing.
    pub revision: String,
}

impl Override {
    pub fn is_empty(&self) -> bool {
        self.revision.is_empty()
    }
}

/// The keys that say how to run or read a submission.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct RunKeys {
    pub main: Option<PathBuf>,
    pub command: Option<Vec<String>>,
    pub flags: Option<Vec<String>>,
    pub io: IoOverrides,
    /// The board in the source that is replaced by each case's start.
    pub replace: Option<UnsizedBoard>,
    pub puzzle: PuzzleOverrides,
    /// Whether the suite's `adapted_credit` applies.
    pub is_adapted: Option<bool>,
}

/// The keys that change what one submission is asked.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PuzzleOverrides {
    /// The program's own goal, for which it gets stand-in cases.
    pub goal: Option<UnsizedBoard>,
    pub answer: Option<Asked>,
    /// `start: any`
    pub has_own_start: bool,
}

impl PuzzleOverrides {
    pub fn apply_to(&self, settings: &mut Settings) {
        settings.answer = self.answer.unwrap_or(settings.answer);
    }
}

/// The keys that one submission needs to differ from its cases'.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct IoOverrides {
    pub input: InputKeys,
    /// `Some(None)` is stdout.
    pub output: Option<Option<String>>,
    pub encoding: Option<&'static Encoding>,
    pub take: Option<Take>,
}

impl RunKeys {
    /// What these keys say about building the submission.
    pub fn build_options(&self) -> BuildOptions {
        BuildOptions {
            main: self.main.clone(),
            command: self.command.clone(),
            flags: self.flags.clone().unwrap_or_default(),
            encoding: self.io.encoding,
            provided: None,
        }
    }

    /// Takes each key that this does not set from `other`, unless it would displace one of these.
    pub fn over(self, other: RunKeys) -> RunKeys {
        let BuildOptions { main, command, .. } = self.build_options().over(&other.build_options());
        let has_own_start =
            self.puzzle.has_own_start || other.puzzle.has_own_start && self.replace.is_none();
        let has_input = self.io.input != InputKeys::default();
        RunKeys {
            main,
            command,
            flags: self.flags.or(other.flags),
            io: IoOverrides {
                input: if has_input { self.io.input } else { other.io.input },
                output: self.io.output.or(other.io.output),
                encoding: self.io.encoding.or(other.io.encoding),
                take: self.io.take.or(other.io.take),
            },
            replace: self.replace.or(other.replace.filter(|_| !self.puzzle.has_own_start)),
            puzzle: PuzzleOverrides {
                goal: self.puzzle.goal.or(other.puzzle.goal),
                answer: self.puzzle.answer.or(other.puzzle.answer),
                has_own_start,
            },
            is_adapted: self.is_adapted.or(other.is_adapted),
        }
    }
}

/// Reads an entry for each of `students`. A name that is nobody's, or no case's, is an error, since
/// a mistyped one would cost a student their marks in silence.
pub fn read(
    file: &Path,
    students: &[StudentName<'_>],
    case_ids: &[String],
) -> Result<Vec<Override>, yaml::Error> {
    parse(&yaml::read_text(file)?, students, case_ids).map_err(|error| error.in_file(file))
}

/// Like [`read`], for a file's text.
pub fn parse(
    text: &str,
    students: &[StudentName<'_>],
    case_ids: &[String],
) -> Result<Vec<Override>, yaml::Error> {
    read_entries(&Field::root(&yaml::tree(text)?), students, &Names::new(case_ids))
        .map_err(|error| error.locate(text))
}

/// Reads one entry that stands by itself.
pub fn parse_run_keys(text: &str) -> Option<RunKeys> {
    let tree = yaml::tree(text).ok()?;
    Some(read_entry(&Field::root(&tree), &Names::new(&[])).ok()?.run)
}

fn read_entries(
    root: &Field<'_>,
    students: &[StudentName<'_>],
    cases: &Names<'_>,
) -> Result<Vec<Override>, FieldError> {
    let mut entries = vec![None; students.len()];
    for (name, keys) in root.entries("student: {main: astar.py}")? {
        let student = find_student(students, name)
            .map_err(|message| FieldError { path: keys.path.clone(), message })?;
        if entries[student].replace(read_entry(&keys, cases)?).is_some() {
            return Err(keys.problem("this student is named twice; put their keys together"));
        }
    }
    Ok(entries.into_iter().map(Option::unwrap_or_default).collect())
}

fn read_entry(keys: &Field<'_>, cases: &Names<'_>) -> Result<Override, FieldError> {
    let written = keys.node.entries();
    let mut entry = Override { revision: ties::revision(written), ..Override::default() };
    let Override { run, decision, work, seen, .. } = &mut entry;
    for (key, field) in keys.keys(&[RUN_KEYS, STUDENT_KEYS].concat(), "main: astar.py")? {
        match key {
            "adapted" => run.is_adapted = Some(field.parse(values::yes_or_no)?),
            "score" => decision.score = Some(field.parse(values::points)?),
            "comment" => decision.comment = Some(field.text()?.trim().to_owned()),
            "confirmed" => decision.confirmed = Some(field.parse(values::yes_or_no)?),
            "adjust" => decision.adjust = Some(decision::read_adjustment(&field)?),
            "cases" => decision.cases = decision::read_cases(&field, cases)?,
            "work" => *work = Some(field.text()?.trim().to_owned()),
            SEEN => *seen = Ties::from_seen(&field, written)?,
            // The time of a decision is there for people to read.
            "time" => {}
            _ => read_run_key(run, key, &field)?,
        }
    }
    let decides_nothing = *run == RunKeys::default() && *decision == Decision::default();
    Ok(if decides_nothing { Override::default() } else { entry })
}

/// `key` is one of [`RUN_KEYS`].
fn read_run_key(run: &mut RunKeys, key: &str, field: &Field<'_>) -> Result<(), FieldError> {
    match key {
        "main" => run.main = Some(suite::entry_point(field)?),
        "command" => run.command = Some(suite::words(field)?),
        "flags" => run.flags = Some(suite::words(field)?),
        "input" => run.io.input = suite::input_keys(field)?,
        "output" => run.io.output = Some(suite::output(field)?),
        "encoding" => run.io.encoding = Some(field.parse(values::encoding)?),
        "take" => run.io.take = Some(field.parse(values::take)?),
        "replace" => run.replace = Some(suite::spelling(field)?),
        "start" if values::plain(field.text()?) == "any" => run.puzzle.has_own_start = true,
        "start" => {
            return Err(
                field.problem("only `any` can stand here; for a built-in start, use `replace`")
            );
        }
        "goal" => run.puzzle.goal = Some(suite::spelling(field)?),
        _answer => run.puzzle.answer = Some(field.parse(values::path_or_length)?),
    }
    Ok(())
}
