//! Replays a trace on its own frontier.

use super::frontier::{Frontier, Generated, Priority};
use super::values::{self, claimed_g};
use super::{Measure, Misstep, SearchFinding, ShownBoard};
use crate::puzzle::Puzzle;

/// So many boards of the frontier are kept as evidence, which fit side by side in a terminal.
const BOARDS_KEPT: usize = 4;

/// One search that a trace may have come from.
#[derive(Clone, Copy)]
pub struct Replay<'a> {
    pub puzzle: &'a Puzzle,
    pub measure: Measure,
    pub priority: Priority,
    pub allows_repeats: bool,
}

impl Replay<'_> {
    /// `trace` begins at the start.
    pub fn check(&self, trace: &[ShownBoard<'_>]) -> Result<(), SearchFinding> {
        let mut frontier = Frontier::new(self.puzzle, self.measure, self.priority);
        let out_of_order = |frontier: &Frontier, step, misstep| SearchFinding::OutOfOrder {
            step,
            misstep,
            best: frontier.best(BOARDS_KEPT),
            waiting: frontier.len(),
        };
        for (step, shown) in trace.iter().enumerate() {
            let number = shown.board.and_then(|board| frontier.boards.find(board.tiles()));
            let Some((board, number)) = shown.board.zip(number) else {
                return Err(out_of_order(&frontier, step, Misstep::NotOnFrontier));
            };
            let is_goal = board == self.puzzle.goal();
            if !is_goal && let Some(misstep) = self.misstep(&frontier, number) {
                return Err(out_of_order(&frontier, step, misstep));
            }
            let known = frontier.generated[number];
            let g = self.g_of(shown, &known);
            values::check(step, board, shown.values, (g, known.h), self.measure)?;
            if is_goal && step + 1 == trace.len() {
                return Ok(());
            } else if is_goal {
                return Err(out_of_order(&frontier, step + 1, Misstep::AfterGoal));
            }
            frontier.expand(number, step, |_, _| ());
        }
        Err(SearchFinding::NotAtGoal { last_step: trace.len().saturating_sub(1) })
    }

    fn misstep(&self, frontier: &Frontier, number: usize) -> Option<Misstep> {
        let known = frontier.generated[number];
        match known.expansion {
            Some(_) if self.allows_repeats => None,
            // A* opens a board again when an inconsistent heuristic has led to it by a detour.
            Some(earlier) if earlier.g == known.g => {
                Some(Misstep::Repeats { earlier_step: earlier.step })
            }
            _ if frontier.has_least_priority(number) => None,
            _ => Some(Misstep::NotLeast(frontier.scored(number))),
        }
    }

    /// A repeated board may have come by any longer way, and all ways to it are odd or all even.
    fn g_of(&self, shown: &ShownBoard<'_>, known: &Generated) -> usize {
        let is_repeat = self.allows_repeats && known.expansion.is_some();
        let is_possible = |g: &usize| is_repeat && *g >= known.g && g % 2 == known.g % 2;
        claimed_g(shown.values, known.h).filter(is_possible).unwrap_or(known.g)
    }
}
