//! Recognises headings and set phrases, by the table in `headings.yaml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    Id,
    Login,
    GithubLogin,
    NotId,
    Name,
    FirstName,
    LastName,
    Group,
    Section,
    Grade,
    MoodleGrade,
    Maximum,
    Comment,
    CanBeChanged,
    Participant,
    No,
    Excused,
}

static TERMS: LazyLock<HashMap<String, Term>> = LazyLock::new(|| {
    let table: HashMap<Term, Vec<String>> =
        serde_yaml::from_str(include_str!("headings.yaml")).expect("the built-in table is valid");
    let mut terms = HashMap::new();
    for (term, spellings) in table {
        terms.extend(spellings.iter().map(|spelling| (bare_words(spelling).concat(), term)));
    }
    terms
});

pub fn term_of(text: &str) -> Option<Term> {
    let words = bare_words(text);
    let ends_in_id = matches!(&words[..], [_, last] | [_, _, last] if last == "id");
    TERMS.get(&words.concat()).copied().or(ends_in_id.then_some(Term::Id))
}

/// The runs of letters and digits, in lower case and without accents.
pub fn bare_words(text: &str) -> Vec<String> {
    let bare: String = text.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let words = bare.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
