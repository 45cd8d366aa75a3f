//! The mistakes that traps are set for: those that most boards do not show.

use std::ops::RangeInclusive;

use super::faulty_heuristic::{FaultyHeuristic, MOVE};
use super::faulty_search::{DepthTieBreak, FaultySearch, LastTieBreak};
use crate::puzzle::Move::{self, Down, Left, Right, Up};

pub struct Flaw {
    pub name: &'static str,
    /// Continues "A trap for a search that".
    pub description: &'static str,
    model: FaultySearch,
    /// How seldom it shows, from 1 to 10. A rare flaw gets a longer search and more traps.
    pub rarity: u8,
    /// Where to look. Shallower boards hardly ever trap it, and deeper ones cost more than they yield.
    pub depths: RangeInclusive<usize>,
}

const MANHATTAN: FaultyHeuristic = FaultyHeuristic::MANHATTAN;

const fn guided_by(heuristic: FaultyHeuristic) -> FaultySearch {
    FaultySearch { heuristic, ..FaultySearch::CORRECT }
}

pub static FLAWS: [Flaw; 11] = [
    Flaw {
        name: "blank-counted",
        description: "counts the blank in its Manhattan distance",
        model: guided_by(FaultyHeuristic { counts_blank: true, ..MANHATTAN }),
        rarity: 10,
        depths: 16..=22,
    },
    Flaw {
        name: "blank-counted-ida",
        description: "deepens iteratively and counts the blank in its Manhattan distance",
        model: FaultySearch {
            deepens: true,
            ..guided_by(FaultyHeuristic { counts_blank: true, ..MANHATTAN })
        },
        rarity: 6,
        depths: 16..=22,
    },
    Flaw {
        name: "first-way-kept",
        description: "keeps the first way that it finds to each board",
        model: FaultySearch { keeps_first_way: true, ..FaultySearch::CORRECT },
        rarity: 2,
        depths: 11..=20,
    },
    Flaw {
        name: "first-way-misplaced",
        description: "counts misplaced tiles and keeps the first way to each board",
        model: FaultySearch {
            keeps_first_way: true,
            ..guided_by(FaultyHeuristic::of(|distance| MOVE * distance.flat.min(1)))
        },
        rarity: 6,
        depths: 12..=17,
    },
    Flaw {
        name: "conflicts-doubled",
        description: "counts each linear conflict twice",
        model: guided_by(FaultyHeuristic { per_conflict: 4 * MOVE, ..MANHATTAN }),
        rarity: 4,
        depths: 16..=24,
    },
    Flaw {
        name: "slight-weight",
        description: "weights its Manhattan distance by 1.15",
        model: guided_by(FaultyHeuristic::of(|distance| 115 * distance.manhattan)),
        rarity: 6,
        depths: 21..=25,
    },
    Flaw {
        name: "weight",
        description: "weights its Manhattan distance by 1.25",
        model: guided_by(FaultyHeuristic::of(|distance| 125 * distance.manhattan)),
        rarity: 2,
        depths: 17..=22,
    },
    Flaw {
        name: "misplaced-weighted",
        description: "weights its count of misplaced tiles by 1.5",
        model: guided_by(FaultyHeuristic::of(|distance| 150 * distance.flat.min(1))),
        rarity: 3,
        depths: 12..=18,
    },
    Flaw {
        name: "flat-distance",
        description: "measures distance along the flat list of tiles",
        model: guided_by(FaultyHeuristic::of(|distance| MOVE * distance.flat)),
        rarity: 1,
        depths: 9..=18,
    },
    Flaw {
        name: "wrap-left",
        description: "lets the blank step left into the row above",
        model: FaultySearch { wraps: Some(Left), ..FaultySearch::CORRECT },
        rarity: 1,
        depths: 9..=18,
    },
    Flaw {
        name: "wrap-right",
        description: "lets the blank step right into the row below",
        model: FaultySearch { wraps: Some(Right), ..FaultySearch::CORRECT },
        rarity: 1,
        depths: 9..=18,
    },
];

/// The choices that are no mistake, but decide on which boards a mistake shows.
pub const STYLES: [((DepthTieBreak, LastTieBreak), [Move; 4]); 14] = [
    ((DepthTieBreak::Neither, LastTieBreak::Oldest), [Up, Down, Left, Right]),
    ((DepthTieBreak::Neither, LastTieBreak::Oldest), [Left, Right, Up, Down]),
    ((DepthTieBreak::Neither, LastTieBreak::Oldest), [Right, Down, Left, Up]),
    ((DepthTieBreak::Neither, LastTieBreak::Newest), [Up, Down, Left, Right]),
    ((DepthTieBreak::Neither, LastTieBreak::Newest), [Left, Up, Right, Down]),
    ((DepthTieBreak::Neither, LastTieBreak::LowestTiles), Move::ALL),
    ((DepthTieBreak::Neither, LastTieBreak::Arbitrary), Move::ALL),
    ((DepthTieBreak::Deeper, LastTieBreak::Oldest), [Up, Down, Left, Right]),
    ((DepthTieBreak::Deeper, LastTieBreak::Oldest), [Right, Left, Down, Up]),
    ((DepthTieBreak::Deeper, LastTieBreak::Newest), [Up, Right, Down, Left]),
    ((DepthTieBreak::Deeper, LastTieBreak::LowestTiles), Move::ALL),
    ((DepthTieBreak::Shallower, LastTieBreak::Oldest), [Up, Down, Left, Right]),
    ((DepthTieBreak::Shallower, LastTieBreak::Newest), [Down, Up, Right, Left]),
    ((DepthTieBreak::Shallower, LastTieBreak::LowestTiles), Move::ALL),
];

impl Flaw {
    /// A search with this flaw in each of the [`STYLES`].
    pub fn models(&self) -> [FaultySearch; STYLES.len()] {
        STYLES.map(|(ties, order)| FaultySearch { ties, order, ..self.model })
    }
}
