//! The suite as one submission's override changes it: stand-ins for its goal, or another answer.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use tile_core::parallel::{self, lock};
use tile_core::puzzle::Board;
use tile_core::sampling::{DepthIndex, DepthSample, mirror_images, stand_in};
use tile_core::verdict::{Optimum, Verdict};
use tile_reader::Note;
use tile_runner::digest;

use crate::judge::{SolvedCase, SolvedSuite};
use crate::lab::overrides::RunKeys;
use crate::lab::suite::{Case, Stated};
use crate::record::CaseResult;

/// A board that is one move from the goal needs no search.
const LEAST_OWN_DEPTH: usize = 2;

/// The suites that were made so far, by a digest of their keys. Students share them.
#[derive(Default)]
pub struct ChangedSuites(Mutex<HashMap<String, Arc<OnceLock<Arc<SolvedSuite>>>>>);

impl SolvedSuite {
    /// The goal of most cases, and of equals the earliest.
    pub fn commonest_goal(&self) -> Option<&Board> {
        let mut counts = BTreeMap::<&Board, usize>::new();
        let goals = self.solved_cases.iter().map(|solved| solved.case.puzzle.goal());
        goals.clone().for_each(|goal| *counts.entry(goal).or_default() += 1);
        goals.rev().max_by_key(|goal| counts[goal])
    }

    /// The suite with these keys, if they change anything. Its cases keep their ids and order.
    pub fn changed_by(&self, keys: &RunKeys) -> Option<Arc<SolvedSuite>> {
        let RunKeys { goal, answer, start, .. } = keys.clone();
        let keys = &RunKeys { goal, answer, start, ..RunKeys::default() };
        if *keys == RunKeys::default() {
            return None;
        }
        let slot = lock(&self.changed_suites.0).entry(digest::of(keys)).or_default().clone();
        Some(slot.get_or_init(|| Arc::new(self.make_changed(keys))).clone())
    }

    fn make_changed(&self, keys: &RunKeys) -> SolvedSuite {
        let replaced_goal = self.commonest_goal();
        let own_goal = replaced_goal.zip(keys.goal.as_ref()).and_then(|(replaced, own)| {
            own.board(Some(replaced.size())).ok().filter(|own| own != replaced)
        });
        let index = own_goal.map(|goal| DepthIndex::new("own", &goal));
        let changed = |solved: &SolvedCase| {
            let mut case = solved.case.clone();
            keys.apply_to(Arc::make_mut(&mut case.settings));
            // A board that takes a search can be traded for one of the program's own that is as deep.
            if let Some(depth @ 1..) = solved.optimum.moves().filter(|_| keys.start.is_some()) {
                let settings = Arc::make_mut(&mut case.settings);
                (settings.has_own_start, settings.min_depth) = (true, depth.max(LEAST_OWN_DEPTH));
            }
            match index.as_ref().filter(|_| Some(case.puzzle.goal()) == replaced_goal) {
                Some(index) => self.solve(with_stand_in(case, &solved.optimum, index)),
                None => SolvedCase { case, optimum: solved.optimum.clone() },
            }
        };
        self.with_cases(parallel::map(self.options.jobs, &self.solved_cases, changed))
    }

    /// Records in `results`, which were judged on `changed`, how that differs from this suite.
    pub fn mark_changes(&self, changed: &SolvedSuite, keys: &RunKeys, results: &mut [CaseResult]) {
        let pairs = self.solved_cases.iter().zip(&changed.solved_cases);
        for ((original, judged), result) in pairs.zip(results) {
            let puzzle = &judged.case.puzzle;
            if puzzle.goal() != original.case.puzzle.goal() {
                result.start.get_or_insert_with(|| puzzle.start().clone());
                result.goal = Some(puzzle.goal().clone());
                if !judged.case.settings.has_own_start && !is_as_deep(judged, original) {
                    result.add_note(Note::ShallowStandIn);
                }
                if result.verdict != Verdict::Accepted && !keys.start.is_some() {
                    let remark = format!(
                        "The program has its own goal, so it was given {} in this case's place.",
                        puzzle.start()
                    );
                    result.evidence.remarks.push(remark);
                }
            }
            if keys.is_adapted == Some(true) {
                result.add_note(Note::Adapted);
            }
        }
    }
}

fn is_as_deep(stand_in: &SolvedCase, original: &SolvedCase) -> bool {
    let depth = |solved: &SolvedCase| match solved.optimum {
        Optimum::Unproven { stated, .. } => stated,
        ref optimum => optimum.moves(),
    };
    let puzzle = &stand_in.case.puzzle;
    match original.optimum {
        // Only a mirror image is sure to match a depth that nobody knows.
        Optimum::Unproven { stated: None, .. } => {
            mirror_images(&original.case.puzzle, puzzle.goal()).contains(puzzle.start())
        }
        _ => depth(stand_in) >= depth(original),
    }
}

fn with_stand_in(case: Case, optimum: &Optimum, index: &DepthIndex) -> Case {
    let (depth, is_exact) = match *optimum {
        Optimum::Proven(ref path) => (Some(path.len()), true),
        Optimum::Unsolvable => (None, true),
        Optimum::Unproven { at_least, stated } => (stated.or(Some(at_least)), stated.is_some()),
    };
    let hash = blake3::hash(case.puzzle.start().tiles());
    let seed = u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"));
    let chosen = stand_in(&DepthSample { puzzle: case.puzzle.clone(), depth }, index, seed);
    let optimal = chosen.depth.filter(|_| is_exact).map(Stated::Moves);
    Case { puzzle: chosen.puzzle, optimal, ..case }
}
