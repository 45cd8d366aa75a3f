//! Proves distances.
//!
//! Parity decides whether a path exists. If one does, [`canonical`] renames the tiles and turns the
//! board so that only a few goals are left, and then:
//!
//! - up to 9 cells, the path is read off a table of all distances;
//! - beyond, IDA* ([`deepening`]) tries each possible length in turn. It starts with a heuristic
//!   that needs no tables ([`conflict`]). Up to 25 cells, a search that drags on climbs a
//!   [`escalation`] of ever larger [`patterns`] tables, which are built in memory on the spot.
//!
//! Every search returns the same path: of all shortest ones, the first in the order of
//! [`Move::ALL`] on the turned board. Budgets count generated nodes. So a result depends on the
//! puzzle and the budget alone, never on the machine, the threads or what else was asked.
//!
//! The searches that the labs teach are apart from all this, in [`textbook`].

mod all_paths;
mod budget;
mod canonical;
mod conflict;
mod deepening;
mod escalation;
mod memo;
mod patterns;
mod store;
mod table_tiers;
#[cfg(test)]
mod tests;
pub mod textbook;

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Mutex, OnceLock};

pub use all_paths::{ListEnd, ShortestPaths, shortest_paths};
pub use budget::Effort;
use canonical::Position;
use deepening::Proof;
use escalation::{Escalation, Request};
use memo::Memo;
use patterns::ExactTables;

use crate::parallel;
use crate::puzzle::{Move, Puzzle};

/// The nodes that one proof may generate, unless a case or a flag says otherwise.
pub const DEFAULT_MAX_NODES: u64 = 500_000_000;

/// What the solver proved about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A shortest path.
    Optimal(Vec<Move>),
    /// No path leads to the goal.
    Unsolvable,
    /// A path exists, but the budget ran out before a shortest one was found.
    Unproven {
        /// No path has fewer moves than this.
        at_least: usize,
    },
}

/// Whether the goal lies within some number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reach {
    /// It does, by this shortest path.
    Within(Vec<Move>),
    Beyond,
    /// The budget ran out.
    Unknown,
}

/// How one search under caps ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchOutcome {
    Path(Vec<Move>),
    Unsolvable,
    /// A path exists, but none was found within the cap on depth.
    TooDeep,
    /// A path exists, but the nodes ran out.
    OutOfNodes {
        /// No path has fewer moves than this.
        at_least: usize,
    },
}

/// How far a long piece of work has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofProgress {
    /// One set of tables, in per cent. A batch may build several.
    Tables { done: usize, total: usize },
    /// The distinct boards of a batch.
    Boards { done: usize, total: usize },
}

/// Proves distances, and keeps its tables and proofs for later. One is shared by all workers.
/// The default works on the caller's thread alone.
#[derive(Default)]
pub struct Solver {
    threads: usize,
    exact: ExactTables,
    escalation: Escalation,
    memo: Memo,
}

impl Solver {
    /// A solver that builds tables, and solves batches, on this many threads.
    pub fn new(threads: usize) -> Solver {
        Solver { threads, escalation: Escalation::new(threads), ..Solver::default() }
    }

    /// A shortest path, or why there is none. Boards of up to 9 cells need no budget.
    pub fn solve(&self, puzzle: &Puzzle, max_nodes: u64) -> Solution {
        self.solution(puzzle, alone(usize::MAX, max_nodes))
    }

    /// Whether the goal is at most `moves` away. This searches no deeper than it must.
    pub fn reach(&self, puzzle: &Puzzle, moves: usize, max_nodes: u64) -> Reach {
        match self.outcome(puzzle, alone(moves, max_nodes)).0 {
            SearchOutcome::Path(path) => Reach::Within(path),
            SearchOutcome::Unsolvable | SearchOutcome::TooDeep => Reach::Beyond,
            SearchOutcome::OutOfNodes { .. } => Reach::Unknown,
        }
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
        let progress = &resuming(progress, &boards);
        self.outcome(puzzle, Request { ceiling: max_depth, max_nodes, waiting: 0, progress })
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
        let boards = || progress(ProofProgress::Boards { done: *parallel::lock(&done), total });
        boards();
        parallel::for_each(self.threads, 0..total, |index| {
            let ((class, _), &(puzzle, max_nodes), slot) = jobs[index];
            let waiting = jobs[index + 1..].partition_point(|((other, _), ..)| *other == class);
            let progress = &resuming(progress, &boards);
            let request = Request { ceiling: usize::MAX, max_nodes, waiting, progress };
            slot.get_or_init(|| self.solution(puzzle, request));
            *parallel::lock(&done) += 1;
            boards();
        });
        puzzles.iter().map(|job| solutions[job].wait().clone()).collect()
    }

    fn solution(&self, puzzle: &Puzzle, request: Request) -> Solution {
        match self.outcome(puzzle, request).0 {
            SearchOutcome::Path(path) => Solution::Optimal(path),
            SearchOutcome::Unsolvable => Solution::Unsolvable,
            SearchOutcome::OutOfNodes { at_least } => Solution::Unproven { at_least },
            SearchOutcome::TooDeep => unreachable!("a solution has no ceiling"),
        }
    }

    fn outcome(&self, puzzle: &Puzzle, request: Request) -> (SearchOutcome, Effort) {
        if !puzzle.is_solvable() {
            return (SearchOutcome::Unsolvable, Effort::default());
        }
        let (position, symmetry) = Position::of(puzzle);
        let (proof, effort) = match self.exact.path(&position) {
            Some((path, effort)) => (Proof::Path(path), effort),
            None => {
                let key = (position.clone(), request.max_nodes);
                self.memo.recall(key, request.ceiling, || self.escalation.prove(&position, request))
            }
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
}

/// Passes on the progress of tables, and goes back to that of the `boards` when they are built.
fn resuming(progress: &dyn Fn(ProofProgress), boards: &dyn Fn()) -> impl Fn(ProofProgress) {
    move |event| {
        progress(event);
        if matches!(event, ProofProgress::Tables { done, total } if done == total) {
            boards();
        }
    }
}

/// A request that is no part of a batch.
fn alone(ceiling: usize, max_nodes: u64) -> Request<'static> {
    Request { ceiling, max_nodes, waiting: 0, progress: &|_| () }
}
