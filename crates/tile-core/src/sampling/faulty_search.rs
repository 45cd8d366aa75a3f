//! Searches as students write them, with a switch for each mistake and each free choice, and the
//! list of the mistakes that traps are set for: those that most boards do not show.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use hashbrown::HashMap;

use crate::heuristic::{CostTable, TileDistance};
use crate::puzzle::Move::{self, Down, Left, Right, Up};
use crate::puzzle::{Board, Puzzle, Size};
use crate::search::{SearchHeuristic, SearchRules};

#[derive(Clone, Copy)]
pub struct FaultySearch {
    /// What one tile adds to the estimate.
    pub per_tile: fn(TileDistance) -> usize,
    pub counts_blank: bool,
    /// What two tiles add that are in their goal's row or column, but in the wrong order.
    pub per_conflict: usize,
    /// Whether it is IDA* instead, which has no more than a heuristic and an order.
    pub deepens: bool,
    /// Whether it passes over a shorter way to a board that is still waiting. No model goes back
    /// to a board that it has expanded.
    pub keeps_first_way: bool,
    /// The way in which the blank may step from one row's end to another row.
    pub wraps: Option<Move>,
    pub ties: (DepthTieBreak, LastTieBreak),
    pub order: [Move; 4],
}

/// The first rule among boards of equal priority.
#[derive(Clone, Copy)]
pub enum DepthTieBreak {
    Neither,
    Deeper,
    Shallower,
}

/// The rule among boards that are still tied.
#[derive(Clone, Copy)]
pub enum LastTieBreak {
    Oldest,
    Newest,
    /// As tuples of tiles compare.
    LowestTiles,
    /// As a heap that compares priorities alone.
    Arbitrary,
}

#[derive(Clone, Copy)]
pub struct SearchRun {
    /// Absent where the nodes ran out.
    pub found: Option<FoundPath>,
    pub nodes: usize,
    pub expanded: usize,
}

#[derive(Clone, Copy)]
pub struct FoundPath {
    pub moves: usize,
    /// The sum of the tiles that slide.
    pub tile_cost: usize,
    pub is_legal: bool,
}

/// A* with Manhattan distance and no mistake.
pub const CORRECT: FaultySearch = FaultySearch {
    per_tile: |tile| MOVE * tile.manhattan,
    counts_blank: false,
    per_conflict: 0,
    deepens: false,
    keeps_first_way: false,
    wraps: None,
    ties: (DepthTieBreak::Neither, LastTieBreak::Oldest),
    order: Move::ALL,
};

/// What a move costs. Estimates are in hundredths of a move, so that weights need no floats.
const MOVE: usize = 100;

/// A heuristic for one goal.
struct FaultyEstimator {
    costs: CostTable,
    per_conflict: usize,
    columns: usize,
}

impl FaultyEstimator {
    fn new(search: &FaultySearch, goal: &Board) -> FaultyEstimator {
        let &FaultySearch { per_tile, counts_blank, per_conflict, .. } = search;
        let costs = CostTable::new(goal, counts_blank, per_tile);
        FaultyEstimator { costs, per_conflict, columns: goal.size().columns() }
    }

    fn whole(&self, tiles: &[u8]) -> usize {
        // Each conflict is seen from both of its tiles.
        let conflicts: usize = (0..tiles.len()).map(|cell| self.conflicts(tiles, cell)).sum();
        self.costs.h(tiles) + conflicts / 2
    }

    /// The part of the estimate that a move between the blank's cell and this `cell` can change.
    fn part(&self, tiles: &[u8], blank: usize, cell: usize) -> usize {
        self.costs.cost(0, blank) + self.costs.cost(tiles[cell], cell) + self.conflicts(tiles, cell)
    }

    /// What the linear conflicts of the tile in `cell` add.
    fn conflicts(&self, tiles: &[u8], cell: usize) -> usize {
        if self.per_conflict == 0 || tiles[cell] == 0 {
            return 0;
        }
        let home = |cell: usize| self.costs.homes[usize::from(tiles[cell])];
        let crosses =
            |&other: &usize| tiles[other] != 0 && (other < cell) != (home(other) < home(cell));
        let ((row, column), width) = (self.costs.places[cell], self.columns);
        let in_row = |&cell: &usize| home(cell).0 == row;
        let in_column = |&cell: &usize| home(cell).1 == column;
        let mut count = 0;
        if in_row(&cell) {
            count += (row * width..).take(width).filter(in_row).filter(crosses).count();
        }
        if in_column(&cell) {
            count += (column..tiles.len()).step_by(width).filter(in_column).filter(crosses).count();
        }
        count * self.per_conflict
    }
}

#[derive(Clone, Copy)]
struct SearchNode {
    hash: u64,
    blank: usize,
    estimate: usize,
    path: FoundPath,
    is_expanded: bool,
    is_superseded: bool,
}

impl FaultySearch {
    pub fn search(&self, puzzle: &Puzzle, max_nodes: usize) -> SearchRun {
        if self.deepens {
            deepen(self, puzzle, max_nodes)
        } else {
            self.best_first(puzzle, max_nodes)
        }
    }

    /// The search as A*. It runs some ten thousand times for a suite, so unlike the textbook's it
    /// keeps its boards in one array, and updates their hashes and estimates move by move.
    fn best_first(&self, puzzle: &Puzzle, max_nodes: usize) -> SearchRun {
        let (size, cells) = (puzzle.size(), puzzle.size().cells());
        let estimator = FaultyEstimator::new(self, puzzle.goal());
        let mut boards = puzzle.start().tiles().to_vec();
        let mut nodes = vec![SearchNode {
            hash: boards.iter().zip(0..).fold(0, |hash, (&tile, cell)| hash ^ key(tile, cell)),
            blank: puzzle.start().blank(),
            estimate: estimator.whole(&boards),
            path: FoundPath { moves: 0, tile_cost: 0, is_legal: true },
            is_expanded: false,
            is_superseded: false,
        }];
        let mut known: HashMap<u64, usize> = HashMap::from([(nodes[0].hash, 0)]);
        let mut frontier = BinaryHeap::from([Reverse(0)]);
        let mut expanded = 0;

        while let Some(Reverse(rank)) = frontier.pop().filter(|_| nodes.len() < max_nodes) {
            let index = rank as u32 as usize;
            let (node, tiles) = (nodes[index], index * cells..(index + 1) * cells);
            if node.is_superseded {
                continue;
            }
            if boards[tiles.clone()] == *puzzle.goal().tiles() {
                return SearchRun { found: Some(node.path), nodes: nodes.len(), expanded };
            }
            nodes[index].is_expanded = true;
            expanded += 1;
            for way in self.order {
                let Some((to, is_legal)) = self.step(size, node.blank, way) else { continue };
                let (from, tile) = (node.blank, boards[tiles.start + to]);
                let hash = node.hash ^ key(tile, to) ^ key(tile, from);
                let moves = node.path.moves + 1;
                if let Some(&earlier) = known.get(&hash) {
                    let is_shorter = moves < nodes[earlier].path.moves;
                    if !is_shorter || nodes[earlier].is_expanded || self.keeps_first_way {
                        continue;
                    }
                    nodes[earlier].is_superseded = true;
                }
                let first = boards.len();
                boards.extend_from_within(tiles.clone());
                let board = &mut boards[first..];
                let rest = node.estimate - estimator.part(board, from, to);
                board.swap(from, to);
                let tile_cost = node.path.tile_cost + usize::from(tile);
                let next = SearchNode {
                    hash,
                    blank: to,
                    estimate: rest + estimator.part(board, to, from),
                    path: FoundPath { moves, tile_cost, is_legal: is_legal && node.path.is_legal },
                    ..node
                };
                known.insert(hash, nodes.len());
                frontier.push(Reverse(self.rank(&next, board, nodes.len())));
                nodes.push(next);
            }
        }
        SearchRun { found: None, nodes: nodes.len(), expanded }
    }

    /// The cell that the blank goes to, and whether it may.
    fn step(&self, size: Size, blank: usize, way: Move) -> Option<(usize, bool)> {
        match size.neighbour(blank, way) {
            Some(cell) => Some((cell, true)),
            None if self.wraps != Some(way) => None,
            None if way == Move::Left => Some((blank.checked_sub(1)?, false)),
            None => (blank + 1 < size.cells()).then_some((blank + 1, false)),
        }
    }

    /// From the highest bits: the priority, the two rules for ties, and the node's index.
    fn rank(&self, node: &SearchNode, tiles: &[u8], index: usize) -> u128 {
        let depth = node.path.moves as u16;
        let preferred = match self.ties.0 {
            DepthTieBreak::Neither => 0,
            DepthTieBreak::Deeper => !depth,
            DepthTieBreak::Shallower => depth,
        };
        let digit = |number: u64, &tile: &u8| number << 4 | u64::from(tile.min(15));
        let then = match self.ties.1 {
            LastTieBreak::Oldest => 0,
            LastTieBreak::Newest => u64::from(!(index as u32)),
            LastTieBreak::LowestTiles => tiles.iter().take(12).fold(0, digit),
            LastTieBreak::Arbitrary => node.hash >> 16,
        };
        let priority = (MOVE * node.path.moves + node.estimate) as u128;
        priority << 96 | u128::from(preferred) << 80 | u128::from(then) << 32 | index as u128
    }
}

/// A board's hash is the exclusive or of these, which are SplitMix64's outputs.
fn key(tile: u8, cell: usize) -> u64 {
    if tile == 0 {
        return 0;
    }
    let mut bits = (u64::from(tile) << 8 | cell as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// The search as IDA*, in which the order of the moves takes the place of ties.
struct Deepening<'a> {
    order: [Move; 4],
    estimator: FaultyEstimator,
    goal: &'a Board,
    board: Board,
    bound: usize,
    next_bound: usize,
    nodes_left: usize,
    expanded: usize,
}

fn deepen(model: &FaultySearch, puzzle: &Puzzle, max_nodes: usize) -> SearchRun {
    let estimator = FaultyEstimator::new(model, puzzle.goal());
    let estimate = estimator.whole(puzzle.start().tiles());
    let mut search = Deepening {
        order: model.order,
        estimator,
        goal: puzzle.goal(),
        board: puzzle.start().clone(),
        bound: 0,
        next_bound: estimate,
        nodes_left: max_nodes,
        expanded: 0,
    };
    let mut found = None;
    while found.is_none() && search.nodes_left > 0 {
        search.bound = std::mem::replace(&mut search.next_bound, usize::MAX);
        found = search.visit(0, estimate, None);
    }
    SearchRun { found, nodes: max_nodes - search.nodes_left, expanded: search.expanded }
}

impl Deepening<'_> {
    /// The first path within the bound.
    fn visit(&mut self, depth: usize, estimate: usize, back: Option<Move>) -> Option<FoundPath> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let cost = MOVE * depth + estimate;
        if cost > self.bound {
            self.next_bound = self.next_bound.min(cost);
            return None;
        }
        if estimate == 0 && self.board == *self.goal {
            return Some(FoundPath { moves: depth, tile_cost: 0, is_legal: true });
        }
        self.expanded += 1;
        self.order.into_iter().filter(|&way| Some(way) != back).find_map(|way| {
            let from = self.board.blank();
            let to = self.board.size().neighbour(from, way)?;
            let rest = estimate - self.estimator.part(self.board.tiles(), from, to);
            self.board.slide(way);
            let estimate = rest + self.estimator.part(self.board.tiles(), to, from);
            let found = self.visit(depth + 1, estimate, Some(way.opposite()));
            self.board.slide(way.opposite());
            let tile = usize::from(self.board.tiles()[to]);
            found.map(|path| FoundPath { tile_cost: path.tile_cost + tile, ..path })
        })
    }
}

pub struct Flaw {
    pub name: &'static str,
    /// Continues "A trap for a search that".
    pub description: &'static str,
    model: FaultySearch,
    /// How seldom it shows, from 1 to 10. A rare flaw gets a longer search and more traps.
    pub rarity: u8,
    /// Where to look. Shallower boards hardly ever trap it, and deeper ones cost more than they yield.
    pub depths: RangeInclusive<usize>,
    /// The heuristic that the program is meant to have.
    heuristic: SearchHeuristic,
    /// The cells of a 3x3 goal's blank for which no trap is known, as the blank is never far away.
    harmless_blanks: &'static [usize],
}

/// What most flaws have in common.
const USUAL: Flaw = Flaw {
    name: "",
    description: "",
    model: CORRECT,
    rarity: 1,
    depths: 9..=18,
    heuristic: SearchHeuristic::Manhattan,
    harmless_blanks: &[],
};

pub static FLAWS: [Flaw; 11] = [
    Flaw {
        name: "blank-counted",
        description: "counts the blank in its Manhattan distance",
        model: FaultySearch { counts_blank: true, ..CORRECT },
        rarity: 10,
        depths: 16..=22,
        ..USUAL
    },
    Flaw {
        name: "blank-counted-ida",
        description: "deepens iteratively and counts the blank in its Manhattan distance",
        model: FaultySearch { deepens: true, counts_blank: true, ..CORRECT },
        rarity: 6,
        depths: 16..=22,
        harmless_blanks: &[1, 3, 4, 5, 7],
        ..USUAL
    },
    Flaw {
        name: "first-way-kept",
        description: "keeps the first way that it finds to each board",
        model: FaultySearch { keeps_first_way: true, ..CORRECT },
        rarity: 2,
        depths: 11..=20,
        ..USUAL
    },
    Flaw {
        name: "first-way-misplaced",
        description: "counts misplaced tiles and keeps the first way to each board",
        model: FaultySearch {
            keeps_first_way: true,
            per_tile: |tile| MOVE * tile.flat.min(1),
            ..CORRECT
        },
        rarity: 6,
        depths: 12..=17,
        heuristic: SearchHeuristic::Misplaced,
        harmless_blanks: &[4],
    },
    Flaw {
        name: "conflicts-doubled",
        description: "counts each linear conflict twice",
        model: FaultySearch { per_conflict: 4 * MOVE, ..CORRECT },
        rarity: 4,
        depths: 16..=24,
        ..USUAL
    },
    Flaw {
        name: "slight-weight",
        description: "weights its Manhattan distance by 1.15",
        model: FaultySearch { per_tile: |tile| 115 * tile.manhattan, ..CORRECT },
        rarity: 6,
        depths: 21..=25,
        ..USUAL
    },
    Flaw {
        name: "weight",
        description: "weights its Manhattan distance by 1.25",
        model: FaultySearch { per_tile: |tile| 125 * tile.manhattan, ..CORRECT },
        rarity: 2,
        depths: 17..=22,
        ..USUAL
    },
    Flaw {
        name: "misplaced-weighted",
        description: "weights its count of misplaced tiles by 1.5",
        model: FaultySearch { per_tile: |tile| 150 * tile.flat.min(1), ..CORRECT },
        rarity: 3,
        depths: 12..=18,
        heuristic: SearchHeuristic::Misplaced,
        ..USUAL
    },
    Flaw {
        name: "flat-distance",
        description: "measures distance along the flat list of tiles",
        model: FaultySearch { per_tile: |tile| MOVE * tile.flat, ..CORRECT },
        ..USUAL
    },
    Flaw {
        name: "wrap-left",
        description: "lets the blank step left into the row above",
        model: FaultySearch { wraps: Some(Left), ..CORRECT },
        ..USUAL
    },
    Flaw {
        name: "wrap-right",
        description: "lets the blank step right into the row below",
        model: FaultySearch { wraps: Some(Right), ..CORRECT },
        ..USUAL
    },
];

/// A mistake only where a move costs its tile's number.
pub static IGNORED_COSTS: Flaw = Flaw {
    name: "costs-ignored",
    description: "finds the fewest moves, whatever they cost",
    model: CORRECT,
    rarity: 1,
    depths: 10..=20,
    ..USUAL
};

/// The choices that are no mistake, but decide on which boards a mistake shows.
pub const STYLES: [((DepthTieBreak, LastTieBreak), [Move; 4]); 14] = [
    ((DepthTieBreak::Neither, LastTieBreak::Oldest), [Up, Down, Left, Right]),
    ((DepthTieBreak::Neither, LastTieBreak::Oldest), [Left, Right, Up, Down]),
    ((DepthTieBreak::Neither, LastTieBreak::Oldest), [Right, Down, Left, Up]),
    ((DepthTieBreak::Neither, LastTieBreak::Newest), [Up, Down, Left, Right]),
    ((DepthTieBreak::Neither, LastTieBreak::Newest), [Left, Up, Right, Down]),
    ((DepthTieBreak::Neither, LastTieBreak::LowestTiles), Move::ALL),
    ((DepthTieBreak::Neither, LastTieBreak::Arbitrary), Move::ALL),
    ((DepthTieBreak::Deeper, LastTieBreak::Oldest), [Up, Down, Left, Right]),
    ((DepthTieBreak::Deeper, LastTieBreak::Oldest), [Right, Left, Down, Up]),
    ((DepthTieBreak::Deeper, LastTieBreak::Newest), [Up, Right, Down, Left]),
    ((DepthTieBreak::Deeper, LastTieBreak::LowestTiles), Move::ALL),
    ((DepthTieBreak::Shallower, LastTieBreak::Oldest), [Up, Down, Left, Right]),
    ((DepthTieBreak::Shallower, LastTieBreak::Newest), [Down, Up, Right, Left]),
    ((DepthTieBreak::Shallower, LastTieBreak::LowestTiles), Move::ALL),
];

impl Flaw {
    /// Whether the flaw gives illegal paths. The other flaws give long ones.
    pub fn breaks_moves(&self) -> bool {
        self.model.wraps.is_some()
    }

    /// Whether a program with this flaw is an attempt at the search that `rules` name.
    pub fn is_attempt_at(&self, rules: SearchRules) -> bool {
        rules.algorithm.deepens() == self.model.deepens && rules.guide() == Some(self.heuristic)
    }

    /// The [`models`](Flaw::models) that some board with this goal is expected to trap. The others
    /// may be right on every board: ties that go to the shallower board make a first way a shortest
    /// one, and some orders of moves suit the corner in which the blank ends.
    pub fn trappable_models(&self, goal: &Board) -> impl Iterator<Item = FaultySearch> {
        let is_harmless = goal.size().cells() == 9 && self.harmless_blanks.contains(&goal.blank());
        self.models().into_iter().filter(move |model| {
            let prefers_shallower = matches!(model.ties.0, DepthTieBreak::Shallower);
            !is_harmless && !prefers_shallower && model.order == Move::ALL
        })
    }

    /// A search with this flaw in each of the [`STYLES`].
    pub fn models(&self) -> [FaultySearch; STYLES.len()] {
        STYLES.map(|(ties, order)| FaultySearch { ties, order, ..self.model })
    }
}
