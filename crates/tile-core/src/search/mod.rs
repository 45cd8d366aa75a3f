//! Checks how a path was found: the order of expansion, the tree, the values and the node count.
//!
//! No answer is compared with one reference run. A trace is replayed on its own frontier, and a
//! tree or a count is held against the boards that any right search must or may expand.
//! docs/searches.md has the proofs. Like `verdict`, this reads no file and writes no sentence.

mod board_set;
mod finding;
mod frontier;
mod rules;
#[cfg(test)]
mod tests;
mod tree;

use crate::answer::{Asked, Decimal, Values};
use crate::puzzle::Puzzle;
use crate::verdict::Optimum;
use finding::check_values;
pub use finding::{ExpandedRange, Misstep, SearchFinding, SearchHabit, ShownBoard, WrongValue};
pub use frontier::{ModelNode, ModelSearch, model_text};
use frontier::{Priority, check_trace};
pub use rules::{
    CountBlank, Counted, EXPANDED, Measure, Scored, SearchAlgorithm, SearchHeuristic, SearchRules,
};
pub use tree::parents;
use tree::{Region, TreeCheck};

/// What a search is measured against.
#[derive(Clone, Copy)]
pub struct SearchCheck<'a> {
    pub puzzle: &'a Puzzle,
    pub optimum: &'a Optimum,
    pub rules: SearchRules,
    pub max_nodes: u64,
}

impl SearchCheck<'_> {
    /// Checks a trace or a tree, the values along a path, or the start's h.
    pub fn judge(&self, asked: Asked, boards: &[ShownBoard<'_>]) -> SearchFinding {
        let Some(first) = boards.first().filter(|first| first.board == Some(self.puzzle.start()))
        else {
            return SearchFinding::WrongStart;
        };
        match asked {
            Asked::Trace => best_of(self.rules.measures(), |measure| {
                check_trace(boards, self.puzzle, &self.rules, measure, Priority::of(&self.rules))
            }),
            Asked::Tree => self.tree(boards),
            Asked::Path | Asked::Length | Asked::Solvable => {
                self.path(boards, self.rules.measures())
            }
            Asked::Heuristic if self.rules.heuristic.is_some() => {
                self.path(boards, self.rules.named_measures())
            }
            Asked::Heuristic => first.values.h.map_or(SearchFinding::Right, |h| self.admissible(h)),
        }
    }

    /// The common mistake, if any, that would produce these boards, which are not right.
    pub fn habit(&self, asked: Asked, boards: &[ShownBoard<'_>]) -> Option<SearchHabit> {
        let is_right_with =
            |rules| SearchCheck { rules, ..*self }.judge(asked, boards) == SearchFinding::Right;
        let counting = SearchRules { count_blank: Some(CountBlank::True), ..self.rules };
        // A tree without values fits the wider region for many other reasons.
        let shows_h = asked == Asked::Trace
            || boards.iter().any(|shown| shown.values.h.or(shown.values.f).is_some());
        let forbids_counting =
            self.rules.heuristic.is_some() && self.rules.blank_rule() == CountBlank::False;
        if forbids_counting && shows_h && is_right_with(counting) {
            Some(SearchHabit::CountsBlank)
        } else if asked != Asked::Trace {
            None
        } else if is_right_with(SearchRules { duplicates: true, ..self.rules }) {
            Some(SearchHabit::ExpandsTwice)
        } else if self.is_greedy(boards) {
            Some(SearchHabit::IgnoresG)
        } else {
            None
        }
    }

    /// Whether the answer would be right if each value belonged to the previous board. A line
    /// of values between two boards can be read either way.
    pub fn is_right_with_earlier_values(&self, asked: Asked, boards: &[ShownBoard<'_>]) -> bool {
        let mut values = boards.iter().map(|shown| shown.values);
        if values.next() != Some(Values::default()) {
            return false;
        }
        let moved = |shown: &_| ShownBoard { values: values.next().unwrap_or_default(), ..*shown };
        self.judge(asked, &Vec::from_iter(boards.iter().map(moved))) == SearchFinding::Right
    }

    /// A right answer where the start's h is asked for.
    pub fn model_estimate(&self) -> usize {
        let measure = self.rules.named_measures().first().copied().unwrap_or(Measure::MANHATTAN);
        measure.h(self.puzzle.start(), self.puzzle.goal())
    }

    /// How many boards a right search expands, unless the budget is too small to count them.
    pub fn range(&self) -> Option<ExpandedRange> {
        Some(self.region()?.range(&self.rules))
    }

    /// Checks a count against its range, which comes from [`range`](SearchCheck::range).
    pub fn count(&self, count: Option<f64>, range: Option<ExpandedRange>) -> SearchFinding {
        let Some(count) = count else { return SearchFinding::CountMissing };
        let moves = match *self.optimum {
            Optimum::Proven(ref path) => path.len(),
            Optimum::Unproven { at_least, .. } => at_least,
            Optimum::Unsolvable => return SearchFinding::Right,
        };
        let one_path = ExpandedRange { at_least: moves.saturating_sub(1), at_most: None };
        match range.map(|range| range.judge(count)) {
            Some(finding) if self.rules.has_proven_region() => finding,
            Some(SearchFinding::Right) => SearchFinding::Right,
            _ => match one_path.judge(count) {
                SearchFinding::Right => SearchFinding::Unproven,
                too_few => too_few,
            },
        }
    }

    fn region(&self) -> Option<Region> {
        Region::explore(self.puzzle, &self.rules, self.optimum.moves()?, self.max_nodes)
    }

    fn tree(&self, boards: &[ShownBoard<'_>]) -> SearchFinding {
        let within = |region: Option<&Region>| {
            let check = |measure| TreeCheck::new(self.puzzle, region, measure).check(boards);
            best_of(self.rules.measures(), check)
        };
        match within(self.region().as_ref()) {
            SearchFinding::Right => SearchFinding::Right,
            finding if self.rules.has_proven_region() => finding,
            _ => within(None),
        }
    }

    fn path(&self, boards: &[ShownBoard<'_>], measures: Vec<Measure>) -> SearchFinding {
        best_of(measures, |measure| {
            let costs = measure.costs(self.puzzle.goal());
            for (step, shown) in boards.iter().enumerate() {
                let Some(board) = shown.board else { continue };
                check_values(step, board, shown.values, (step, costs.h(board.tiles())), measure)?;
            }
            Ok(())
        })
    }

    fn admissible(&self, estimate: Decimal) -> SearchFinding {
        let is_within = |moves: usize| estimate <= Decimal::from(moves);
        let is_admissible = match *self.optimum {
            _ if estimate < Decimal::from(0) => false,
            Optimum::Unsolvable => true,
            Optimum::Proven(ref path) => is_within(path.len()),
            Optimum::Unproven { at_least, .. } if is_within(at_least) => true,
            Optimum::Unproven { stated: Some(stated), .. } => is_within(stated),
            Optimum::Unproven { stated: None, .. } => return SearchFinding::Unproven,
        };
        if is_admissible { SearchFinding::Right } else { SearchFinding::Inadmissible }
    }

    /// Whether the trace always takes the least h. Such a search has no reason to keep g right.
    fn is_greedy(&self, boards: &[ShownBoard<'_>]) -> bool {
        let bare = |shown: &_| ShownBoard { values: Values::default(), ..*shown };
        let boards = Vec::from_iter(boards.iter().map(bare));
        let fits =
            |measure, by| check_trace(&boards, self.puzzle, &self.rules, measure, by).is_ok();
        let measures = self.rules.named_measures();
        self.rules.guide().is_some()
            && measures.iter().any(|&measure| fits(measure, Priority::H))
            && !measures.iter().any(|&measure| fits(measure, Priority::F))
    }
}

/// An answer is right if it is so by one measure. Otherwise its author most likely meant the
/// measure by which it stays right the longest.
fn best_of(
    measures: Vec<Measure>,
    check: impl Fn(Measure) -> Result<(), SearchFinding>,
) -> SearchFinding {
    let mut latest: Option<SearchFinding> = None;
    for measure in measures {
        let Err(fault) = check(measure) else { return SearchFinding::Right };
        if latest.as_ref().is_none_or(|other| fault.progress() > other.progress()) {
            latest = Some(fault);
        }
    }
    latest.unwrap_or(SearchFinding::Unproven)
}
