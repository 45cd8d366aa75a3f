//! What a teacher says about single students.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::Class;
use crate::suite::{self, Field, InputKeys, Problem, values};
use crate::yaml::{self, Node};

const KEYS: &[&str] =
    &["main", "command", "flags", "input", "output", "encoding", "score", "comment"];

/// The keys of the same names.
#[derive(Clone, Debug, Default)]
pub struct Override {
    pub main: Option<PathBuf>,
    pub command: Option<Vec<String>>,
    pub flags: Vec<String>,
    pub input: InputKeys,
    /// `Some(None)` is stdout.
    pub output: Option<Option<String>>,
    pub encoding: Option<&'static Encoding>,
    pub score: Option<f64>,
    pub comment: Option<String>,
}

/// One for each student of the class. A name that is nobody's is an error, as a mistyped one would
/// silently cost a student their marks.
pub fn overrides(file: &Path, class: &Class) -> Result<Vec<Override>, yaml::Error> {
    let text = yaml::read_text(file)?;
    let tree = yaml::tree(&text).map_err(|error| error.in_file(file))?;
    by_student(&Field::root(&tree), class).map_err(|problem| problem.locate(&text).in_file(file))
}

fn by_student(root: &Field<'_>, class: &Class) -> Result<Vec<Override>, Problem> {
    let mut overrides = vec![None; class.students.len()];
    for (name, keys) in root.entries("student: {main: astar.py}")? {
        let problem = |message| Problem { path: keys.path.clone(), message };
        let student = class.find(name).map_err(problem)?;
        if overrides[student].replace(read(&keys)?).is_some() {
            return Err(keys.problem("this student is named twice; put their keys together"));
        }
    }
    Ok(overrides.into_iter().map(Option::unwrap_or_default).collect())
}

fn read(keys: &Field<'_>) -> Result<Override, Problem> {
    let mut own = Override::default();
    for (key, field) in keys.keys(KEYS, "main: astar.py")? {
        match key {
            "main" => own.main = Some(field.text()?.trim().replace('\\', "/").into()),
            "command" => own.command = Some(words(&field)?),
            "flags" => own.flags = words(&field)?,
            "input" => own.input = suite::input_keys(&field)?,
            "output" => own.output = Some(suite::output(&field)?),
            "encoding" => own.encoding = Some(field.parse(values::encoding)?),
            "score" => own.score = Some(field.parse(values::points)?),
            _comment => own.comment = Some(field.text()?.trim().to_owned()),
        }
    }
    Ok(own)
}

/// A list of words, or a line to split as a shell would.
fn words(field: &Field<'_>) -> Result<Vec<String>, Problem> {
    let words = match field.node {
        Node::List(_) => field.items().iter().map(|it| it.text().map(str::to_owned)).collect(),
        _ => field.parse(|line| shell_words::split(line).map_err(|error| error.to_string())),
    }?;
    if words.is_empty() {
        Err(field.problem("write a word or more, or remove the key"))
    } else {
        Ok(words)
    }
}
