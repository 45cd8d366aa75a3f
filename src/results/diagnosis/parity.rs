//! Solvability tests that are wrong. Each known one predicts which boards a program refuses.

use super::survey::{Attempt, Finding, Survey, count_boards};
use crate::puzzle::{Board, Parity, Puzzle};
use crate::verdict::Verdict;

/// What a test counts on a board.
#[derive(Clone, Copy)]
enum Count {
    Inversions,
    WithRow,
    WithBlank,
}

/// What the start's count must be like to pass.
#[derive(Clone, Copy)]
enum Wanted {
    Even,
    Odd,
    AsTheGoal,
    UnlikeTheGoal,
}

#[derive(Clone, Copy)]
struct Test(Count, Wanted);

impl Test {
    fn refuses(self, puzzle: &Puzzle) -> bool {
        let is_odd = |board: &Board| {
            let more = match self.0 {
                Count::Inversions => 0,
                Count::WithRow => board.size().locate(board.blank()).0,
                Count::WithBlank => board.blank(),
            };
            (Parity::of(board).inversions + more) % 2 == 1
        };
        is_odd(puzzle.start())
            != match self.1 {
                Wanted::Even => false,
                Wanted::Odd => true,
                Wanted::AsTheGoal => is_odd(puzzle.goal()),
                Wanted::UnlikeTheGoal => !is_odd(puzzle.goal()),
            }
    }

    fn describe(self) -> String {
        let counted = match self.0 {
            Count::Inversions => "inversions",
            Count::WithRow => "inversions plus the blank's row (from 0)",
            Count::WithBlank => "inversions, with the blank as a tile,",
        };
        let refused = match self.1 {
            Wanted::Even => "are odd, whatever the goal",
            Wanted::Odd => "are even, whatever the goal",
            Wanted::AsTheGoal => "differ in parity from the goal's",
            Wanted::UnlikeTheGoal => "agree in parity with the goal's",
        };
        format!("whose {counted} {refused}")
    }
}

pub fn wrong_parity(survey: &Survey<'_>) -> Option<Finding> {
    survey.open().find(|it| it.is(Verdict::FalseNoAnswer))?;
    let wanted = [Wanted::Even, Wanted::Odd, Wanted::AsTheGoal, Wanted::UnlikeTheGoal];
    let counts = [Count::Inversions, Count::WithRow, Count::WithBlank];
    let tests = counts.into_iter().flat_map(|count| wanted.map(|wanted| Test(count, wanted)));
    let fitting = tests.filter_map(|test| Some((refusals(survey, test)?, test)));
    // Of tests that fit equally well, the first is the plainest.
    let (refused, test) = fitting.rev().max_by_key(|&(refused, _)| refused)?;
    let message = format!(
        "Its solvability test is probably wrong: `no answer` on all {} that can be solved but {}.",
        count_boards(refused),
        test.describe()
    );
    let is_its_doing = |attempt: &Attempt| match test.refuses(&attempt.puzzle) {
        true => attempt.is(Verdict::FalseNoAnswer),
        false => !attempt.result.solvable,
    };
    Some(Finding::new(message, survey.failures(is_its_doing)))
}

/// How many solvable boards the test refuses, if the program behaves as one with this test would,
/// and as one that merely gives up on deep boards would not.
fn refusals(survey: &Survey<'_>, test: Test) -> Option<usize> {
    let searched = survey.open().filter(|it| !it.is_solved_already());
    let (refused, passed): (Vec<_>, Vec<_>) = searched.partition(|it| test.refuses(&it.puzzle));
    let refused: Vec<_> = refused.into_iter().filter(|it| it.result.solvable).collect();
    if refused.len() < 3 || !refused.iter().all(|it| it.is(Verdict::FalseNoAnswer)) {
        return None;
    }
    let shallowest = refused[0].depth()?;
    let answered = passed.iter().filter(|it| it.has_answered());
    let deepest_answer = answered.filter_map(|it| it.depth()).max();
    let is_no_cap = match deepest_answer {
        // A cap on nodes blurs over a few depths, and lets a few boards fit a test by chance.
        Some(deepest) => {
            let below = refused.iter().filter(|it| it.depth().is_some_and(|it| it < deepest));
            let other_refusals = passed.iter().filter(|it| it.is(Verdict::FalseNoAnswer));
            let first_other = other_refusals.filter_map(|it| it.depth()).min();
            first_other.is_none_or(|depth| depth > shallowest + 2)
                && (shallowest <= 4 && deepest > shallowest || below.count() >= 6)
        }
        None => shallowest <= 4 && passed.iter().any(|it| survey.has_searched(it)),
    };
    is_no_cap.then_some(refused.len())
}
