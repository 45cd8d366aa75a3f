//! The verdicts of a case that asks how its path was found.

use std::collections::{BTreeMap, HashMap};
use std::sync::{LazyLock, Mutex};

use tile_core::answer::{Action, Asked, Path, Place, Tiles};
use tile_core::parallel::lock;
use tile_core::puzzle::{Puzzle, Size};
use tile_core::search::{
    EXPANDED, ExpandedRange, ModelSearch, SearchCheck, SearchFinding, SearchRules, ShownBoard,
    model_text,
};
use tile_core::verdict::Verdict;
use tile_reader::{Reading, Reason, Unreadable};

use super::SolvedCase;
use crate::judge::describe::{SearchAnswer, describe_count, describe_search};
use crate::lab::suite::OutputPattern;
use crate::record::CaseResult;

const MODEL_TOO_LARGE: &str = "the search does not reach the goal within `max_nodes` and 256 MiB";

/// What a range depends on: the puzzle, the search and its budget.
type RangeKey = (PuzzleKey, SearchRules, u64);

#[derive(PartialEq, Eq, Hash)]
enum PuzzleKey {
    Whole(Puzzle),
    /// A search with no heuristic never looks at the tiles, so many puzzles share its range.
    BlankAndDepth {
        size: Size,
        blank: usize,
        optimum: usize,
    },
}

/// A range can take seconds to prove, and every student and every copy of a case needs it.
static RANGES: LazyLock<Mutex<HashMap<RangeKey, Option<ExpandedRange>>>> =
    LazyLock::new(Mutex::default);

impl SolvedCase {
    fn search_check(&self) -> SearchCheck<'_> {
        let settings = &self.case.settings;
        SearchCheck {
            puzzle: &self.case.puzzle,
            optimum: &self.optimum,
            rules: settings.search.unwrap_or_default(),
            max_nodes: settings.max_nodes,
        }
    }

    /// The pattern of `stats.expanded`, if the case holds that count to a range.
    pub(super) fn count_pattern(&self) -> Option<&OutputPattern> {
        let settings = &self.case.settings;
        let is_a_search = settings.search.is_some() && settings.answer != Asked::Heuristic;
        settings.stats.get(EXPANDED).filter(|_| is_a_search)
    }

    /// How many boards a right search expands, where the case needs that and it can be proven.
    pub(super) fn expanded_range(&self) -> Option<ExpandedRange> {
        let is_needed = self.count_pattern().is_some() || self.case.settings.answer == Asked::Tree;
        let optimum = self.optimum.moves().filter(|_| is_needed)?;
        let (check, start) = (self.search_check(), self.case.puzzle.start());
        let puzzle = match check.rules.guide() {
            Some(_) => PuzzleKey::Whole(check.puzzle.clone()),
            None => PuzzleKey::BlankAndDepth { size: start.size(), blank: start.blank(), optimum },
        };
        let key = (puzzle, check.rules, check.max_nodes);
        *lock(&RANGES).entry(key).or_insert_with(|| check.range())
    }

    /// Judges a trace, a tree or an estimate.
    pub(super) fn judge_search(&self, path: &Path, reading: &Reading) -> CaseResult {
        let asked = self.case.settings.answer;
        let mut result = self.result(Verdict::Accepted, "");
        let finding = self.check_boards(&mut result, path, reading);
        let may_be_misread = finding.step().is_some() && asked != Asked::Heuristic;
        if may_be_misread && let Some(doubt) = reading.doubt_of_fault(asked) {
            return self.unreadable(&doubt);
        }
        if finding == SearchFinding::Right && asked != Asked::Heuristic {
            result.moves = self.optimum.moves();
        }
        result
    }

    /// Checks the values along a path that is right so far.
    pub(super) fn check_values(&self, result: &mut CaseResult, path: &Path, reading: &Reading) {
        if is_right_so_far(result) && reading.has_values() {
            self.check_boards(result, path, reading);
        }
    }

    /// Checks the count of an answer that is right so far. Its stats must have been recorded.
    pub fn check_count(&self, result: &mut CaseResult) {
        if !is_right_so_far(result) || !result.solvable || self.count_pattern().is_none() {
            return;
        }
        let (check, range) = (self.search_check(), self.expanded_range());
        let count = result.stats.get(EXPANDED).and_then(|count| count.as_f64());
        let finding = check.count(count, range);
        if finding != SearchFinding::Right {
            result.verdict = finding.verdict();
            result.set_place(None);
            describe_count(result, &finding, count.unwrap_or_default(), range, &check);
        }
    }

    /// Checks the count that the model search reports.
    pub fn check_model_count(&self, result: &mut CaseResult) {
        if !result.solvable || self.count_pattern().is_none() {
            return;
        }
        match self.model() {
            Some(model) => {
                result.stats.insert(EXPANDED.into(), model.expanded().into());
                self.check_count(result);
            }
            None => *result = self.result(Verdict::Unproven, MODEL_TOO_LARGE),
        }
    }

    fn check_boards(
        &self,
        result: &mut CaseResult,
        path: &Path,
        reading: &Reading,
    ) -> SearchFinding {
        let asked = self.case.settings.answer;
        let start = Tiles::Board(self.case.puzzle.start().clone());
        let first =
            path.first.as_ref().map_or((&start, None), |(tiles, place)| (tiles, Some(*place)));
        let later = path.steps.iter().map_while(|step| match &step.action {
            Action::Show(tiles) => Some((tiles, Some(step.place))),
            _ => None,
        });
        let (tiles, places): (Vec<&Tiles>, Vec<Option<Place>>) =
            [first].into_iter().chain(later).unzip();
        let boards = Vec::from_iter(tiles.iter().zip(&places).map(|(tiles, place)| ShownBoard {
            board: tiles.board(),
            values: place.map(|place| reading.values_at(place)).unwrap_or_default(),
        }));

        let mut check = self.search_check();
        if asked == Asked::Tree && self.expanded_range().is_none() {
            // The budget would only run out again.
            check.max_nodes = 0;
        }
        let finding = check.judge(asked, &boards);
        if let SearchFinding::WrongValue(wrong) = &finding
            && let Some(place) = places[wrong.step]
            && check.is_right_with_earlier_values(asked, &boards)
        {
            *result = self.unreadable(&Unreadable::at(place, Reason::ValuesBetweenBoards));
        } else if finding != SearchFinding::Right || asked.is_about_search() {
            result.verdict = finding.verdict();
            result.set_place(finding.step().and_then(|step| places[step]));
            describe_search(
                result,
                &finding,
                SearchAnswer { asked, tiles: &tiles, boards: &boards },
                &check,
            );
        }
        finding
    }

    /// One right trace, tree or estimate for a solvable board.
    pub fn model_answer(&self) -> Result<String, String> {
        let check = self.search_check();
        let model = || self.model().ok_or(MODEL_TOO_LARGE);
        Ok(match self.case.settings.answer {
            Asked::Trace => model_text(&model()?.trace()),
            Asked::Tree => model_text(&model()?.tree()),
            _ => format!("h = {}\n", check.model_estimate()),
        })
    }

    fn model(&self) -> Option<ModelSearch> {
        let SearchCheck { puzzle, rules, max_nodes, .. } = self.search_check();
        ModelSearch::run(puzzle, &rules, max_nodes)
    }
}

/// The key `stats`, from the pattern that a record keeps.
pub fn count_stat(pattern: Option<&str>) -> BTreeMap<String, OutputPattern> {
    let pattern = pattern.and_then(|pattern| OutputPattern::new(pattern).ok());
    pattern.map(|pattern| (EXPANDED.to_owned(), pattern)).into_iter().collect()
}

fn is_right_so_far(result: &CaseResult) -> bool {
    matches!(result.verdict, Verdict::Accepted | Verdict::BadFormat)
}
