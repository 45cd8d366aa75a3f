//! The mistakes that traps are set for: those that most boards do not show.

use super::model::{MOVE, Model, Prefer, Then};
use crate::puzzle::Move::{self, Down, Left, Right, Up};

pub struct Flaw {
    pub name: &'static str,
    /// Continues "A trap for a search that".
    pub habit: &'static str,
    model: Model,
    /// How seldom it shows, from 1 to 10. A rare flaw gets a longer search and more traps.
    pub rarity: u8,
}

const SOUND: Model = Model::SOUND;

pub const FLAWS: [Flaw; 10] = [
    Flaw {
        name: "blank-counted",
        habit: "counts the blank in its Manhattan distance",
        model: Model { counts_blank: true, ..SOUND },
        rarity: 10,
    },
    Flaw {
        name: "first-way-kept",
        habit: "keeps the first way that it finds to each board",
        model: Model { keeps_first_way: true, ..SOUND },
        rarity: 4,
    },
    Flaw {
        name: "first-way-misplaced",
        habit: "counts misplaced tiles, the blank too, and keeps the first way to each board",
        model: Model {
            estimate: |trip| MOVE * trip.cells.min(1),
            counts_blank: true,
            keeps_first_way: true,
            ..SOUND
        },
        rarity: 4,
    },
    Flaw {
        name: "slight-weight",
        habit: "weights its Manhattan distance by 1.2",
        model: Model { estimate: |trip| 12 * trip.manhattan(), ..SOUND },
        rarity: 6,
    },
    Flaw {
        name: "weight",
        habit: "weights its Manhattan distance by 1.5",
        model: Model { estimate: |trip| 15 * trip.manhattan(), ..SOUND },
        rarity: 1,
    },
    Flaw {
        name: "misplaced-doubled",
        habit: "counts two moves for each misplaced tile",
        model: Model { estimate: |trip| 2 * MOVE * trip.cells.min(1), ..SOUND },
        rarity: 2,
    },
    Flaw {
        name: "estimates-added",
        habit: "adds the misplaced tiles to its Manhattan distance",
        model: Model { estimate: |trip| MOVE * (trip.manhattan() + trip.cells.min(1)), ..SOUND },
        rarity: 1,
    },
    Flaw {
        name: "flat-distance",
        habit: "measures distance along the flat list of tiles",
        model: Model { estimate: |trip| MOVE * trip.cells, ..SOUND },
        rarity: 1,
    },
    Flaw {
        name: "wrap-left",
        habit: "lets the blank step left into the row above",
        model: Model { wraps: Some(Left), ..SOUND },
        rarity: 1,
    },
    Flaw {
        name: "wrap-right",
        habit: "lets the blank step right into the row below",
        model: Model { wraps: Some(Right), ..SOUND },
        rarity: 1,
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
