//! The state of a best-first search, which leaves the choice of the next board to its caller.

use super::board_set::{BoardSet, Neighbours};
use super::measure::CostTable;
use super::{Measure, Scored, SearchRules};
use crate::puzzle::Puzzle;

/// What a search takes the least of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    G,
    F,
    /// That of a greedy search, which no case asks for.
    H,
}

/// What is known of a board that has been generated.
#[derive(Clone, Copy, Debug)]
pub struct Generated {
    /// The fewest moves by which it has been reached.
    pub g: usize,
    pub h: usize,
    pub parent: Option<usize>,
    pub expansion: Option<Expansion>,
}

#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub step: usize,
    pub g: usize,
}

pub struct Frontier {
    pub boards: BoardSet,
    /// One for each of `boards`.
    pub generated: Vec<Generated>,
    priority: Priority,
    costs: CostTable,
    neighbours: Neighbours,
    /// For each priority, how many boards wait with it.
    waiting: Vec<usize>,
}

impl Priority {
    pub fn of(rules: &SearchRules) -> Priority {
        if rules.guide().is_some() { Priority::F } else { Priority::G }
    }

    fn value(self, board: &Generated) -> usize {
        match self {
            Priority::G => board.g,
            Priority::F => board.g + board.h,
            Priority::H => board.h,
        }
    }
}

impl Frontier {
    /// Holds the start alone, as board 0.
    pub fn new(puzzle: &Puzzle, measure: Measure, priority: Priority) -> Frontier {
        let costs = CostTable::new(measure, puzzle.goal());
        let mut boards = BoardSet::new(puzzle.size());
        boards.add(puzzle.start().tiles());
        let h = costs.h(puzzle.start().tiles());
        let start = Generated { g: 0, h, parent: None, expansion: None };
        let mut waiting = Vec::new();
        *count_at(&mut waiting, priority.value(&start)) += 1;
        let neighbours = Neighbours::new(puzzle.size());
        Frontier { boards, generated: vec![start], priority, costs, neighbours, waiting }
    }

    pub fn priority(&self, number: usize) -> usize {
        self.priority.value(&self.generated[number])
    }

    pub fn has_least_priority(&self, number: usize) -> bool {
        self.waiting.iter().take(self.priority(number)).all(|&count| count == 0)
    }

    pub fn len(&self) -> usize {
        self.waiting.iter().sum()
    }

    pub fn scored(&self, number: usize) -> Scored {
        let Generated { g, h, .. } = self.generated[number];
        Scored { board: self.boards.board(number), g, h }
    }

    /// The first `count` of the waiting boards, from the least priority.
    pub fn best(&self, count: usize) -> Vec<Scored> {
        let is_waiting = |&number: &usize| self.generated[number].expansion.is_none();
        let mut numbers = Vec::from_iter((0..self.generated.len()).filter(is_waiting));
        numbers.sort_by_key(|&number| self.priority(number));
        numbers.into_iter().take(count).map(|number| self.scored(number)).collect()
    }

    /// Expands a board. `on_queued` gets each child that is new, or waits with a lesser g now.
    pub fn expand(
        &mut self,
        number: usize,
        step: usize,
        mut on_queued: impl FnMut(usize, &Generated),
    ) {
        let Frontier { boards, generated, priority, costs, neighbours, waiting } = self;
        let board = &mut generated[number];
        if board.expansion.replace(Expansion { step, g: board.g }).is_none() {
            waiting[priority.value(board)] -= 1;
        }
        let (g, parent) = (board.g + 1, Some(number));
        neighbours.of(boards.tiles(number)).for_each(|tiles| {
            let number = boards.add(tiles);
            match generated.get_mut(number) {
                None => generated.push(Generated { g, h: costs.h(tiles), parent, expansion: None }),
                Some(known) if g >= known.g => return,
                Some(known) if known.expansion.is_some() => return known.g = g,
                Some(known) => {
                    waiting[priority.value(known)] -= 1;
                    *known = Generated { g, parent, ..*known };
                }
            }
            *count_at(waiting, priority.value(&generated[number])) += 1;
            on_queued(number, &generated[number]);
        });
    }
}

fn count_at(counts: &mut Vec<usize>, index: usize) -> &mut usize {
    if counts.len() <= index {
        counts.resize(index + 1, 0);
    }
    &mut counts[index]
}
