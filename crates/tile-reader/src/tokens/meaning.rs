//! What a word or phrase can mean.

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

    /// The words that change nothing in the label of a step, or between two moves.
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

    pub fn with(self, meaning: Meaning) -> Meanings {
        Meanings(self.0 | 1 << meaning as u32)
    }

    pub const fn union(self, other: Meanings) -> Meanings {
        Meanings(self.0 | other.0)
    }
}

impl FromIterator<Meaning> for Meanings {
    fn from_iter<I: IntoIterator<Item = Meaning>>(meanings: I) -> Meanings {
        meanings.into_iter().fold(Meanings::default(), Meanings::with)
    }
}
