//! Proves distances.
//!
//! Parity decides whether a path exists. If one does, `position` renames the tiles and turns the
//! board so that only a few goals are left, and then:
//!
//! - up to 9 cells, the path is read off a table of all distances;
//! - beyond, IDA* (`deepening`) tries each possible length in turn. It starts with a heuristic
//!   that needs no tables. Up to 25 cells, a search that drags on moves on to
//!   ever larger tables (`escalation`, `patterns`), which are built in memory on the spot.
//!
//! Every search returns the same path: of all shortest ones, the first in the order of
//! [`Move::ALL`] on the turned board. Budgets count generated nodes. So a result depends on the
//! puzzle and the budget alone, never on the machine, the threads or what else was asked.
//!
//! Where moves have costs, `cheapest` searches instead. The searches that the labs teach
//! are apart from all this, in [`textbook`].

mod cheapest;
mod deepening;
mod escalation;
mod outcome;
mod patterns;
mod position;
#[cfg(test)]
mod tests;
pub mod textbook;

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex, OnceLock};

use crate::parallel::{self, lock};
use crate::puzzle::{Move, Puzzle};
use deepening::Proof;
use escalation::{Escalation, Request};
use outcome::NodeBudget;
use patterns::{ExactTables, MAX_EXACT_CELLS};
use position::Position;

pub use outcome::{DEFAULT_MAX_NODES, Effort, ProofProgress, Reach, SearchOutcome, Solution};

/// A proof of fewer nodes is found again in microseconds, and is not worth its memory.
const WORTH_KEEPING: u64 = 500;

/// Locked while the proof is sought.
type SharedProof = Arc<Mutex<Option<Proof>>>;

/// Proves distances, and keeps its tables and proofs for later. One is shared by all workers.
/// The default works on the caller's thread alone.
#[derive(Default)]
pub struct Solver {
    threads: usize,
    exact: ExactTables,
    escalation: Escalation,
    /// By position and budget.
    proofs: Mutex<HashMap<(Position, u64), SharedProof>>,
}

impl Solver {
    /// A solver that builds tables, and solves batches, on this many threads.
    pub fn new(threads: usize) -> Solver {
        Solver { threads, ..Solver::default() }
    }

    /// A shortest path, or why there is none. Boards of up to 9 cells need no budget.
    pub fn solve(&self, puzzle: &Puzzle, max_nodes: u64) -> Solution {
        self.solution(puzzle, self.request(usize::MAX, max_nodes))
    }

    /// As [`solve`](Solver::solve) where a move costs its tile's number: the path is a cheapest
    /// one, and `at_least` is a cost. [`MoveCost::of`](crate::answer::MoveCost::of) gives its cost.
    pub fn cheapest(&self, puzzle: &Puzzle, max_nodes: u64) -> Solution {
        self.search_cheapest(puzzle, usize::MAX, max_nodes).0.into_solution()
    }

    /// A cheapest path that costs at most `ceiling`, with the work that it took.
    pub fn search_cheapest(
        &self,
        puzzle: &Puzzle,
        ceiling: usize,
        max_nodes: u64,
    ) -> (SearchOutcome, Effort) {
        if !puzzle.is_solvable() {
            return (SearchOutcome::Unsolvable, Effort::default());
        }
        let is_small = puzzle.size().cells() <= MAX_EXACT_CELLS;
        let budget = &mut NodeBudget::new(if is_small { u64::MAX } else { max_nodes });
        (cheapest::search(puzzle, ceiling, budget), budget.effort)
    }

    /// Whether the goal is at most `moves` away. This searches no deeper than it must.
    pub fn reach(&self, puzzle: &Puzzle, moves: usize, max_nodes: u64) -> Reach {
        self.outcome(puzzle, self.request(moves, max_nodes)).0.into_reach()
    }

    /// A shortest path of at most `max_depth` moves, with the work that this call did for it.
    pub fn search(
        &self,
        puzzle: &Puzzle,
        max_depth: usize,
        max_nodes: u64,
        progress: &dyn Fn(ProofProgress),
    ) -> (SearchOutcome, Effort) {
        let boards = || progress(ProofProgress::Boards { done: 0, total: 1 });
        boards();
        let progress = &relay_progress(progress, &boards);
        self.outcome(puzzle, Request { progress, ..self.request(max_depth, max_nodes) })
    }

    /// What [`solve`](Solver::solve) gives for each puzzle and budget, but sooner: in parallel,
    /// and with tables that suit the whole batch.
    pub fn solve_all(
        &self,
        puzzles: &[(&Puzzle, u64)],
        progress: &(dyn Fn(ProofProgress) + Sync),
    ) -> Vec<Solution> {
        let solutions: HashMap<_, _> = puzzles.iter().map(|&job| (job, OnceLock::new())).collect();
        // Class by class, as the largest tables do not fit in memory together. Within a class in
        // scrambled order, so that the first boards are a fair sample of the rest.
        let scramble = BuildHasherDefault::<DefaultHasher>::default();
        let key = |job: &(&Puzzle, u64)| (Position::of(job.0).0.class, scramble.hash_one(job));
        let mut jobs: Vec<_> = solutions.iter().map(|(job, slot)| (key(job), job, slot)).collect();
        jobs.sort_unstable_by_key(|&(key, ..)| key);

        let total = jobs.len();
        let done = Mutex::new(0);
        let boards = || progress(ProofProgress::Boards { done: *lock(&done), total });
        boards();
        parallel::for_each(self.threads, 0..total, |index| {
            let ((class, _), &(puzzle, max_nodes), slot) = jobs[index];
            let waiting = jobs[index + 1..].partition_point(|((other, _), ..)| *other == class);
            let progress = &relay_progress(progress, &boards);
            let request = Request { waiting, progress, ..self.request(usize::MAX, max_nodes) };
            slot.get_or_init(|| self.solution(puzzle, request));
            *lock(&done) += 1;
            boards();
        });
        puzzles.iter().map(|job| solutions[job].wait().clone()).collect()
    }

    /// Returns a request that is no part of a batch, and reports no progress.
    fn request(&self, ceiling: usize, max_nodes: u64) -> Request<'static> {
        Request { ceiling, max_nodes, waiting: 0, threads: self.threads, progress: &|_| () }
    }

    fn solution(&self, puzzle: &Puzzle, request: Request) -> Solution {
        self.outcome(puzzle, request).0.into_solution()
    }

    fn outcome(&self, puzzle: &Puzzle, request: Request) -> (SearchOutcome, Effort) {
        if !puzzle.is_solvable() {
            return (SearchOutcome::Unsolvable, Effort::default());
        }
        let (position, symmetry) = Position::of(puzzle);
        let (proof, effort) = match self.exact.path(&position) {
            Some((path, effort)) => (Proof::Path(path), effort),
            None => self.prove(&position, request),
        };
        let outcome = match proof {
            Proof::Path(path) if path.len() <= request.ceiling => SearchOutcome::Path(
                path.into_iter().map(|direction| symmetry.undo(direction)).collect(),
            ),
            Proof::Spent(at_least) if at_least <= request.ceiling => {
                SearchOutcome::OutOfNodes { at_least }
            }
            _ => SearchOutcome::TooDeep,
        };
        (outcome, effort)
    }

    /// Returns a proof that settles the request, as far as its budget can. Proofs are remembered,
    /// so a board that a whole class asks about is searched once, while the others who ask wait.
    fn prove(&self, position: &Position, request: Request) -> (Proof, Effort) {
        let key = (position.clone(), request.max_nodes);
        let slot = Arc::clone(lock(&self.proofs).entry(key.clone()).or_default());
        let mut known = lock(&slot);
        match &*known {
            Some(Proof::AtLeast(bound)) if *bound <= request.ceiling => {}
            Some(proof) => return (proof.clone(), Effort::default()),
            None => {}
        }
        let (proof, effort) = self.escalation.prove(position, request);
        if effort.generated < WORTH_KEEPING {
            lock(&self.proofs).remove(&key);
        }
        (known.insert(proof).clone(), effort)
    }
}

/// Passes on the progress of tables, and goes back to that of the `boards` when they are built.
fn relay_progress(progress: &dyn Fn(ProofProgress), boards: &dyn Fn()) -> impl Fn(ProofProgress) {
    move |event| {
        progress(event);
        if matches!(event, ProofProgress::Tables { done, total } if done == total) {
            boards();
        }
    }
}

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
    let mut paths = Vec::new();
    // The beginnings of paths that are still to try, the next one last.
    let mut pending = vec![(Vec::new(), puzzle.clone())];
    while let Some((prefix, rest)) = pending.pop() {
        if !prefix.is_empty() {
            match solver.reach(&rest, optimum - prefix.len(), max_nodes) {
                Reach::Within(_) => {}
                Reach::Beyond => continue,
                Reach::Unknown => return ShortestPaths { paths, end: ListEnd::OutOfNodes },
            }
        }
        if paths.len() == max_paths {
            return ShortestPaths { paths, end: ListEnd::Truncated };
        } else if prefix.len() == optimum {
            paths.push(prefix);
            continue;
        }
        let is_onward = |way: &Move| prefix.last() != Some(&way.opposite());
        for way in Move::ALL.into_iter().rev().filter(is_onward) {
            let next = rest.start().after(way).map(|board| rest.continued_from(board));
            pending.extend(next.map(|next| ([&prefix[..], &[way]].concat(), next)));
        }
    }
    ShortestPaths { paths, end: ListEnd::Complete }
}
