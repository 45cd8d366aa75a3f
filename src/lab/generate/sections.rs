//! The kinds of boards in a suite. Each kind becomes a file.

use tile_core::puzzle::{Board, Move};
use tile_core::sampling::{DepthIndex, DepthSample, STYLES, SeededRng};

use super::traps::Trap;

/// Enough for every move of a 3x3 board.
const MAX_FIRST_MOVES: usize = 24;
/// Few, as each may cost a whole time limit and none is ever skipped.
const UNSOLVABLE_BOARDS: usize = 6;

pub struct CaseGroup {
    pub name: &'static str,
    /// The comment at the top of its file.
    pub purpose: &'static str,
    pub entries: Vec<PlannedCase>,
}

pub struct PlannedCase {
    pub name: String,
    pub description: Option<String>,
    pub sample: DepthSample,
}

impl PlannedCase {
    fn new(name: impl Into<String>, sample: DepthSample) -> PlannedCase {
        PlannedCase { name: name.into(), description: None, sample }
    }
}

/// Two at most: more would use up `give_up_after` for a program that hangs on these alone.
pub fn solved(depth_indexes: &[DepthIndex]) -> CaseGroup {
    let entry = |depth_index: &DepthIndex| {
        PlannedCase::new(depth_index.name, depth_index.sample(depth_index.goal().clone(), 0))
    };
    CaseGroup {
        name: "solved",
        purpose: "The start is the goal, which a search that tests only new boards never notices.",
        entries: depth_indexes.iter().take(2).map(entry).collect(),
    }
}

pub fn ladder(depth_index: &DepthIndex, rng: &mut SeededRng) -> CaseGroup {
    let entry =
        |depth| Some(PlannedCase::new(format!("depth-{depth}"), depth_index.exactly(depth, rng)?));
    CaseGroup {
        name: "ladder",
        purpose: "Ever deeper boards, which show where a search gives up or runs out of time.",
        entries: (1..=depth_index.deepest()).filter_map(entry).collect(),
    }
}

pub fn goals(others: &[DepthIndex], rng: &mut SeededRng) -> CaseGroup {
    let mut entries = Vec::new();
    for depth_index in others {
        for depth in [depth_index.deepest() / 4, depth_index.deepest() / 2, depth_index.deepest()] {
            let name = format!("{}-{depth}", depth_index.name);
            entries.extend(
                depth_index.exactly(depth, rng).map(|sample| PlannedCase::new(name, sample)),
            );
        }
    }
    CaseGroup {
        name: "goals",
        purpose: "Other goals, of both parities. They catch a built-in goal, and a parity test that \
                  ignores the goal.",
        entries,
    }
}

pub fn first_moves(depth_indexes: &[DepthIndex], rng: &mut SeededRng) -> CaseGroup {
    let size = depth_indexes[0].goal().size();
    let mut moves = Vec::new();
    for cell in 0..size.cells() {
        let ways = Move::ALL.into_iter().cycle().skip(cell).take(Move::ALL.len());
        let ways = ways.filter(|&way| size.neighbour(cell, way).is_some());
        moves.extend(ways.enumerate().map(|(round, way)| (round, cell, way)));
    }
    // Where there is no room for all, each cell gets one move before any gets a second.
    moves.sort_unstable();
    let entry = |(turn, (_, cell, way)): (usize, (usize, usize, Move))| {
        let mut in_turn = depth_indexes.iter().cycle().skip(turn).take(depth_indexes.len());
        let sample =
            in_turn.find_map(|depth_index| with_forced_move(depth_index, cell, way, rng))?;
        let (row, column) = size.locate(cell);
        Some(PlannedCase::new(format!("row-{}-column-{}-{way}", row + 1, column + 1), sample))
    };
    let mut entries: Vec<_> =
        moves.into_iter().enumerate().filter_map(entry).take(MAX_FIRST_MOVES).collect();
    entries.sort_by_key(|entry| entry.sample.puzzle.start().blank());
    CaseGroup {
        name: "first-moves",
        purpose: "The blank in each cell, where every shortest path begins with the move in the \
                  name. They catch bounds that are off by one, and moves that are never tried.",
        entries,
    }
}

/// One of the shallowest boards with the blank in `cell` on which only `way` leads closer.
fn with_forced_move(
    depth_index: &DepthIndex,
    cell: usize,
    way: Move,
    rng: &mut SeededRng,
) -> Option<DepthSample> {
    // One move from the goal, an echo of the input would pass.
    depth_index.layers().iter().enumerate().skip(2).find_map(|(depth, layer)| {
        let is_forced = |board: &&Board| {
            let helps =
                |way| board.after(way).is_some_and(|next| depth_index.is_closer(&next, depth));
            board.blank() == cell
                && Move::ALL.into_iter().all(|other| helps(other) == (other == way))
        };
        let boards: Vec<&Board> = layer.iter().filter(is_forced).collect();
        Some(depth_index.sample(Board::clone(rng.pick(&boards)?), depth))
    })
}

pub fn unsolvable(depth_indexes: &[DepthIndex], rng: &mut SeededRng) -> CaseGroup {
    let entry = |(turn, depth_index): (usize, &DepthIndex)| {
        if turn == 0 {
            return Some(PlannedCase::new(
                "two-swapped",
                depth_index.unsolvable(depth_index.goal()),
            ));
        }
        // On an even width the blank's row counts, so it is an odd and an even way off in turn.
        let row = |board: &Board| board.size().locate(board.blank()).0;
        let is_wanted =
            |board: &&Board| row(board).abs_diff(row(depth_index.goal())) % 2 == turn % 2;
        let boards: Vec<&Board> = depth_index.layers().iter().flatten().filter(is_wanted).collect();
        Some(PlannedCase::new(format!("mixed-{turn}"), depth_index.unsolvable(rng.pick(&boards)?)))
    };
    let turns = depth_indexes.iter().cycle().enumerate().take(UNSOLVABLE_BOARDS);
    CaseGroup {
        name: "unsolvable",
        purpose: "No path exists. Without a parity test, a search must visit half of all boards \
                  before it can say `no answer`.",
        entries: turns.filter_map(entry).collect(),
    }
}

pub fn traps(mut traps: Vec<Trap>) -> CaseGroup {
    traps.sort_by_key(|trap| (trap.flaw.name, trap.sample.depth));
    let of_one_flaw = traps.chunk_by(|a, b| a.flaw.name == b.flaw.name);
    let entry = |(Trap { sample, flaw, styles }, number): (&Trap, usize)| PlannedCase {
        name: format!("{}-{number}", flaw.name),
        description: Some(format!(
            "A trap for a search that {}. Such a search fails here with {} of the {} orders that were tried for its ties.",
            flaw.description,
            styles.len(),
            STYLES.len()
        )),
        sample: sample.clone(),
    };
    CaseGroup {
        name: "traps",
        purpose: "Boards on which models of faulty searches fail, though they pass most others. A \
                  trap also catches other faults than the one that it is named after.",
        entries: of_one_flaw.flat_map(|traps| traps.iter().zip(1..)).map(entry).collect(),
    }
}

pub fn random(samples: Vec<DepthSample>) -> CaseGroup {
    let entry = |(sample, number): (DepthSample, usize)| {
        PlannedCase::new(format!("board-{number}"), sample)
    };
    CaseGroup {
        name: "random",
        purpose: "Random boards of all depths.",
        entries: samples.into_iter().zip(1..).map(entry).collect(),
    }
}
