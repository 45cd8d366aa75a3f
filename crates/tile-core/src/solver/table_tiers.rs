//! Which tables each shape has, from the cheapest to the strongest.

use super::canonical::GoalClass;
use super::patterns::{Blueprint, MAX_CELLS, Partition};
use crate::puzzle::{Move, Size};

/// One set of tables.
pub struct TableTier {
    /// How many nodes to search on the tier below before building this one: about as many as
    /// take the time of the build. What a budget proves depends on it.
    pub price: u64,
    patterns: Patterns,
}

/// Patterns for a goal with the blank in the first cell.
enum Patterns {
    /// A letter for each cell names its pattern. Goals that have no mirror image also use the
    /// second drawing, transposed.
    Drawn(&'static str, &'static str),
    /// Runs of this many tiles: along the rows, and down bands of two columns.
    Runs(usize),
}

const fn drawn(price: u64, drawing: &'static str) -> TableTier {
    TableTier { price, patterns: Patterns::Drawn(drawing, drawing) }
}

const fn runs(price: u64, tiles: usize) -> TableTier {
    TableTier { price, patterns: Patterns::Runs(tiles) }
}

const SEVEN_SEVEN_ONE: &str = ".aaa aaaa bbbc bbbb";

const FOUR_BY_FOUR: &[TableTier] = &[
    drawn(200_000, ".abb aabb ccdd ccdd"),
    drawn(2_000_000, ".bba bbaa bbaa ccca"),
    drawn(10_000_000, SEVEN_SEVEN_ONE),
    // A second pattern of eight tiles would not fit in memory.
    TableTier {
        price: 60_000_000,
        patterns: Patterns::Drawn(".aaa aaaa bbbb bbbb", SEVEN_SEVEN_ONE),
    },
];

const FIVE_BY_FIVE: &[TableTier] = &[
    drawn(300_000, ".aabb caabb ccdde cfdde fffee"),
    drawn(10_000_000, ".abbb aabbb aaacc dddcc dddcc"),
];

/// The tiers above the search without tables, for boards of more than nine cells.
pub fn of(size: Size) -> &'static [TableTier] {
    match (size.rows(), size.columns(), size.cells()) {
        (4, 4, _) => FOUR_BY_FOUR,
        (5, 5, _) => FIVE_BY_FIVE,
        (.., ..=12) => const { &[runs(100_000, 6)] },
        (.., ..=16) => const { &[runs(100_000, 5), runs(5_000_000, 7)] },
        (.., ..=MAX_CELLS) => const { &[runs(300_000, 4), runs(10_000_000, 6)] },
        _ => &[],
    }
}

impl TableTier {
    pub fn blueprint(&self, class: GoalClass) -> Blueprint {
        let size = class.size;
        let [first, second] = match self.patterns {
            Patterns::Drawn(first, second) => {
                let letters = |drawing: &str| drawing.replace(' ', "").into_bytes();
                let (second, side) = (letters(second), size.columns());
                let transposed = (0..size.cells()).map(|i| second[i % side * side + i / side]);
                [letters(first), transposed.collect()]
            }
            Patterns::Runs(tiles) => {
                let by_rows: Vec<usize> = (1..size.cells()).rev().collect();
                let mut by_bands = by_rows.clone();
                by_bands.sort_by_key(|&cell| (size.locate(cell).1 / 2, cell));
                [by_rows, by_bands].map(|cells| {
                    let mut letters = vec![b'.'; size.cells()];
                    for (index, cell) in cells.into_iter().enumerate() {
                        letters[cell] = b'a' + (index / tiles) as u8;
                    }
                    letters
                })
            }
        };
        let (row, column) = size.locate(class.home.into());
        let has_mirror = size.rows() == size.columns() && row == column;
        let second = (!has_mirror).then(|| partition(second, class));
        Blueprint::new(class, partition(first, class), second)
    }
}

/// Slides the blank from the first cell to its home, which keeps each pattern close together.
fn partition(mut letters: Vec<u8>, class: GoalClass) -> Partition {
    let (row, column) = class.size.locate(class.home.into());
    let mut blank = 0;
    for direction in [vec![Move::Right; column], vec![Move::Down; row]].concat() {
        let next = class.size.neighbour(blank, direction).unwrap_or(blank);
        letters.swap(blank, next);
        blank = next;
    }
    let cells_of = |letter| {
        (0..letters.len()).filter(|&cell| letters[cell] == letter).map(|cell| 1 << cell).sum()
    };
    (b'a'..=b'z').map(cells_of).take_while(|&cells| cells != 0).collect()
}
