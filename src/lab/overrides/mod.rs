//! Reads what a teacher says about single students, in an overrides file or `decisions.yaml`, and
//! about single solvers, in a variants file.

mod decision;
mod run_keys;

use std::path::{Path, PathBuf};

use serde::Serialize;
use tile_core::verdict::Accept;

pub use decision::{Adjustment, CaseTie, Decision, SEEN, ScoreTie, Ties};
pub use run_keys::{RunKeys, STDOUT, Start};

use crate::lab::case_names::Names;
use crate::lab::suite::values::{self, plain};
use crate::lab::suite::{self, Field, FieldError};
use crate::lab::yaml::{self, PathStep};

/// The keys that a student's entry has beside those of [`RunKeys`].
const STUDENT_KEYS: &[&str] =
    &["adapted", "score", "comment", "confirmed", "adjust", "cases", "work", "time", SEEN];
const MAX_VARIANTS: usize = 100;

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

/// Reads an entry for each of `students`. An unknown student or case is an error, since a
/// mistyped name would cost a student their marks in silence.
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
    let mut entry = Override { revision: decision::revision(written), ..Override::default() };
    let Override { run, decision, work, seen, .. } = &mut entry;
    for (key, field) in keys.keys(&[RunKeys::NAMES, STUDENT_KEYS].concat(), "main: astar.py")? {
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
            _ => run.read(key, &field)?,
        }
    }
    let decides_nothing = *run == RunKeys::default() && *decision == Decision::default();
    Ok(if decides_nothing { Override::default() } else { entry })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StudentName<'a> {
    pub name: &'a str,
    pub id: Option<&'a str>,
}

impl StudentName<'_> {
    /// Returns the name, with the id if there is one.
    pub fn title(self) -> String {
        self.id.map_or_else(|| self.name.to_owned(), |id| format!("{} ({id})", self.name))
    }
}

/// Returns the index of the student with this id, name, or `name (id)`. The error says what to write.
pub fn find_student(students: &[StudentName<'_>], text: &str) -> Result<usize, String> {
    let wanted = plain(text);
    // From the strictest match to the loosest.
    let tests: [&dyn Fn(StudentName<'_>) -> bool; 3] = [
        &|student| student.id == Some(text) || student.title() == text,
        &|student| student.name == text,
        &|student| {
            plain(student.name) == wanted || student.id.is_some_and(|id| plain(id) == wanted)
        },
    ];
    for test in tests {
        match Vec::from_iter((0..students.len()).filter(|&index| test(students[index])))[..] {
            [] => {}
            [index] => return Ok(index),
            ref several => {
                let titles = Vec::from_iter(several.iter().map(|&index| students[index].title()));
                return Err(format!(
                    "`{text}` fits several students; write `{}`",
                    titles.join("` or `")
                ));
            }
        }
    }
    let names = Vec::from_iter(students.iter().map(|student| student.name));
    let close = similar::get_close_matches(text, &names, 1, 0.6);
    let hint = close.first().map(|name| format!("; did you mean `{name}`?"));
    Err(format!("no student has the name or id `{text}`{}", hint.unwrap_or_default()))
}

/// One solver in a variants file.
#[derive(Clone, Debug, Default)]
pub struct VariantEntry {
    pub name: String,
    pub line: Option<usize>,
    /// What to run instead of the command line's PROGRAM.
    pub program: Option<PathBuf>,
    pub keys: RunKeys,
    pub accept: Option<Accept>,
}

/// Returns the variants in the file's order. There is at least one.
pub fn read_variants(file: &Path) -> Result<Vec<VariantEntry>, yaml::Error> {
    let text = yaml::read_text(file)?;
    let tree = yaml::tree(&text).map_err(|error| error.in_file(file))?;
    let folder = file.parent().unwrap_or(Path::new(""));
    variants(&Field::root(&tree), &text, folder).map_err(|error| error.locate(&text).in_file(file))
}

fn variants(root: &Field<'_>, text: &str, folder: &Path) -> Result<Vec<VariantEntry>, FieldError> {
    const EXAMPLE: &str = "astar: {command: python3 astar.py}";
    let entries = root.entries(EXAMPLE)?;
    if entries.is_empty() {
        return Err(root.problem(format!("it names no variant; write a line such as `{EXAMPLE}`")));
    } else if entries.len() > MAX_VARIANTS {
        let message = format!("it names more than {MAX_VARIANTS} variants; split the file");
        return Err(root.problem(message));
    }
    let known = [&["program", "accept"], RunKeys::NAMES].concat();
    let read_variant = |(name, keys): (&str, Field<'_>)| {
        let line = yaml::line_of(text, &[PathStep::Key(name.to_owned())]);
        let mut variant = VariantEntry { name: name.to_owned(), line, ..VariantEntry::default() };
        for (key, field) in keys.keys(&known, "command: python3 astar.py")? {
            match key {
                "program" => variant.program = Some(folder.join(field.text()?.trim())),
                "accept" => variant.accept = Some(suite::accept(&field)?),
                _ => variant.keys.read(key, &field)?,
            }
        }
        Ok(variant)
    };
    entries.into_iter().map(read_variant).collect()
}
