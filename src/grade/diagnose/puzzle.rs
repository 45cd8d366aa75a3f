//! Programs that solve another puzzle than the one that they were given.

use std::collections::HashSet;

use tile_core::menu;
use tile_core::puzzle::{Board, Parity};
use tile_core::verdict::Verdict;

use super::survey::{Attempt, Explanation, Survey, majority, share};
use crate::words::counted;

/// So many different starts with the same outcome are no coincidence.
const ENOUGH_STARTS: usize = 3;

pub fn ignores_input(survey: &Survey<'_>) -> Option<Explanation> {
    let failures = survey.failures(|_| true);
    // A program that shows a menu took the board for a choice, and may well read one after it.
    if shows_menu(failures.first()?) {
        return None;
    }
    let sign =
        echoes(survey).or_else(|| begins_elsewhere(survey)).or_else(|| prints_the_same(survey))?;
    let message = format!("It probably does not solve the board that it is given: {sign}.");
    Some(Explanation::new(message, failures))
}

fn shows_menu(attempt: &Attempt<'_>) -> bool {
    attempt.result.printed.as_ref().is_some_and(|printed| !menu::find(&printed.output).is_empty())
}

/// Within one move of the goal an echo is a right answer, so only the other boards tell.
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
    (telling.iter().any(|attempt| attempt.depth() > Some(2))
        && telling.iter().all(|attempt| is_echo(attempt)))
    .then(|| {
        let boards = share(telling.len(), telling.len(), "board");
        format!("it only repeats its input on {boards} not within a move of the goal")
    })
}

fn begins_elsewhere(survey: &Survey<'_>) -> Option<String> {
    let paths = survey.all().filter(|attempt| attempt.has_failed() || attempt.depth().is_some());
    let paths = paths.filter(|attempt| attempt.result.moves.is_some()).count();
    let strays =
        survey.failures(|attempt| attempt.is(Verdict::WrongStart) && !is_about_the_start(attempt));
    let firsts: Vec<Board> = strays.iter().filter_map(|attempt| attempt.first_board()).collect();
    if 3 * strays.len() < 2 * paths {
        return None;
    }
    let starts = different_starts(&strays);
    match majority(&firsts) {
        Some(board) if starts >= 2 && firsts.iter().all(|first| first == board) => {
            Some(format!("its path begins at {board} for {starts} different starts"))
        }
        _ if starts >= ENOUGH_STARTS && is_mostly_unrelated(&strays) => {
            Some(format!("its path begins at an unrelated board for {starts} different starts"))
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
        || attempt.depth().is_some() && attempt.last_board().as_ref() == Some(start)
}

/// A few moves, or a slip in copying, leave most tiles where they were.
fn is_mostly_unrelated(strays: &[&Attempt<'_>]) -> bool {
    let is_unrelated = |attempt: &&&Attempt| {
        let (Some(first), start) = (attempt.first_board(), attempt.puzzle.start()) else {
            return false;
        };
        let same = first.tiles().iter().zip(start.tiles()).filter(|(a, b)| a == b).count();
        2 * same < start.size().cells()
    };
    2 * strays.iter().filter(is_unrelated).count() > strays.len()
}

/// A list of moves or a length that never changes, or `no answer` without a look at the board.
fn prints_the_same(survey: &Survey<'_>) -> Option<String> {
    let failures = survey.failures(|_| true);
    let first = failures.first()?.result.printed.as_ref()?;
    // A record from before digests existed has only the shortened output.
    let is_same = |attempt: &&Attempt| {
        let printed = attempt.result.printed.as_ref();
        printed.is_some_and(|it| it.digest == first.digest && it.output == first.output)
    };
    let starts = different_starts(&failures);
    let solvable = survey.all().filter(|attempt| attempt.result.solvable).count();
    if starts < ENOUGH_STARTS || 4 * failures.len() < 3 * solvable || !failures.iter().all(is_same)
    {
        return None;
    }
    if failures.iter().any(|attempt| attempt.result.moves.is_some()) {
        return Some(format!("it prints the same answer for {starts} different starts"));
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
    is_blind.then(|| format!("it says `no answer` at once for all {starts} different starts"))
}

fn different_starts(attempts: &[&Attempt<'_>]) -> usize {
    attempts.iter().map(|attempt| attempt.puzzle.start()).collect::<HashSet<_>>().len()
}

pub fn fixed_goal(survey: &Survey<'_>) -> Option<Explanation> {
    ends_elsewhere(survey)
        .or_else(|| solves_the_other_parity(survey))
        .or_else(|| knows_one_goal(survey))
}

/// A solver for a goal of the other parity refuses every solvable board, and solves the others. A
/// wrong solvability test refuses the same boards, but then finds no path.
fn solves_the_other_parity(survey: &Survey<'_>) -> Option<Explanation> {
    let solvable = survey.all().filter(|attempt| attempt.result.solvable);
    let astray =
        survey.failures(|attempt| !attempt.result.solvable && attempt.is(Verdict::NotAtGoal));
    let own = astray.first()?.last_board()?;
    let is_refused = |attempt: &Attempt| attempt.is(Verdict::FalseNoAnswer) || attempt.is_stopped();
    let mut searched = solvable.filter(|attempt| attempt.depth().is_some()).peekable();
    let has_moved = astray[0].result.moves > Some(1);
    if !has_moved || searched.peek().is_none() || !searched.all(is_refused) {
        return None;
    }
    let message = format!(
        "It probably heads for a goal of the other parity: it solves no solvable board, and on an \
         unsolvable one its path ends at {own}."
    );
    Some(Explanation::new(message, survey.failures(|_| true)))
}

fn ends_elsewhere(survey: &Survey<'_>) -> Option<Explanation> {
    let astray = survey.failures(|attempt| attempt.is(Verdict::NotAtGoal));
    let ends: Vec<Option<Board>> = astray.iter().map(|attempt| attempt.last_board()).collect();
    let own = majority(&ends)?.as_ref()?;
    let there = astray.iter().zip(&ends).filter(|(_, end)| end.as_ref() == Some(own));
    let there: Vec<_> = there.map(|(attempt, _)| *attempt).collect();
    // A path that lacks its last step also ends at one board, but never on another goal's case.
    let is_cut_short = |attempt: &&Attempt| own.move_to(attempt.puzzle.goal()).is_some();
    let has_another_goal = |attempt: &Attempt| attempt.puzzle.goal() != own;
    let reaches_another = survey.all().any(|attempt| {
        has_another_goal(attempt)
            && attempt.depth().is_some()
            && attempt.result.verdict.has_legal_path()
    });
    if different_starts(&there) < 2 || there.iter().all(is_cut_short) || reaches_another {
        return None;
    }
    let message = format!(
        "It probably heads for a goal of its own: on {} with another goal, its path ends at {own}.",
        counted(there.len(), "board")
    );
    Some(Explanation::new(message, survey.failures(has_another_goal)))
}

/// Where no path shows the program's goal: it gives up or is stopped first, or prints lengths.
fn knows_one_goal(survey: &Survey<'_>) -> Option<Explanation> {
    let searched = || survey.open().filter(|attempt| attempt.depth().is_some());
    let right: Vec<_> = searched().filter(|attempt| attempt.is(Verdict::Accepted)).collect();
    let goals: Vec<&Board> = right.iter().map(|attempt| attempt.puzzle.goal()).collect();
    let own = *majority(&goals)?;
    let right: Vec<_> = right.into_iter().filter(|attempt| attempt.puzzle.goal() == own).collect();
    let deepest = right.last()?.depth();
    let others =
        searched().filter(|attempt| attempt.puzzle.goal() != own && attempt.depth() <= deepest);
    let (wrong, lucky): (Vec<_>, Vec<_>) = others.partition(|attempt| attempt.has_failed());
    // A faulty parity test would let the other goals of the same parity through.
    let is_akin =
        |attempt: &&Attempt| Parity::of(attempt.puzzle.goal()).is_odd() == Parity::of(own).is_odd();
    // A length may be right by chance, but not a path.
    let is_chance = |attempt: &&Attempt| attempt.result.evidence.path.is_empty();
    if right.len().min(wrong.len()) < ENOUGH_STARTS
        || !wrong.iter().any(is_akin)
        || wrong.iter().any(|attempt| attempt.result.verdict.has_legal_path())
        || !lucky.iter().all(is_chance)
        || 4 * lucky.len() > wrong.len()
    {
        return None;
    }
    let message = format!(
        "It probably has one goal built in: right on {} for that goal, wrong on {} for others.",
        counted(right.len(), "board"),
        share(wrong.len(), wrong.len() + lucky.len(), "equally easy board")
    );
    Some(Explanation::new(message, survey.failures(|attempt| attempt.puzzle.goal() != own)))
}
