//! [`SolvedCase`] and [`SolvedSuite`]: cases with what the solver proved about them.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use encoding_rs::{Encoding, UTF_8};
use tile_core::answer::{Asked, MoveCost, NO_ANSWER, YES_AND_NO, lab_format};
use tile_core::parallel::lock;
use tile_core::puzzle::{Board, BoardError, Puzzle, Size};
use tile_core::search::{
    Counted, ExpandedRange, ModelSearch, SearchCheck, SearchRules, model_text,
};
use tile_core::solver::{DEFAULT_MAX_NODES, Reach, SearchOutcome, Solution, Solver};
use tile_core::verdict::{Accept, Criteria, Optimum, Verdict};
use tile_runner::digest;

use super::event::{Event, Listener};
use super::schedule::each;
use crate::lab::suite::{Case, MAX_EASY_CELLS, OutputPattern, QUICK_PROOF_NODES, Settings, Stated};
use crate::lab::yaml;
use crate::record::{AnswerRules, Bounds, CaseRecord, CaseResult, OwnBoards, Results, Submission};

/// The most wrong values of `optimal` that are reported. Finding each one's line takes a pass over
/// its file.
const MAX_WRONG_OPTIMA: usize = 50;

/// `answer: solvable` needs no optimum. This budget still gives reports the depth of an easy board.
const GLANCE_NODES: u64 = 10_000;

/// A proof depends only on the puzzle and the budget, so the process shares one solver and its
/// tables. If the first use is to prove a suite, the solver gets `--jobs` threads.
static SOLVER: OnceLock<Solver> = OnceLock::new();

pub fn solver() -> &'static Solver {
    SOLVER.get_or_init(Solver::default)
}

/// Searches for a cheapest path once, however many parts and students ask for it.
fn cheapest(puzzle: &Puzzle, ceiling: usize, max_nodes: u64) -> SearchOutcome {
    static FOUND: Memo<(Puzzle, usize, u64), SearchOutcome> = Memo::new();
    let search = || solver().search_cheapest(puzzle, ceiling, max_nodes).0;
    FOUND.get((puzzle.clone(), ceiling, max_nodes), search)
}

/// Remembers the values of a slow, pure function for the life of the process.
pub struct Memo<K, V>(LazyLock<Mutex<HashMap<K, Arc<OnceLock<V>>>>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub const fn new() -> Memo<K, V> {
        Memo(LazyLock::new(Mutex::default))
    }

    /// Only threads that ask for the same key wait for `compute`.
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let slot = lock(&self.0).entry(key).or_default().clone();
        slot.get_or_init(compute).clone()
    }
}

/// Which cases get the whole of `max_nodes` for their proofs, before any answer is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proofs {
    /// Every case, since the solver's paths are wanted.
    All,
    /// A large board gets a quick try if a path can pass without its optimum. An answer whose
    /// verdict does depend on the optimum still gets the whole budget.
    Needed,
}

impl Proofs {
    fn budget(self, Case { puzzle, settings, optimal, .. }: &Case) -> u64 {
        if settings.answer == Asked::Solvable {
            return GLANCE_NODES;
        }
        let asks_only_a_path =
            settings.answer == Asked::Path && settings.search.is_none() && settings.min_depth <= 1;
        let needs_optimum = match settings.accept {
            Accept::Any => !asks_only_a_path,
            // A longer path would be measured against a stated optimum, so that must be checked.
            Accept::Moves(_) => !asks_only_a_path || optimal.is_some(),
            Accept::Optimal | Accept::Ratio(_) => true,
        };
        let is_hard = puzzle.size().cells() > MAX_EASY_CELLS || settings.rules.has_costs();
        let is_costly = is_hard && settings.max_nodes == DEFAULT_MAX_NODES;
        let is_beyond = |limit| solver().reach(puzzle, limit, QUICK_PROOF_NODES) == Reach::Beyond;
        let is_spared = || {
            self == Proofs::Needed && !needs_optimum
                || settings.rules.max_depth.is_some_and(is_beyond)
        };
        if is_costly && is_spared() { QUICK_PROOF_NODES } else { settings.max_nodes }
    }
}

/// A case with what the solver proved about it.
#[derive(Clone, Debug)]
pub struct SolvedCase {
    pub case: Case,
    pub optimum: Optimum,
}

/// All that a range of expanded boards depends on: the search, its budget, the board's size, the
/// blank's cell and the depth. Only a search with a heuristic also depends on the whole puzzle.
type RangeKey = (SearchRules, u64, Size, usize, usize, Option<Puzzle>);

impl SolvedCase {
    pub fn solve(case: Case) -> SolvedCase {
        let budget = Proofs::Needed.budget(&case);
        let solution = match case.settings.rules.move_cost {
            MoveCost::One => solver().solve(&case.puzzle, budget),
            MoveCost::Tile => cheapest(&case.puzzle, usize::MAX, budget).into_solution(),
        };
        SolvedCase::new(case, solution)
    }

    fn new(case: Case, solution: Solution) -> SolvedCase {
        // A stated length below the proven bound is wrong, or was stated for another board.
        let is_possible = |stated: &usize| matches!(solution, Solution::Unproven { at_least } if *stated >= at_least);
        let stated = case.optimal.and_then(Stated::moves).filter(is_possible);
        SolvedCase { optimum: Optimum::of(solution, stated), case }
    }

    /// Returns the proven length, which with `move_cost: tile` is a cost.
    pub fn optimal(&self) -> Option<usize> {
        Some(self.case.settings.rules.move_cost.of(self.case.puzzle.start(), self.optimum.path()?))
    }

    pub fn with_criteria<T>(&self, work: impl FnOnce(&Criteria<'_>) -> T) -> T {
        let Case { puzzle, settings, .. } = &self.case;
        let Settings { answer: asked, accept, rules, max_nodes, .. } = **settings;
        let reach = &|board: &Board, length| {
            let rest = &puzzle.continued_from(board.clone());
            match rules.move_cost {
                MoveCost::One => solver().reach(rest, length, max_nodes),
                MoveCost::Tile => cheapest(rest, length, max_nodes).into_reach(),
            }
        };
        work(&Criteria { puzzle, optimum: &self.optimum, asked, accept, rules, reach })
    }

    /// Whether the right answer is that there is no path, or none within `max_depth`.
    fn has_no_path(&self) -> bool {
        self.with_criteria(|criteria| criteria.has_path()) == Some(false)
    }

    /// Returns this case with changed settings, which must not need a longer proof.
    pub fn with_settings(&self, change: impl FnOnce(&mut Settings)) -> SolvedCase {
        let mut changed = self.clone();
        change(Arc::make_mut(&mut changed.case.settings));
        changed
    }

    /// Returns a result with no evidence, for a verdict that needs no answer to be judged.
    pub fn result(&self, verdict: Verdict, message: impl Into<String>) -> CaseResult {
        let (solvable, optimal) = (self.optimum != Optimum::Unsolvable, self.optimal());
        let mut result = CaseResult::new(&self.case.id, solvable, optimal, verdict, message.into());
        if let Optimum::Unproven { at_least, .. } = self.optimum {
            result.bounds = Some(Bounds { at_least, at_most: None });
        }
        result
    }

    /// Returns a right answer, or the reason why the solver's budget gives none.
    pub fn reference_answer(&self) -> Result<String, String> {
        match (&self.optimum, self.case.settings.answer) {
            (_, Asked::Solvable) => Ok(YES_AND_NO[0][usize::from(self.has_no_path())].to_owned()),
            _ if self.has_no_path() => Ok(NO_ANSWER.to_owned()),
            (_, Asked::Trace) => Ok(model_text(&self.model_search()?.trace())),
            (_, Asked::Tree) => Ok(model_text(&self.model_search()?.tree())),
            (_, Asked::Heuristic) => Ok(format!("h = {}\n", self.search_check().model_estimate())),
            (Optimum::Proven(path), Asked::Path) => Ok(lab_format(self.case.puzzle.start(), path)),
            (Optimum::Unproven { at_least, .. }, _) if !self.has_costs() => Err(format!(
                "the shortest path takes at least {at_least} moves; raise `max_nodes` to find it"
            )),
            _ => self.optimal().map(|length| length.to_string()).ok_or_else(|| {
                format!("{}; raise `max_nodes` to find it", self.optimum_in_words())
            }),
        }
    }

    pub fn has_costs(&self) -> bool {
        self.case.settings.rules.has_costs()
    }

    /// Returns what is proven, as a clause.
    fn optimum_in_words(&self) -> String {
        match (&self.optimum, self.optimal()) {
            (_, Some(cost)) if self.has_costs() => format!("the cheapest path costs {cost}"),
            (Optimum::Unproven { at_least, .. }, _) if self.has_costs() => {
                format!("the cheapest path costs at least {at_least}")
            }
            (optimum, _) => optimum.in_words(),
        }
    }

    pub(super) fn search_check(&self) -> SearchCheck<'_> {
        let Case { puzzle, settings, .. } = &self.case;
        let (rules, max_nodes) = (settings.search.unwrap_or_default(), settings.max_nodes);
        SearchCheck { puzzle, optimum: &self.optimum, rules, max_nodes }
    }

    /// Runs the search that the case names, or says that it is too large.
    pub(super) fn model_search(&self) -> Result<ModelSearch, &'static str> {
        let SearchCheck { puzzle, rules, max_nodes, .. } = self.search_check();
        ModelSearch::run(puzzle, &rules, max_nodes)
            .ok_or("the search does not reach the goal within `max_nodes` and 256 MiB")
    }

    /// Returns the counts that a right answer must also report, each with its pattern.
    pub(super) fn needed_counts(&self) -> impl Iterator<Item = (Counted, &OutputPattern)> {
        let settings = &self.case.settings;
        settings
            .checked_counts()
            .filter(|_| settings.answer != Asked::Solvable && !self.has_no_path())
    }

    /// Returns how many boards a right search expands, if the case needs that and it is provable.
    pub(super) fn expanded_range(&self) -> Option<ExpandedRange> {
        // A range can take seconds to prove, and every student needs it.
        static RANGES: Memo<RangeKey, Option<ExpandedRange>> = Memo::new();

        let is_needed =
            self.needed_counts().next().is_some() || self.case.settings.answer == Asked::Tree;
        let optimum = self.optimum.moves().filter(|_| is_needed)?;
        let (check, start) = (self.search_check(), self.case.puzzle.start());
        let puzzle = check.rules.guide().map(|_| check.puzzle.clone());
        let key = (check.rules, check.max_nodes, start.size(), start.blank(), optimum, puzzle);
        RANGES.get(key, || check.range())
    }

    /// Hashes all that a verdict depends on. The keys that only score a verdict are left out.
    pub(super) fn digest(&self) -> String {
        let Case { id, puzzle, settings, optimal, .. } = &self.case;
        let Settings { points, credit, adapted_credit, hidden, give_up_after, .. } =
            Settings::default();
        let rest = Settings::clone(settings);
        let settings = Settings { points, credit, adapted_credit, hidden, give_up_after, ..rest };
        let stated = optimal.filter(|_| matches!(self.optimum, Optimum::Unproven { .. }));
        digest::of((id, puzzle.start(), puzzle.goal(), settings, stated))
    }

    pub fn record(&self) -> CaseRecord {
        let Case { id, description, puzzle, settings, origin, .. } = &self.case;
        let pattern_of = |wanted| {
            let found = settings.checked_counts().find(|(counted, _)| *counted == wanted);
            found.map(|(_, pattern)| pattern.as_str().to_owned())
        };
        CaseRecord {
            id: id.clone(),
            part: settings.part.clone(),
            file: origin.as_ref().map(|origin| origin.file.display().to_string()),
            line: origin.as_ref().and_then(|origin| origin.line),
            description: description.clone(),
            start: puzzle.start().clone(),
            goal: puzzle.goal().clone(),
            optimal: self.optimal(),
            solvable: self.optimum != Optimum::Unsolvable,
            points: settings.points,
            credit: settings.credit.clone(),
            adapted_credit: Some(settings.adapted_credit).filter(|&share| share != 1.0),
            hidden: settings.hidden,
            give_up_after: settings.give_up_after,
            locale: settings.locale,
            rules: AnswerRules {
                accept: settings.accept,
                asks_length: settings.answer == Asked::Length,
                asks_solvable: settings.answer == Asked::Solvable,
                path: settings.rules,
                search_answer: Some(settings.answer).filter(|asked| asked.is_about_search()),
                search: settings.search,
                expanded_pattern: pattern_of(Counted::Expanded),
                generated_pattern: pattern_of(Counted::Generated),
                format: settings.format,
                no_answer: settings.no_answer.clone(),
                take: settings.take,
                min_depth: Some(settings.min_depth).filter(|_| settings.has_own_start),
                max_nodes: Some(settings.max_nodes).filter(|&nodes| nodes != DEFAULT_MAX_NODES),
                stated_optimal: self.optimum.stated(),
            },
            expanded_range: self.expanded_range(),
            student_copy: None,
        }
    }

    /// Rebuilds as much of a case as it takes to judge a typed answer.
    pub fn from_record(record: &CaseRecord) -> Result<SolvedCase, BoardError> {
        let rules = &record.rules;
        let patterns = [&rules.expanded_pattern, &rules.generated_pattern];
        let stats = Counted::ALL.into_iter().zip(patterns).filter_map(|(counted, pattern)| {
            Some((counted.name().to_owned(), OutputPattern::new(pattern.as_ref()?).ok()?))
        });
        let settings = Settings {
            accept: rules.accept,
            answer: rules.asked(),
            rules: rules.path,
            search: rules.search,
            stats: stats.collect(),
            format: rules.format,
            no_answer: rules.no_answer.clone(),
            take: rules.take,
            has_own_start: rules.min_depth.is_some(),
            min_depth: rules.min_depth.unwrap_or_default(),
            max_nodes: rules.max_nodes.unwrap_or(DEFAULT_MAX_NODES),
            locale: record.locale,
            ..Settings::default()
        };
        let puzzle = Puzzle::new(record.start.clone(), record.goal.clone())?;
        let case = Case::new(&record.id, puzzle, Arc::new(settings));
        Ok(SolvedCase::solve(Case { optimal: rules.stated_optimal.map(Stated::Moves), ..case }))
    }

    /// Returns an error if the case's `optimal` contradicts the proof.
    fn wrong_optimal(&self) -> Option<yaml::Error> {
        let is_possible = |stated: &Stated| match self.optimum {
            Optimum::Unproven { stated: kept, .. } if self.has_costs() => kept.is_some(),
            Optimum::Unproven { .. } => self.optimum.allows(stated.moves()),
            _ => stated.moves() == self.optimal(),
        };
        let stated = self.case.optimal.filter(|stated| !is_possible(stated))?;
        let truth = self.optimum_in_words();
        let message =
            format!("optimal: the case states {stated}, but {truth}; correct or remove it");
        Some(self.case.error_at("optimal", message))
    }
}

/// Returns an error for each case whose `optimal` contradicts the proof, up to a limit.
pub fn wrong_optima(cases: impl Iterator<Item = impl Borrow<SolvedCase>>) -> Vec<yaml::Error> {
    cases.filter_map(|solved| solved.borrow().wrong_optimal()).take(MAX_WRONG_OPTIMA).collect()
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Options {
    pub jobs: usize,
    /// Whether to record what each line of an answer was read as.
    pub explain: bool,
}

/// How one answer is judged.
#[derive(Clone, Copy, Default)]
pub struct How<'a> {
    /// Whether the evidence also tells what each line was read as.
    pub explain: bool,
    /// The boards that the author was given in place of the case's.
    pub boards: Option<&'a OwnBoards>,
}

/// Solved cases, ready to judge any number of submissions.
#[derive(Clone)]
pub struct SolvedSuite {
    pub solved_cases: Vec<SolvedCase>,
    /// One for each case.
    pub records: Vec<CaseRecord>,
    pub options: Options,
    /// Whether `give_up_after` applies. A shard cannot tell whether time-limits are in a row.
    pub gives_up: bool,
    /// The entry points that the cases name. They include those of the cases that a shard leaves
    /// to others and, in `grade`, of the cases that `--filter` leaves out.
    pub entry_points: BTreeSet<Vec<PathBuf>>,
}

pub fn entry_points(cases: &[Case]) -> BTreeSet<Vec<PathBuf>> {
    let named = cases.iter().filter_map(|case| case.settings.program.entry_point());
    named.map(|words| words.into_iter().map(Path::to_owned).collect()).collect()
}

impl SolvedSuite {
    /// Solves the cases. Fails with an error for each case whose `optimal` is wrong.
    pub fn prove(
        cases: Vec<Case>,
        proofs: Proofs,
        options: Options,
        listener: Listener<'_>,
    ) -> Result<SolvedSuite, Vec<yaml::Error>> {
        let solver = SOLVER.get_or_init(|| Solver::new(options.jobs));
        let (by_cost, by_moves): (Vec<_>, Vec<_>) =
            cases.iter().partition(|case| case.settings.rules.has_costs());
        let puzzles =
            Vec::from_iter(by_moves.iter().map(|case| (&case.puzzle, proofs.budget(case))));
        let shortest = solver.solve_all(&puzzles, &|progress| listener(Event::Proving(progress)));
        let cheapest = each(options.jobs, &by_cost, |case| {
            cheapest(&case.puzzle, usize::MAX, proofs.budget(case)).into_solution()
        });
        let (mut shortest, mut cheapest) = (shortest.into_iter(), cheapest.into_iter());
        let entry_points = entry_points(&cases);
        let solved_cases = Vec::from_iter(cases.into_iter().map(|case| {
            let found =
                if case.settings.rules.has_costs() { cheapest.next() } else { shortest.next() };
            SolvedCase::new(case, found.expect("each case has a solution"))
        }));
        let errors = wrong_optima(solved_cases.iter());
        if !errors.is_empty() {
            return Err(errors);
        }
        let records = solved_cases.iter().map(SolvedCase::record).collect();
        Ok(SolvedSuite { solved_cases, records, options, gives_up: true, entry_points })
    }

    /// Returns a suite in which `change` has replaced each case.
    pub fn with_each_case(&self, change: impl Fn(&SolvedCase) -> SolvedCase + Sync) -> SolvedSuite {
        let solved_cases = each(self.options.jobs, &self.solved_cases, change);
        let records = solved_cases.iter().map(SolvedCase::record).collect();
        SolvedSuite { records, solved_cases, entry_points: self.entry_points.clone(), ..*self }
    }

    pub fn how(&self) -> How<'static> {
        How { explain: self.options.explain, boards: None }
    }

    pub fn cases(&self) -> impl DoubleEndedIterator<Item = &Case> {
        self.solved_cases.iter().map(|solved| &solved.case)
    }

    /// Returns the settings by which a file that answers several cases is read.
    pub fn first_settings(&self) -> Settings {
        self.cases().next().map(|first| Settings::clone(&first.settings)).unwrap_or_default()
    }

    /// Sources are built once for all cases, so their encoding is the first that a case sets.
    pub fn source_encoding(&self) -> &'static Encoding {
        let mut encodings = self.cases().map(|case| case.settings.encoding);
        encodings.find(|encoding| *encoding != UTF_8).unwrap_or(UTF_8)
    }

    /// Returns the goal of most cases. In a tie, the earliest wins.
    pub fn commonest_goal(&self) -> Option<&Board> {
        let goals = || self.cases().map(|case| case.puzzle.goal());
        let mut counts = BTreeMap::<&Board, usize>::new();
        goals().for_each(|goal| *counts.entry(goal).or_default() += 1);
        goals().rev().max_by_key(|goal| counts[goal])
    }

    /// Hashes all that the verdicts depend on.
    pub fn digest(&self) -> String {
        digest::of(Vec::from_iter(self.solved_cases.iter().map(SolvedCase::digest)))
    }

    pub fn results(&self, submissions: Vec<Submission>) -> Results {
        Results::new(self.records.clone(), submissions)
    }
}
