//! The boards that a right search may or must expand, and the check of a tree against them.

use std::collections::{BTreeSet, HashMap};

use super::board_set::{BoardSet, Neighbours, blank_cell, storable_boards};
use super::finding::{ExpandedRange, SearchFinding, ShownBoard, check_values, claimed_g};
use super::rules::{CountBlank, Measure, Scored, SearchRules};
use crate::heuristic::CostTable;
use crate::puzzle::{Board, Puzzle};

/// The boards that may be expanded, numbered from the start outwards.
pub struct Region {
    pub boards: BoardSet,
    pub optimum: usize,
    /// The heuristic that orders the search, without the blank.
    pub measure: Measure,
    /// A board may be expanded if its distance from the start and its h add up to at most this.
    pub may_up_to: usize,
    /// It must be expanded if they add up to less than this.
    must_below: usize,
    costs: CostTable,
    /// For each distance from the start, the number of boards that are at most so far.
    layer_ends: Vec<usize>,
}

impl Region {
    /// Returns nothing if there are more than `max_nodes` such boards, or more than fit in memory.
    ///
    /// The heuristic is consistent, so a shortest way to a board of the region never leaves it.
    /// A breadth-first search that stays inside therefore finds true distances.
    pub fn explore(
        puzzle: &Puzzle,
        rules: &SearchRules,
        optimum: usize,
        max_nodes: u64,
    ) -> Option<Region> {
        let (must_below, may_up_to) = match (rules.guide(), rules.blank_rule()) {
            (None, _) => (optimum.saturating_sub(1), optimum),
            (Some(_), CountBlank::False) => (optimum, optimum),
            (Some(_), _) => (optimum.saturating_sub(1), optimum + 1),
        };
        let most = max_nodes.min(storable_boards(puzzle.size()) as u64) as usize;
        let measure = Measure { heuristic: rules.guide(), counts_blank: false };
        let costs = measure.costs(puzzle.goal());
        let mut boards = BoardSet::new(puzzle.size());
        let mut neighbours = Neighbours::new(puzzle.size());
        boards.add(puzzle.start().tiles());
        let (mut layer, mut layer_ends) = (0..1, vec![1]);
        // Looking boards up takes most of the time, so the move back to a parent is left out.
        let mut parents_blanks = vec![blank_cell(puzzle.start().tiles())];
        for distance in 1..=may_up_to {
            let is_inside =
                |tiles: &[u8]| measure == Measure::ZERO || distance + costs.h(tiles) <= may_up_to;
            for (number, parents_blank) in layer.clone().zip(std::mem::take(&mut parents_blanks)) {
                let blank = blank_cell(boards.tiles(number));
                neighbours.of(boards.tiles(number)).for_each(|tiles| {
                    if tiles[parents_blank] != 0 && is_inside(tiles) {
                        boards.add(tiles);
                    }
                });
                parents_blanks.resize(boards.len() - layer.end, blank);
                if boards.len() > most {
                    return None;
                }
            }
            layer = layer.end..boards.len();
            layer_ends.push(boards.len());
        }
        Some(Region { boards, optimum, measure, may_up_to, must_below, costs, layer_ends })
    }

    /// A board's distance from the start.
    pub fn distance(&self, number: usize) -> usize {
        self.layer_ends.partition_point(|&end| end <= number)
    }

    /// The numbers of the boards that every right search expands, from the nearest.
    pub fn must(&self) -> impl Iterator<Item = usize> {
        let layers = [0].iter().chain(&self.layer_ends).zip(&self.layer_ends).enumerate();
        layers.flat_map(move |(distance, (&first, &end))| {
            let sum = move |number| distance + self.costs.h(self.boards.tiles(number));
            (first..end).filter(move |&number| sum(number) < self.must_below)
        })
    }

    pub fn range(&self, rules: &SearchRules) -> ExpandedRange {
        ExpandedRange {
            at_least: self.must().count().max(self.optimum.saturating_sub(1)),
            at_most: (!rules.duplicates && !rules.algorithm.deepens()).then(|| self.boards.len()),
        }
    }
}

/// For a board without a written g, only this many of its possible values are kept, from the least.
const MAX_UNWRITTEN_GS: usize = 16;

/// What the tree has shown of one board so far.
struct TreeBoard {
    first_step: usize,
    /// The values of g that it stands in the tree with.
    gs: BTreeSet<usize>,
    may_be_expanded: bool,
}

pub struct TreeCheck<'a> {
    puzzle: &'a Puzzle,
    /// Without a region, only the moves and the values are checked.
    region: Option<&'a Region>,
    measure: Measure,
    costs: CostTable,
    neighbours: Neighbours,
    boards: BoardSet,
    /// One for each of `boards`.
    members: Vec<TreeBoard>,
}

impl<'a> TreeCheck<'a> {
    pub fn new(puzzle: &'a Puzzle, region: Option<&'a Region>, measure: Measure) -> TreeCheck<'a> {
        TreeCheck {
            puzzle,
            region,
            measure,
            costs: measure.costs(puzzle.goal()),
            neighbours: Neighbours::new(puzzle.size()),
            boards: BoardSet::new(puzzle.size()),
            members: Vec::new(),
        }
    }

    /// `tree` begins at the start.
    pub fn check(mut self, tree: &[ShownBoard<'_>]) -> Result<(), SearchFinding> {
        for step in 0..tree.len() {
            self.add(step, tree)?;
        }
        if self.boards.find(self.puzzle.goal().tiles()).is_none() {
            return Err(SearchFinding::NotAtGoal { last_step: tree.len().saturating_sub(1) });
        }
        let region = self.region.ok_or(SearchFinding::Unproven)?;
        let fault = region.must().find_map(|number| self.missing_child(region, number, false));
        fault.map_or_else(|| self.check_shortest_path(region), Err)
    }

    fn add(&mut self, step: usize, tree: &[ShownBoard<'_>]) -> Result<(), SearchFinding> {
        let shown = &tree[step];
        let board = shown.board.ok_or(SearchFinding::NoParent { step })?;
        let mut parents = self.neighbours.of(board.tiles()).within(&self.boards);
        if let Some(parent_step) = shown.parent {
            let stated = tree[parent_step].board.and_then(|it| self.boards.find(it.tiles()));
            parents.retain(|&parent| Some(parent) == stated);
            if parents.is_empty() {
                return Err(SearchFinding::WrongParent { step, parent_step });
            }
        }
        let is_start = board == self.puzzle.start();
        let any_parent = parents.first().copied();
        parents.retain(|&parent| self.members[parent].may_be_expanded);
        if parents.is_empty() && step > 0 {
            return Err(match any_parent.zip(self.region) {
                Some((parent, region)) => self.needless_expansion(step, parent, region),
                None => SearchFinding::NoParent { step },
            });
        }

        let h = self.costs.h(board.tiles());
        let gs_of_parents = || parents.iter().map(|&parent| &self.members[parent].gs);
        let least_gs = gs_of_parents().flat_map(|gs| gs.iter().take(MAX_UNWRITTEN_GS));
        let mut gs = BTreeSet::from_iter(least_gs.map(|g| g + 1));
        if is_start {
            gs.insert(0);
        }
        let is_possible = |&g: &usize| {
            gs.contains(&g) || g > 0 && gs_of_parents().any(|gs| gs.contains(&(g - 1)))
        };
        let written = claimed_g(shown.values, h).filter(is_possible);
        let g = written.or(gs.first().copied()).unwrap_or(0);
        check_values(step, board, shown.values, (g, h), self.measure)?;

        let number = self.boards.add(board.tiles());
        if number == self.members.len() {
            let is_inside = |region: &Region| region.boards.find(board.tiles()).is_some();
            let may_be_expanded = self.region.is_none_or(is_inside);
            self.members.push(TreeBoard { first_step: step, gs: BTreeSet::new(), may_be_expanded });
        }
        match written {
            Some(g) => self.members[number].gs.extend([g]),
            None => self.members[number].gs.extend(gs.into_iter().take(MAX_UNWRITTEN_GS)),
        }
        Ok(())
    }

    fn needless_expansion(&mut self, step: usize, parent: usize, region: &Region) -> SearchFinding {
        let board = self.boards.board(parent);
        // It is just outside the region, and so one move farther than its neighbours inside.
        let inside = self.neighbours.of(board.tiles()).within(&region.boards);
        let g = inside.first().map_or(0, |&number| region.distance(number) + 1);
        let h = region.measure.h(&board, self.puzzle.goal());
        SearchFinding::NeedlessExpansion {
            step,
            parent_step: self.members[parent].first_step,
            parent: Scored { board, g, h },
            bound: region.may_up_to,
        }
    }

    /// Returns the fault, if the tree has this board of the region but lacks one of its children.
    fn missing_child(
        &self,
        region: &Region,
        number: usize,
        is_on_shortest_path: bool,
    ) -> Option<SearchFinding> {
        let board = region.boards.board(number);
        let step = self.members[self.boards.find(board.tiles())?].first_step;
        let child = board.neighbours().find(|child| self.boards.find(child.tiles()).is_none())?;
        let (g, h) = (region.distance(number), region.measure.h(&board, self.puzzle.goal()));
        let parent = Scored { board, g, h };
        Some(SearchFinding::MissingChild { step, parent, child, is_on_shortest_path })
    }

    /// The boards of some shortest path must have all their children, but for its last two.
    fn check_shortest_path(&mut self, region: &Region) -> Result<(), SearchFinding> {
        let layers = self.layers_of_shortest_paths(region);
        let mut reached = BTreeSet::from([0]);
        for next_layer in layers.iter().take(region.optimum).skip(1) {
            let (mut next, mut fault) = (BTreeSet::new(), None);
            for &number in &reached {
                match self.missing_child(region, number, true) {
                    Some(missing) => fault = fault.or(Some(missing)),
                    None => {
                        let tiles = region.boards.tiles(number);
                        next.extend(self.neighbours.of(tiles).within(&region.boards));
                    }
                }
            }
            reached = &next & next_layer;
            if let Some(fault) = fault.filter(|_| reached.is_empty()) {
                return Err(fault);
            }
        }
        Ok(())
    }

    /// For each distance from the start, the region's boards that lie on a shortest path.
    fn layers_of_shortest_paths(&mut self, region: &Region) -> Vec<BTreeSet<usize>> {
        let mut layers = vec![BTreeSet::new(); region.optimum + 1];
        layers[region.optimum].extend(region.boards.find(self.puzzle.goal().tiles()));
        for distance in (0..region.optimum).rev() {
            let beside = layers[distance + 1].iter().flat_map(|&number| {
                self.neighbours.of(region.boards.tiles(number)).within(&region.boards)
            });
            layers[distance] = beside.filter(|&near| region.distance(near) == distance).collect();
        }
        layers
    }
}

/// For each board of a tree, the step of its likeliest parent: the stated one, or an earlier
/// neighbour whose written g fits, or else the one nearest the root.
pub fn parents(tree: &[ShownBoard<'_>]) -> Vec<Option<usize>> {
    let mut first_steps = HashMap::<&Board, usize>::new();
    let (mut parents, mut depths) = (Vec::new(), Vec::new());
    for (step, shown) in tree.iter().enumerate() {
        let g = shown.values.g.and_then(|g| g.whole());
        let beside = shown.board.into_iter().flat_map(Board::neighbours);
        let earlier = beside.filter_map(|board| first_steps.get(&board).copied());
        let likeliest = earlier.min_by_key(|&parent| {
            let depth: usize = depths[parent];
            (g != Some(depth + 1), depth, step - parent)
        });
        let parent = shown.parent.or(likeliest);
        depths.push(parent.map_or(0, |parent| depths[parent] + 1));
        parents.push(parent);
        if let Some(board) = shown.board {
            first_steps.entry(board).or_insert(step);
        }
    }
    parents
}
