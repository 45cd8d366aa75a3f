//! The cheapest path, where a move costs its tile's number.
//!
//! Tiles keep their names here, so no table of distances applies. The search is IDA*, whose
//! heuristic is each tile's Manhattan distance times its number. Costs are too finely spaced to try
//! each in turn, so the bound rises in strides, and each path that a pass finds lowers the bound.

use super::outcome::{NodeBudget, OutOfNodes, SearchOutcome};
use crate::heuristic::CostTable;
use crate::puzzle::{Move, Puzzle};

/// Returns the first cheapest path of a solvable puzzle, if that path costs at most `ceiling`.
pub fn search(puzzle: &Puzzle, ceiling: usize, budget: &mut NodeBudget) -> SearchOutcome {
    let (start, size) = (puzzle.start(), puzzle.size());
    let ways_from = |cell| {
        let way = |direction| Some((direction, size.neighbour(cell, direction)?));
        Move::ALL.into_iter().filter_map(way).collect()
    };
    let ways: Vec<_> = (0..size.cells()).map(ways_from).collect();
    let mut search = Search {
        tiles: start.tiles().to_vec(),
        ways: &ways,
        distances: CostTable::new(puzzle.goal(), false, |distance| distance.manhattan),
        bound: 0,
        path: Vec::new(),
        cheapest: None,
        budget,
    };
    let weighed = |(cell, &tile)| usize::from(tile) * search.distances.cost(tile, cell);
    let estimate: usize = start.tiles().iter().enumerate().map(weighed).sum();
    // What an average tile pays for one step away and one back.
    let stride = size.cells();
    let mut at_least = estimate;
    while at_least <= ceiling {
        search.bound = ceiling.saturating_add(1).min(at_least + stride);
        if search.descend(start.blank(), start.blank(), 0, estimate).is_err() {
            return SearchOutcome::OutOfNodes { at_least };
        } else if let Some(path) = search.cheapest {
            return SearchOutcome::Path(path);
        }
        at_least = search.bound;
    }
    SearchOutcome::TooDeep
}

struct Search<'a> {
    tiles: Vec<u8>,
    /// The moves from each cell, and the cells that they lead to.
    ways: &'a [Vec<(Move, usize)>],
    distances: CostTable,
    /// Only paths that cost less are sought.
    bound: usize,
    path: Vec<Move>,
    cheapest: Option<Vec<Move>>,
    budget: &'a mut NodeBudget,
}

impl Search<'_> {
    /// Tries each way on from a path of cost `g`, whose last move took the blank from `previous`.
    fn descend(
        &mut self,
        blank: usize,
        previous: usize,
        g: usize,
        h: usize,
    ) -> Result<(), OutOfNodes> {
        if h == 0 {
            (self.bound, self.cheapest) = (g, Some(self.path.clone()));
            return Ok(());
        }
        self.budget.effort.expanded += 1;
        for &(way, cell) in self.ways[blank].iter().filter(|&&(_, cell)| cell != previous) {
            self.budget.generate(1)?;
            let tile = self.tiles[cell];
            let cost = usize::from(tile);
            let nears_home = self.distances.cost(tile, blank) < self.distances.cost(tile, cell);
            let h = if nears_home { h - cost } else { h + cost };
            if g + cost + h < self.bound {
                self.tiles.swap(blank, cell);
                self.path.push(way);
                self.descend(cell, blank, g + cost, h)?;
                self.path.pop();
                self.tiles.swap(blank, cell);
            }
        }
        Ok(())
    }
}
