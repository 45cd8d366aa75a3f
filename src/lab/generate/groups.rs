//! The kinds of boards in a generated suite. Each kind is a group of cases, and becomes a file.

use tile_core::puzzle::{Board, Move};
use tile_core::sampling::{DepthIndex, DepthSample, Flaw, SeededRng};

use super::traps::Trap;

/// Enough for every move of a 3x3 board.
const MAX_FIRST_MOVES: usize = 24;
/// Few, as each may cost a whole time limit and none is ever skipped.
const UNSOLVABLE_BOARDS: usize = 6;

/// How often to draw for one new board before giving up, as a small puzzle runs out of boards.
pub const DRAWS_FOR_A_BOARD: usize = 20;

pub struct CaseGroup {
    pub name: &'static str,
    /// The comment at the top of its file.
    pub purpose: &'static str,
    pub cases: Vec<PlannedCase>,
}

pub struct PlannedCase {
    pub name: String,
    pub description: Option<String>,
    /// The flaw that the board traps, and with how many orders for ties.
    pub trap: Option<(&'static Flaw, usize)>,
    pub sample: DepthSample,
    /// The length that the case states, or the cost where moves have costs.
    pub optimal: Option<usize>,
}

impl PlannedCase {
    pub fn new(name: impl Into<String>, sample: DepthSample) -> PlannedCase {
        PlannedCase {
            name: name.into(),
            description: None,
            trap: None,
            optimal: sample.depth,
            sample,
        }
    }
}

/// The groups that need no faulty search. If two have the same board, the earlier one keeps it.
pub fn basic_groups(indexes: &[DepthIndex], rng: &mut SeededRng) -> [CaseGroup; 5] {
    let first_moves = first_moves(indexes, rng);
    let main = &indexes[0];
    let mut ladder = ladder(main, rng);
    // A ladder board that is also among the first moves is drawn again, so that the ladder has no gap.
    let is_free =
        |sample: &DepthSample| first_moves.cases.iter().all(|case| case.sample != *sample);
    for case in ladder.cases.iter_mut().filter(|case| !is_free(&case.sample)) {
        let draws = (0..DRAWS_FOR_A_BOARD).map(|_| main.exactly(case.sample.depth?, rng));
        if let Some(sample) = draws.flatten().find(is_free) {
            case.sample = sample;
        }
    }
    let unsolvable = unsolvable(indexes, rng);
    [ladder, unsolvable, solved(indexes), first_moves, goals(&indexes[1..], rng)]
}

/// An endless supply of random solvable boards, in which each goal and depth is as likely.
pub fn random_samples(
    indexes: &[DepthIndex],
    rng: &mut SeededRng,
) -> impl Iterator<Item = DepthSample> {
    indexes.iter().cycle().filter_map(|index| index.within(1 + rng.below(index.deepest()), rng))
}

/// Two at most: more would use up `give_up_after` for a program that hangs on these alone.
fn solved(indexes: &[DepthIndex]) -> CaseGroup {
    let case =
        |index: &DepthIndex| PlannedCase::new(index.name, index.sample(index.goal().clone(), 0));
    CaseGroup {
        name: "solved",
        purpose: "The start is the goal, which a search that tests only new boards never notices.",
        cases: indexes.iter().take(2).map(case).collect(),
    }
}

fn ladder(index: &DepthIndex, rng: &mut SeededRng) -> CaseGroup {
    let case = |depth| Some(PlannedCase::new(format!("depth-{depth}"), index.exactly(depth, rng)?));
    CaseGroup {
        name: "ladder",
        purpose: "Ever deeper boards, which show where a search gives up or runs out of time.",
        cases: (1..=index.deepest()).filter_map(case).collect(),
    }
}

fn goals(others: &[DepthIndex], rng: &mut SeededRng) -> CaseGroup {
    let mut cases = Vec::new();
    for index in others {
        for depth in [index.deepest() / 4, index.deepest() / 2, index.deepest()] {
            let name = format!("{}-{depth}", index.name);
            cases.extend(index.exactly(depth, rng).map(|sample| PlannedCase::new(name, sample)));
        }
    }
    CaseGroup {
        name: "goals",
        purpose: "Other goals, of both parities. They catch a built-in goal, and a parity test that \
                  ignores the goal.",
        cases,
    }
}

fn first_moves(indexes: &[DepthIndex], rng: &mut SeededRng) -> CaseGroup {
    let size = indexes[0].goal().size();
    let mut moves = Vec::new();
    for cell in 0..size.cells() {
        let ways = Move::ALL.into_iter().cycle().skip(cell).take(Move::ALL.len());
        let ways = ways.filter(|&way| size.neighbour(cell, way).is_some());
        moves.extend(ways.enumerate().map(|(round, way)| (round, cell, way)));
    }
    // Where there is no room for all, each cell gets one move before any gets a second.
    moves.sort_unstable();
    let case = |(turn, (_, cell, way)): (usize, (usize, usize, Move))| {
        let mut in_turn = indexes.iter().cycle().skip(turn).take(indexes.len());
        let sample = in_turn.find_map(|index| with_forced_move(index, cell, way, rng))?;
        let (row, column) = size.locate(cell);
        Some(PlannedCase::new(format!("row-{}-column-{}-{way}", row + 1, column + 1), sample))
    };
    let mut cases: Vec<_> =
        moves.into_iter().enumerate().filter_map(case).take(MAX_FIRST_MOVES).collect();
    cases.sort_by_key(|case| case.sample.puzzle.start().blank());
    CaseGroup {
        name: "first-moves",
        purpose: "The blank in each cell, where every shortest path begins with the move in the \
                  name. They catch bounds that are off by one, and moves that are never tried.",
        cases,
    }
}

/// One of the shallowest boards with the blank in `cell` on which only `way` leads closer.
fn with_forced_move(
    index: &DepthIndex,
    cell: usize,
    way: Move,
    rng: &mut SeededRng,
) -> Option<DepthSample> {
    // One move from the goal, an echo of the input would pass.
    index.layers().iter().enumerate().skip(2).find_map(|(depth, layer)| {
        let is_forced = |board: &&Board| {
            let helps = |way| board.after(way).is_some_and(|next| index.is_closer(&next, depth));
            board.blank() == cell
                && Move::ALL.into_iter().all(|other| helps(other) == (other == way))
        };
        let boards: Vec<&Board> = layer.iter().filter(is_forced).collect();
        Some(index.sample(Board::clone(rng.pick(&boards)?), depth))
    })
}

fn unsolvable(indexes: &[DepthIndex], rng: &mut SeededRng) -> CaseGroup {
    let case = |(turn, index): (usize, &DepthIndex)| {
        if turn == 0 {
            return Some(PlannedCase::new("two-swapped", index.unsolvable(index.goal())));
        }
        // On an even width the blank's row counts, so the boards alternate between an odd and an
        // even number of rows from the goal's blank.
        let row = |board: &Board| board.size().locate(board.blank()).0;
        let is_wanted = |board: &&Board| row(board).abs_diff(row(index.goal())) % 2 == turn % 2;
        let boards: Vec<&Board> = index.layers().iter().flatten().filter(is_wanted).collect();
        Some(PlannedCase::new(format!("mixed-{turn}"), index.unsolvable(rng.pick(&boards)?)))
    };
    let turns = indexes.iter().cycle().enumerate().take(UNSOLVABLE_BOARDS);
    CaseGroup {
        name: "unsolvable",
        purpose: "No path exists. Without a parity test, a search must visit half of all boards \
                  before it can say `no answer`.",
        cases: turns.filter_map(case).collect(),
    }
}

pub fn traps(mut traps: Vec<Trap>) -> CaseGroup {
    traps.sort_by_key(|trap| (trap.flaw.name, trap.sample.depth));
    let of_one_flaw = traps.chunk_by(|a, b| a.flaw.name == b.flaw.name);
    let case = |(Trap { sample, flaw, styles }, number): (&Trap, usize)| PlannedCase {
        trap: Some((flaw, styles.len())),
        ..PlannedCase::new(format!("{}-{number}", flaw.name), sample.clone())
    };
    CaseGroup {
        name: "traps",
        purpose: "Boards on which models of faulty searches fail, though they pass most others. A \
                  trap also catches other faults than the one that it is named after.",
        cases: of_one_flaw.flat_map(|traps| traps.iter().zip(1..)).map(case).collect(),
    }
}

pub fn random(samples: Vec<DepthSample>) -> CaseGroup {
    let case = |(sample, number)| PlannedCase::new(format!("board-{number}"), sample);
    CaseGroup {
        name: "random",
        purpose: "Random boards of all depths.",
        cases: samples.into_iter().zip(1..).map(case).collect(),
    }
}
