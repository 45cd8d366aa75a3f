//! Mistakes in a search that its traces, trees or values give away.

use tile_core::search::{Measure, SearchHabit, SearchHeuristic};
use tile_core::verdict::Verdict;

use super::survey::{Attempt, Explanation, Survey, share};

/// Fewer estimates may equal a formula by chance.
const ENOUGH_ESTIMATES: usize = 3;

pub fn counts_blank(survey: &Survey<'_>) -> Option<Explanation> {
    let words = ("Its heuristic probably counts the blank", "all fits a heuristic that does");
    shown_by_answers(survey, SearchHabit::CountsBlank, words).or_else(|| shown_by_estimates(survey))
}

pub fn ignores_g(survey: &Survey<'_>) -> Option<Explanation> {
    let words = ("Its priority probably leaves out g", "it always expands the board of least h");
    shown_by_answers(survey, SearchHabit::IgnoresG, words)
}

pub fn expands_twice(survey: &Survey<'_>) -> Option<Explanation> {
    let words = ("It expands a board twice", "the trace is right but for its repeats");
    shown_by_answers(survey, SearchHabit::ExpandsTwice, words)
}

fn is_wrong(attempt: &Attempt<'_>) -> bool {
    attempt.is(Verdict::WrongSearch) || attempt.is(Verdict::WrongValue)
}

fn shown_by_answers(
    survey: &Survey<'_>,
    habit: SearchHabit,
    (cause, sign): (&str, &str),
) -> Option<Explanation> {
    let wrong = survey.failures(is_wrong).len();
    let fitting = survey.failures(|attempt| attempt.result.evidence.search.habit == Some(habit));
    if fitting.is_empty() || 2 * fitting.len() < wrong {
        return None;
    }
    let boards = share(fitting.len(), wrong.max(fitting.len()), "failed board");
    Some(Explanation::new(format!("{cause}: on {boards}, {sign}."), fitting))
}

/// Where no heuristic is named, every estimate must fit one formula that counts the blank.
fn shown_by_estimates(survey: &Survey<'_>) -> Option<Explanation> {
    let estimates = Vec::from_iter(
        survey
            .all()
            .filter_map(|attempt| Some((attempt, attempt.result.evidence.search.estimate?))),
    );
    let fits = |&(heuristic, _): &(SearchHeuristic, &str)| {
        let measure = Measure { heuristic: Some(heuristic), counts_blank: true };
        estimates.iter().all(|(Attempt { puzzle, .. }, estimate)| {
            measure.h(puzzle.start(), puzzle.goal()) as f64 == *estimate
        })
    };
    let formulas = [
        (SearchHeuristic::Misplaced, "the number of misplaced tiles"),
        (SearchHeuristic::Manhattan, "Manhattan distance"),
    ];
    let wrong = survey.failures(is_wrong);
    if wrong.is_empty() || estimates.len() < ENOUGH_ESTIMATES {
        return None;
    }
    let (_, formula) = formulas.into_iter().find(fits)?;
    let message = format!(
        "Its heuristic probably counts the blank: all {} values are {formula} with the blank as a tile.",
        estimates.len()
    );
    Some(Explanation::new(message, wrong))
}
