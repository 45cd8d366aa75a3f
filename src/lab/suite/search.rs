//! The `search` key.

use tile_core::answer::Asked;
use tile_core::search::{CountBlank, SearchAlgorithm, SearchHeuristic, SearchRules};

use super::field::{Field, FieldError};
use super::{Settings, values};
use crate::lab::yaml::Node;

const KEYS: &[&str] = &["algorithm", "heuristic", "count_blank", "duplicates"];

/// Lays the keys over the inherited ones. `none` takes those away, and a name is the algorithm.
pub fn rules(
    field: &Field<'_>,
    inherited: Option<SearchRules>,
) -> Result<Option<SearchRules>, FieldError> {
    let mut rules = inherited.unwrap_or_default();
    if let Node::Text(text) = field.node {
        if values::plain(text) == "none" {
            return Ok(None);
        }
        return Ok(Some(SearchRules { algorithm: field.parse(algorithm)?, ..rules }));
    }
    for (key, value) in field.keys(KEYS, "algorithm: astar")? {
        match key {
            "algorithm" => rules.algorithm = value.parse(algorithm)?,
            "heuristic" if values::plain(value.text()?) == "none" => rules.heuristic = None,
            "heuristic" => rules.heuristic = Some(value.parse(heuristic)?),
            "count_blank" => rules.count_blank = Some(value.parse(count_blank)?),
            _duplicates => rules.duplicates = value.parse(values::yes_or_no)?,
        }
    }
    Ok(Some(rules))
}

pub fn algorithm(text: &str) -> Result<SearchAlgorithm, String> {
    match values::plain(text).as_str() {
        "bfs" => Ok(SearchAlgorithm::Bfs),
        "ucs" => Ok(SearchAlgorithm::Ucs),
        "astar" | "a*" | "a-star" => Ok(SearchAlgorithm::Astar),
        _ => Err(values::expected(text, "`bfs`, `ucs` or `astar`")),
    }
}

pub fn heuristic(text: &str) -> Result<SearchHeuristic, String> {
    match values::plain(text).as_str() {
        "misplaced" | "hamming" => Ok(SearchHeuristic::Misplaced),
        "manhattan" => Ok(SearchHeuristic::Manhattan),
        _ => Err(values::expected(text, "`misplaced` or `manhattan`")),
    }
}

fn count_blank(text: &str) -> Result<CountBlank, String> {
    match values::yes_or_no(text) {
        Ok(true) => Ok(CountBlank::True),
        Ok(false) => Ok(CountBlank::False),
        Err(_) if values::plain(text) == "either" => Ok(CountBlank::Either),
        Err(_) => Err(values::expected(text, "`true`, `false` or `either`")),
    }
}

impl Settings {
    /// Refuses settings that leave open what a right search is.
    pub fn check_search(&self) -> Result<(), String> {
        let lacks_heuristic = |rules: SearchRules| {
            rules.algorithm == SearchAlgorithm::Astar && rules.heuristic.is_none()
        };
        match self.search {
            _ if self.answer == Asked::Heuristic => Ok(()),
            None if self.answer.is_about_search() => Err(format!(
                "`answer: {}` needs a search, such as `search: {{algorithm: astar, heuristic: manhattan}}`",
                self.answer
            )),
            Some(rules) if lacks_heuristic(rules) => {
                Err("search: astar needs `heuristic: misplaced` or `heuristic: manhattan`".into())
            }
            _ => Ok(()),
        }
    }
}

/// The key's value, which loads as the same whatever is inherited.
pub fn written(rules: Option<SearchRules>) -> String {
    let Some(rules) = rules else { return "none".into() };
    let heuristic = rules.heuristic.map_or("none".into(), |heuristic| heuristic.to_string());
    let blank = rules.count_blank.map(|rule| format!(", count_blank: {rule}")).unwrap_or_default();
    let SearchRules { algorithm, duplicates, .. } = rules;
    format!("{{algorithm: {algorithm}, heuristic: {heuristic}{blank}, duplicates: {duplicates}}}")
}
