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
use crate::lab::yaml;

/// The keys that a student's entry has beside [`RunKeys::NAMES`]. `time` is only there for people
/// to read.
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
    let cases = Names::new(case_ids);
    Field::read_root(text, |root| {
        let mut entries = vec![None; students.len()];
        for (name, entry) in root.entries("student: {main: astar.py}")? {
            let student = find_student(students, name)
                .map_err(|message| FieldError { path: entry.path.clone(), message })?;
            if entries[student].replace(read_entry(&entry, &cases)?).is_some() {
                return Err(entry.problem("this student is named twice; put their keys together"));
            }
        }
        Ok(entries.into_iter().map(Option::unwrap_or_default).collect())
    })
}

fn read_entry(entry: &Field<'_>, cases: &Names<'_>) -> Result<Override, FieldError> {
    let keys = entry.keys(&[RunKeys::NAMES, STUDENT_KEYS].concat(), "main: astar.py")?;
    let (run, decision) = (RunKeys::read(&keys)?, Decision::read(&keys, cases)?);
    let work = keys.parse("work", values::trimmed)?;
    let seen = keys.read(SEEN, |seen| Ties::from_seen(seen, entry.node.entries()))?.flatten();
    if run == RunKeys::default() && decision == Decision::default() {
        return Ok(Override::default());
    }
    Ok(Override { run, decision, work, seen, revision: decision::revision(entry.node.entries()) })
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
    let folder = file.parent().unwrap_or(Path::new(""));
    let read = Field::read_root(&text, |root| variants(root, &text, folder));
    read.map_err(|error| error.in_file(file))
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
    let read_variant = |(name, entry): (&str, Field<'_>)| {
        let keys = entry.keys(&known, "command: python3 astar.py")?;
        Ok(VariantEntry {
            name: name.to_owned(),
            line: yaml::line_of(text, &entry.path),
            program: keys.parse("program", values::trimmed)?.map(|path| folder.join(path)),
            keys: RunKeys::read(&keys)?,
            accept: keys.read("accept", suite::accept)?,
        })
    };
    entries.into_iter().map(read_variant).collect()
}
