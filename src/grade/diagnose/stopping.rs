//! Programs that miss the moment to stop.

use tile_core::verdict::Verdict;

use super::survey::{Attempt, Explanation, Survey, share};

/// How many of the shallowest boards show whether a program works at all.
const EASY_BOARDS: usize = 5;

pub fn never_exits(survey: &Survey<'_>) -> Option<Explanation> {
    let lingering = survey.failures(|attempt| {
        attempt.is_stopped() && attempt.was_right_before_the_end() || takes_it_back(attempt)
    });
    // A slow program, too, may print its answer just before the limit, but only on a deep board.
    let last = lingering.iter().rfind(|attempt| attempt.result.solvable).or(lingering.last())?;
    let tried = survey.all().take(last.place + 1).count();
    let so_far = lingering.iter().filter(|attempt| attempt.place <= last.place).count();
    let ends_otherwise =
        survey.all().any(|attempt| attempt.depth().is_some() && attempt.is(Verdict::Accepted));
    let is_the_habit = !ends_otherwise || 2 * so_far > tried && !last.is_solved_already();
    let end = if last.is_stopped() { "had to be stopped" } else { "`no answer`" };
    let message = format!(
        "It probably goes on after it has answered: on {} that it ran on, it printed its answer \
         and then {end}.",
        share(lingering.len(), survey.all().count(), "board")
    );
    is_the_habit.then(|| Explanation::new(message, lingering))
}

/// Whether the goal is followed by `no answer`, as when a search goes on until no board is left.
fn takes_it_back(attempt: &Attempt<'_>) -> bool {
    let printed = attempt.result.printed.as_ref();
    attempt.is(Verdict::Unreadable) && printed.is_some_and(|printed| printed.takes_back_goal)
}

pub fn start_is_goal(survey: &Survey<'_>) -> Option<Explanation> {
    let solved = survey.open().filter(|attempt| attempt.is_solved_already());
    let failures = survey.failures(Attempt::is_solved_already);
    let verdict = failures.first()?.result.verdict;
    let easy: Vec<_> =
        survey.open().filter(|attempt| attempt.depth().is_some()).take(EASY_BOARDS).collect();
    let right = easy.iter().filter(|attempt| attempt.is(Verdict::Accepted)).count();
    if failures.len() < solved.count()
        || 2 * right <= easy.len()
        || easy.iter().any(|attempt| attempt.is(verdict))
    {
        return None;
    }
    let message = format!(
        "It probably overlooks a start that is the goal: {verdict} on {}, but right on {} that \
         come next in depth.",
        share(failures.len(), failures.len(), "such board"),
        share(right, easy.len(), "board"),
    );
    Some(Explanation::new(message, failures))
}

pub fn no_parity_check(survey: &Survey<'_>) -> Option<Explanation> {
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
    let unsolvable = survey.open().filter(|attempt| !attempt.result.solvable);
    let knows_at_once =
        |attempt: &Attempt| attempt.is(Verdict::Accepted) && !survey.has_searched(attempt);
    let works = survey.all().any(Attempt::has_answered);
    let (tried, known) =
        (unsolvable.clone().count(), unsolvable.filter(|attempt| knows_at_once(attempt)));
    // A false `no answer` on an easy board points to a test that is there, but wrong.
    let refuses = survey.open().any(|attempt| {
        attempt.is(Verdict::FalseNoAnswer) && attempt.depth().is_some_and(|depth| depth <= 4)
    });
    if !works || refuses || failures.len() <= known.count() {
        return None;
    }
    let message = format!(
        "It probably has no parity test: on {} it searched, and gave no answer that could be read.",
        share(failures.len(), tried, "unsolvable board")
    );
    Some(Explanation::new(message, failures))
}

/// A lab's starter code does this until its search is written.
pub fn makes_no_move(survey: &Survey<'_>) -> Option<Explanation> {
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
    let message = format!(
        "It prints the start and makes no move on {}.",
        share(unsolved.len(), unsolved.len(), "unsolved board")
    );
    Some(Explanation::new(message, unsolved))
}
