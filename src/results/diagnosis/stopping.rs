//! Programs that miss the moment to stop.

use super::survey::{Attempt, Finding, Survey, share, tiles};
use crate::answer::NO_ANSWER;
use crate::verdict::Verdict;

/// How many of the shallowest boards show whether a program works at all.
const EASY_BOARDS: usize = 5;

pub fn never_exits(survey: &Survey<'_>) -> Option<Finding> {
    let lingering =
        survey.failures(|it| it.is_stopped() && it.was_right_before_the_end() || takes_it_back(it));
    // A slow program, too, may print its answer just before the limit, but only on a deep board.
    let last = lingering.iter().rfind(|it| it.result.solvable).or(lingering.last())?;
    let tried = survey.all().take(last.place + 1).count();
    let so_far = lingering.iter().filter(|it| it.place <= last.place).count();
    let ends_otherwise = survey.all().any(|it| it.depth().is_some() && it.is(Verdict::Accepted));
    let is_the_habit = !ends_otherwise || 2 * so_far > tried && !last.is_solved_already();
    let end = if last.is_stopped() { "had to be stopped" } else { "`no answer`" };
    let message = format!(
        "It probably goes on after it has answered: on {} that it ran on, it printed its answer \
         and then {end}.",
        share(lingering.len(), survey.all().count(), "board")
    );
    is_the_habit.then(|| Finding::new(message, lingering))
}

/// Whether the goal is followed by `no answer`, as when a search goes on until no board is left.
fn takes_it_back(attempt: &Attempt<'_>) -> bool {
    let printed = attempt.result.printed.as_ref().filter(|_| attempt.is(Verdict::Unreadable));
    let before = printed.and_then(|printed| printed.output.strip_suffix(NO_ANSWER));
    before.is_some_and(|path| tiles(path).ends_with(attempt.puzzle.goal().tiles()))
}

pub fn start_is_goal(survey: &Survey<'_>) -> Option<Finding> {
    let solved = survey.open().filter(|it| it.is_solved_already());
    let failures = survey.failures(Attempt::is_solved_already);
    let verdict = failures.first()?.result.verdict;
    let easy: Vec<_> = survey.open().filter(|it| it.depth().is_some()).take(EASY_BOARDS).collect();
    let right = easy.iter().filter(|it| it.is(Verdict::Accepted)).count();
    if failures.len() < solved.count()
        || 2 * right <= easy.len()
        || easy.iter().any(|it| it.is(verdict))
    {
        return None;
    }
    let message = format!(
        "It probably overlooks a start that is the goal: {verdict} on {}, but right on {} that \
         come next in depth.",
        share(failures.len(), failures.len(), "such board"),
        share(right, easy.len(), "board"),
    );
    Some(Finding::new(message, failures))
}

pub fn no_parity_check(survey: &Survey<'_>) -> Option<Finding> {
    // A search may also end by running out of boards or stack, and then crash or print nothing.
    let searched_in_vain = |attempt: &Attempt| {
        let has_no_answer = attempt.is_stopped()
            || [Verdict::Crash, Verdict::Unreadable].contains(&attempt.result.verdict);
        !attempt.result.solvable
            && has_no_answer
            && !attempt.was_right_before_the_end()
            && survey.has_searched(attempt)
    };
    let failures = survey.failures(searched_in_vain);
    let unsolvable = survey.open().filter(|it| !it.result.solvable);
    let knows_at_once = |it: &Attempt| it.is(Verdict::Accepted) && !survey.has_searched(it);
    let works = survey.all().any(Attempt::has_answered);
    let (tried, known) = (unsolvable.clone().count(), unsolvable.filter(|it| knows_at_once(it)));
    // A false `no answer` on an easy board points to a test that is there, but wrong.
    let refuses = survey
        .open()
        .any(|it| it.is(Verdict::FalseNoAnswer) && it.depth().is_some_and(|depth| depth <= 4));
    if !works || refuses || failures.len() <= known.count() {
        return None;
    }
    let message = format!(
        "It probably has no parity test: on {} it searched until it was stopped or broke down.",
        share(failures.len(), tried, "unsolvable board")
    );
    Some(Finding::new(message, failures))
}
