//! Which search a part asks for, and which one a file's name or a menu's label offers.

use super::catalogue::{CATALOGUE, NamedPattern};
use super::discover::Candidate;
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
    /// The first of the `texts` that names just one algorithm counts, and likewise for the heuristic.
    fn in_texts(texts: &[String]) -> NamedSearch {
        let find = |table: &'static [NamedPattern]| {
            let in_text = |text: &String| {
                let words = text.replace(['_', '-', '.', '/'], " ");
                let first = table.iter().find(|row| row.pattern.is_match(&words))?;
                let rest = first.pattern.replace_all(&words, " ");
                table.iter().all(|row| !row.pattern.is_match(&rest)).then_some(first)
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

    /// The first choice counts most, since a later prompt may be mistaken for the first menu. Then
    /// come the entry point's name and its folders.
    pub fn fit(self, Candidate { name, keys, .. }: &Candidate) -> Fit {
        let is_entry = |text: &&String| keys.main.as_ref().is_some_and(|main| main == *text);
        let (entry, choices): (Vec<_>, Vec<_>) = name.iter().partition(is_entry);
        let folders = entry.into_iter().flat_map(|path| path.rsplit('/').map(String::from));
        let texts = Vec::from_iter(choices.into_iter().cloned().chain(folders));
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
            ("astar", "bfs_and_astar.py", Fit::Unknown),
            ("ids", "IterativeDeepeningDFS.java", Fit::Same),
            ("ids", "iddfs.py", Fit::Same),
            ("idastar", "4 (Iterative Deepening A* (IDA*))", Fit::Same),
            ("idastar", "iterative_deepening_a_star.py", Fit::Same),
            ("bfs", "2 (A*)|1 (BFS)", Fit::OtherSearch),
            ("bfs", "2 (Busca em profundidade)", Fit::OtherSearch),
            ("second", "bfs.py", Fit::Unknown),
        ] {
            let asked = NamedSearch::in_texts(&[part.into()]);
            let mut candidate = Candidate::default();
            candidate.name.extend(name.split('|').map(String::from));
            candidate.keys.main = name.contains('.').then(|| (&candidate.name[0]).into());
            assert_eq!(asked.fit(&candidate), fit, "{part}: {name}");
        }
    }
}
