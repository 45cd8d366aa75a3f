use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use encoding_rs::Encoding;
use tile_core::answer::{Asked, ReadContext, Take};
use tile_core::puzzle::Puzzle;
use tile_core::search::SearchRules;
use tile_core::solver::DEFAULT_MAX_NODES;
use tile_core::verdict::{Accept, Format, Verdict};
use tile_runner::language::BuildOptions;
use tile_runner::process::Limits;

use super::{Input, OutputPattern};
use crate::lab::yaml::{self, PathStep};

const DEFAULT_STARTUP: Duration = Duration::from_secs(30);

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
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
    pub path: Vec<PathStep>,
    /// Where it begins, if it is an item of a list.
    pub line: Option<usize>,
}

/// The keys of the same names.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Settings {
    pub max_nodes: u64,
    pub accept: Accept,
    pub answer: Asked,
    pub search: Option<SearchRules>,
    pub format: Format,
    pub no_answer: Vec<String>,
    pub take: Option<Take>,
    /// With `start: any`, each answer has its own start, and the case's puzzle begins at its goal.
    pub has_own_start: bool,
    pub min_depth: usize,
    pub limits: Limits,
    /// `limits.startup`. The default is left out of digests, so that stored ones still match.
    #[serde(skip_serializing_if = "is_default_startup")]
    pub startup: Duration,
    pub input: Input,
    pub output: Option<String>,
    pub extract: Option<OutputPattern>,
    pub stats: BTreeMap<String, OutputPattern>,
    pub program: BuildOptions,
    pub encoding: &'static Encoding,
    pub points: f64,
    pub credit: BTreeMap<Verdict, f64>,
    /// The share of its points that a program earns when the judge has adapted to it.
    pub adapted_credit: f64,
    pub hidden: bool,
    pub give_up_after: Option<usize>,
}

pub(super) fn is_default_startup(startup: &Duration) -> bool {
    *startup == DEFAULT_STARTUP
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            max_nodes: DEFAULT_MAX_NODES,
            accept: Accept::default(),
            answer: Asked::default(),
            search: None,
            format: Format::default(),
            no_answer: Vec::new(),
            take: None,
            has_own_start: false,
            min_depth: 1,
            limits: Limits::default(),
            startup: DEFAULT_STARTUP,
            input: Input::default(),
            output: None,
            extract: None,
            stats: BTreeMap::new(),
            program: BuildOptions::default(),
            encoding: encoding_rs::UTF_8,
            points: 1.0,
            credit: BTreeMap::from([(Verdict::Accepted, 1.0)]),
            adapted_credit: 1.0,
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
    pub fn context(&self, clean_exit: bool) -> ReadContext<'_> {
        let settings = &*self.settings;
        ReadContext {
            puzzle: &self.puzzle,
            asked: settings.answer,
            no_answer: &settings.no_answer,
            clean_exit,
            blank: Some(&settings.input.blank),
            take: settings.take,
        }
    }

    /// What a program is sent.
    pub fn stdin(&self) -> String {
        self.settings.input.render(&self.puzzle).stdin
    }

    /// An error at one of this case's keys. Their lines are costly to keep, so the file is read again.
    pub fn error_at(&self, key: &str, message: String) -> yaml::Error {
        let Some(origin) = &self.origin else { return yaml::Error::new(None, message) };
        let path = [&origin.path[..], &[PathStep::Key(key.into())]].concat();
        let line = yaml::read_text(&origin.file).ok().and_then(|text| yaml::line_of(&text, &path));
        yaml::Error::new(line, message).in_file(&origin.file)
    }
}
