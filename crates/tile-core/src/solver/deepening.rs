//! IDA*: the loop that tries each length in turn, and the search that needs no tables, whose
//! heuristic is Manhattan distance plus linear conflicts.

use super::outcome::{NodeBudget, OutOfNodes};
use super::position::Position;
use crate::puzzle::Move;

/// How a search to one bound ended: with a path, with none, or out of nodes.
pub type Pass = Result<Option<Vec<Move>>, OutOfNodes>;

/// A depth-first search from one position under an admissible heuristic.
pub trait BoundedSearch {
    /// The heuristic at the start. It has the parity of the true distance.
    fn estimate(&self) -> usize;

    /// Looks for the first path, in the order of [`Move::ALL`], of exactly `bound` moves, given
    /// that none is shorter.
    fn pass(&mut self, bound: usize, budget: &mut NodeBudget) -> Pass;
}

/// What is known of a solvable position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The first of the shortest paths.
    Path(Vec<Move>),
    /// No path is shorter than this, which is above the ceiling of the request.
    AtLeast(usize),
    /// No path is shorter than this, and the nodes are spent.
    Spent(usize),
}

/// Tries each possible length from `floor`, a proven bound, up to `ceiling`.
pub fn deepen(
    search: &mut impl BoundedSearch,
    floor: usize,
    ceiling: usize,
    budget: &mut NodeBudget,
) -> Proof {
    let mut bound = search.estimate().max(floor);
    while bound <= ceiling {
        match search.pass(bound, budget) {
            Ok(Some(path)) => return Proof::Path(path),
            Err(OutOfNodes) => return Proof::Spent(bound),
            // Each move changes the colour of the blank's cell, so all paths have one parity.
            Ok(None) => bound += 2,
        }
    }
    Proof::AtLeast(bound)
}

/// A row or a column, as the index into a cell's `[row, column]` that is constant along it.
type Axis = usize;

pub struct ConflictSearch {
    tiles: [u8; 256],
    blank: u8,
    home: u8,
    /// Each cell's row and column, which are also the goal's for the tile of that name.
    places: [[u8; 2]; 256],
    neighbours: [[Option<u8>; 4]; 256],
    /// The number of rows and of columns.
    lines: [usize; 2],
    /// How many tiles must leave each row and each column to let the others pass.
    conflicts: [[u8; 16]; 2],
    /// The path found, from its end.
    backwards: Vec<Move>,
    budget: NodeBudget,
}

impl ConflictSearch {
    pub fn new(position: &Position) -> ConflictSearch {
        let size = position.class.size;
        let mut search = ConflictSearch {
            tiles: [0; 256],
            blank: position.blank as u8,
            home: position.class.home,
            places: [[0; 2]; 256],
            neighbours: [[None; 4]; 256],
            lines: [size.rows(), size.columns()],
            conflicts: [[0; 16]; 2],
            backwards: Vec::new(),
            budget: NodeBudget::new(0),
        };
        for (cell, &tile) in position.tiles.iter().enumerate() {
            let (row, column) = size.locate(cell);
            search.tiles[cell] = tile;
            search.places[cell] = [row as u8, column as u8];
            search.neighbours[cell] = Move::ALL.map(|way| Some(size.neighbour(cell, way)? as u8));
        }
        for axis in 0..2 {
            for line in 0..search.lines[axis] {
                search.conflicts[axis][line] = search.count_conflicts(axis, line as u8);
            }
        }
        search
    }

    /// Of the tiles that are in their goal's line, those outside a longest rising subsequence.
    fn count_conflicts(&self, axis: Axis, line: u8) -> u8 {
        let columns = self.lines[1];
        let (first, stride) =
            if axis == 0 { (usize::from(line) * columns, 1) } else { (line.into(), columns) };
        // Patience sorting, with the tops of the piles as a set of bits.
        let (mut tops, mut conflicts) = (0u32, 0);
        for index in 0..self.lines[1 - axis] {
            let tile = self.tiles[(first + index * stride) % 256];
            let goal = self.places[usize::from(tile)];
            let belongs = (goal[axis] == line) & (tile != self.home);
            let card = u32::from(belongs) << goal[1 - axis];
            let higher = tops & card.wrapping_neg();
            conflicts += u8::from(higher != 0);
            tops ^= card | (higher & higher.wrapping_neg());
        }
        conflicts
    }

    /// Whether the goal is `moves` away, where the heuristic is `slack` less than that.
    fn descend(
        &mut self,
        blank: u8,
        previous: u8,
        moves: usize,
        slack: isize,
    ) -> Result<bool, OutOfNodes> {
        if moves == 0 {
            return Ok(true);
        }
        self.budget.effort.expanded += 1;
        for (way, cell) in self.neighbours[usize::from(blank)].into_iter().enumerate() {
            let Some(cell) = cell.filter(|&cell| cell != previous) else { continue };
            self.budget.generate(1)?;
            let axis = way / 2;
            let tile = self.tiles[usize::from(cell)];
            let [from, to, goal] = [cell, blank, tile].map(|at| self.places[usize::from(at)][axis]);
            let mut slack = if goal.abs_diff(to) < goal.abs_diff(from) { slack } else { slack - 2 };
            // Only the line of the tile's goal can gain or lose a conflict, and only leaving it loses one.
            if slack < 0 && goal != from {
                continue;
            }
            self.tiles.swap(blank.into(), cell.into());
            let before = self.conflicts[axis][usize::from(goal)];
            if goal == to || (goal == from && before > 0) {
                let after = self.count_conflicts(axis, goal);
                self.conflicts[axis][usize::from(goal)] = after;
                slack -= 2 * (isize::from(after) - isize::from(before));
            }
            let found =
                if slack < 0 { Ok(false) } else { self.descend(cell, blank, moves - 1, slack) };
            self.conflicts[axis][usize::from(goal)] = before;
            self.tiles.swap(blank.into(), cell.into());
            if found? {
                self.backwards.push(Move::ALL[way]);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl BoundedSearch for ConflictSearch {
    fn estimate(&self) -> usize {
        let tiles = self.tiles[..self.lines[0] * self.lines[1]].iter().zip(&self.places);
        let manhattan = tiles.filter(|&(&tile, _)| tile != self.home).map(|(&tile, place)| {
            let goal = self.places[usize::from(tile)];
            usize::from(goal[0].abs_diff(place[0]) + goal[1].abs_diff(place[1]))
        });
        let conflicts = self.conflicts.as_flattened().iter().map(|&count| usize::from(count));
        manhattan.sum::<usize>() + 2 * conflicts.sum::<usize>()
    }

    fn pass(&mut self, bound: usize, budget: &mut NodeBudget) -> Pass {
        self.budget = *budget;
        let found = self.descend(self.blank, self.blank, bound, (bound - self.estimate()) as isize);
        *budget = self.budget;
        Ok(found?.then(|| self.backwards.drain(..).rev().collect()))
    }
}
