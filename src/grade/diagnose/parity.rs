//! Solvability tests that are wrong. Each known one predicts which boards a program refuses.

use tile_core::puzzle::{Board, Parity, Puzzle};
use tile_core::verdict::Verdict;

use super::survey::{Attempt, Explanation, Survey};
use crate::words::counted;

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
struct ParityTest(Count, Wanted);

impl ParityTest {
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

pub fn wrong_parity(survey: &Survey<'_>) -> Option<Explanation> {
    survey.open().find(|attempt| attempt.is(Verdict::FalseNoAnswer))?;
    let wanted = [Wanted::Even, Wanted::Odd, Wanted::AsTheGoal, Wanted::UnlikeTheGoal];
    let counts = [Count::Inversions, Count::WithRow, Count::WithBlank];
    let tests = counts.into_iter().flat_map(|count| wanted.map(|wanted| ParityTest(count, wanted)));
    let fitting = tests.filter_map(|test| Some((refusals(survey, test)?, test)));
    // Of tests that fit equally well, the first is the plainest.
    let (refused, test) = fitting.rev().max_by_key(|&(refused, _)| refused)?;
    let message = format!(
        "Its solvability test is probably wrong: `no answer` on all {} that can be solved but {}.",
        counted(refused, "board"),
        test.describe()
    );
    let is_its_doing = |attempt: &Attempt| {
        if test.refuses(&attempt.puzzle) {
            attempt.is(Verdict::FalseNoAnswer)
        } else {
            !attempt.result.solvable
        }
    };
    Some(Explanation::new(message, survey.failures(is_its_doing)))
}

/// How many solvable boards the test refuses, if the program behaves as one with this test would,
/// and as one that merely gives up on deep boards would not.
fn refusals(survey: &Survey<'_>, test: ParityTest) -> Option<usize> {
    let searched = survey.open().filter(|attempt| !attempt.is_solved_already());
    let (refused, passed): (Vec<_>, Vec<_>) =
        searched.partition(|attempt| test.refuses(&attempt.puzzle));
    let refused: Vec<_> = refused.into_iter().filter(|attempt| attempt.result.solvable).collect();
    if refused.len() < 3 || !refused.iter().all(|attempt| attempt.is(Verdict::FalseNoAnswer)) {
        return None;
    }
    let shallowest = refused[0].depth()?;
    let answered = passed.iter().filter(|attempt| attempt.has_answered());
    let deepest_answer = answered.filter_map(|attempt| attempt.depth()).max();
    let is_no_cap = match deepest_answer {
        // A cap on nodes blurs over a few depths, and lets a few boards fit a test by chance.
        Some(deepest) => {
            let below = refused
                .iter()
                .filter(|attempt| attempt.depth().is_some_and(|attempt| attempt < deepest));
            let other_refusals = passed.iter().filter(|attempt| attempt.is(Verdict::FalseNoAnswer));
            let first_other = other_refusals.filter_map(|attempt| attempt.depth()).min();
            first_other.is_none_or(|depth| depth > shallowest + 2)
                && (shallowest <= 4 && deepest > shallowest || below.count() >= 6)
        }
        // A search that finds something on an unsolvable board has another goal.
        None => {
            let searched_in_vain =
                |attempt: &&Attempt| survey.has_searched(attempt) && attempt.result.moves.is_none();
            // A program that refuses the other solvable boards too does not go by this test.
            let refuses_others = passed.iter().any(|attempt| attempt.is(Verdict::FalseNoAnswer));
            shallowest <= 4 && !refuses_others && passed.iter().any(searched_in_vain)
        }
    };
    is_no_cap.then_some(refused.len())
}
