//! Climbs from no tables to the strongest, as far as the work at hand pays for them.
//!
//! *Level* 0 is the search without tables, and level `n` uses the shape's `n`th tier. A position
//! climbs from level 0 and leaves each level after a fixed number of nodes, so what a budget
//! proves depends on nothing but the position.
//!
//! Where the budget cannot run out, every level gives the same proof. Then a position starts at
//! the strongest level that is built, and the whole batch decides when to build the next.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::deepening::{ConflictSearch, Proof, deepen};
use super::outcome::{DEFAULT_MAX_NODES, Effort, NodeBudget, ProofProgress};
use super::patterns::{Blueprint, MAX_CELLS, Partition, PatternSearch, TableHeuristic};
use super::position::{GoalClass, Position};
use crate::parallel::lock;
use crate::puzzle::{Move, Size};

/// What to prove about a position.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Paths longer than this are of no interest.
    pub ceiling: usize,
    pub max_nodes: u64,
    /// How many more positions of the class are waiting.
    pub waiting: usize,
    /// How many threads build a table.
    pub threads: usize,
    pub progress: &'a dyn Fn(ProofProgress),
}

#[derive(Default)]
pub struct Escalation {
    store: Store,
    /// For each class and level, the work of the searches that had no budget.
    tallies: Mutex<HashMap<(GoalClass, usize), Tally>>,
}

/// The positions that one level has proved, and the nodes that they took.
#[derive(Clone, Copy, Default)]
struct Tally {
    positions: u64,
    nodes: u64,
}

impl Tally {
    /// How many more nodes to search before paying `price` for the next level.
    fn patience(self, price: u64, waiting: usize) -> u64 {
        // Climb when the waiting positions, at the average so far, would cost the price. An
        // average means little until a part of the price has been spent.
        let limit = match waiting as u64 {
            0 => price,
            waiting => (price.saturating_mul(self.positions + 1) / waiting).max(price / 16),
        };
        limit.saturating_sub(self.nodes).min(price)
    }
}

impl Escalation {
    /// The proof for a solvable position, and what it took.
    pub fn prove(&self, position: &Position, request: Request) -> (Proof, Effort) {
        let class = position.class;
        let tiers = tiers(class.size);
        let unbounded = is_always_proven(class) && request.max_nodes >= DEFAULT_MAX_NODES;
        let (max_nodes, mut level) = if unbounded {
            (u64::MAX, self.store.strongest(class).map_or(0, |tier| tier + 1))
        } else {
            (request.max_nodes, 0)
        };
        let (mut floor, mut budget) = (0, NodeBudget::new(0));
        loop {
            let patience = match tiers.get(level) {
                None => u64::MAX,
                Some(next) if unbounded => {
                    let tally = lock(&self.tallies).get(&(class, level)).copied();
                    tally.unwrap_or_default().patience(next.price, request.waiting)
                }
                Some(next) => next.price,
            };
            let before = budget.effort.generated;
            budget.limit = before.saturating_add(patience).min(max_nodes);
            let proof = self.search(position, level, floor, &mut budget, request);
            if unbounded {
                self.record((class, level), &proof, budget.effort.generated - before);
            }
            match proof {
                Proof::Spent(bound) if budget.limit < max_nodes => {
                    (floor, level) = (bound, level + 1);
                }
                proof => return (proof, budget.effort),
            }
        }
    }

    fn record(&self, key: (GoalClass, usize), proof: &Proof, nodes: u64) {
        let mut tallies = lock(&self.tallies);
        let tally = tallies.entry(key).or_default();
        *tally = match proof {
            // The next level is paid for. Should it be evicted, it must earn its place again.
            Proof::Spent(_) => Tally::default(),
            _ => Tally { positions: tally.positions + 1, nodes: tally.nodes + nodes },
        };
    }

    fn search(
        &self,
        position: &Position,
        level: usize,
        floor: usize,
        budget: &mut NodeBudget,
        request: Request,
    ) -> Proof {
        let Some(tier) = level.checked_sub(1) else {
            return deepen(&mut ConflictSearch::new(position), floor, request.ceiling, budget);
        };
        let heuristic = self.store.get((position.class, tier), request.threads, request.progress);
        deepen(&mut PatternSearch::new(&heuristic, position), floor, request.ceiling, budget)
    }
}

/// Whether the hardest boards of the shape are so far inside the default budget that it is waived.
fn is_always_proven(GoalClass { size, .. }: GoalClass) -> bool {
    size.cells() <= 12 || (size.rows(), size.columns()) == (4, 4)
}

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
pub fn tiers(size: Size) -> &'static [TableTier] {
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

/// The most that tables may take, the scratch memory of a build included.
const MAX_BYTES: usize = 440 << 20;

/// A class of goals, and an index into its tiers.
type StoreKey = (GoalClass, usize);

/// Keeps the tables that have been built, within a limit on memory.
struct Store {
    max_bytes: usize,
    /// The most recently used last.
    built: Mutex<Vec<(StoreKey, Arc<TableHeuristic>)>>,
    /// One build at a time, since each uses every thread.
    building: Mutex<()>,
}

impl Default for Store {
    fn default() -> Store {
        Store { max_bytes: MAX_BYTES, built: Mutex::default(), building: Mutex::default() }
    }
}

impl Store {
    /// The caller must let go of one heuristic before asking for another, which may need its room.
    fn get(
        &self,
        key: StoreKey,
        threads: usize,
        progress: &dyn Fn(ProofProgress),
    ) -> Arc<TableHeuristic> {
        if let Some(heuristic) = self.find(key) {
            return heuristic;
        }
        let _building = lock(&self.building);
        self.find(key).unwrap_or_else(|| {
            let (class, tier) = key;
            let blueprint = tiers(class.size)[tier].blueprint(class);
            self.shrink_to(self.max_bytes.saturating_sub(blueprint.peak_bytes()));
            let heuristic = Arc::new(blueprint.build(threads, progress));
            lock(&self.built).push((key, Arc::clone(&heuristic)));
            heuristic
        })
    }

    /// The highest tier that needs no build.
    fn strongest(&self, class: GoalClass) -> Option<usize> {
        let built = lock(&self.built);
        built.iter().filter(|((other, _), _)| *other == class).map(|&((_, tier), _)| tier).max()
    }

    fn find(&self, key: StoreKey) -> Option<Arc<TableHeuristic>> {
        let mut built = lock(&self.built);
        let index = built.iter().position(|(other, _)| *other == key)?;
        built[index..].rotate_left(1);
        built.last().map(|(_, heuristic)| Arc::clone(heuristic))
    }

    fn shrink_to(&self, bytes: usize) {
        let mut evicted = Vec::new();
        let mut built = lock(&self.built);
        while built.iter().map(|(_, heuristic)| heuristic.bytes()).sum::<usize>() > bytes {
            evicted.push(built.remove(0).1);
        }
        drop(built);
        // Their memory is free only when the searches that still use them have ended.
        while evicted.iter().any(|heuristic| Arc::strong_count(heuristic) > 1) {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_longest_unused_make_room() {
        let size = "4x3".parse().unwrap();
        let classes = [0, 1, 3].map(|home| GoalClass { size, home });
        let peak = tiers(size)[0].blueprint(classes[0]).peak_bytes();
        let store = Store { max_bytes: 2 * peak, ..Store::default() };
        for index in [0, 1, 0, 2] {
            store.get((classes[index], 0), 1, &|_| ());
        }
        assert_eq!(classes.map(|class| store.strongest(class)), [Some(0), None, Some(0)]);
    }
}
