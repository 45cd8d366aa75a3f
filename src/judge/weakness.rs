//! Finds the known faults that a suite lets through, and the boards that would catch them.
//!
//! A fault is named only if a model of it has lost no point in some part. Work is counted in nodes,
//! so the list is the same on every machine, and a model that runs out of nodes is not named.

use std::collections::BTreeMap;

use tile_core::answer::Asked;
use tile_core::parallel;
use tile_core::puzzle::{Board, Puzzle};
use tile_core::sampling::{
    DepthIndex, DepthSample, FLAWS, FaultySearch, Flaw, IGNORED_COSTS, SearchRun, SeededRng,
};
use tile_core::search::Counted;
use tile_core::verdict::{Accept, Verdict};

use super::load::{CaseChoice, ShardBy};
use super::parts_of;
use super::solved::{SolvedCase, SolvedSuite};
use crate::lab::generate::{cheapest_cost, random_samples, traps_until};
use crate::lab::suite::Case;
use crate::record::{CaseRecord, UncaughtFault};

/// The nodes to spend on one flaw, in all its models and on all boards.
const NODES_FOR_A_FLAW: usize = 400_000;
/// A model seldom finishes a deeper board within those nodes, so it is not begun.
const MAX_DEPTH_TRIED: usize = 40;
/// Adding traps looks harder, so that the list is not empty merely for want of nodes.
const NODES_WHEN_ADDING: usize = 10 * NODES_FOR_A_FLAW;
/// A board that takes more nodes is no trap, as slow programs would not finish it.
const NODES_FOR_A_TRAP: usize = 20_000;
/// The nodes to spend on a model that the usual traps miss, and what each board counts at least.
const NODES_FOR_A_HUNT: usize = 30_000_000;
const NODES_FOR_A_DRAW: usize = 1_000;
/// A narrow puzzle has its traps some moves deeper than the 8-puzzle.
const DEEPER: usize = 6;
/// The traps, and likewise the other boards, to choose from for one goal.
const CANDIDATES: usize = 300;
const TINY_CELLS: usize = 6;

/// A program that searches well, but ignores a rule of the lab.
struct IgnoredRule {
    name: &'static str,
    description: &'static str,
    /// Whether the case has the rule, and takes points for breaking it.
    is_set: fn(&CaseRecord) -> bool,
    shows_on: fn(&CaseRecord) -> bool,
}

static IGNORED_RULES: [IgnoredRule; 3] = [
    IgnoredRule {
        name: "depth-ignored",
        description: "goes on beyond `max_depth`",
        is_set: |case| case.rules.path.max_depth.is_some() && costs(case, Verdict::WrongSearch),
        shows_on: |case| case.solvable && !is_within_depth(case),
    },
    IgnoredRule {
        name: "always-solvable",
        description: "calls every board solvable",
        is_set: |case| case.rules.asks_solvable && costs(case, Verdict::WrongValue),
        shows_on: |case| !case.solvable,
    },
    IgnoredRule {
        name: "never-solvable",
        description: "calls every board unsolvable",
        is_set: |case| case.rules.asks_solvable && costs(case, Verdict::FalseNoAnswer),
        shows_on: |case| case.solvable,
    },
];

#[derive(Clone, Copy)]
enum Fault {
    Search(&'static Flaw),
    Rule(&'static IgnoredRule),
}

/// One program with a [`Fault`]. A flaw has several, which differ in how they break ties.
#[derive(Clone, Copy)]
enum Model {
    Search(&'static Flaw, FaultySearch),
    Rule(&'static IgnoredRule),
}

/// Returns the faults that would earn full marks, unless the run has only some of the cases.
pub fn of_run(
    cases: &[CaseRecord],
    choice: &CaseChoice,
    shard_by: ShardBy,
) -> Option<Vec<UncaughtFault>> {
    let has_all_cases =
        choice.filter.is_empty() && (choice.shard.is_none() || shard_by == ShardBy::Students);
    has_all_cases.then(|| uncaught(cases, choice.options.jobs))
}

/// Returns the faults that would earn full marks in some part. Each part is another program, so a
/// trap in one part catches nothing in the next.
pub fn uncaught(cases: &[CaseRecord], jobs: usize) -> Vec<UncaughtFault> {
    let parts = Vec::from_iter(parts_of(cases).map(|indices| &cases[indices]));
    let first_alike = |part: &&[CaseRecord]| parts.iter().position(|it| tests_alike(it, part));
    let twins = Vec::from_iter(parts.iter().map(first_alike));
    let named = |fault: &Fault| {
        let mut is_passed = BTreeMap::new();
        let mut weak = Vec::new();
        for (part, twin) in parts.iter().zip(&twins) {
            let try_models = || fault.passing_model(part, NODES_FOR_A_FLAW).is_some();
            if *is_passed.entry(twin).or_insert_with(try_models) {
                weak.push(part[0].part.clone());
            }
        }
        let (name, description) = fault.name_and_description();
        (!weak.is_empty()).then(|| UncaughtFault {
            name: name.into(),
            description: description.into(),
            parts: weak.into_iter().flatten().collect(),
        })
    };
    parallel::map(jobs, &Vec::from_iter(Fault::all()), named).into_iter().flatten().collect()
}

/// Whether two parts have the same boards and rules, and so let the same faults through.
fn tests_alike(ours: &[CaseRecord], theirs: &[CaseRecord]) -> bool {
    let is_alike = |(a, b): (&CaseRecord, &CaseRecord)| {
        (&a.start, &a.goal, a.optimal, &a.rules) == (&b.start, &b.goal, b.optimal, &b.rules)
            && (a.points > 0.0, &a.credit) == (b.points > 0.0, &b.credit)
    };
    ours.len() == theirs.len() && ours.iter().zip(theirs).all(is_alike)
}

/// Returns new cases that catch the faults that one part lets through, each with its fault's name.
/// A new case has the origin and the settings of one that forbids the fault, if possible a public one.
pub fn missing_traps(part: &SolvedSuite, seed: u64) -> Vec<(&'static str, Case)> {
    let (mut records, mut added) = (part.records.clone(), Vec::new());
    let (mut candidates, rng) = (BTreeMap::new(), &mut SeededRng::new(seed));
    for fault in Fault::all() {
        let cases = part.solved_cases.iter().zip(&part.records);
        let forbidding = cases.filter(|(_, record)| fault.is_forbidden_by(record));
        let Some((pattern, _)) = forbidding.max_by_key(|(_, it)| (!it.hidden, it.optimal)) else {
            continue;
        };
        let pattern = &pattern.case;
        while let Some(model) = fault.passing_model(&records, NODES_WHEN_ADDING) {
            let (goal, max_depth) = (pattern.puzzle.goal(), pattern.settings.rules.max_depth);
            let (index, puzzles) = candidates.entry((goal, max_depth)).or_insert_with(|| {
                let index = DepthIndex::new("goal", goal);
                let puzzles = candidate_puzzles(&index, max_depth, rng, part.options.jobs);
                (index, puzzles)
            });
            let as_case = |puzzle: Puzzle| {
                SolvedCase::solve(Case { puzzle, optimal: None, ..pattern.clone() })
            };
            let catches = |trap: &SolvedCase| model.is_caught_by(&trap.record());
            let puzzles = puzzles.iter().cloned().chain(model.failures(index, rng));
            let Some(trap) = puzzles.map(as_case).find(catches) else { break };
            records.push(trap.record());
            added.push((fault.name_and_description().0, trap.case));
        }
    }
    added
}

/// Returns boards for the goal of `index`, the best traps first.
fn candidate_puzzles(
    index: &DepthIndex,
    max_depth: Option<usize>,
    rng: &mut SeededRng,
    jobs: usize,
) -> Vec<Puzzle> {
    let indexes = std::slice::from_ref(index);
    let traps = traps_until(indexes, CANDIDATES, rng, jobs, &|| false);
    let mut samples = Vec::from_iter(traps.into_iter().map(|trap| trap.sample));
    samples.extend(random_samples(indexes, rng).take(CANDIDATES));
    samples.extend(all_if_tiny(index.goal()).into_iter().flatten());
    samples.retain(|sample| max_depth.is_none() || sample.depth <= max_depth);
    let beyond = max_depth.filter(|&depth| depth < index.deepest()).map(|depth| depth + 1);
    samples.extend(beyond.and_then(|depth| index.exactly(depth, rng)));
    samples.push(index.unsolvable(index.goal()));
    samples.into_iter().map(|sample| sample.puzzle).collect()
}

impl Fault {
    fn all() -> impl Iterator<Item = Fault> {
        let searches = FLAWS.iter().chain([&IGNORED_COSTS]).map(Fault::Search);
        searches.chain(IGNORED_RULES.iter().map(Fault::Rule))
    }

    fn name_and_description(self) -> (&'static str, &'static str) {
        match self {
            Fault::Search(flaw) => (flaw.name, flaw.description),
            Fault::Rule(rule) => (rule.name, rule.description),
        }
    }

    /// Whether the case's keys take points for this fault, on a board where the fault shows. A
    /// fault that no case forbids is allowed on purpose.
    fn is_forbidden_by(self, case: &CaseRecord) -> bool {
        let flaw = match self {
            Fault::Rule(rule) => return (rule.is_set)(case),
            Fault::Search(flaw) => flaw,
        };
        let rules = &case.rules;
        let takes_points = match (rules.asks_length, flaw.breaks_moves()) {
            (true, _) => costs(case, Verdict::WrongLength),
            (false, true) => costs(case, Verdict::IllegalMove),
            (false, false) => rules.accept == Accept::Optimal && costs(case, Verdict::Suboptimal),
        };
        takes_points
            && is_work_for(flaw, case)
            && has_costs(case) == is_about_costs(flaw)
            && rules.path.max_depth.is_none_or(|depth| depth >= *flaw.depths.start())
    }

    /// Returns a model of this fault that loses no point on `cases`, which are of one part.
    fn passing_model(self, cases: &[CaseRecord], max_nodes: usize) -> Option<Model> {
        let forbidding = cases.iter().filter(|case| self.is_forbidden_by(case));
        let forbidding = forbidding.max_by_key(|case| case.goal.size().cells())?;
        let flaw = match self {
            Fault::Search(flaw) => flaw,
            Fault::Rule(rule) => {
                let model = Model::Rule(rule);
                return (!cases.iter().any(|case| model.is_caught_by(case))).then_some(model);
            }
        };
        // No model writes a trace, a tree or a heuristic's value, so its marks there are unknown.
        if cases.iter().any(|case| case.points > 0.0 && case.rules.search_answer.is_some()) {
            return None;
        }
        let mut by_board = BTreeMap::<(&Board, &Board), Vec<&CaseRecord>>::new();
        for case in cases.iter().filter(|case| is_tried(flaw, case)) {
            if case.optimal.is_none_or(|depth| depth > MAX_DEPTH_TRIED && !has_costs(case)) {
                return None;
            }
            by_board.entry((&case.start, &case.goal)).or_default().push(case);
        }
        let mut boards = Vec::from_iter(by_board.into_values());
        // The likeliest boards come first, so that a good suite takes few searches.
        boards.sort_by_key(|cases| {
            let CaseRecord { id, optimal, .. } = cases[0];
            (!id.contains(flaw.name), optimal.is_none_or(|it| it < *flaw.depths.start()), *optimal)
        });
        let mut nodes_left = max_nodes;
        'models: for search in flaw.trappable_models(&forbidding.goal) {
            for at in 0..boards.len() {
                let puzzle = puzzle_of(boards[at][0]);
                let run = search.search(&puzzle, nodes_left);
                // Setting up a search takes about a step for each tile in each cell.
                nodes_left =
                    nodes_left.checked_sub(run.nodes + puzzle.size().cells().pow(2) / 4)?;
                let passed = boards[at].iter().map(|case| passes(&run, case));
                if passed.collect::<Option<Vec<_>>>()?.contains(&false) {
                    // A board that catches one model tends to catch the next.
                    boards[..=at].rotate_right(1);
                    continue 'models;
                }
            }
            let model = Model::Search(flaw, search);
            if model.can_fail_like(forbidding) {
                return Some(model);
            }
        }
        None
    }
}

impl Model {
    fn is_caught_by(self, case: &CaseRecord) -> bool {
        match self {
            Model::Rule(rule) => (rule.is_set)(case) && (rule.shows_on)(case),
            Model::Search(flaw, search) => {
                let run = || search.search(&puzzle_of(case), NODES_FOR_A_TRAP);
                is_tried(flaw, case) && passes(&run(), case) == Some(false)
            }
        }
    }

    /// Returns random boards on which this model fails, for when no usual trap catches the model.
    fn failures(self, index: &DepthIndex, rng: &mut SeededRng) -> impl Iterator<Item = Puzzle> {
        let mut spent = 0;
        std::iter::from_fn(move || {
            let Model::Search(flaw, search) = self else { return None };
            while spent < NODES_FOR_A_HUNT {
                spent += NODES_FOR_A_DRAW;
                let depth = flaw.depths.start() + rng.below(flaw.depths.clone().count() + DEEPER);
                let Some(sample) = index.within(depth, rng) else { continue };
                let run = search.search(&sample.puzzle, NODES_FOR_A_TRAP);
                spent += run.nodes;
                if run.found.is_some_and(|it| !it.is_legal || Some(it.moves) != sample.depth) {
                    return Some(sample.puzzle);
                }
            }
            None
        })
    }

    /// Whether the model may fail on another board with the goal and the keys of `case`.
    fn can_fail_like(self, case: &CaseRecord) -> bool {
        let catches = |DepthSample { puzzle, depth }: DepthSample| {
            let start = puzzle.start().clone();
            let optimal = if has_costs(case) { cheapest_cost(&puzzle) } else { depth };
            let (solvable, expanded_range) = (true, None);
            self.is_caught_by(&CaseRecord {
                start,
                optimal,
                solvable,
                expanded_range,
                ..case.clone()
            })
        };
        all_if_tiny(&case.goal).is_none_or(|all| all.into_iter().any(catches))
    }
}

/// Returns every solvable board of a puzzle that is so small that some flaws show on none.
fn all_if_tiny(goal: &Board) -> Option<Vec<DepthSample>> {
    let index = (goal.size().cells() <= TINY_CELLS).then(|| DepthIndex::new("goal", goal))?;
    Some((0..=index.deepest()).flat_map(|depth| index.samples_at(depth)).collect())
}

/// Whether a model with this flaw could lose points on the case. Each model is taken to test
/// parity, to stop at `max_depth`, and to be right in all but its flaw.
fn is_tried(flaw: &Flaw, case: &CaseRecord) -> bool {
    let is_deeper = case.optimal.is_some() && !is_within_depth(case);
    case.points > 0.0
        && case.solvable
        && is_work_for(flaw, case)
        && (has_costs(case) || !is_about_costs(flaw))
        && (!is_deeper || flaw.breaks_moves())
}

/// Whether `run` earns all the case's points. `None` says that the run or the proof is unfinished.
fn passes(run: &SearchRun, case: &CaseRecord) -> Option<bool> {
    let (path, optimal, rules) = (run.found?, case.optimal?, &case.rules);
    let length = if has_costs(case) { path.tile_cost } else { path.moves };
    let counts = [
        (Counted::Expanded, &rules.expanded_pattern, run.expanded),
        (Counted::Generated, &rules.generated_pattern, run.nodes),
    ];
    let is_miscounted = |(counted, pattern, count): (Counted, &Option<String>, usize)| {
        let range = case.expanded_range.filter(|_| pattern.is_some()).map(|it| it.of(counted));
        range.is_some_and(|it| count < it.at_least || it.at_most.is_some_and(|most| count > most))
    };
    let verdict = if rules.path.max_depth.is_some_and(|depth| path.moves > depth) {
        if is_within_depth(case) { Verdict::FalseNoAnswer } else { Verdict::Accepted }
    } else if rules.asks_length && length != optimal {
        Verdict::WrongLength
    } else if !rules.asks_length && !path.is_legal {
        Verdict::IllegalMove
    } else if length > rules.accept.longest(optimal) {
        Verdict::Suboptimal
    } else if counts.into_iter().any(is_miscounted) {
        Verdict::WrongSearch
    } else {
        Verdict::Accepted
    };
    Some(!costs(case, verdict))
}

/// Whether this verdict earns less on the case than a right answer does.
fn costs(case: &CaseRecord, verdict: Verdict) -> bool {
    case.points > 0.0 && case.credit.get(&verdict) < case.credit.get(&Verdict::Accepted)
}

/// Whether a search with this flaw would be handed in for the case: it asks for a path or a length
/// from a given start, and not for the counts of another algorithm.
fn is_work_for(flaw: &Flaw, case: &CaseRecord) -> bool {
    let rules = &case.rules;
    let counted_search =
        rules.expanded_pattern.as_ref().or(rules.generated_pattern.as_ref()).and(rules.search);
    matches!(rules.asked(), Asked::Path | Asked::Length)
        && rules.min_depth.is_none()
        && counted_search.is_none_or(|search| flaw.is_attempt_at(search))
}

fn has_costs(case: &CaseRecord) -> bool {
    case.rules.path.has_costs()
}

fn is_about_costs(flaw: &Flaw) -> bool {
    flaw.name == IGNORED_COSTS.name
}

fn is_within_depth(case: &CaseRecord) -> bool {
    case.rules.path.max_depth.is_none_or(|most| case.optimal.is_some_and(|depth| depth <= most))
}

fn puzzle_of(case: &CaseRecord) -> Puzzle {
    Puzzle::new(case.start.clone(), case.goal.clone()).expect("a case's boards have one size")
}
