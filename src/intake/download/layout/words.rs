//! Guesses from a name whether it is a person's, by the table in `words.yaml`.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde::Deserialize;

use super::tree::PathNode;

/// Shorter words are not looked for inside longer ones, as people's names are full of them.
const MIN_JOINED_WORD_BYTES: usize = 3;

#[derive(Deserialize)]
#[serde(from = "String")]
struct WordSet(HashSet<String>);

#[derive(Deserialize)]
struct CommonWords {
    class: WordSet,
    work: WordSet,
    paperwork: WordSet,
    group: WordSet,
    late: WordSet,
    project: WordSet,
    tables: WordSet,
    documents: WordSet,
}

static WORDS: LazyLock<CommonWords> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("words.yaml")).expect("the built-in table is valid")
});

impl From<String> for WordSet {
    fn from(text: String) -> WordSet {
        WordSet(text.split_whitespace().map(String::from).collect())
    }
}

/// Such as `Lab 1` or `submissions`.
pub fn is_class_name(name: &str) -> bool {
    consists_of(name, &[&WORDS.class])
}

/// Such as `solver`, `EightPuzzle2` or `lab1_report`.
pub fn is_common_name(name: &str) -> bool {
    consists_of(name, &[&WORDS.work, &WORDS.class, &WORDS.paperwork])
}

/// Such as `Team 2` or `project_group_7`.
pub fn is_group_name(name: &str) -> bool {
    words_of(name).iter().any(|word| WORDS.group.0.contains(word))
}

/// Such as `README.txt` or `grades.csv`.
pub fn is_paperwork(node: &PathNode<'_>) -> bool {
    let has_paperwork_word =
        words_of(node.stem()).iter().any(|word| WORDS.paperwork.0.contains(word));
    let is_prose = is_document(node) || node.ending().is_empty();
    let is_such_a_file = is_table(node) || is_prose && has_paperwork_word;
    !node.is_folder && is_such_a_file && is_common_name(node.stem())
}

pub fn is_table(node: &PathNode<'_>) -> bool {
    WORDS.tables.0.contains(&node.ending())
}

pub fn is_document(node: &PathNode<'_>) -> bool {
    WORDS.documents.0.contains(&node.ending())
}

/// Whether the file has the ending of a text, a document or a picture.
pub fn is_document_name(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| WORDS.documents.0.contains(&ending.to_lowercase()))
}

/// Such as `Late Submission`, in any language.
pub fn says_late(phrase: &str) -> bool {
    let stems = WORDS.late.0.iter().filter_map(|word| word.strip_suffix('*'));
    let has_stem = |word: &String| stems.clone().any(|stem| word.starts_with(stem));
    words_of(phrase).iter().any(|word| WORDS.late.0.contains(word) || has_stem(word))
}

/// Such as `Makefile`, `main.py` or a C header.
pub fn is_part_of_a_project(node: &PathNode<'_>) -> bool {
    let is_main = node.stem().eq_ignore_ascii_case("main") && !node.is_folder_or_archive();
    is_main || node.ending() == "h" || WORDS.project.0.contains(&node.name.to_lowercase())
}

/// Whether the name has a word, and all its words are in the sets or are two of theirs joined.
/// Single letters beside such a word are passed over, as in `a_star`.
fn consists_of(name: &str, sets: &[&WordSet]) -> bool {
    let is_listed = |word: &str| sets.iter().any(|set| set.0.contains(word));
    let is_part = |part: &str| part.len() >= MIN_JOINED_WORD_BYTES && is_listed(part);
    let is_known = |word: &String| {
        let mut splits = word.char_indices().map(|(at, _)| word.split_at(at));
        is_listed(word) || splits.any(|(first, second)| is_part(first) && is_part(second))
    };
    let words = words_of(name);
    let has_student_number =
        name.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() > 4);
    !has_student_number
        && words.iter().any(is_known)
        && words.iter().all(|word| word.len() == 1 || is_known(word))
}

/// The runs of letters in lower case, also split where a capital follows a small letter.
fn words_of(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let belong_together = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(belong_together).filter(|word| word[0].is_alphabetic());
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}
