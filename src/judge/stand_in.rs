//! The suite as one submission's override changes it. A program with a goal of its own gets a
//! stand-in for each case: a board that is as far from that goal.

use std::borrow::Cow;
use std::sync::Arc;

use tile_core::puzzle::{Board, Puzzle};
use tile_core::sampling::{DepthIndex, DepthSample, mirror_images, stand_in};
use tile_core::verdict::{Optimum, Verdict};
use tile_reader::Note;

use super::solved::{Memo, SolvedCase, SolvedSuite, solver};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::{Case, Stated};
use crate::record::CaseResult;
use crate::texts::text;

/// A board that is one move from the goal needs no search.
const LEAST_CHOSEN_DEPTH: usize = 2;

/// Returns the suite with the override's keys. Its cases keep their ids and their order.
pub fn with_keys<'a>(suite: &'a SolvedSuite, keys: &RunKeys) -> Cow<'a, SolvedSuite> {
    let (main, flags) = (keys.main.clone(), keys.flags.clone());
    if *keys == (RunKeys { main, flags, ..RunKeys::default() }) {
        return Cow::Borrowed(suite);
    }
    let replaced_goal = suite.commonest_goal();
    let indexes = Memo::new();
    Cow::Owned(suite.with_each_case(|solved| {
        let keys = keys.for_case(&solved.case.id);
        let new_goal = replaced_goal.zip(keys.goal.as_ref()).and_then(|(replaced, new)| {
            new.board(Some(replaced.size())).ok().filter(|new| new != replaced)
        });
        let changed = solved.with_settings(|settings| {
            keys.apply_to(settings);
            // With `start: any`, the program's board must be as deep as the case's board.
            if let Some(depth @ 1..) = solved.optimum.moves().filter(|_| keys.start.is_some()) {
                (settings.has_own_start, settings.min_depth) =
                    (true, depth.max(LEAST_CHOSEN_DEPTH));
            }
        });
        match new_goal.as_ref().filter(|_| Some(solved.case.puzzle.goal()) == replaced_goal) {
            Some(goal) => stand_in_for(changed, goal, &indexes),
            None => changed,
        }
    }))
}

/// Returns the case with a board for the new `goal`. That goal's index is built only if needed.
fn stand_in_for(
    solved: SolvedCase,
    goal: &Board,
    indexes: &Memo<Board, Arc<DepthIndex>>,
) -> SolvedCase {
    // Choosing a stand-in takes many searches, and many students have the same goal.
    static CHOSEN: Memo<(Puzzle, Option<usize>, Board), DepthSample> = Memo::new();

    let (has_costs, SolvedCase { case, mut optimum }) = (solved.has_costs(), solved);
    if has_costs {
        optimum = Optimum::of(solver().solve(&case.puzzle, case.settings.max_nodes), None);
    }
    let (depth, is_exact) = match optimum {
        Optimum::Unproven { at_least, stated } => (stated.or(Some(at_least)), stated.is_some()),
        _ => (optimum.moves(), true),
    };
    let chosen = CHOSEN.get((case.puzzle.clone(), depth, goal.clone()), || {
        let hash = blake3::hash(case.puzzle.start().tiles());
        let seed = u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"));
        let index = indexes.get(goal.clone(), || DepthIndex::new("own", goal).into());
        stand_in(&DepthSample { puzzle: case.puzzle.clone(), depth }, &index, seed)
    });
    let optimal = chosen.depth.filter(|_| is_exact && !has_costs).map(Stated::Moves);
    SolvedCase::solve(Case { puzzle: chosen.puzzle, optimal, ..case })
}

/// Records in `results`, which were judged on `changed`, how that suite differs from `original`.
pub fn mark_changes(
    original: &SolvedSuite,
    changed: &SolvedSuite,
    keys: &RunKeys,
    results: &mut [CaseResult],
) {
    let pairs = original.solved_cases.iter().zip(&changed.solved_cases);
    for ((original, judged), result) in pairs.zip(results) {
        let keys = keys.for_case(&judged.case.id);
        let (start, goal) = (judged.case.puzzle.start(), judged.case.puzzle.goal());
        if goal != original.case.puzzle.goal() {
            result.start.get_or_insert_with(|| start.clone());
            result.goal = Some(goal.clone());
            if !judged.case.settings.has_own_start && !is_as_deep(judged, original) {
                result.add_note(Note::ShallowStandIn);
            }
            if result.verdict != Verdict::Accepted && keys.start.is_none() {
                let (locale, start) = (judged.case.settings.locale, start.to_string());
                result.evidence.remarks.push(text!(locale, "run-on-stand-in", start = start));
            }
        }
        if keys.is_adapted == Some(true) {
            result.add_note(Note::Adapted);
        }
    }
}

fn is_as_deep(stand_in: &SolvedCase, original: &SolvedCase) -> bool {
    let depth = |solved: &SolvedCase| solved.optimum.moves().or(solved.optimum.stated());
    let puzzle = &stand_in.case.puzzle;
    match original.optimum {
        // Only a mirror image is sure to match a depth that nobody knows.
        Optimum::Unproven { stated: None, .. } => {
            mirror_images(&original.case.puzzle, puzzle.goal()).contains(puzzle.start())
        }
        _ => depth(stand_in) >= depth(original),
    }
}
