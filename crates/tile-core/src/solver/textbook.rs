//! The searches that the labs teach, written to be read: model solutions, and known-weak ones.
//!
//! `g` is the number of moves from the start, and `h` a heuristic's estimate of the moves left.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::outcome::{DEFAULT_MAX_NODES, Effort, NodeBudget, OutOfNodes, SearchOutcome};
use crate::heuristic::CostTable;
use crate::puzzle::{Board, Move, Puzzle};

/// The default cap for a search whose memory grows with its nodes.
const MAX_STORED_NODES: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Bfs,
    Bidirectional,
    Ucs,
    Dfs,
    Iddfs,
    Greedy,
    AStar,
    IdaStar,
}

/// An algorithm with its settings. It ignores those that it has no use for.
#[derive(Clone, Copy, Debug)]
pub struct Textbook {
    pub algorithm: Algorithm,
    pub heuristic: Heuristic,
    /// What a move adds to the priority. Below 1, `h` overestimates and paths may be long.
    pub step_cost: f64,
    pub max_depth: usize,
    pub max_nodes: Option<u64>,
}

/// A path, or none within the cap on depth.
type SearchEnd = Result<Option<Vec<Move>>, OutOfNodes>;

impl Textbook {
    pub fn search(&self, puzzle: &Puzzle) -> (SearchOutcome, Effort) {
        if !puzzle.is_solvable() {
            return (SearchOutcome::Unsolvable, Effort::default());
        }
        let estimate = self.heuristic.estimator(puzzle.goal());
        let h = |board: &Board| estimate(board) as f64;
        let cost = |g: usize| self.step_cost * g as f64;
        let (depth, budget) = (self.max_depth, &mut NodeBudget::new(self.max_nodes()));
        let found = match self.algorithm {
            Algorithm::Bfs => best_first(puzzle, depth, budget, |_, g| [g as f64, 0.0]),
            Algorithm::Dfs => best_first(puzzle, depth, budget, |_, g| [-(g as f64), 0.0]),
            Algorithm::Ucs => best_first(puzzle, depth, budget, |_, g| [cost(g), 0.0]),
            Algorithm::Greedy => best_first(puzzle, depth, budget, |board, _| [h(board), 0.0]),
            Algorithm::AStar => best_first(puzzle, depth, budget, |board, g| {
                let h = h(board);
                [cost(g) + h, h]
            }),
            Algorithm::Bidirectional => bidirectional(puzzle, depth, budget),
            Algorithm::Iddfs => deepening(puzzle, depth, false, budget, |_, g| g as f64),
            Algorithm::IdaStar => {
                deepening(puzzle, depth, self.may_circle(), budget, |board, g| cost(g) + h(board))
            }
        };
        let outcome = match found {
            Ok(Some(path)) => SearchOutcome::Path(path),
            Ok(None) => SearchOutcome::TooDeep,
            Err(OutOfNodes) => SearchOutcome::OutOfNodes { at_least: estimate(puzzle.start()) },
        };
        (outcome, budget.effort)
    }

    /// The cap on generated nodes that is in force.
    pub fn max_nodes(&self) -> u64 {
        self.max_nodes.unwrap_or(match self.algorithm {
            Algorithm::Iddfs => DEFAULT_MAX_NODES,
            Algorithm::IdaStar if !self.may_circle() => DEFAULT_MAX_NODES,
            _ => MAX_STORED_NODES,
        })
    }

    /// Whether moves are so cheap that a bound on cost would not keep a path from going in circles.
    fn may_circle(&self) -> bool {
        self.step_cost < 1.0
    }
}

/// The moves that lead to `board`, given the last move to each board on the way.
fn trace(mut board: Board, last_move: impl Fn(&Board) -> Option<Move>) -> Vec<Move> {
    let mut path = Vec::new();
    while let Some(direction) = last_move(&board) {
        board.slide(direction.opposite());
        path.push(direction);
    }
    path.reverse();
    path
}

/// The boards one move away, but for the one that the `last` move came from.
fn successors(board: &Board, last: Option<Move>) -> impl Iterator<Item = (Move, Board)> {
    let onward = Move::ALL.into_iter().filter(move |direction| last != Some(direction.opposite()));
    onward.filter_map(|direction| Some((direction, board.after(direction)?)))
}

/// Estimates of the moves left. None overestimates, and each is at least the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// The tiles that are not in their place.
    Misplaced,
    /// The rows and columns that each tile has yet to cross.
    Manhattan,
    /// Manhattan, and two moves for each tile that must leave its goal's line to let others pass.
    LinearConflict,
}

impl Heuristic {
    /// Returns the function that estimates a board's distance from `goal`.
    pub(super) fn estimator(self, goal: &Board) -> impl Fn(&Board) -> usize {
        let costs = CostTable::new(goal, false, |distance| match self {
            Heuristic::Misplaced => distance.manhattan.min(1),
            Heuristic::Manhattan | Heuristic::LinearConflict => distance.manhattan,
        });
        move |board| match self {
            Heuristic::Misplaced | Heuristic::Manhattan => costs.h(board.tiles()),
            Heuristic::LinearConflict => costs.h(board.tiles()) + 2 * conflicts(board, &costs),
        }
    }
}

/// Returns how many tiles must leave their goal's row or column to let others pass.
fn conflicts(board: &Board, costs: &CostTable) -> usize {
    let tiles = board.tiles().iter().zip(&costs.places).filter(|&(&tile, _)| tile != 0);
    let trips = tiles.map(|(&tile, &place)| (place, costs.homes[usize::from(tile)]));
    let in_row = trips.clone().filter(|(at, home)| at.0 == home.0);
    let in_column = trips.filter(|(at, home)| at.1 == home.1);
    must_leave(in_row.map(|(_, (row, column))| (row, column)))
        + must_leave(in_column.map(|(_, (row, column))| (column, row)))
}

/// Takes the tiles that are in their goal's line, in the order that they stand in, as that line and
/// their goal's place along it. Only a rising sequence of each line can stay.
fn must_leave(tiles: impl Iterator<Item = (usize, usize)>) -> usize {
    // For each line and place, the longest rising sequence that ends with that tile.
    let mut longest = [[0_u8; 16]; 16];
    let mut staying = [0; 16];
    let mut count = 0;
    for (line, place) in tiles {
        longest[line][place] = 1 + longest[line][..place].iter().max().unwrap_or(&0);
        staying[line] = longest[line][place].max(staying[line]);
        count += 1;
    }
    count - staying.into_iter().map(usize::from).sum::<usize>()
}

/// The shortest known way to a board.
#[derive(Clone, Copy)]
struct Visit {
    depth: usize,
    last: Option<Move>,
    expanded: bool,
}

/// BFS, DFS, uniform cost, greedy search and A*, which differ only in their priorities.
/// Always expands the board of the lowest `priority(board, depth)`, and of equals the oldest.
fn best_first(
    puzzle: &Puzzle,
    max_depth: usize,
    budget: &mut NodeBudget,
    priority: impl Fn(&Board, usize) -> [f64; 2],
) -> SearchEnd {
    let start = Visit { depth: 0, last: None, expanded: false };
    let mut visits = HashMap::from([(puzzle.start().clone(), start)]);
    let mut frontier = BinaryHeap::from([Reverse(([0; 2], 0, puzzle.start().clone()))]);
    // Under a cap, a shorter way to an expanded board may bring the goal within reach.
    let reopens = max_depth < usize::MAX;

    while let Some(Reverse((_, _, board))) = frontier.pop() {
        if board == *puzzle.goal() {
            return Ok(Some(trace(board, |board| visits[board].last)));
        }
        let Some(visit) = visits.get_mut(&board) else { continue };
        if visit.expanded || visit.depth == max_depth {
            continue;
        }
        visit.expanded = true;
        budget.effort.expanded += 1;
        let depth = visit.depth + 1;
        for (direction, next) in successors(&board, visit.last) {
            budget.generate(1)?;
            let known = visits.get(&next);
            if known.is_none_or(|known| depth < known.depth && (reopens || !known.expanded)) {
                let rank = priority(&next, depth).map(sortable);
                visits
                    .insert(next.clone(), Visit { depth, last: Some(direction), expanded: false });
                frontier.push(Reverse((rank, budget.effort.generated, next)));
            }
        }
    }
    Ok(None)
}

/// An integer that sorts as the number does.
fn sortable(number: f64) -> i64 {
    let magnitude = number.abs().to_bits() as i64;
    if number < 0.0 { -magnitude } else { magnitude }
}

/// One end of a bidirectional search.
struct Side {
    /// Each board reached, and the move that reached it.
    last_moves: HashMap<Board, Option<Move>>,
    layer: Vec<Board>,
}

/// Breadth-first search from both ends.
/// Grows the smaller side by a whole layer at a time, so the first meeting is on a shortest path.
fn bidirectional(puzzle: &Puzzle, max_depth: usize, budget: &mut NodeBudget) -> SearchEnd {
    if puzzle.start() == puzzle.goal() {
        return Ok(Some(Vec::new()));
    }
    let [mut forward, mut backward] = [puzzle.start(), puzzle.goal()].map(|board| Side {
        last_moves: HashMap::from([(board.clone(), None)]),
        layer: vec![board.clone()],
    });
    for _ in 0..max_depth {
        let meeting = if forward.layer.len() <= backward.layer.len() {
            forward.grow(&backward, budget)?
        } else {
            backward.grow(&forward, budget)?
        };
        if let Some(board) = meeting {
            let mut path = trace(board.clone(), |board| forward.last_moves[board]);
            let from_goal = trace(board, |board| backward.last_moves[board]);
            path.extend(from_goal.into_iter().rev().map(Move::opposite));
            return Ok(Some(path));
        }
    }
    Ok(None)
}

impl Side {
    /// Moves on to the next layer, or stops at a board that the other side has reached.
    fn grow(&mut self, other: &Side, budget: &mut NodeBudget) -> Result<Option<Board>, OutOfNodes> {
        for board in std::mem::take(&mut self.layer) {
            budget.effort.expanded += 1;
            for (direction, next) in successors(&board, self.last_moves[&board]) {
                budget.generate(1)?;
                if self.last_moves.contains_key(&next) {
                    continue;
                }
                self.last_moves.insert(next.clone(), Some(direction));
                if other.last_moves.contains_key(&next) {
                    return Ok(Some(next));
                }
                self.layer.push(next);
            }
        }
        Ok(None)
    }
}

/// Iterative deepening: by depth for IDDFS, and by `g + h` for IDA*.
/// Searches depth first up to a bound on `cost(board, depth)`, then again up to the lowest cost
/// that was over it. With `avoid_circles`, a path never returns to one of its own boards.
fn deepening(
    puzzle: &Puzzle,
    max_depth: usize,
    avoid_circles: bool,
    budget: &mut NodeBudget,
    cost: impl Fn(&Board, usize) -> f64,
) -> SearchEnd {
    let mut board = puzzle.start().clone();
    let mut path: Vec<Move> = Vec::new();
    let mut on_path = HashSet::from([board.clone()]);
    let mut next_bound = Some(cost(&board, 0));
    while let Some(bound) = next_bound.take() {
        // The moves still to try from each board of the path. Recursion could overflow the stack.
        let mut untried = vec![Move::ALL.into_iter()];
        budget.effort.expanded += 1;
        while let Some(moves) = untried.last_mut() {
            if board == *puzzle.goal() {
                return Ok(Some(path));
            }
            let Some(direction) = moves.next().filter(|_| path.len() < max_depth) else {
                untried.pop();
                if let Some(last) = path.pop() {
                    if avoid_circles {
                        on_path.remove(&board);
                    }
                    board.slide(last.opposite());
                }
                continue;
            };
            if path.last() == Some(&direction.opposite()) || !board.slide(direction) {
                continue;
            }
            budget.generate(1)?;
            let cost = cost(&board, path.len() + 1);
            if cost > bound {
                next_bound = Some(next_bound.map_or(cost, |lowest| cost.min(lowest)));
            } else if !avoid_circles || on_path.insert(board.clone()) {
                path.push(direction);
                untried.push(Move::ALL.into_iter());
                budget.effort.expanded += 1;
                continue;
            }
            board.slide(direction.opposite());
        }
    }
    Ok(None)
}
