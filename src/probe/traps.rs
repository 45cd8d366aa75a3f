//! Finds boards on which flawed searches fail, and picks those that catch the most between them.

use std::collections::HashSet;

use super::atlas::{Atlas, Sample};
use super::dice::Dice;
use super::flaws::{FLAWS, Flaw, STYLES};
use super::model::Model;
use crate::parallel;

/// The nodes to search for each unit of a flaw's rarity, on a board of up to 16 cells.
const NODES_PER_RARITY: usize = 300_000;
/// A board that takes a model more than this is no trap: slow programs would not finish it.
const MAX_NODES: usize = 5_000;
/// Shallower boards hardly ever trap, and deeper ones cost more than they yield.
const DEPTHS: std::ops::RangeInclusive<usize> = 11..=22;

pub struct Trap {
    pub sample: Sample,
    pub flaw: &'static Flaw,
    /// The indices of the [`STYLES`] in which the flaw shows here.
    pub styles: Vec<usize>,
}

impl Trap {
    /// Whether `other` is nearly the same board, and catches nothing more.
    fn makes_needless(&self, other: &Trap) -> bool {
        let (ours, theirs) = (&self.sample.puzzle, &other.sample.puzzle);
        let tiles = ours.start().tiles().iter().zip(theirs.start().tiles());
        ours.goal() == theirs.goal()
            && tiles.filter(|(a, b)| a != b).count() <= 4
            && other.styles.iter().all(|style| self.styles.contains(style))
    }
}

/// Up to `count` traps, the most telling first.
pub fn traps(atlases: &[Atlas], count: usize, dice: &mut Dice, threads: usize) -> Vec<Trap> {
    let jobs: Vec<_> = FLAWS.iter().map(|flaw| (flaw, dice.bits())).collect();
    let mut heaps = parallel::map(threads, &jobs, |&(flaw, seed)| Heap {
        traps: prospect(flaw, atlases, &mut Dice::new(seed)),
        catches: [0; STYLES.len()],
    });
    let take_best = || {
        let offers = heaps.iter_mut().filter_map(|heap| Some((heap.best()?, heap)));
        let ((_, index), heap) = offers.max_by_key(|&((worth, _), _)| worth)?;
        Some(heap.take(index))
    };
    std::iter::from_fn(take_best).take(count).collect()
}

/// The traps for one flaw that are not taken yet, from the deepest.
struct Heap {
    traps: Vec<Trap>,
    /// For each style, how many of the taken traps catch it.
    catches: [u32; STYLES.len()],
}

impl Heap {
    /// The worth and the index of the best trap, and of equals the shallowest.
    fn best(&self) -> Option<(u64, usize)> {
        // Each catch of a style is worth a quarter of the one before.
        let worth = |&style: &usize| (1_u64 << 40) >> (2 * self.catches[style]).min(40);
        // Any deep board may expose a common flaw, so a rare one deserves more traps.
        let total = |trap: &Trap| {
            trap.styles.iter().map(worth).sum::<u64>() * u64::from(trap.flaw.rarity).pow(2)
        };
        self.traps.iter().map(total).zip(0..).max()
    }

    fn take(&mut self, index: usize) -> Trap {
        let trap = self.traps.remove(index);
        trap.styles.iter().for_each(|&style| self.catches[style] += 1);
        self.traps.retain(|other| !trap.makes_needless(other));
        trap
    }
}

/// Tries random boards in one style each, and those that trap it in all styles.
fn prospect(flaw: &'static Flaw, atlases: &[Atlas], dice: &mut Dice) -> Vec<Trap> {
    let models = flaw.models();
    let (mut traps, mut seen, mut spent) = (Vec::new(), HashSet::new(), 0);
    for atlas in atlases.iter().cycle() {
        let cells = atlas.goal().size().cells();
        if spent * cells.div_ceil(16) >= usize::from(flaw.rarity) * NODES_PER_RARITY {
            break;
        }
        // A board costs something even where it is passed over, or tiny puzzles would never end.
        spent += 10 * cells;
        let Some(sample) = candidate(atlas, &traps, dice) else { continue };
        if !seen.insert(sample.clone()) {
            continue;
        }
        let mut fails = |model: &Model| {
            let search = model.search(&sample.puzzle, MAX_NODES);
            spent += search.nodes;
            search.found.is_some_and(|path| !path.is_legal || Some(path.moves) != sample.depth)
        };
        if dice.pick(&models).is_some_and(&mut fails) {
            let styles = (0..models.len()).filter(|&style| fails(&models[style])).collect();
            traps.push(Trap { sample, flaw, styles });
        }
    }
    traps.sort_by_key(|trap| std::cmp::Reverse(trap.sample.depth));
    traps
}

/// Mostly a random board, and now and then one beside a trap, as traps lie in clusters.
fn candidate(atlas: &Atlas, traps: &[Trap], dice: &mut Dice) -> Option<Sample> {
    match dice.pick(traps).map(|trap| &trap.sample.puzzle) {
        Some(trap) if trap.goal() == atlas.goal() && dice.below(2) == 0 => {
            atlas.near(trap.start(), dice)
        }
        _ => atlas.within(DEPTHS.start() + dice.below(DEPTHS.count()), dice),
    }
}
