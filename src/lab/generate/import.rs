//! Makes a plan from a published list: finds its goal and its lengths, and proves them.

use std::collections::{BTreeMap, HashSet};

use tile_core::puzzle::{Board, Puzzle, Size};
use tile_core::sampling::{self, DepthSample};
use tile_core::solver::{DEFAULT_MAX_NODES, Solution, Solver};
use tile_core::verdict::Optimum;

use super::Plan;
use super::depths::Depths;
use super::sections::{CaseGroup, PlannedCase};
use crate::judge::{Event, Listener, MAX_EASY_CELLS, QUICK_PROOF_NODES};
use crate::lab::board_list::{BoardList, Role, Row};
use crate::lab::suite::{Stated, values};
use crate::lab::yaml::Error;

/// So many boards decide which goal and which column fit.
const SAMPLED_ROWS: usize = 200;
/// That is decided by bounds, which this budget gives at once.
const FITTING_NODES: u64 = 2_000;
/// A larger number is a count of nodes, or a time.
const MAX_LENGTH: usize = 2_000;
const MAX_NAME_LENGTH: usize = 60;

/// How to import a list.
pub struct Import<'a> {
    /// It wins over the list's own.
    pub goal: Option<Board>,
    pub depths: Option<Depths>,
    /// Only the first so many boards are kept.
    pub count: Option<usize>,
    pub max_nodes: Option<u64>,
    pub threads: usize,
    pub listener: Listener<'a>,
}

pub struct Imported {
    pub plan: Plan,
    /// The goals that nobody stated, one for each size.
    pub assumed_goals: Vec<Board>,
    /// How many lengths the list states.
    pub stated: usize,
    pub disagreements: Vec<Disagreement>,
    /// How many boards the solver's budget did not suffice for.
    pub unproven: usize,
    pub unsolvable: usize,
}

pub struct Disagreement {
    pub line: usize,
    pub stated: Stated,
    pub optimum: Optimum,
}

impl Import<'_> {
    pub fn run(&self, list: &BoardList) -> Result<Imported, Error> {
        let solver = Solver::new(self.threads);
        let (assumed_goals, length_column) = self.best_fit(list, &solver);
        let rows = match self.count.filter(|_| self.depths.is_none()) {
            Some(count) => &list.rows[..count.min(list.rows.len())],
            None => &list.rows[..],
        };
        let puzzle = |row: &Row| {
            let goal =
                self.stated_goal(list, row).unwrap_or_else(|| &assumed_goals[&row.start.size()]);
            Puzzle::new(row.start.clone(), goal.clone())
                .map_err(|why| Error::new(Some(row.line), why.to_string()))
        };
        let puzzles = rows.iter().map(puzzle).collect::<Result<Vec<_>, _>>()?;
        let jobs =
            Vec::from_iter(puzzles.iter().map(|puzzle| (puzzle, self.budget(puzzle.size()))));
        let solutions = solver.solve_all(&jobs, &|step| (self.listener)(Event::Proving(step)));

        let main_goal = puzzles[0].goal().clone();
        let (mut entries, mut disagreements, mut stated_count) = (Vec::new(), Vec::new(), 0);
        let named = rows.iter().zip(names(list, length_column));
        for ((row, name), (puzzle, solution)) in named.zip(puzzles.into_iter().zip(solutions)) {
            let optimum = Optimum::of(solution, None);
            let mut stated = length_column.and_then(|column| stated_length(row, column));
            stated_count += usize::from(stated.is_some());
            if let Some(stated) = stated.take_if(|stated| !optimum.allows(stated.moves())) {
                disagreements.push(Disagreement {
                    line: row.line,
                    stated,
                    optimum: optimum.clone(),
                });
            }
            let is_proven = !matches!(optimum, Optimum::Unproven { .. });
            let depth = if is_proven { optimum.moves() } else { stated.and_then(Stated::moves) };
            let description =
                (!is_proven && depth.is_some()).then(|| "Its length is as published".to_owned());
            entries.push((
                PlannedCase { name, description, sample: DepthSample { puzzle, depth } },
                is_proven,
            ));
        }
        if let Some(depths) = &self.depths {
            entries.retain(|(entry, _)| entry.sample.depth.is_some_and(|depth| depths.has(depth)));
        }
        entries.truncate(self.count.unwrap_or(usize::MAX));
        let unproven = entries.iter().filter(|(_, is_proven)| !is_proven).count();
        let has_no_path = |(entry, _): &&(PlannedCase, _)| !entry.sample.puzzle.is_solvable();
        let unsolvable = entries.iter().filter(has_no_path).count();
        let entries = entries.into_iter().map(|(entry, _)| entry).collect();
        let group = CaseGroup { name: "boards", purpose: "Boards from a list.", entries };
        Ok(Imported {
            plan: Plan { main_goal, sections: vec![group] },
            assumed_goals: assumed_goals.into_values().collect(),
            stated: stated_count,
            disagreements,
            unproven,
            unsolvable,
        })
    }

    fn stated_goal<'a>(&'a self, list: &'a BoardList, row: &'a Row) -> Option<&'a Board> {
        self.goal.as_ref().or(row.goal.as_ref()).or(list.goal.as_ref())
    }

    /// A random 24-puzzle takes hours, so a large board gets little unless more is asked for.
    fn budget(&self, size: Size) -> u64 {
        let usual =
            if size.cells() <= MAX_EASY_CELLS { DEFAULT_MAX_NODES } else { QUICK_PROOF_NODES };
        self.max_nodes.unwrap_or(usual)
    }

    /// The goals to assume, and the column of lengths. Papers put the blank first and courses put
    /// it last, and lists seldom say which, but the lengths fit only one, and often the parity too.
    fn best_fit(
        &self,
        list: &BoardList,
        solver: &Solver,
    ) -> (BTreeMap<Size, Board>, Option<usize>) {
        let sample =
            Vec::from_iter(list.rows.iter().step_by(list.rows.len().div_ceil(SAMPLED_ROWS)));
        let usual_goals = [sampling::blank_last, sampling::blank_first, sampling::spiral];
        let bounds = usual_goals.map(|usual| {
            let bound = |row: &&Row| {
                let goal = self.stated_goal(list, row).cloned().unwrap_or(usual(row.start.size()));
                let puzzle = Puzzle::new(row.start.clone(), goal);
                let solution = puzzle.map(|puzzle| solver.solve(&puzzle, FITTING_NODES));
                Optimum::of(solution.unwrap_or(Solution::Unsolvable), None)
            };
            Vec::from_iter(sample.iter().map(bound))
        });
        let fitting = |goal: usize, column: Option<usize>| {
            let fits = |(row, bound): &(&&Row, &Optimum)| match column {
                Some(column) => {
                    stated_length(row, column).is_some_and(|it| bound.allows(it.moves()))
                }
                None => **bound != Optimum::Unsolvable,
            };
            sample.iter().zip(&bounds[goal]).filter(fits).count()
        };
        // Of equals the earliest is taken, and one that fits under three boards in four is chance.
        let best_of = |columns: &[Option<usize>]| {
            let goals = 0..usual_goals.len();
            let all =
                columns.iter().flat_map(|&column| goals.clone().map(move |goal| (goal, column)));
            let best = all.rev().max_by_key(|&(goal, column)| fitting(goal, column));
            best.filter(|&(goal, column)| 4 * fitting(goal, column) >= 3 * sample.len())
        };
        let columns = length_columns(list, &sample);
        let (goal, column) = best_of(&Vec::from_iter(columns.iter().copied().map(Some)))
            .unwrap_or_else(|| {
                let is_likely =
                    |&column: &usize| column >= list.leading || list.roles[column] == Role::Length;
                let column = columns.iter().copied().find(is_likely);
                let solvable = best_of(&[None]).map_or(0, |(goal, _)| goal);
                let goals = (0..usual_goals.len()).rev().filter(|_| column.is_some());
                let rank =
                    |&goal: &usize| (2 * fitting(goal, column) >= sample.len(), goal == solvable);
                (goals.max_by_key(rank).unwrap_or(solvable), column)
            });
        let unstated = list.rows.iter().filter(|row| self.stated_goal(list, row).is_none());
        let sizes = HashSet::<Size>::from_iter(unstated.map(|row| row.start.size()));
        (sizes.into_iter().map(|size| (size, usual_goals[goal](size))).collect(), column)
    }
}

/// The columns that may hold lengths, from the likeliest.
fn length_columns(list: &BoardList, sample: &[&Row]) -> Vec<usize> {
    let mut columns = Vec::from_iter((list.leading..list.roles.len()).chain(0..list.leading));
    columns.retain(|&column| {
        let lengths = sample.iter().filter_map(|row| stated_length(row, column)).count();
        match list.roles[column] {
            Role::Length => lengths > 0,
            Role::Unknown => 2 * lengths > sample.len(),
            _ => false,
        }
    });
    columns
}

fn stated_length(row: &Row, column: usize) -> Option<Stated> {
    match values::plain(row.others.get(column)?).as_str() {
        "-1" | "unsolvable" | "impossible" | "inf" | "no solution" => Some(Stated::Unsolvable),
        text => {
            let moves = text.strip_suffix(".0").unwrap_or(text).parse().ok();
            moves.filter(|&moves| moves <= MAX_LENGTH).map(Stated::Moves)
        }
    }
}

/// The list's own ids, if a column has a different one for every board. Otherwise their numbers.
fn names(list: &BoardList, length_column: Option<usize>) -> Vec<String> {
    let may_be_names = |&column: &usize| match list.roles[column] {
        Role::Name => true,
        Role::Unknown => column < list.leading && Some(column) != length_column,
        _ => false,
    };
    let in_column = |column: usize| {
        let mut seen = HashSet::new();
        let name = |row: &Row| {
            let name = file_name(row.others.get(column)?);
            (!name.is_empty() && seen.insert(name.to_lowercase())).then_some(name)
        };
        list.rows.iter().map(name).collect::<Option<Vec<_>>>()
    };
    let own = (0..list.roles.len()).filter(may_be_names).find_map(in_column);
    own.unwrap_or_else(|| (1..=list.rows.len()).map(|number| number.to_string()).collect())
}

/// A name that needs no quotes in YAML, and that any system allows for an answer's file.
fn file_name(id: &str) -> String {
    let words = id.split(|c: char| !c.is_alphanumeric() && !"._-".contains(c));
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let name: String = name.chars().take(MAX_NAME_LENGTH).collect();
    name.trim_matches(['.', '-']).to_owned()
}
