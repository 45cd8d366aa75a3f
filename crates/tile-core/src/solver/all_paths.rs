//! Lists every shortest path.

use super::{Reach, Solver};
use crate::puzzle::{Move, Puzzle};

/// Shortest paths, in the order of [`Move::ALL`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShortestPaths {
    pub paths: Vec<Vec<Move>>,
    pub end: ListEnd,
}

/// Why a list of shortest paths ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListEnd {
    /// There are no others.
    Complete,
    /// There are more than were asked for.
    Truncated,
    /// A proof ran out of nodes, so there may be others.
    OutOfNodes,
}

/// Lists up to `max_paths` shortest paths of a puzzle whose proven distance is `optimum`. Each
/// proof that a move leads nearer to the goal may generate `max_nodes` nodes.
pub fn shortest_paths(
    solver: &Solver,
    puzzle: &Puzzle,
    optimum: usize,
    max_paths: usize,
    max_nodes: u64,
) -> ShortestPaths {
    let mut listing = PathListing { solver, optimum, max_paths, max_nodes, paths: Vec::new() };
    let end = listing.extend(puzzle, &mut Vec::new());
    ShortestPaths { paths: listing.paths, end }
}

struct PathListing<'a> {
    solver: &'a Solver,
    optimum: usize,
    max_paths: usize,
    max_nodes: u64,
    paths: Vec<Vec<Move>>,
}

impl PathListing<'_> {
    /// Adds the paths that begin with `prefix`, after which `rest` is left to solve.
    fn extend(&mut self, rest: &Puzzle, prefix: &mut Vec<Move>) -> ListEnd {
        if self.paths.len() == self.max_paths {
            return ListEnd::Truncated;
        }
        if prefix.len() == self.optimum {
            self.paths.push(prefix.clone());
            return ListEnd::Complete;
        }
        for direction in Move::ALL {
            if prefix.last() == Some(&direction.opposite()) {
                continue;
            }
            let Some(board) = rest.start().after(direction) else { continue };
            let Ok(next) = Puzzle::new(board, rest.goal().clone()) else { continue };
            match self.solver.reach(&next, self.optimum - prefix.len() - 1, self.max_nodes) {
                Reach::Within(_) => {}
                Reach::Beyond => continue,
                Reach::Unknown => return ListEnd::OutOfNodes,
            }
            prefix.push(direction);
            let end = self.extend(&next, prefix);
            prefix.pop();
            if end != ListEnd::Complete {
                return end;
            }
        }
        ListEnd::Complete
    }
}
