//! Shares a number of cases among the kinds of boards.

use std::collections::HashSet;

use tile_core::puzzle::{Board, Puzzle};
use tile_core::sampling::{DepthIndex, DepthSample, SeededRng};
use tile_runner::digest;

use super::Goals;
use super::sections::{self, CaseGroup};
use super::traps::traps;

/// More would only repeat what these catch.
const MAX_TRAPS: usize = 60;
/// A small puzzle runs out of new boards.
const DRAWS_FOR_A_BOARD: usize = 20;
const SECRET_NAME_DIGITS: usize = 12;

/// The boards of a suite, each puzzle once.
pub struct Plan {
    pub(super) main_goal: Board,
    pub(super) sections: Vec<CaseGroup>,
}

impl Plan {
    /// `count` cases, or fewer where the puzzle is too small for that.
    pub fn new(goals: &Goals, seed: u64, count: usize, threads: usize) -> Plan {
        Plan::avoiding(&HashSet::new(), goals, seed, count, threads)
    }

    /// A plan that has none of the `avoided` puzzles.
    pub fn avoiding(
        avoided: &HashSet<Puzzle>,
        goals: &Goals,
        seed: u64,
        count: usize,
        threads: usize,
    ) -> Plan {
        let rng = &mut SeededRng::new(seed);
        let depth_indexes = goals.depth_indexes(rng, threads);
        let mut plan = Plan { main_goal: depth_indexes[0].goal().clone(), sections: Vec::new() };
        for section in basic_sections(&depth_indexes, rng) {
            plan.add(section, avoided);
        }

        let room = count.saturating_sub(plan.cases()).max(count / 4).min(MAX_TRAPS);
        let traps = traps(&depth_indexes, room, rng, threads);
        plan.thin_out(count - traps.len());
        plan.add(sections::traps(traps), avoided);

        let (room, mut taken) = (count - plan.cases(), plan.taken(avoided));
        let draws = random_samples(&depth_indexes, rng).take(room * DRAWS_FOR_A_BOARD);
        let new = draws.filter(|sample| taken.insert(sample.puzzle.clone()));
        plan.add(sections::random(new.take(room).collect()), avoided);
        plan.sections.retain(|section| !section.entries.is_empty());
        plan
    }

    pub fn cases(&self) -> usize {
        self.sections.iter().map(|section| section.entries.len()).sum()
    }

    /// Each case's id and board.
    pub fn samples(&self) -> impl Iterator<Item = (String, &DepthSample)> {
        self.sections.iter().flat_map(|section| {
            let entries = section.entries.iter();
            entries.map(|entry| (format!("{}/{}", section.name, entry.name), &entry.sample))
        })
    }

    /// The same boards in one list, with names that only the `seed` gives and in the order of those
    /// names. Each board's description has the id that told its kind.
    pub fn with_secret_names(self, seed: u64) -> Plan {
        let mut entries = Vec::new();
        for section in self.sections {
            for mut entry in section.entries {
                let kind = format!("{}/{}", section.name, entry.name);
                entry.name = format!("h{}", &digest::of((seed, &kind))[..SECRET_NAME_DIGITS]);
                entry.description = Some(match entry.description {
                    Some(description) => format!("{kind}. {description}"),
                    None => kind,
                });
                entries.push(entry);
            }
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        let purpose = "The names are random, so that a typed answer cannot guess one.";
        Plan { sections: vec![CaseGroup { name: "boards", purpose, entries }], ..self }
    }

    /// The puzzles that cannot be added.
    fn taken(&self, avoided: &HashSet<Puzzle>) -> HashSet<Puzzle> {
        self.samples().map(|(_, sample)| &sample.puzzle).chain(avoided).cloned().collect()
    }

    fn add(&mut self, mut section: CaseGroup, avoided: &HashSet<Puzzle>) {
        let mut taken = self.taken(avoided);
        section.entries.retain(|entry| taken.insert(entry.sample.puzzle.clone()));
        self.sections.push(section);
    }

    /// Leaves `count` cases at most. The largest sections shrink first, and each keeps an even
    /// spread that ends with its last case.
    fn thin_out(&mut self, count: usize) {
        let mut shares: Vec<usize> =
            self.sections.iter().map(|section| section.entries.len()).collect();
        for _ in count..self.cases() {
            if let Some(largest) = shares.iter_mut().max() {
                *largest -= 1;
            }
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

/// The sections that need no faulty search. An earlier one keeps a board that two have.
pub fn basic_sections(depth_indexes: &[DepthIndex], rng: &mut SeededRng) -> [CaseGroup; 5] {
    let first_moves = sections::first_moves(depth_indexes, rng);
    let mut ladder = sections::ladder(&depth_indexes[0], rng);
    // A board of the ladder that is also among the first moves is drawn again, so that neither section has a gap.
    let is_free =
        |sample: &DepthSample| first_moves.entries.iter().all(|entry| entry.sample != *sample);
    for entry in ladder.entries.iter_mut().filter(|entry| !is_free(&entry.sample)) {
        let draws =
            (0..DRAWS_FOR_A_BOARD).map(|_| depth_indexes[0].exactly(entry.sample.depth?, rng));
        if let Some(sample) = draws.flatten().find(is_free) {
            entry.sample = sample;
        }
    }
    [
        ladder,
        sections::unsolvable(depth_indexes, rng),
        sections::solved(depth_indexes),
        first_moves,
        sections::goals(&depth_indexes[1..], rng),
    ]
}

/// Random solvable boards without end, of each goal and depth alike.
pub fn random_samples(
    depth_indexes: &[DepthIndex],
    rng: &mut SeededRng,
) -> impl Iterator<Item = DepthSample> {
    depth_indexes
        .iter()
        .cycle()
        .filter_map(|depth_index| depth_index.within(1 + rng.below(depth_index.deepest()), rng))
}
