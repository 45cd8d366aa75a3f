//! Draws boards of known depth, and models the faulty searches that some boards expose.
//!
//! All work is counted in nodes and all randomness comes from [`SeededRng`], so the boards depend
//! on the seed alone, never on the machine or the threads.

mod boards;
mod faulty_search;

use std::cmp::Reverse;

use crate::puzzle::{Board, Puzzle, Symmetry};

pub use boards::{
    DepthIndex, DepthSample, MAX_INDEXED_CELLS, SeededRng, blank_first, blank_last, numbered,
    spiral, unsolvable_twin, walk,
};
pub use faulty_search::{FLAWS, FaultySearch, Flaw, IGNORED_COSTS, STYLES, SearchRun};

/// A search that needs more nodes than this is taken not to fail.
const MAX_NODES: usize = 5_000;
/// The nodes to spend on one stand-in, for each unit of the rarity of the rarest flaw it catches.
const NODES_PER_RARITY: usize = 200_000;
/// The most boards to consider for one stand-in.
const MAX_DRAWS: usize = 3_000;
/// On larger puzzles, each draw of a deep board takes several searches.
const MAX_DEEP_DRAWS: usize = 30;

/// A faulty search that fails on the original puzzle.
struct CaughtSearch {
    search: FaultySearch,
    rarity: usize,
}

/// Returns a board for the goal of `index` that is as hard as `original`. It depends only on the
/// arguments.
///
/// Equal depth is not enough: most boards let a slightly faulty search through, and a suite's
/// traps are the few that do not. So a stand-in is a board on which the same faulty searches fail.
pub fn stand_in(original: &DepthSample, index: &DepthIndex, seed: u64) -> DepthSample {
    let rng = &mut SeededRng::new(seed);
    let mirrored = mirror_images(&original.puzzle, index.goal());
    let Some(depth) = original.depth else {
        let listed = rng.pick(&index.layers()[index.layers().len() * 2 / 3]);
        return index.unsolvable(listed.unwrap_or(index.goal()));
    };
    let caught = caught_by(original);
    let rarest = caught.first().map_or(0, |caught| caught.rarity);
    let mut mirrored = mirrored.into_iter().map(|start| index.sample(start, depth));
    let mut best = mirrored.next().unwrap_or_else(|| deepest_up_to(depth, index, rng));
    let (depth, mut spent) = (best.depth.unwrap_or(0), 0);
    let mut least_missed = missed_by(&best, &caught, usize::MAX, &mut spent);

    let draws = if depth < index.layers().len() { MAX_DRAWS } else { MAX_DEEP_DRAWS };
    let drawn = (0..draws).filter_map(|_| index.within(depth, rng));
    let others = mirrored.chain(drawn).filter(|sample| sample.depth == Some(depth));
    let rare_count = caught.iter().filter(|caught| caught.rarity == rarest).count();
    for (turn, sample) in others.enumerate() {
        if least_missed == 0 || spent > rarest * NODES_PER_RARITY {
            break;
        }
        // Few boards catch the rarest flaw at all, and one search tells most of them apart.
        if fails(&caught[turn % rare_count].search, &sample, &mut spent) {
            let missed = missed_by(&sample, &caught, least_missed, &mut spent);
            if missed < least_missed {
                (best, least_missed) = (sample, missed);
            }
        }
    }
    best
}

fn deepest_up_to(depth: usize, index: &DepthIndex, rng: &mut SeededRng) -> DepthSample {
    let sample = (0..=depth.min(index.deepest())).rev().find_map(|depth| index.exactly(depth, rng));
    sample.expect("the goal itself has depth 0")
}

/// The searches that fail on `sample`, those with the rarest flaws first.
fn caught_by(sample: &DepthSample) -> Vec<CaughtSearch> {
    let searches = FLAWS.iter().flat_map(|flaw| {
        flaw.models().map(|search| CaughtSearch { search, rarity: flaw.rarity.into() })
    });
    let mut caught: Vec<_> =
        searches.filter(|model| fails(&model.search, sample, &mut 0)).collect();
    caught.sort_by_key(|model| Reverse(model.rarity));
    caught
}

/// Returns the weight of the searches that pass on `sample`, counted up to `enough`. A rare
/// flaw weighs more, since no other case is likely to expose it.
fn missed_by(
    sample: &DepthSample,
    caught: &[CaughtSearch],
    enough: usize,
    spent: &mut usize,
) -> usize {
    let mut missed = 0;
    for model in caught {
        if missed < enough && !fails(&model.search, sample, spent) {
            missed += model.rarity.pow(3);
        }
    }
    missed
}

fn fails(search: &FaultySearch, sample: &DepthSample, spent: &mut usize) -> bool {
    let run = search.search(&sample.puzzle, MAX_NODES);
    *spent += run.nodes;
    run.found.is_some_and(|path| !path.is_legal || Some(path.moves) != sample.depth)
}

/// Returns the puzzle's start turned or flipped, with its tiles renamed to suit `goal`. Each image
/// has the puzzle's depth. There is one for each symmetry that takes the old goal's blank to the new.
pub fn mirror_images(puzzle: &Puzzle, goal: &Board) -> Vec<Board> {
    let size = puzzle.size();
    let image = |symmetry: Symmetry| {
        let moved = |cell| symmetry.cell(size, cell);
        if symmetry.size(size) != size || moved(puzzle.goal().blank()) != goal.blank() {
            return None;
        }
        let mut tiles = vec![0; size.cells()];
        for (cell, &tile) in puzzle.start().tiles().iter().enumerate() {
            tiles[moved(cell)] = goal.tiles()[moved(puzzle.goal().cell_of(tile.into())?)];
        }
        Board::new(size, &tiles).ok()
    };
    Symmetry::all().filter_map(image).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{DEFAULT_MAX_NODES, Solution, Solver};

    fn index(goal: &str) -> DepthIndex {
        DepthIndex::new("goal", &goal.parse().unwrap())
    }

    #[test]
    fn a_stand_in_has_the_depth_of_its_case_or_the_greatest_there_is() {
        let (from, solver) = (index("1 2 3 / 4 5 0"), Solver::new(1));
        for to in ["0 1 2 / 3 4 5", "2 0 1 / 3 4 5"].map(index) {
            for depth in (0..=from.deepest()).step_by(7) {
                let original = from.exactly(depth, &mut SeededRng::new(1)).unwrap();
                let puzzle = stand_in(&original, &to, 7).puzzle;
                let Solution::Optimal(path) = solver.solve(&puzzle, DEFAULT_MAX_NODES) else {
                    panic!("{puzzle:?} has no path");
                };
                assert_eq!((puzzle.goal(), path.len()), (to.goal(), depth.min(to.deepest())));
            }
            assert!(!stand_in(&from.unsolvable(from.goal()), &to, 7).puzzle.is_solvable());
        }
    }

    #[test]
    fn a_stand_in_for_a_trap_catches_the_search_that_counts_the_blank() {
        let (from, to) = (index("123804765"), index("123456780"));
        let search = FLAWS[0].models()[0];
        let rng = &mut SeededRng::new(1);
        let boards = std::iter::repeat_with(|| from.exactly(18, rng).unwrap());
        for trap in boards.filter(|board| fails(&search, board, &mut 0)).take(2) {
            assert!(fails(&search, &stand_in(&trap, &to, 7), &mut 0), "{trap:?}");
        }
    }
}
