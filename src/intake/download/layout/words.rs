//! Guesses from a name whether it is a person's, by the table in `words.yaml`.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::tree::Node;
use crate::lab::suite::values::words_of;

/// Shorter words are not looked for inside longer ones, as people's names are full of them.
const MIN_JOINED_WORD_BYTES: usize = 3;

/// Each list of words, by its key in the table.
static WORDS: LazyLock<HashMap<String, HashSet<String>>> = LazyLock::new(|| {
    let table: HashMap<String, String> =
        serde_yaml::from_str(include_str!("words.yaml")).expect("the built-in table is valid");
    let split = |words: String| words.split_whitespace().map(String::from).collect();
    table.into_iter().map(|(key, words)| (key, split(words))).collect()
});

/// Such as `Lab 1` or `submissions`.
pub fn is_class_name(name: &str) -> bool {
    consists_of(name, &["class"])
}

/// Such as `Section 2`, `late` or `Lab 1 resubmissions`.
pub fn may_hold_several_students(name: &str) -> bool {
    consists_of(name, &["class", "late", "batch"])
}

/// Such as `solver`, `EightPuzzle2` or `lab1_report`.
pub fn is_common_name(name: &str) -> bool {
    consists_of(name, &["work", "class", "paperwork"])
}

/// Such as `Team 2` or `project_group_7`.
pub fn is_group_name(name: &str) -> bool {
    words_of(name).iter().any(|word| WORDS["group"].contains(word))
}

/// Whether the file or folder may be named after a student.
pub fn may_be_a_student(node: &Node<'_>) -> bool {
    !is_common_name(node.stem()) && !is_table(node) && !is_part_of_a_project(node)
}

/// Such as `README.txt` or `grades.csv`.
pub fn is_paperwork(node: &Node<'_>) -> bool {
    let has_paperwork_word =
        words_of(node.stem()).iter().any(|word| WORDS["paperwork"].contains(word));
    let is_prose = is_document(node.name) || node.ending().is_empty();
    let is_such_a_file = is_table(node) || is_prose && has_paperwork_word;
    !node.is_folder && is_such_a_file && is_common_name(node.stem())
}

pub fn is_table(node: &Node<'_>) -> bool {
    WORDS["tables"].contains(&node.ending())
}

/// Whether the file has the ending of a text, a document or a picture.
pub fn is_document(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, ending)| WORDS["documents"].contains(&ending.to_lowercase()))
}

/// Such as `Late Submission`, in any language.
pub fn says_late(phrase: &str) -> bool {
    let stems = WORDS["late"].iter().filter_map(|word| word.strip_suffix('*'));
    let has_stem = |word: &String| stems.clone().any(|stem| word.starts_with(stem));
    words_of(phrase).iter().any(|word| WORDS["late"].contains(word) || has_stem(word))
}

/// Such as `Makefile`, `main.py` or a C header.
pub fn is_part_of_a_project(node: &Node<'_>) -> bool {
    let is_main = node.stem().eq_ignore_ascii_case("main") && !node.is_folder_or_archive();
    is_main || node.ending() == "h" || WORDS["project"].contains(&node.name.to_lowercase())
}

/// Whether the name has a word, and all its words are in the lists or are two of those joined.
/// Single letters beside such a word are passed over, as in `a_star`.
fn consists_of(name: &str, lists: &[&str]) -> bool {
    let is_listed = |word: &str| lists.iter().any(|&list| WORDS[list].contains(word));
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
