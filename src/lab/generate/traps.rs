//! Finds boards on which flawed searches fail, and picks those that catch the most between them.

use std::cmp::Reverse;
use std::collections::HashSet;

use tile_core::parallel;
use tile_core::sampling::{DepthIndex, DepthSample, FLAWS, Flaw, STYLES, SeededRng};

/// The nodes to search for each unit of a flaw's rarity, on a board of up to 16 cells.
const NODES_PER_RARITY: usize = 400_000;
/// A board on which a flawed search needs more nodes is not used: slow programs would not finish it.
const MAX_NODES: usize = 5_000;

pub struct Trap {
    pub sample: DepthSample,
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

/// Up to `count` traps, those that catch the most first. The search ends early once `is_late`.
pub fn traps_until(
    indexes: &[DepthIndex],
    count: usize,
    rng: &mut SeededRng,
    threads: usize,
    is_late: &(dyn Fn() -> bool + Sync),
) -> Vec<Trap> {
    let jobs: Vec<_> = FLAWS.iter().map(|flaw| (flaw, rng.bits())).collect();
    let mut queues = parallel::map(threads, &jobs, |&(flaw, seed)| TrapQueue {
        traps: find_traps(flaw, indexes, &mut SeededRng::new(seed), is_late),
        catches: [0; STYLES.len()],
    });
    let take_best = || {
        let best_of_each = queues.iter_mut().filter_map(|queue| Some((queue.best()?, queue)));
        let ((_, index), queue) = best_of_each.max_by_key(|&((worth, _), _)| worth)?;
        Some(queue.take(index))
    };
    std::iter::from_fn(take_best).take(count).collect()
}

/// The traps for one flaw that are not taken yet, the deepest first.
struct TrapQueue {
    traps: Vec<Trap>,
    /// For each style, how many of the taken traps catch it.
    catches: [u32; STYLES.len()],
}

impl TrapQueue {
    /// The worth and the index of the best trap. A tie goes to the shallowest.
    fn best(&self) -> Option<(u64, usize)> {
        // A first catch comes before all else. Later ones insure against searches that differ from
        // the model: less with each, and more for a rare flaw, which other boards will not expose.
        let worth = |trap: &Trap, style: usize| match self.catches[style] {
            0 => 1 << 50,
            catches => u64::from(trap.flaw.rarity).pow(3) << 40 >> (2 * catches).min(40),
        };
        let total = |trap: &Trap| trap.styles.iter().map(|&style| worth(trap, style)).sum();
        self.traps.iter().map(total).zip(0..).max()
    }

    fn take(&mut self, index: usize) -> Trap {
        let trap = self.traps.remove(index);
        trap.styles.iter().for_each(|&style| self.catches[style] += 1);
        self.traps.retain(|other| !trap.makes_needless(other));
        trap
    }
}

/// Tries each board in one style. A board that traps the flaw there is then tried in all styles.
fn find_traps(
    flaw: &'static Flaw,
    indexes: &[DepthIndex],
    rng: &mut SeededRng,
    is_late: &dyn Fn() -> bool,
) -> Vec<Trap> {
    let models = flaw.models();
    let cells = indexes[0].goal().size().cells();
    let allowance = usize::from(flaw.rarity) * NODES_PER_RARITY / cells.div_ceil(16);
    let (mut traps, mut seen, mut spent) = (Vec::new(), HashSet::new(), 0);
    let mut catches = [0_usize; STYLES.len()];
    for index in indexes.iter().cycle() {
        // A board costs something even where it is passed over, or tiny puzzles would never end.
        spent += 10 * cells;
        if spent >= allowance || is_late() {
            break;
        }
        let Some(sample) = candidate(flaw, index, &traps, rng) else { continue };
        if !seen.insert(sample.clone()) {
            continue;
        }
        let mut fails = |style: usize| {
            let search = models[style].search(&sample.puzzle, MAX_NODES);
            spent += search.nodes;
            search.found.is_some_and(|path| !path.is_legal || Some(path.moves) != sample.depth)
        };
        // The styles that are hardest to trap get most of the boards.
        let first_style =
            (0..8).map(|_| rng.below(STYLES.len())).min_by_key(|&style| catches[style]);
        if first_style.is_some_and(&mut fails) {
            let styles: Vec<usize> = (0..STYLES.len()).filter(|&style| fails(style)).collect();
            styles.iter().for_each(|&style| catches[style] += 1);
            traps.push(Trap { sample, flaw, styles });
        }
    }
    traps.sort_by_key(|trap| Reverse(trap.sample.depth));
    traps
}

/// Mostly a random board, and now and then one beside a trap, as traps lie in clusters.
fn candidate(
    flaw: &Flaw,
    index: &DepthIndex,
    traps: &[Trap],
    rng: &mut SeededRng,
) -> Option<DepthSample> {
    match rng.pick(traps).map(|trap| &trap.sample.puzzle) {
        Some(trap) if trap.goal() == index.goal() && rng.below(2) == 0 => {
            index.near(trap.start(), rng)
        }
        _ => index.within(flaw.depths.start() + rng.below(flaw.depths.clone().count()), rng),
    }
}
