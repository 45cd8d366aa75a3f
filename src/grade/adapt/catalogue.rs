//! The [`Catalogue`] of conventions and clues. `conventions.yaml` says what each field means.

use std::ops::Deref;
use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex_lite::Regex;
use serde::Deserialize;
use serde::de::{Deserializer, Error};

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("conventions.yaml")).expect("the catalogue is tested")
});

/// How unusual a convention is. The cheapest is tried first.
pub type Cost = i32;

#[derive(Deserialize)]
pub struct Catalogue {
    pub stdin: Vec<PartList>,
    pub args: Vec<PartList>,
    pub files: Vec<PartList>,
    pub layouts: Vec<BoardLayout>,
    pub blanks: Vec<BlankSymbol>,
    pub encodings: Vec<&'static Encoding>,
    pub blind_answers: Vec<String>,
    pub quitting_answers: Vec<String>,
    pub patterns: CluePatterns,
    pub prompts: Vec<KnownPrompt>,
    pub algorithms: Vec<NamedPattern>,
    pub heuristics: Vec<NamedPattern>,
}

#[derive(Deserialize)]
pub struct NamedPattern {
    pub name: String,
    pub pattern: CluePattern,
}

#[derive(Deserialize)]
pub struct KnownPrompt {
    pub pattern: CluePattern,
    pub answer: String,
}

#[derive(Clone, Deserialize)]
pub struct PartList {
    pub cost: Cost,
    pub parts: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoardLayout {
    pub tiles: String,
    pub rows: String,
    #[serde(default)]
    pub brackets: bool,
    /// Whether each tile is a separate argument.
    #[serde(default)]
    pub words: bool,
    pub text: Option<Cost>,
    pub argument: Option<Cost>,
    pub clue: Option<CluePattern>,
}

impl BoardLayout {
    /// Returns the template that writes `board`, which is `start` or `goal`, and the separator
    /// that the template needs.
    pub fn template(&self, board: &str) -> (String, &str) {
        let (suffix, separator) = match (self.tiles.as_str(), self.tiles == self.rows) {
            _ if self.words => ("_words", " "),
            (",", true) => ("_commas", " "),
            ("", true) => ("_digits", " "),
            (separator, true) => ("_line", separator),
            (separator, false) => ("", separator),
        };
        let placeholder = format!("{{{board}{suffix}}}");
        (if self.brackets { format!("[{placeholder}]") } else { placeholder }, separator)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlankSymbol {
    pub text: String,
    pub cost: Cost,
    pub clue: Option<CluePattern>,
}

#[derive(Deserialize)]
pub struct CluePatterns {
    pub reads_stdin: CluePattern,
    pub reads_args: CluePattern,
    pub is_random: CluePattern,
    pub opens_window: CluePattern,
    pub names_start: CluePattern,
    pub names_goal: CluePattern,
    pub assigned_name: CluePattern,
    pub file_name: CluePattern,
    pub path_elsewhere: CluePattern,
    pub names_output: CluePattern,
    pub algorithm: CluePattern,
    pub heuristic: CluePattern,
    pub wants_more_input: CluePattern,
    pub rejects_spaces: CluePattern,
    pub missing_file: CluePattern,
    pub asks: CluePattern,
    pub asks_yes_or_no: CluePattern,
    pub names_board: CluePattern,
    pub says_unsolvable: CluePattern,
    pub unpromising: CluePattern,
    pub quits: CluePattern,
    pub names_algorithm: CluePattern,
    pub command: CluePattern,
    pub option: CluePattern,
}

pub fn patterns() -> &'static CluePatterns {
    &CATALOGUE.patterns
}

#[derive(Deserialize)]
pub struct CluePattern(#[serde(deserialize_with = "compile")] Regex);

impl CluePattern {
    /// Returns, for each match, the text of the first group that took part in it.
    pub fn groups<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let matches = self.0.captures_iter(text);
        matches.filter_map(|groups| Some(groups.iter().skip(1).flatten().next()?.as_str()))
    }
}

fn compile<'de, D: Deserializer<'de>>(from: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(from)?).map_err(D::Error::custom)
}

impl Deref for CluePattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}
