//! Makes a plan from a published list of boards, and proves the lengths that the list states.

use std::collections::{BTreeSet, HashSet};

use tile_core::parallel::cores;
use tile_core::puzzle::{Board, Puzzle, Size};
use tile_core::sampling::{self, DepthSample};
use tile_core::solver::{DEFAULT_MAX_NODES, ProofProgress, Solver};
use tile_core::verdict::Optimum;

use super::groups::PlannedCase;
use super::plan::{Depths, Plan};
use crate::lab::board_list::Row;
use crate::lab::suite::{MAX_EASY_CELLS, QUICK_PROOF_NODES, Stated};
use crate::lab::yaml::Error;
use crate::words::counted;

/// Papers put the blank first and courses put it last, and lists seldom say which.
const USUAL_GOALS: [fn(Size) -> Board; 3] =
    [sampling::blank_last, sampling::blank_first, sampling::spiral];
/// At most this many boards are tried to find which of the usual goals fits the list.
const SAMPLED_ROWS: usize = 200;
/// The solver's budget for each of those boards. Bounds on the optimum are enough to rule out a goal.
const FITTING_NODES: u64 = 2_000;
const MAX_NAME_LENGTH: usize = 60;

/// How to import a list.
pub struct Import {
    /// It wins over any goal in the list.
    pub goal: Option<Board>,
    pub depths: Option<Depths>,
    /// Only the first so many boards are kept.
    pub count: Option<usize>,
    pub max_nodes: Option<u64>,
}

pub struct Imported {
    pub plan: Plan,
    /// The goals that nobody stated, one for each size.
    pub assumed_goals: Vec<Board>,
    /// How many lengths the list states.
    pub stated: usize,
    /// The stated lengths that are wrong.
    pub disagreements: Vec<Error>,
    /// How many boards the solver's budget did not suffice for.
    pub unproven: usize,
    pub unsolvable: usize,
}

impl Import {
    pub fn run(
        &self,
        rows: &[Row],
        progress: &(dyn Fn(ProofProgress) + Sync),
    ) -> Result<Imported, Error> {
        let solver = Solver::new(cores());
        let (usual_goal, names) = (USUAL_GOALS[self.best_fit(rows, &solver)], names(rows));
        let without_goal = rows.iter().filter(|row| self.goal.is_none() && row.goal.is_none());
        let sizes = BTreeSet::from_iter(without_goal.map(|row| row.start.size()));
        let assumed_goals = sizes.into_iter().map(usual_goal).collect();

        // With `depths`, only the proofs tell which boards are kept.
        let count = self.count.unwrap_or(usize::MAX);
        let rows = if self.depths.is_some() { rows } else { &rows[..count.min(rows.len())] };
        let puzzles = rows.iter().map(|row| self.puzzle(row, usual_goal));
        let puzzles = puzzles.collect::<Result<Vec<_>, _>>()?;
        let jobs = Vec::from_iter(puzzles.iter().map(|it| (it, self.budget(it.size()))));
        let solutions = solver.solve_all(&jobs, progress);

        let (mut cases, mut disagreements, mut unproven) = (Vec::new(), Vec::new(), 0);
        let solved = puzzles.iter().zip(solutions);
        for ((row, name), (puzzle, solution)) in rows.iter().zip(names).zip(solved) {
            let (optimum, mut length) = (Optimum::of(solution, None), row.length);
            if let Some(stated) = length.take_if(|stated| !optimum.allows(stated.moves())) {
                let moves = stated.moves().map(|moves| counted(moves, "move"));
                let stated = moves.as_deref().unwrap_or("that there is no path");
                let message = format!("the list states {stated}, but {}", optimum.in_words());
                disagreements.push(Error::new(Some(row.line), message));
            }
            let is_proven = !matches!(optimum, Optimum::Unproven { .. });
            let depth = if is_proven { optimum.moves() } else { length.and_then(Stated::moves) };
            let is_wanted = self.depths.is_none_or(|depths| depth.is_some_and(|it| depths.has(it)));
            if is_wanted && cases.len() < count {
                let is_trusted = !is_proven && depth.is_some();
                let description = is_trusted.then(|| "Its length is as published".into());
                let sample = DepthSample { puzzle: puzzle.clone(), depth };
                cases.push(PlannedCase { description, ..PlannedCase::new(name, sample) });
                unproven += usize::from(!is_proven);
            }
        }
        let stated = rows.iter().filter(|row| row.length.is_some()).count();
        let unsolvable = cases.iter().filter(|case| !case.sample.puzzle.is_solvable()).count();
        let plan = Plan::of_boards(puzzles[0].goal(), "Boards from a list.", cases);
        Ok(Imported { plan, assumed_goals, stated, disagreements, unproven, unsolvable })
    }

    /// The row's puzzle, with the usual goal of its size if no goal is stated.
    fn puzzle(&self, row: &Row, usual_goal: fn(Size) -> Board) -> Result<Puzzle, Error> {
        let stated = self.goal.as_ref().or(row.goal.as_ref()).cloned();
        Puzzle::new(row.start.clone(), stated.unwrap_or_else(|| usual_goal(row.start.size())))
            .map_err(|why| Error::new(Some(row.line), why.to_string()))
    }

    /// A random 24-puzzle takes hours, so a large board gets little unless more is asked for.
    fn budget(&self, size: Size) -> u64 {
        let is_easy = size.cells() <= MAX_EASY_CELLS;
        self.max_nodes.unwrap_or(if is_easy { DEFAULT_MAX_NODES } else { QUICK_PROOF_NODES })
    }

    /// The index of the usual goal that the stated lengths fit, or else the boards' parities.
    fn best_fit(&self, rows: &[Row], solver: &Solver) -> usize {
        let sample = Vec::from_iter(rows.iter().step_by(rows.len().div_ceil(SAMPLED_ROWS)));
        let (mut fitting, mut solvable) = ([0; USUAL_GOALS.len()], [0; USUAL_GOALS.len()]);
        for (goal, usual_goal) in USUAL_GOALS.into_iter().enumerate() {
            for row in &sample {
                let Ok(puzzle) = self.puzzle(row, usual_goal) else { continue };
                let bounds = Optimum::of(solver.solve(&puzzle, FITTING_NODES), None);
                let fits = row.length.is_some_and(|stated| bounds.allows(stated.moves()));
                fitting[goal] += usize::from(fits);
                solvable[goal] += usize::from(bounds != Optimum::Unsolvable);
            }
        }
        // A tie goes to the earliest goal. To fit under three boards in four may be chance.
        let goals = (0..USUAL_GOALS.len()).rev();
        let best = |counts: &[usize]| {
            let goal = goals.clone().max_by_key(|&goal| counts[goal])?;
            (4 * counts[goal] >= 3 * sample.len()).then_some(goal)
        };
        let by_parity = best(&solvable).unwrap_or(0);
        let rank = |&goal: &usize| (2 * fitting[goal] >= sample.len(), goal == by_parity);
        best(&fitting).or(goals.clone().max_by_key(rank)).unwrap_or(by_parity)
    }
}

/// The list's ids, if a column has a different one for every board. Otherwise the boards' numbers.
fn names(rows: &[Row]) -> Vec<String> {
    let in_column = |column: usize| {
        let mut seen = HashSet::new();
        let name = |row: &Row| {
            let name = file_name(row.names.get(column)?);
            (!name.is_empty() && seen.insert(name.to_lowercase())).then_some(name)
        };
        rows.iter().map(name).collect::<Option<Vec<_>>>()
    };
    let ids = (0..rows[0].names.len()).find_map(in_column);
    ids.unwrap_or_else(|| (1..=rows.len()).map(|number| number.to_string()).collect())
}

/// A name that needs no quotes in YAML, and that any system allows for an answer's file.
fn file_name(id: &str) -> String {
    let words = id.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let name: String = name.chars().take(MAX_NAME_LENGTH).collect();
    name.trim_matches(['.', '-']).to_owned()
}
