//! A best-first search whose caller chooses the next board. A student's trace is replayed on it, and
//! the model answer is one run of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::Write;

use super::board_set::{BoardSet, Neighbours, storable_boards};
use super::finding::{Misstep, SearchFinding, ShownBoard, check_values, claimed_g};
use super::rules::{Counted, Measure, Scored, SearchRules};
use crate::answer::Values;
use crate::heuristic::CostTable;
use crate::puzzle::{Board, Puzzle};

/// What a search takes the least of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    G,
    F,
    /// The priority of a greedy search, which no case asks for.
    H,
}

/// What is known of a board that has been generated.
#[derive(Clone, Copy, Debug)]
struct Generated {
    /// The fewest moves by which it has been reached.
    pub g: usize,
    pub h: usize,
    pub parent: Option<usize>,
    pub expansion: Option<Expansion>,
}

#[derive(Clone, Copy, Debug)]
struct Expansion {
    pub step: usize,
    pub g: usize,
}

/// The boards that a search has generated. Those that it has not expanded are *waiting*.
struct Frontier {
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
    fn new(puzzle: &Puzzle, measure: Measure, priority: Priority) -> Frontier {
        let costs = measure.costs(puzzle.goal());
        let mut boards = BoardSet::new(puzzle.size());
        boards.add(puzzle.start().tiles());
        let h = costs.h(puzzle.start().tiles());
        let start = Generated { g: 0, h, parent: None, expansion: None };
        let mut waiting = Vec::new();
        *count_at(&mut waiting, priority.value(&start)) += 1;
        let neighbours = Neighbours::new(puzzle.size());
        Frontier { boards, generated: vec![start], priority, costs, neighbours, waiting }
    }

    fn priority(&self, number: usize) -> usize {
        self.priority.value(&self.generated[number])
    }

    fn scored(&self, number: usize) -> Scored {
        let Generated { g, h, .. } = self.generated[number];
        Scored { board: self.boards.board(number), g, h }
    }

    /// Returns why this board may not be expanded next, if it may not.
    fn misstep(&self, number: usize) -> Option<Misstep> {
        let known = self.generated[number];
        // A* opens a board again when an inconsistent heuristic has led to it by a detour.
        if let Some(earlier) = known.expansion.filter(|earlier| earlier.g == known.g) {
            return Some(Misstep::Repeats { earlier_step: earlier.step });
        }
        let has_better = self.waiting.iter().take(self.priority(number)).any(|&count| count > 0);
        has_better.then(|| Misstep::NotLeast(self.scored(number)))
    }

    /// Returns the finding of a misstep, with the waiting boards of the least priority as evidence.
    fn out_of_order(&self, step: usize, misstep: Misstep) -> SearchFinding {
        let is_waiting = |&number: &usize| self.generated[number].expansion.is_none();
        let mut numbers = Vec::from_iter((0..self.generated.len()).filter(is_waiting));
        numbers.sort_by_key(|&number| self.priority(number));
        let best = numbers.iter().take(BOARDS_KEPT).map(|&number| self.scored(number)).collect();
        SearchFinding::OutOfOrder { step, misstep, best, waiting: self.waiting.iter().sum() }
    }

    /// Expands a board. `on_queued` gets each child that is new, or waits with a lesser g now.
    fn expand(&mut self, number: usize, step: usize, mut on_queued: impl FnMut(usize, &Generated)) {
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

/// How many boards of the frontier are kept as evidence. That many fit side by side in a terminal.
const BOARDS_KEPT: usize = 4;

/// Replays a trace, which begins at the start, as a search by this measure and priority.
pub fn check_trace(
    trace: &[ShownBoard<'_>],
    puzzle: &Puzzle,
    rules: &SearchRules,
    measure: Measure,
    priority: Priority,
) -> Result<(), SearchFinding> {
    let mut frontier = Frontier::new(puzzle, measure, priority);
    for (step, shown) in trace.iter().enumerate() {
        let number = shown.board.and_then(|board| frontier.boards.find(board.tiles()));
        let Some((board, number)) = shown.board.zip(number) else {
            return Err(frontier.out_of_order(step, Misstep::NotOnFrontier));
        };
        let (known, is_goal) = (frontier.generated[number], board == puzzle.goal());
        let is_repeat = rules.duplicates && known.expansion.is_some();
        if let Some(misstep) = frontier.misstep(number).filter(|_| !is_goal && !is_repeat) {
            return Err(frontier.out_of_order(step, misstep));
        }
        // A repeated board may have come by any longer way, and all ways to it are odd or all even.
        let is_possible = |g: &usize| is_repeat && *g >= known.g && g % 2 == known.g % 2;
        let g = claimed_g(shown.values, known.h).filter(is_possible).unwrap_or(known.g);
        check_values(step, board, shown.values, (g, known.h), measure)?;
        if is_goal && step + 1 == trace.len() {
            return Ok(());
        } else if is_goal {
            return Err(frontier.out_of_order(step + 1, Misstep::AfterGoal));
        }
        frontier.expand(number, step, |_, _| ());
    }
    Err(SearchFinding::NotAtGoal { last_step: trace.len().saturating_sub(1) })
}

/// A search that has reached the goal. It moves the blank left, up, right and down. Of boards with
/// one priority it takes the one with the least h, and then the oldest, as the textbook's figure does.
pub struct ModelSearch {
    frontier: Frontier,
    /// The numbers of the expanded boards, and then the goal's.
    order: Vec<usize>,
}

/// A board in a model's trace or tree.
pub struct ModelNode {
    pub board: Board,
    pub values: Values,
    /// Its parent's index, in a tree.
    pub parent: Option<usize>,
    /// Its place in the trace, if it has one.
    pub step: Option<usize>,
}

impl ModelSearch {
    /// Returns nothing if the goal is not reached within `max_nodes` boards, or as many as fit.
    pub fn run(puzzle: &Puzzle, rules: &SearchRules, max_nodes: u64) -> Option<ModelSearch> {
        let most = max_nodes.min(storable_boards(puzzle.size()) as u64 / 4);
        let mut frontier = Frontier::new(puzzle, rules.measures()[0], Priority::of(rules));
        let mut queue = BinaryHeap::from([Reverse((0, 0, 0))]);
        let mut order = Vec::new();
        while frontier.boards.len() as u64 <= most {
            let Reverse((_, _, number)) = queue.pop()?;
            if frontier.generated[number].expansion.is_some() {
                continue;
            }
            order.push(number);
            if frontier.boards.tiles(number) == puzzle.goal().tiles() {
                return Some(ModelSearch { frontier, order });
            }
            frontier.expand(number, order.len() - 1, |number, child| {
                queue.push(Reverse((child.g + child.h, child.h, number)));
            });
        }
        None
    }

    pub fn expanded(&self) -> usize {
        self.order.len() - 1
    }

    /// The boards that moves have led to, each counted once.
    pub fn generated(&self) -> usize {
        self.frontier.boards.len() - 1
    }

    pub fn count(&self, counted: Counted) -> usize {
        match counted {
            Counted::Expanded => self.expanded(),
            Counted::Generated => self.generated(),
        }
    }

    /// The length of the path that it found.
    pub fn moves(&self) -> usize {
        self.frontier.generated[self.order[self.expanded()]].g
    }

    /// The expanded boards in order, and then the goal.
    pub fn trace(&self) -> Vec<ModelNode> {
        let node = |(step, &number)| self.node(number, None, Some(step));
        self.order.iter().enumerate().map(node).collect()
    }

    /// Every generated board, each followed by all that descend from it.
    pub fn tree(&self) -> Vec<ModelNode> {
        let generated = &self.frontier.generated;
        let mut children = vec![Vec::new(); generated.len()];
        for (number, board) in generated.iter().enumerate() {
            if let Some(parent) = board.parent {
                children[parent].push(number);
            }
        }
        let (mut nodes, mut stack) = (Vec::new(), vec![(0, None)]);
        while let Some((number, parent)) = stack.pop() {
            stack.extend(children[number].iter().rev().map(|&child| (child, Some(nodes.len()))));
            let step = if self.order.last() == Some(&number) {
                Some(self.expanded())
            } else {
                generated[number].expansion.map(|expansion| expansion.step)
            };
            nodes.push(self.node(number, parent, step));
        }
        nodes
    }

    fn node(&self, number: usize, parent: Option<usize>, step: Option<usize>) -> ModelNode {
        let Generated { g, h, expansion, .. } = self.frontier.generated[number];
        let g = expansion.map_or(g, |expansion| expansion.g);
        let values = if self.frontier.priority == Priority::F {
            Values { g: Some(g.into()), h: Some(h.into()), f: Some((g + h).into()), f_terms: None }
        } else {
            Values { g: Some(g.into()), ..Values::default() }
        };
        ModelNode { board: self.frontier.boards.board(number), values, parent, step }
    }
}

/// A trace or a tree as an answer: a board to a line, and each child indented below its parent.
pub fn model_text(nodes: &[ModelNode]) -> String {
    let (mut text, mut indents) = (String::new(), Vec::new());
    for ModelNode { board, values, parent, .. } in nodes {
        let indent = parent.map_or(0, |parent| indents[parent] + 2);
        indents.push(indent);
        let _ = writeln!(text, "{:indent$}{board}  {values}", "");
    }
    text
}
