//! The mistakes that traps are set for: those that most boards do not show.

use std::ops::RangeInclusive;

use super::estimate::{Heuristic, MOVE};
use super::model::{Model, Prefer, Then};
use crate::puzzle::Move::{self, Down, Left, Right, Up};

pub struct Flaw {
    pub name: &'static str,
    /// Continues "A trap for a search that".
    pub habit: &'static str,
    model: Model,
    /// How seldom it shows, from 1 to 10. A rare flaw gets a longer search and more traps.
    pub rarity: u8,
    /// Where to look. Shallower boards hardly ever trap it, and deeper ones cost more than they yield.
    pub depths: RangeInclusive<usize>,
}

const MANHATTAN: Heuristic = Heuristic::MANHATTAN;

const fn guided_by(heuristic: Heuristic) -> Model {
    Model { heuristic, ..Model::SOUND }
}

pub static FLAWS: [Flaw; 11] = [
    Flaw {
        name: "blank-counted",
        habit: "counts the blank in its Manhattan distance",
        model: guided_by(Heuristic { counts_blank: true, ..MANHATTAN }),
        rarity: 10,
        depths: 16..=22,
    },
    Flaw {
        name: "blank-counted-ida",
        habit: "deepens iteratively and counts the blank in its Manhattan distance",
        model: Model { deepens: true, ..guided_by(Heuristic { counts_blank: true, ..MANHATTAN }) },
        rarity: 6,
        depths: 16..=22,
    },
    Flaw {
        name: "first-way-kept",
        habit: "keeps the first way that it finds to each board",
        model: Model { keeps_first_way: true, ..Model::SOUND },
        rarity: 2,
        depths: 11..=20,
    },
    Flaw {
        name: "first-way-misplaced",
        habit: "counts misplaced tiles and keeps the first way to each board",
        model: Model {
            keeps_first_way: true,
            ..guided_by(Heuristic::of(|trip| MOVE * trip.flat.min(1)))
        },
        rarity: 6,
        depths: 12..=17,
    },
    Flaw {
        name: "conflicts-doubled",
        habit: "counts each linear conflict twice",
        model: guided_by(Heuristic { per_conflict: 4 * MOVE, ..MANHATTAN }),
        rarity: 4,
        depths: 16..=24,
    },
    Flaw {
        name: "slight-weight",
        habit: "weights its Manhattan distance by 1.15",
        model: guided_by(Heuristic::of(|trip| 115 * trip.manhattan)),
        rarity: 6,
        depths: 21..=25,
    },
    Flaw {
        name: "weight",
        habit: "weights its Manhattan distance by 1.25",
        model: guided_by(Heuristic::of(|trip| 125 * trip.manhattan)),
        rarity: 2,
        depths: 17..=22,
    },
    Flaw {
        name: "misplaced-weighted",
        habit: "weights its count of misplaced tiles by 1.5",
        model: guided_by(Heuristic::of(|trip| 150 * trip.flat.min(1))),
        rarity: 3,
        depths: 12..=18,
    },
    Flaw {
        name: "flat-distance",
        habit: "measures distance along the flat list of tiles",
        model: guided_by(Heuristic::of(|trip| MOVE * trip.flat)),
        rarity: 1,
        depths: 9..=18,
    },
    Flaw {
        name: "wrap-left",
        habit: "lets the blank step left into the row above",
        model: Model { wraps: Some(Left), ..Model::SOUND },
        rarity: 1,
        depths: 9..=18,
    },
    Flaw {
        name: "wrap-right",
        habit: "lets the blank step right into the row below",
        model: Model { wraps: Some(Right), ..Model::SOUND },
        rarity: 1,
        depths: 9..=18,
    },
];

/// The choices that are no mistake, but decide on which boards a mistake shows.
pub const STYLES: [((Prefer, Then), [Move; 4]); 14] = [
    ((Prefer::Neither, Then::Oldest), [Up, Down, Left, Right]),
    ((Prefer::Neither, Then::Oldest), [Left, Right, Up, Down]),
    ((Prefer::Neither, Then::Oldest), [Right, Down, Left, Up]),
    ((Prefer::Neither, Then::Newest), [Up, Down, Left, Right]),
    ((Prefer::Neither, Then::Newest), [Left, Up, Right, Down]),
    ((Prefer::Neither, Then::LowestTiles), Move::ALL),
    ((Prefer::Neither, Then::Arbitrary), Move::ALL),
    ((Prefer::Deeper, Then::Oldest), [Up, Down, Left, Right]),
    ((Prefer::Deeper, Then::Oldest), [Right, Left, Down, Up]),
    ((Prefer::Deeper, Then::Newest), [Up, Right, Down, Left]),
    ((Prefer::Deeper, Then::LowestTiles), Move::ALL),
    ((Prefer::Shallower, Then::Oldest), [Up, Down, Left, Right]),
    ((Prefer::Shallower, Then::Newest), [Down, Up, Right, Left]),
    ((Prefer::Shallower, Then::LowestTiles), Move::ALL),
];

impl Flaw {
    /// A search with this flaw in each of the [`STYLES`].
    pub fn models(&self) -> [Model; STYLES.len()] {
        STYLES.map(|(ties, order)| Model { ties, order, ..self.model })
    }
}
