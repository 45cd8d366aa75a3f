//! What a list's columns hold, as far as their headings tell.

use crate::lab::suite::values::plain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    Length,
    Goal,
    /// Its heading says that it is none of these.
    Other,
    /// It has no heading.
    Unknown,
}

/// The words of each role's headings. A heading with a word of the first row has no role.
const WORDS: [(Role, &str); 4] = [
    (
        Role::Other,
        "nodes node expanded generated time seconds ms manhattan md heuristic h estimate estimated \
         lower upper bound max scramble shuffle walk tiles start initial memory",
    ),
    (
        Role::Length,
        "optimal optimum opt length len moves depth cost distance dist steps actual shortest stm \
         nmoves d",
    ),
    (Role::Goal, "goal target final end"),
    (Role::Name, "id name no nr number instance index idx file filename case problem puzzle label"),
];

/// These alone do not promise the shortest length, so a column with `optimal` is preferred.
const SURE_WORDS: [&str; 4] = ["optimal", "optimum", "opt", "shortest"];

/// The role of each heading. No two have the role `Length`.
pub fn roles(headings: &[&str]) -> Vec<Role> {
    let words = Vec::from_iter(headings.iter().map(|heading| words_of(heading)));
    let mut roles = Vec::from_iter(words.iter().map(|words| role(words)));
    let is_sure = |index: usize| words[index].iter().any(|word| SURE_WORDS.contains(&&**word));
    let lengths = (0..roles.len()).filter(|&index| roles[index] == Role::Length);
    let mut lengths = Vec::from_iter(lengths);
    lengths.sort_by_key(|&index| !is_sure(index));
    lengths.iter().skip(1).for_each(|&index| roles[index] = Role::Other);
    roles
}

fn role(words: &[String]) -> Role {
    let has_one_of = |known: &str| known.split(' ').any(|known| words.iter().any(|it| it == known));
    // A table's first column is often headed `#`, or not at all.
    let otherwise = if words.is_empty() { Role::Name } else { Role::Other };
    WORDS.iter().find(|(_, known)| has_one_of(known)).map_or(otherwise, |&(role, _)| role)
}

/// `OptimalMoves`, `optimal_moves` and `Optimal moves` have the same words.
fn words_of(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in heading.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(character);
    }
    let spaced = plain(&spaced);
    let words = spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}
