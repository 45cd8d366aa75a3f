//! Shares a number of cases among the kinds of boards.

use std::collections::HashSet;

use super::Goals;
use super::atlas::{Atlas, Sample};
use super::dice::Dice;
use super::sections::{self, Section};
use super::traps::traps;
use crate::puzzle::{Board, Puzzle};

/// More would only repeat what these catch.
const MAX_TRAPS: usize = 60;
/// A small puzzle runs out of new boards.
const DRAWS_FOR_A_BOARD: usize = 20;

/// The boards of a suite, each puzzle once.
pub struct Plan {
    pub(super) main_goal: Board,
    pub(super) sections: Vec<Section>,
}

impl Plan {
    /// `count` cases, or fewer where the puzzle is too small for that.
    pub fn new(goals: &Goals, seed: u64, count: usize, threads: usize) -> Plan {
        let dice = &mut Dice::new(seed);
        let atlases = Atlas::of_each(goals, dice, threads);
        let mut plan = Plan { main_goal: atlases[0].goal().clone(), sections: Vec::new() };
        staples(&atlases, dice).into_iter().for_each(|section| plan.add(section));

        let room = count.saturating_sub(plan.cases()).max(count / 4).min(MAX_TRAPS);
        let traps = traps(&atlases, room, dice, threads);
        plan.thin_out(count - traps.len());
        plan.add(sections::traps(traps));

        let (room, mut taken) = (count - plan.cases(), plan.puzzles());
        let draws = random_samples(&atlases, dice).take(room * DRAWS_FOR_A_BOARD);
        let new = draws.filter(|sample| taken.insert(sample.puzzle.clone()));
        plan.add(sections::random(new.take(room).collect()));
        plan.sections.retain(|section| !section.entries.is_empty());
        plan
    }

    pub fn cases(&self) -> usize {
        self.sections.iter().map(|section| section.entries.len()).sum()
    }

    fn puzzles(&self) -> HashSet<Puzzle> {
        let entries = self.sections.iter().flat_map(|section| &section.entries);
        entries.map(|entry| entry.sample.puzzle.clone()).collect()
    }

    fn add(&mut self, mut section: Section) {
        let mut taken = self.puzzles();
        section.entries.retain(|entry| taken.insert(entry.sample.puzzle.clone()));
        self.sections.push(section);
    }

    /// Leaves `count` cases at most. The largest sections give way, and each keeps an even
    /// spread that ends with its last case.
    fn thin_out(&mut self, count: usize) {
        let mut shares: Vec<usize> = self.sections.iter().map(|it| it.entries.len()).collect();
        for _ in count..self.cases() {
            shares.iter_mut().max().into_iter().for_each(|largest| *largest -= 1);
        }
        for (section, share) in self.sections.iter_mut().zip(shares) {
            let (all, mut seen) = (section.entries.len(), 0);
            section.entries.retain(|_| {
                seen += 1;
                seen * share / all > (seen - 1) * share / all
            });
        }
    }
}

/// The sections that need no models. An earlier one keeps a board that two have.
pub(super) fn staples(atlases: &[Atlas], dice: &mut Dice) -> [Section; 5] {
    let first_moves = sections::first_moves(atlases, dice);
    let mut ladder = sections::ladder(&atlases[0], dice);
    // A rung that is also a first move is drawn again, so that neither section has a gap.
    let is_free = |sample: &Sample| first_moves.entries.iter().all(|it| it.sample != *sample);
    for rung in ladder.entries.iter_mut().filter(|rung| !is_free(&rung.sample)) {
        let draws = (0..DRAWS_FOR_A_BOARD).map(|_| atlases[0].exactly(rung.sample.depth?, dice));
        if let Some(sample) = draws.flatten().find(is_free) {
            rung.sample = sample;
        }
    }
    [
        ladder,
        sections::unsolvable(atlases, dice),
        sections::solved(atlases),
        first_moves,
        sections::goals(&atlases[1..], dice),
    ]
}

/// Random solvable boards without end, of each goal and depth alike.
pub(super) fn random_samples(atlases: &[Atlas], dice: &mut Dice) -> impl Iterator<Item = Sample> {
    atlases.iter().cycle().filter_map(|atlas| atlas.within(1 + dice.below(atlas.deepest()), dice))
}
