//! The boards on which conventions are tried.

use std::collections::HashSet;

use tile_core::puzzle::{Board, Move, Puzzle};
use tile_core::sampling::SeededRng;

/// Shallow, so that even a poor solver answers at once, and different, so that no fixed answer fits.
pub const PROBE_DEPTHS: [usize; 6] = [4, 6, 3, 5, 6, 4];

/// How much deeper a probe may go where the suite holds every board of its depth.
const SPARE_DEPTH: usize = 4;

#[derive(Clone)]
pub struct Probe {
    pub puzzle: Puzzle,
    pub depth: usize,
}

/// One probe for each of the [`PROBE_DEPTHS`]. None starts at a board in `taken`, unless the
/// puzzle is so small that no other is left.
pub fn for_goal(goal: &Board, taken: &HashSet<Board>) -> Vec<Probe> {
    let mut rng = SeededRng::new(0);
    let mut seen = HashSet::from([goal.clone()]);
    let mut boards = vec![(goal.clone(), 0)];
    let deepest = PROBE_DEPTHS.into_iter().max().unwrap_or(0) + SPARE_DEPTH;
    let mut next = 0;
    while let Some((board, depth)) = boards.get(next).filter(|(_, depth)| *depth < deepest).cloned()
    {
        let new = neighbours(&board).filter(|neighbour| seen.insert(neighbour.clone()));
        boards.extend(new.map(|neighbour| (neighbour, depth + 1)));
        next += 1;
    }
    rng.shuffle(&mut boards);
    let probe = |wanted: usize| {
        let rank = |(board, depth): &(Board, usize)| {
            (*depth < 2, taken.contains(board), *depth < wanted, depth.abs_diff(wanted))
        };
        let best = (0..boards.len()).min_by_key(|&index| rank(&boards[index]));
        let (start, depth) = boards.remove(best.expect("even a 2x2 puzzle has 12 boards"));
        Probe { puzzle: Puzzle::new(start, goal.clone()).expect("moves keep the size"), depth }
    };
    PROBE_DEPTHS.map(probe).into()
}

pub fn neighbours(board: &Board) -> impl Iterator<Item = Board> {
    Move::ALL.into_iter().filter_map(|way| board.after(way))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probes_avoid_the_boards_of_the_suite() {
        let goal: Board = "123804765".parse().unwrap();
        let mut taken = HashSet::new();
        for _ in 0..12 {
            for probe in for_goal(&goal, &taken) {
                assert!(probe.depth >= 3 && taken.insert(probe.puzzle.start().clone()));
            }
        }
    }
}
