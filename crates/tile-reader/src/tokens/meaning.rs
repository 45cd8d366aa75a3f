//! What a word or phrase can mean, and how one is looked up.

use std::collections::HashMap;
use std::sync::LazyLock;

use tile_core::puzzle::Move;

use super::vocabulary::{CHINESE, ENGLISH, NUMERALS};

/// The part that a word or phrase plays. The vocabulary shows the words of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    // Labels and headings.
    /// Numbers a step beyond doubt: `step 3`.
    Step,
    /// May number a step, or name a tile: `move 3`.
    Move,
    /// May number a step, and never names a tile: `state 3`.
    State,
    /// Counts moves or introduces them: `5 moves`, `moves: UUL`.
    Moves,
    /// The 第 of 第3步.
    Ordinal,
    Start,
    Goal,
    /// Asks for input.
    Prompt,
    Example,
    /// Begins a sample in a prompt, and elsewhere changes nothing: `such as`.
    Instance,
    /// Names the answer: `path`, `solution`.
    Solution,
    /// Tells one answer from another: `BFS`, `attempt`.
    Method,
    /// Introduces the boards of a search: `expanding`, `closed list`.
    Trace,
    /// Introduces the boards of a search, or counts them: `visited`.
    Searched,
    /// Introduces the moves that there are, and not those that are made.
    Legend,

    // Numbers.
    Numeral,
    /// Names the length beyond doubt.
    Length,
    /// Names the length unless something else does: `cost`, `depth`.
    Total,
    /// Names a number that is not the length.
    Statistic,
    /// Follows a number that is not the length.
    Unit,

    // Moves.
    Up,
    Down,
    Left,
    Right,
    Tile,
    /// The blank, as a cell of a board or as the thing that moves.
    Blank,
    /// `none`: the blank among tiles, and elsewhere no moves or no path.
    Nothing,
    /// Stands between a direction and its tile or count: `slide`, `by`.
    Going,
    Twice,
    Times,
    Again,
    /// Says that the moves are listed from the goal.
    Backwards,
    /// Is a move or changes one, in a way that is not read: `diagonally`, `undo`.
    Qualifier,

    // Claims.
    NoAnswer,
    /// Means no answer only from a program that ended well.
    Failure,
    GaveUp,
    Limit,
    Writer,
    Solvable,
    Solved,
    /// Means no answer when negated, and nothing otherwise: `solve`, `reach`.
    Solving,
    Finding,
    Existing,
    Already,
    AlreadySolved,
    /// Belongs to the reason why a board has no path.
    Parity,
    Yes,
    No,

    // Words that take something back.
    Not,
    /// Takes the claim out of its sentence.
    Condition,
    /// Takes the claim out of its clause.
    Whether,
    Doubt,
    /// May turn to another puzzle or another answer: `other`, `some`.
    Contrast,
    Rejection,

    // The rest.
    Therefore,
    Because,
    But,
    /// Points at something that was said: `this`, `above`.
    Pointer,
    /// Changes nothing, even between two moves.
    Filler,
    /// Changes nothing, even in the rest of the clause that gives an answer.
    Plain,
    /// Changes nothing before an answer or in another clause. After it, it may narrow the answer:
    /// `no easy solution`, `UULDR is too short`.
    Ordinary,
    /// One letter that is no move, such as the `g` of `g=3`.
    Letter,
    Unknown,
}

impl Meaning {
    pub fn direction(self) -> Option<Move> {
        match self {
            Meaning::Up => Some(Move::Up),
            Meaning::Down => Some(Move::Down),
            Meaning::Left => Some(Move::Left),
            Meaning::Right => Some(Move::Right),
            _ => None,
        }
    }
}

/// A set of meanings, such as those of one line or clause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meanings(u64);

const _: () = assert!((Meaning::Unknown as u32) < u64::BITS);

impl Meanings {
    /// The words of negation, doubt and rejection. No label can hold them.
    pub const OBJECTIONS: Meanings = {
        use Meaning::*;
        Meanings::of(&[Not, No, Condition, Doubt, Contrast, Rejection])
    };

    /// The words that can stand in a caption or between two moves and change nothing.
    pub const LIGHT: Meanings = {
        use Meaning::*;
        Meanings::of(&[
            Step, Move, State, Moves, Ordinal, Start, Goal, Up, Down, Left, Right, Tile, Blank,
            Going, Again, Twice, Times, Numeral, Writer, Pointer, Filler, Letter,
        ])
    };

    pub const fn of(meanings: &[Meaning]) -> Meanings {
        let (mut bits, mut index) = (0, 0);
        while index < meanings.len() {
            bits |= 1 << meanings[index] as u32;
            index += 1;
        }
        Meanings(bits)
    }

    pub fn has(self, meaning: Meaning) -> bool {
        self.0 & 1 << meaning as u32 != 0
    }

    pub fn has_any(self, meanings: &[Meaning]) -> bool {
        self.meets(Meanings::of(meanings))
    }

    pub fn meets(self, other: Meanings) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: Meanings) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn union(self, other: Meanings) -> Meanings {
        Meanings(self.0 | other.0)
    }
}

impl FromIterator<Meaning> for Meanings {
    fn from_iter<I: IntoIterator<Item = Meaning>>(meanings: I) -> Meanings {
        Meanings(meanings.into_iter().fold(0, |bits, meaning| bits | 1 << meaning as u32))
    }
}

/// A phrase without its first word.
struct Phrase {
    rest: Vec<&'static str>,
    meaning: Meaning,
}

/// The phrases by their first words, the longest first.
static PHRASES: LazyLock<HashMap<&'static str, Vec<Phrase>>> = LazyLock::new(|| {
    let mut phrases: HashMap<_, Vec<Phrase>> = HashMap::with_capacity(2048);
    for (meaning, phrase) in entries() {
        let mut words = phrase.split_inclusive(is_ideograph).flat_map(|part| part.split(' '));
        let first = words.next().unwrap_or_default();
        phrases.entry(first).or_default().push(Phrase { rest: words.collect(), meaning });
    }
    for alike in phrases.values_mut() {
        alike.sort_by_key(|phrase| std::cmp::Reverse(phrase.rest.len()));
    }
    phrases
});

fn entries() -> impl Iterator<Item = (Meaning, &'static str)> {
    let lists = ENGLISH.iter().chain(CHINESE);
    let words = lists.flat_map(|(meaning, list)| list.split('|').map(|phrase| (*meaning, phrase)));
    words.chain(NUMERALS.iter().map(|(word, _)| (Meaning::Numeral, *word)))
}

/// The meaning and the number of words of the longest phrase that `words` begin with.
pub fn longest_phrase<'a>(
    mut words: impl Iterator<Item = &'a str> + Clone,
) -> Option<(Meaning, usize)> {
    let alike = PHRASES.get(words.next()?)?;
    let follows =
        |phrase: &&Phrase| words.clone().take(phrase.rest.len()).eq(phrase.rest.iter().copied());
    alike.iter().find(follows).map(|phrase| (phrase.meaning, phrase.rest.len() + 1))
}

/// The meaning of a word that is listed only without its ending: `travels`, `avoided`.
pub fn of_stem(word: &str) -> Option<Meaning> {
    use Meaning::*;
    let stems =
        ["s", "es", "d", "ed", "ing", "ly"].iter().filter_map(|ending| word.strip_suffix(ending));
    let listed =
        stems.filter(|stem| stem.len() > 2).find_map(|stem| longest_phrase([stem].into_iter()));
    match listed?.0 {
        Solution | Method | Filler | Plain | Start | Goal | Unit => Some(Ordinary),
        same @ (Ordinary | Going | Statistic | Parity | Doubt | Rejection | Qualifier) => {
            Some(same)
        }
        _ => None,
    }
}

pub fn numeral_value(word: &str) -> Option<u32> {
    NUMERALS.iter().find(|(numeral, _)| *numeral == word).map(|(_, value)| *value)
}

/// Chinese is written without spaces, so each of its characters counts as a word.
pub fn is_ideograph(character: char) -> bool {
    ('\u{3400}'..='\u{9FFF}').contains(&character)
}

/// Whether the word is a direction with letters swapped or doubled, such as `lfet` or `upp`.
pub fn is_misspelt_direction(word: &str) -> bool {
    let has_letters_of = |one: &str, other: &str| other.chars().all(|letter| one.contains(letter));
    let is_like = |direction: &&str| {
        let has_same_letters = has_letters_of(word, direction) && has_letters_of(direction, word);
        word.len().abs_diff(direction.len()) <= 1 && has_same_letters
    };
    ["up", "down", "left", "right"].iter().any(is_like)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_phrase_is_listed_twice() {
        let mut seen = HashMap::new();
        let repeated: Vec<_> = entries()
            .filter_map(|(meaning, phrase)| Some((phrase, seen.insert(phrase, meaning)?, meaning)))
            .collect();
        assert!(repeated.is_empty(), "{repeated:?}");
    }
}
