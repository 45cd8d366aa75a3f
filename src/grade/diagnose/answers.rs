//! The rules for faults that the answers themselves show: the wrong puzzle, illegal steps, and
//! mistakes in a trace, a tree or a heuristic's value.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use tile_core::menu;
use tile_core::puzzle::{Board, Parity};
use tile_core::search::{Measure, SearchHabit, SearchHeuristic};
use tile_core::verdict::Verdict;

use super::survey::{Attempt, Explanation, Survey};
use crate::record::Fault;
use crate::texts::text;

/// So many different starts with the same outcome are no coincidence.
const ENOUGH_STARTS: usize = 3;
/// One jump that fits may be a slip of the pen.
const ENOUGH_JUMPS: usize = 3;
/// Fewer estimates may equal a formula by chance.
const ENOUGH_ESTIMATES: usize = 3;

/// A lab's starter code does this until its search is written.
pub fn makes_no_move<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let stays = |attempt: &Attempt<'_>| {
        let result = attempt.result;
        result.run.is_some() && attempt.is(Verdict::NotAtGoal) && result.moves == Some(0)
    };
    let unsolved = Vec::from_iter(survey.all().filter(|attempt| !attempt.is_solved_already()));
    // On unsolvable boards alone, this may be a working search's way to say that it found nothing.
    let has_solvable = unsolved.iter().any(|attempt| attempt.result.solvable);
    if !has_solvable || !unsolved.iter().all(|attempt| stays(attempt)) {
        return None;
    }
    let boards = survey.share(unsolved.len(), unsolved.len(), "kind-unsolved-board");
    let message = text!(survey.locale, "sign-makes-no-move", boards = boards);
    Some((message, unsolved))
}

pub fn ignores_input<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let failures = survey.failures(|_| true);
    // A program that shows a menu took the board for a choice, and may well read one after it.
    let printed = failures.first()?.result.printed.as_ref();
    if printed.is_some_and(|printed| !menu::find(&printed.output).is_empty()) {
        return None;
    }
    let sign = echoes(survey)
        .or_else(|| begins_elsewhere(survey))
        .or_else(|| prints_the_same(survey, &failures))?;
    let message = text!(survey.locale, "sign-ignores-input", sign = sign);
    Some((message, failures))
}

/// Returns the evidence that the program only repeats its input. Within one move of the goal an
/// echo is a right answer, so only the deeper boards count.
fn echoes(survey: &Survey<'_>) -> Option<String> {
    let is_echo = |attempt: &Attempt| {
        let (start, goal) = (attempt.puzzle.start(), attempt.puzzle.goal());
        let echoes_input =
            attempt.result.printed.as_ref().is_some_and(|printed| printed.echoes_input);
        let is_leap = attempt.result.moves == Some(1)
            && attempt.first_board().as_ref() == Some(start)
            && attempt.last_board().as_ref() == Some(goal);
        let is_all_it_did = attempt.is(Verdict::Unreadable) || attempt.result.moves == Some(0);
        is_leap || is_all_it_did && echoes_input
    };
    let telling: Vec<_> =
        survey.all().filter(|attempt| !matches!(attempt.result.optimal, Some(..2))).collect();
    let has_deep = telling.iter().any(|attempt| attempt.depth() > Some(2));
    let boards = survey.share(telling.len(), telling.len(), "kind-board");
    (has_deep && telling.into_iter().all(is_echo))
        .then(|| text!(survey.locale, "sign-echoes", boards = boards))
}

/// Returns the evidence that most paths begin at another board than the start.
fn begins_elsewhere(survey: &Survey<'_>) -> Option<String> {
    let paths = survey.all().filter(|attempt| attempt.has_failed() || attempt.depth().is_some());
    let paths = paths.filter(|attempt| attempt.result.moves.is_some()).count();
    let elsewhere =
        survey.failures(|attempt| attempt.is(Verdict::WrongStart) && !is_about_the_start(attempt));
    let firsts: Vec<Board> = elsewhere.iter().filter_map(|attempt| attempt.first_board()).collect();
    if 3 * elsewhere.len() < 2 * paths {
        return None;
    }
    let starts = different_starts(&elsewhere);
    match firsts.first() {
        Some(board) if starts >= 2 && firsts.iter().all(|first| first == board) => {
            Some(text!(survey.locale, "sign-one-start", board = board.to_string(), starts = starts))
        }
        _ if starts >= ENOUGH_STARTS && is_mostly_unrelated(&elsewhere) => {
            Some(text!(survey.locale, "sign-unrelated-starts", starts = starts))
        }
        _ => None,
    }
}

/// Whether a path that begins at another board still shows that the start was read.
fn is_about_the_start(attempt: &Attempt<'_>) -> bool {
    let start = attempt.puzzle.start();
    let (rows, columns) = (start.size().rows(), start.size().columns());
    let by_columns = (0..rows * columns).map(|at| start.tiles()[at % rows * columns + at / rows]);
    let Some(first) = attempt.first_board() else { return true };
    by_columns.eq(first.tiles().iter().copied())
        || attempt.result.evidence.fault == Some(Fault::Backwards)
        || attempt.depth().is_some() && attempt.last_board().as_ref() == Some(start)
}

/// Whether most paths begin far from their start. A few moves, or a slip in copying, would leave
/// most tiles where they were.
fn is_mostly_unrelated(elsewhere: &[&Attempt<'_>]) -> bool {
    let is_unrelated = |attempt: &&&Attempt| {
        let (Some(first), start) = (attempt.first_board(), attempt.puzzle.start()) else {
            return false;
        };
        let same = first.tiles().iter().zip(start.tiles()).filter(|(a, b)| a == b).count();
        2 * same < start.size().cells()
    };
    2 * elsewhere.iter().filter(is_unrelated).count() > elsewhere.len()
}

/// Returns the evidence that the output never changes: the same moves, the same length, or
/// `no answer` without a search.
fn prints_the_same(survey: &Survey<'_>, failures: &[&Attempt<'_>]) -> Option<String> {
    let first = failures.first()?.result.printed.as_ref()?;
    let is_same = |attempt: &&Attempt| {
        attempt.result.printed.as_ref().is_some_and(|printed| printed.digest == first.digest)
    };
    let starts = different_starts(failures);
    let solvable = survey.all().filter(|attempt| attempt.result.solvable).count();
    if starts < ENOUGH_STARTS || 4 * failures.len() < 3 * solvable || !failures.iter().all(is_same)
    {
        return None;
    }
    if failures.iter().any(|attempt| attempt.result.moves.is_some()) {
        return Some(text!(survey.locale, "sign-same-answer", starts = starts));
    }
    // No cap is as low as two moves, and a faulty parity test lets some boards through.
    let easy = failures.iter().filter(|attempt| matches!(attempt.depth(), Some(..=2)));
    let parities: HashSet<_> =
        easy.map(|attempt| Parity::of(attempt.puzzle.goal()).is_odd()).collect();
    let is_blind = parities.len() == 2
        && failures.len() == solvable
        && solvable < survey.all().count()
        && failures.iter().all(|attempt| attempt.is(Verdict::FalseNoAnswer))
        && !survey.all().any(|attempt| survey.has_searched(attempt));
    is_blind.then(|| text!(survey.locale, "sign-always-no-answer", starts = starts))
}

fn different_starts(attempts: &[&Attempt<'_>]) -> usize {
    attempts.iter().map(|attempt| attempt.puzzle.start()).collect::<HashSet<_>>().len()
}

pub fn fixed_goal<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    ends_elsewhere(survey)
        .or_else(|| solves_the_other_parity(survey))
        .or_else(|| knows_one_goal(survey))
}

/// A solver for a goal of the other parity refuses every solvable board, and solves the others. A
/// wrong solvability test refuses the same boards, but then finds no path.
fn solves_the_other_parity<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let astray =
        survey.failures(|attempt| !attempt.result.solvable && attempt.is(Verdict::NotAtGoal));
    let end = astray.first()?.last_board()?;
    let is_refused = |attempt: &Attempt| attempt.is(Verdict::FalseNoAnswer) || attempt.is_stopped();
    let mut searched = survey.all().filter(|attempt| attempt.depth().is_some()).peekable();
    let has_moved = astray[0].result.moves > Some(1);
    if !has_moved || searched.peek().is_none() || !searched.all(is_refused) {
        return None;
    }
    let message = text!(survey.locale, "sign-goal-of-other-parity", end = end.to_string());
    Some((message, survey.failures(|_| true)))
}

/// Finds a built-in goal from paths that end at one board, whatever their case's goal.
fn ends_elsewhere<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let astray = survey.failing(Verdict::NotAtGoal);
    let ends: Vec<Option<Board>> = astray.iter().map(|attempt| attempt.last_board()).collect();
    let end = majority(&ends)?.as_ref()?;
    let there = astray.iter().zip(&ends).filter(|(_, last)| last.as_ref() == Some(end));
    let there: Vec<_> = there.map(|(attempt, _)| *attempt).collect();
    // A path that lacks its last step also ends at one board, but never on another goal's case.
    let is_cut_short = |attempt: &&Attempt| end.move_to(attempt.puzzle.goal()).is_some();
    let has_another_goal = |attempt: &Attempt| attempt.puzzle.goal() != end;
    let reaches_another = survey.all().any(|attempt| {
        has_another_goal(attempt)
            && attempt.depth().is_some()
            && attempt.result.verdict.has_legal_path()
    });
    if different_starts(&there) < 2 || there.iter().all(is_cut_short) || reaches_another {
        return None;
    }
    let message = text!(survey.locale, "sign-own-goal", count = there.len(), end = end.to_string());
    Some((message, survey.failures(has_another_goal)))
}

/// Finds a built-in goal that no path shows, because the program gives up, is stopped, or prints
/// only lengths. The sign is that it is right for one goal and wrong for the others.
fn knows_one_goal<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let searched = || survey.open().filter(|attempt| attempt.depth().is_some());
    let right: Vec<_> = searched().filter(|attempt| attempt.is(Verdict::Accepted)).collect();
    let goals: Vec<&Board> = right.iter().map(|attempt| attempt.puzzle.goal()).collect();
    let known = *majority(&goals)?;
    let right: Vec<_> =
        right.into_iter().filter(|attempt| attempt.puzzle.goal() == known).collect();
    let deepest = right.last()?.depth();
    let others =
        searched().filter(|attempt| attempt.puzzle.goal() != known && attempt.depth() <= deepest);
    let (wrong, lucky): (Vec<_>, Vec<_>) = others.partition(|attempt| attempt.has_failed());
    // A faulty parity test would let the other goals of the same parity through.
    let has_same_parity = |attempt: &&Attempt| {
        Parity::of(attempt.puzzle.goal()).is_odd() == Parity::of(known).is_odd()
    };
    // A length may be right by chance, but not a path.
    let shows_no_path = |attempt: &&Attempt| attempt.result.evidence.path.is_empty();
    if right.len().min(wrong.len()) < ENOUGH_STARTS
        || !wrong.iter().any(has_same_parity)
        || wrong.iter().any(|attempt| attempt.result.verdict.has_legal_path())
        || !lucky.iter().all(shows_no_path)
        || 4 * lucky.len() > wrong.len()
    {
        return None;
    }
    let others = survey.share(wrong.len(), wrong.len() + lucky.len(), "kind-equally-easy-board");
    let message = text!(survey.locale, "sign-one-goal", count = right.len(), others = others);
    Some((message, survey.failures(|attempt| attempt.puzzle.goal() != known)))
}

/// Returns the item that makes up more than half of `items`.
fn majority<T: Eq + Hash>(items: &[T]) -> Option<&T> {
    let mut counts = HashMap::<&T, usize>::new();
    items.iter().for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().find(|&(_, count)| 2 * count > items.len()).map(|(item, _)| item)
}

pub fn prints_search_order<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let illegal = survey.failing(Verdict::IllegalMove);
    let traces: Vec<_> =
        illegal.iter().filter_map(|&attempt| Some((attempt, jumps_back(attempt)?))).collect();
    let jumps: usize = traces.iter().map(|(_, jumps)| jumps).sum();
    if jumps < ENOUGH_JUMPS || 2 * traces.len() < illegal.len() {
        return None;
    }
    let message = text!(survey.locale, "sign-prints-search-order", count = traces.len());
    // A printed search may also hit the output limit, or have no jump and look like a detour.
    let long = survey
        .failures(|attempt| attempt.is(Verdict::OutputLimit) || attempt.is(Verdict::Suboptimal));
    Some((message, traces.into_iter().map(|(attempt, _)| attempt).chain(long).collect()))
}

/// Returns the number of illegal steps, if each leads to an earlier board or beside one.
fn jumps_back(attempt: &Attempt<'_>) -> Option<usize> {
    let (mut seen, mut last, mut jumps) = (HashSet::<Board>::new(), None, 0);
    for stretch in &attempt.result.evidence.path {
        let boards = Vec::from_iter(stretch.boards());
        let first = boards.first()?;
        if last.as_ref().is_some_and(|last| last != first) {
            if !seen.contains(first) && !first.neighbours().any(|board| seen.contains(&board)) {
                return None;
            }
            jumps += 1;
        }
        last = boards.last().cloned();
        seen.extend(boards);
    }
    (jumps > 0).then_some(jumps)
}

pub fn row_wrap<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let illegal = survey.failing(Verdict::IllegalMove);
    let wrapping =
        survey.failures(|attempt| attempt.is(Verdict::IllegalMove) && wraps(attempt) == Some(true));
    // A list of moves does not show where the blank went, so it takes more of those to be sure.
    let is_shown =
        wrapping.iter().any(|attempt| attempt.result.evidence.fault != Some(Fault::OffTheBoard));
    let is_sure = if is_shown {
        2 * wrapping.len() >= illegal.len()
    } else {
        wrapping.len() >= ENOUGH_JUMPS && wrapping.len() == illegal.len()
    };
    let message = text!(survey.locale, "sign-row-wrap", count = wrapping.len());
    is_sure.then_some((message, wrapping))
}

/// Whether the first illegal step is one that an index without a bounds check would make.
fn wraps(attempt: &Attempt<'_>) -> Option<bool> {
    let evidence = &attempt.result.evidence;
    let before = evidence.boards.first()?.board.board()?;
    let (size, from) = (before.size(), before.blank());
    let is_next_in_the_list =
        |to: usize| from.abs_diff(to) == 1 && before.direction_of(to).is_none();
    match evidence.fault? {
        Fault::OffTheBoard => Some((0..size.cells()).any(is_next_in_the_list)),
        Fault::RowWrap | Fault::Jump | Fault::Diagonal => {
            let to = evidence.boards.get(1)?.board.board()?.blank();
            let ((row, column), (to_row, to_column)) = (size.locate(from), size.locate(to));
            let apart = (row.abs_diff(to_row), column.abs_diff(to_column));
            let (height, width) = (size.rows() - 1, size.columns() - 1);
            let crosses_the_board = [(0, width), (height, 0), (height, width)].contains(&apart);
            Some(crosses_the_board || is_next_in_the_list(to))
        }
        _ => Some(false),
    }
}

pub fn counts_blank<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    shown_by_answers(survey, SearchHabit::CountsBlank, "sign-counts-blank")
        .or_else(|| shown_by_estimates(survey))
}

pub fn ignores_g<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    shown_by_answers(survey, SearchHabit::IgnoresG, "sign-ignores-g")
}

pub fn expands_twice<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    shown_by_answers(survey, SearchHabit::ExpandsTwice, "sign-expands-twice")
}

fn is_wrong_search(attempt: &Attempt<'_>) -> bool {
    attempt.is(Verdict::WrongSearch) || attempt.is(Verdict::WrongValue)
}

/// Explains the wrong traces, trees and values, if at least half of them show `habit`.
fn shown_by_answers<'a>(
    survey: &'a Survey<'a>,
    habit: SearchHabit,
    message_key: &str,
) -> Option<Explanation<'a>> {
    let wrong = survey.failures(is_wrong_search).len();
    let fitting = survey.failures(|attempt| attempt.result.evidence.search.habit == Some(habit));
    if fitting.is_empty() || 2 * fitting.len() < wrong {
        return None;
    }
    let boards = survey.share(fitting.len(), wrong.max(fitting.len()), "kind-failed-board");
    Some((text!(survey.locale, message_key, boards = boards), fitting))
}

/// Where no heuristic is named, every estimate must fit one formula that counts the blank.
fn shown_by_estimates<'a>(survey: &'a Survey<'a>) -> Option<Explanation<'a>> {
    let estimate =
        |attempt: &'a Attempt<'a>| Some((attempt, attempt.result.evidence.search.estimate?));
    let estimates = Vec::from_iter(survey.all().filter_map(estimate));
    let fits = |&(heuristic, _): &(SearchHeuristic, &str)| {
        let measure = Measure { heuristic: Some(heuristic), counts_blank: true };
        estimates.iter().all(|(Attempt { puzzle, .. }, estimate)| {
            measure.h(puzzle.start(), puzzle.goal()) as f64 == *estimate
        })
    };
    let formulas = [
        (SearchHeuristic::Misplaced, "sign-misplaced-with-blank"),
        (SearchHeuristic::Manhattan, "sign-manhattan-with-blank"),
    ];
    let wrong = survey.failures(is_wrong_search);
    if wrong.is_empty() || estimates.len() < ENOUGH_ESTIMATES {
        return None;
    }
    let (_, message_key) = formulas.into_iter().find(fits)?;
    Some((text!(survey.locale, message_key, count = estimates.len()), wrong))
}
