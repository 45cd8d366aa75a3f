//! The starter code, which reads a puzzle and prints a path but does not search.

#[derive(Debug, PartialEq, Eq)]
pub struct Starter {
    /// The language's key, as in `exec/language`.
    pub key: &'static str,
    pub language: &'static str,
    pub file: &'static str,
    pub source: &'static str,
}

macro_rules! starter {
    ($key:literal, $language:literal, $file:literal) => {
        Starter {
            key: $key,
            language: $language,
            file: $file,
            source: include_str!(concat!("starters/", $file)),
        }
    };
}

pub const STARTERS: &[Starter] = &[
    starter!("python", "Python", "solver.py"),
    starter!("c", "C", "solver.c"),
    starter!("cpp", "C++", "solver.cpp"),
    starter!("java", "Java", "Solver.java"),
    starter!("javascript", "JavaScript", "solver.js"),
    starter!("rust", "Rust", "solver.rs"),
];

/// Gives each language one folder, as a folder with several programs has no clear entry point.
/// The first is called `starter`.
pub fn with_folders(chosen: &[&'static Starter]) -> Vec<(String, &'static Starter)> {
    let mut placed: Vec<(String, &Starter)> = Vec::new();
    for &starter in chosen {
        if placed.is_empty() {
            placed.push(("starter".into(), starter));
        } else if placed.iter().all(|(_, earlier)| *earlier != starter) {
            placed.push((format!("starter-{}", starter.key), starter));
        }
    }
    placed
}
