use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::Input;
use crate::answer::{Asked, Question};
use crate::process::Limits;
use crate::puzzle::Puzzle;
use crate::solver::DEFAULT_MAX_NODES;
use crate::verdict::{Accept, Format, Verdict};
use crate::yaml::{self, Step};

/// A puzzle and its settings.
#[derive(Clone, Debug)]
pub struct Case {
    pub id: String,
    pub description: Option<String>,
    pub puzzle: Puzzle,
    pub optimal: Option<Stated>,
    /// Shared by the cases that change none of them.
    pub settings: Arc<Settings>,
    /// Absent for a case given on the command line.
    pub origin: Option<Origin>,
}

/// A case's own `optimal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stated {
    Moves(usize),
    Unsolvable,
}

impl Stated {
    pub fn moves(self) -> Option<usize> {
        match self {
            Stated::Moves(moves) => Some(moves),
            Stated::Unsolvable => None,
        }
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stated::Moves(moves) => moves.fmt(f),
            Stated::Unsolvable => f.write_str("unsolvable"),
        }
    }
}

/// Where a case is written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: PathBuf,
    /// The way to the case within its file.
    pub path: Vec<Step>,
}

/// The keys of the same names.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub max_nodes: u64,
    pub accept: Accept,
    pub answer: Asked,
    pub format: Format,
    pub no_answer: Vec<String>,
    pub limits: Limits,
    pub input: Input,
    pub output: Option<String>,
    pub encoding: &'static Encoding,
    pub points: f64,
    pub credit: BTreeMap<Verdict, f64>,
    pub hidden: bool,
    pub give_up_after: Option<usize>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            max_nodes: DEFAULT_MAX_NODES,
            accept: Accept::default(),
            answer: Asked::default(),
            format: Format::default(),
            no_answer: Vec::new(),
            limits: Limits::default(),
            input: Input::default(),
            output: None,
            encoding: encoding_rs::UTF_8,
            points: 1.0,
            credit: BTreeMap::from([(Verdict::Accepted, 1.0)]),
            hidden: false,
            give_up_after: None,
        }
    }
}

impl Case {
    /// A case that is in no file.
    pub fn new(id: impl Into<String>, puzzle: Puzzle, settings: Arc<Settings>) -> Case {
        Case { id: id.into(), description: None, puzzle, optimal: None, settings, origin: None }
    }

    /// All that the reader may know of it.
    pub fn question(&self, clean_exit: bool) -> Question<'_> {
        let Settings { answer, no_answer, .. } = &*self.settings;
        Question { puzzle: &self.puzzle, asked: *answer, no_answer, clean_exit }
    }

    /// What a program is sent.
    pub fn stdin(&self) -> String {
        self.settings.input.render(&self.puzzle).stdin
    }

    /// An error at one of this case's keys. Lines are costly to keep, so the file is read again.
    pub fn error_at(&self, key: &str, message: String) -> yaml::Error {
        let Some(origin) = &self.origin else { return yaml::Error::new(None, message) };
        let path = [&origin.path[..], &[Step::Key(key.into())]].concat();
        let line = yaml::read_text(&origin.file).ok().and_then(|text| yaml::line_of(&text, &path));
        yaml::Error::new(line, message).in_file(&origin.file)
    }
}
