//! Which search a part asks for, and which one a file's name or a menu's label offers.

use super::catalogue::{CATALOGUE, NamedPattern};
use crate::lab::suite::Settings;

/// Each is a name in the catalogue, or nothing where the words do not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedSearch {
    pub algorithm: Option<&'static str>,
    heuristic: Option<&'static str>,
}

/// How well a candidate suits a part, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    OtherSearch,
    Unknown,
    /// The part names a heuristic too, and the candidate does not.
    SameAlgorithm,
    Same,
}

impl NamedSearch {
    /// The first of the `texts` that names an algorithm counts, and likewise for the heuristic.
    fn in_texts(texts: &[String]) -> NamedSearch {
        let find = |table: &'static [NamedPattern]| {
            let in_text = |text: &String| {
                let words = text.replace(['_', '-', '.', '/'], " ");
                table.iter().find(|row| row.pattern.is_match(&words))
            };
            texts.iter().find_map(in_text).map(|row| row.name.as_str())
        };
        let heuristic = find(&CATALOGUE.heuristics);
        NamedSearch {
            algorithm: find(&CATALOGUE.algorithms).or(heuristic.and(Some("astar"))),
            heuristic,
        }
    }

    pub fn of_part(settings: &Settings) -> NamedSearch {
        let mut texts = Vec::new();
        texts.extend(settings.search.map(|rules| rules.algorithm.to_string()));
        texts.extend(settings.search.and_then(|rules| Some(rules.guide()?.to_string())));
        texts.extend(settings.part.clone());
        texts.extend(settings.program.main.iter().map(|main| main.display().to_string()));
        texts.extend(settings.input.args.clone());
        NamedSearch::in_texts(&texts)
    }

    /// `name` holds a candidate's entry point and then its menu choices, which say more.
    pub fn fit(self, name: &[String]) -> Fit {
        let without_folder = |(index, text): (usize, &String)| match text.rsplit_once('/') {
            Some((folder, file)) if index == 0 => vec![file.to_owned(), folder.to_owned()],
            _ => vec![text.clone()],
        };
        let texts = Vec::from_iter(name.iter().enumerate().rev().flat_map(without_folder));
        let offered = NamedSearch::in_texts(&texts);
        match (self.algorithm.zip(offered.algorithm), self.heuristic, offered.heuristic) {
            (None, ..) => Fit::Unknown,
            (Some((asked, offered)), ..) if asked != offered => Fit::OtherSearch,
            (_, Some(asked), Some(offered)) if asked != offered => Fit::OtherSearch,
            (_, Some(_), None) => Fit::SameAlgorithm,
            _ => Fit::Same,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_candidate_fits_the_part_whose_search_it_names() {
        for (part, name, fit) in [
            ("bfs", "src/BreadthFirstSearch.java", Fit::Same),
            ("bfs", "astar_lab/bfs.py", Fit::Same),
            ("bfs", "bfs/main.c", Fit::Same),
            ("bfs", "2 (广度优先搜索)", Fit::Same),
            ("bfs", "astar.py|1 (BFS)", Fit::Same),
            ("bfs", "a_star.py", Fit::OtherSearch),
            ("bfs", "3 (Greedy best-first search)", Fit::OtherSearch),
            ("bfs", "solver.py", Fit::Unknown),
            ("ids", "2 (Iterative deepening depth-first search)", Fit::Same),
            ("ids", "dfs.py", Fit::OtherSearch),
            ("ids", "IDAStar.java", Fit::OtherSearch),
            ("astar", "4 (Iterative deepening A*)", Fit::OtherSearch),
            ("astar", "validator.py", Fit::Unknown),
            ("astar", "ast", Fit::Same),
            ("astar", "2 (Manhattan distance)", Fit::Same),
            ("astar-h1", "1 (A*)|2 (Misplaced tiles)", Fit::Same),
            ("astar-h1", "3 (A* with the Manhattan distance)", Fit::OtherSearch),
            ("astar-h1", "AStar.java", Fit::SameAlgorithm),
            ("second", "bfs.py", Fit::Unknown),
        ] {
            let asked = NamedSearch::in_texts(&[part.into()]);
            let words = Vec::from_iter(name.split('|').map(String::from));
            assert_eq!(asked.fit(&words), fit, "{part}: {name}");
        }
    }
}
