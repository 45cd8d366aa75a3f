//! A case, and the settings that its keys give.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use encoding_rs::Encoding;
use regex_lite::{Regex, RegexBuilder};
use serde::{Serialize, Serializer};
use tile_core::answer::{Asked, Directions, MoveCost, PathRules, ReadContext, Take};
use tile_core::puzzle::Puzzle;
use tile_core::search::{Counted, SearchRules};
use tile_core::seen::{as_seen, source_of};
use tile_core::solver::DEFAULT_MAX_NODES;
use tile_core::verdict::{Accept, Format, Verdict};
use tile_runner::language::BuildOptions;
use tile_runner::process::Limits;

use super::input::Input;
use super::scoring::Scoring;
use super::values::Stated;
use crate::lab::yaml::{self, PathStep};
use crate::texts::Locale;

/// A budget that is spent in a moment, and still proves the shallow boards of any size.
pub const QUICK_PROOF_NODES: u64 = 1_000_000;
/// Up to this many cells, every board is proven within seconds.
pub const MAX_EASY_CELLS: usize = 16;

/// The keys that some answers have no use for.
pub(super) const KEYS_FOR_SOME_ANSWERS: [&str; 4] =
    ["directions", "max_depth", "move_cost", "search"];

const DEFAULT_STARTUP: Duration = Duration::from_secs(30);

/// A puzzle and its settings.
#[derive(Clone, Debug)]
pub struct Case {
    pub id: String,
    pub description: Option<String>,
    pub puzzle: Puzzle,
    pub optimal: Option<Stated>,
    /// Cases with the same inherited settings share them.
    pub settings: Arc<Settings>,
    /// Absent for a case given on the command line.
    pub origin: Option<Origin>,
}

/// Where a case is written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: PathBuf,
    /// The keys and indexes that lead to the case within its file.
    pub path: Vec<PathStep>,
    /// The first line of a case that is an item of a list.
    pub line: Option<usize>,
}

/// The values of a case's keys. Grading folders store a digest of this type's serde form, so a new
/// field must be skipped where it has its default.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    #[serde(skip_serializing_if = "Locale::is_default")]
    pub locale: Locale,
    #[serde(skip_serializing_if = "PathRules::is_default")]
    pub rules: PathRules,
    /// The part of the lab, with which the case's id begins.
    #[serde(skip)]
    pub part: Option<String>,
    /// The same for all cases of a suite.
    #[serde(skip)]
    pub scoring: Arc<Scoring>,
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
            locale: Locale::default(),
            rules: PathRules::default(),
            part: None,
            scoring: Arc::default(),
        }
    }
}

impl Settings {
    /// Returns the counts under `stats` that `search` holds to a range, each with its pattern.
    pub fn checked_counts(&self) -> impl Iterator<Item = (Counted, &OutputPattern)> {
        let is_a_search = self.search.is_some() && self.answer != Asked::Heuristic;
        let with_pattern = |counted: Counted| Some((counted, self.stats.get(counted.name())?));
        Counted::ALL.into_iter().filter(move |_| is_a_search).filter_map(with_pattern)
    }

    /// Returns these settings without one of the [`KEYS_FOR_SOME_ANSWERS`], if that key is set and
    /// checks nothing with their `answer`.
    pub(super) fn without_unused_key(&self, key: &str) -> Option<Settings> {
        let (mut rules, mut search) = (self.rules, self.search);
        match (key, self.answer) {
            (_, Asked::Path) => {}
            ("directions", _) => rules.directions = Directions::Either,
            ("max_depth", Asked::Solvable | Asked::Heuristic) => rules.max_depth = None,
            ("move_cost", Asked::Solvable) => rules.move_cost = MoveCost::One,
            ("search", Asked::Solvable) => search = None,
            _ => {}
        }
        ((rules, search) != (self.rules, self.search)).then(|| Settings {
            rules,
            search,
            ..self.clone()
        })
    }

    /// Refuses keys that cannot go together, or that leave open what a right search is.
    pub fn check_search(&self) -> Result<(), String> {
        let Settings { rules, search, answer, .. } = *self;
        let algorithm = search.unwrap_or_default().algorithm;
        let (asks, names) = (format!("answer: {answer}"), format!("search: {algorithm}"));
        let has_costs = rules.has_costs();
        let has_directions = rules.directions != Directions::Either;
        let conflicts = [
            (has_costs && answer.is_about_search(), "move_cost: tile", &*asks),
            (has_costs && search.is_some(), "move_cost: tile", "search"),
            (has_costs && rules.max_depth.is_some(), "move_cost: tile", "max_depth"),
            (
                has_costs && matches!(self.accept, Accept::Moves(_)),
                "move_cost: tile",
                "accept: {moves}",
            ),
            (rules.max_depth.is_some() && answer.is_about_search(), "max_depth", &asks),
            (has_directions && self.format == Format::Strict, "directions", "format: strict"),
            (answer == Asked::Solvable && self.has_own_start, &asks, "start: any"),
            (algorithm.deepens() && matches!(answer, Asked::Trace | Asked::Tree), &names, &asks),
        ];
        if let Some((_, one, other)) = conflicts.iter().find(|(holds, ..)| *holds) {
            return Err(format!("`{one}` and `{other}` cannot go together; remove one of them"));
        }
        match search {
            _ if answer == Asked::Heuristic => Ok(()),
            None if answer.is_about_search() => Err(format!(
                "`{asks}` needs a search, such as `search: {{algorithm: astar, heuristic: manhattan}}`"
            )),
            Some(SearchRules { heuristic: None, .. }) if algorithm.uses_heuristic() => {
                Err(format!("{names} needs `heuristic: misplaced` or `heuristic: manhattan`"))
            }
            Some(_) if algorithm.deepens() && self.checked_counts().next().is_none() => {
                Err(format!(
                    "`{names}` checks nothing without a count; add `stats: {{generated: 'generated: (\\d+)'}}`"
                ))
            }
            _ => Ok(()),
        }
    }
}

impl Case {
    /// A case that is in no file.
    pub fn new(id: impl Into<String>, puzzle: Puzzle, settings: Arc<Settings>) -> Case {
        Case { id: id.into(), description: None, puzzle, optimal: None, settings, origin: None }
    }

    /// All that the reader may know about this case.
    pub fn context(&self, clean_exit: bool) -> ReadContext<'_> {
        let settings = &*self.settings;
        ReadContext {
            puzzle: &self.puzzle,
            asked: settings.answer,
            no_answer: &settings.no_answer,
            clean_exit,
            blank: Some(&settings.input.blank),
            take: settings.take,
            rules: settings.rules,
        }
    }

    /// The text for a program's stdin.
    pub fn stdin(&self) -> String {
        self.settings.input.render(&self.puzzle).stdin
    }

    /// Returns an error with the line of one of this case's keys. The lines of keys are costly to
    /// keep, so the file is read again.
    pub fn error_at(&self, key: &str, message: String) -> yaml::Error {
        let Some(origin) = &self.origin else { return yaml::Error::new(None, message) };
        let path = [&origin.path[..], &[PathStep::Key(key.into())]].concat();
        let line = yaml::read_text(&origin.file).ok().and_then(|text| yaml::line_of(&text, &path));
        yaml::Error::new(line, message).in_file(&origin.file)
    }
}

/// A regular expression of `extract` or `stats`. Its first group is the wanted part of an output.
#[derive(Clone, Debug)]
pub struct OutputPattern(Regex);

impl OutputPattern {
    pub fn new(text: &str) -> Result<OutputPattern, String> {
        let regex = RegexBuilder::new(text).multi_line(true).crlf(true).build();
        let regex = regex.map_err(|error| format!("this is not a regular expression: {error}"))?;
        if regex.captures_len() < 2 {
            return Err("put the part that is wanted in brackets, as in 'moves: (\\d+)'".into());
        }
        Ok(OutputPattern(regex))
    }

    /// Where the first group is, in the last match in which it takes part. The output is searched
    /// as a person sees it, and failing that as it is, since a pattern may spell out a colour code.
    pub fn find_last(&self, output: &str) -> Option<Range<usize>> {
        let find =
            |text| self.0.captures_iter(text).filter_map(|it| Some(it.get(1)?.range())).last();
        match &as_seen(output) {
            Cow::Borrowed(_) => find(output),
            Cow::Owned(seen) => find(seen).map(|at| source_of(output, at)).or_else(|| find(output)),
        }
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl PartialEq for OutputPattern {
    fn eq(&self, other: &OutputPattern) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Serialize for OutputPattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_str().serialize(serializer)
    }
}
