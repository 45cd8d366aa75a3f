//! The kinds of boards in a suite. Each kind becomes a file.

use super::atlas::{Atlas, Sample};
use super::dice::Dice;
use super::flaws::STYLES;
use super::traps::Trap;
use crate::puzzle::{Board, Move};

/// Enough for every move of a 3x3 board.
const MAX_FIRST_MOVES: usize = 24;
/// Few, as each may cost a whole time limit and none is ever skipped.
const UNSOLVABLE_BOARDS: usize = 6;

pub struct Section {
    pub name: &'static str,
    /// The comment at the top of its file.
    pub purpose: &'static str,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub name: String,
    pub description: Option<String>,
    pub sample: Sample,
}

impl Entry {
    fn new(name: impl Into<String>, sample: Sample) -> Entry {
        Entry { name: name.into(), description: None, sample }
    }
}

/// Two at most: more would use up `give_up_after` for a program that hangs on these alone.
pub fn solved(atlases: &[Atlas]) -> Section {
    let entry = |atlas: &Atlas| Entry::new(atlas.name, atlas.sample(atlas.goal().clone(), 0));
    Section {
        name: "solved",
        purpose: "The start is the goal, which a search that tests only new boards never notices.",
        entries: atlases.iter().take(2).map(entry).collect(),
    }
}

pub fn ladder(atlas: &Atlas, dice: &mut Dice) -> Section {
    let rung = |depth| Some(Entry::new(format!("depth-{depth}"), atlas.exactly(depth, dice)?));
    Section {
        name: "ladder",
        purpose: "Ever deeper boards, which show where a search gives up or runs out of time.",
        entries: (1..=atlas.deepest()).filter_map(rung).collect(),
    }
}

pub fn goals(others: &[Atlas], dice: &mut Dice) -> Section {
    let mut entries = Vec::new();
    for atlas in others {
        for depth in [atlas.deepest() / 4, atlas.deepest() / 2, atlas.deepest()] {
            let name = format!("{}-{depth}", atlas.name);
            entries.extend(atlas.exactly(depth, dice).map(|sample| Entry::new(name, sample)));
        }
    }
    Section {
        name: "goals",
        purpose: "Other goals, of both parities. They catch a built-in goal, and a parity test that \
                  ignores the goal.",
        entries,
    }
}

pub fn first_moves(atlases: &[Atlas], dice: &mut Dice) -> Section {
    let size = atlases[0].goal().size();
    let mut moves = Vec::new();
    for cell in 0..size.cells() {
        let ways = Move::ALL.into_iter().cycle().skip(cell).take(Move::ALL.len());
        let ways = ways.filter(|&way| size.neighbour(cell, way).is_some());
        moves.extend(ways.enumerate().map(|(round, way)| (round, cell, way)));
    }
    // Where there is no room for all, each cell gets one move before any gets a second.
    moves.sort_unstable();
    let entry = |(turn, (_, cell, way)): (usize, (usize, usize, Move))| {
        let mut in_turn = atlases.iter().cycle().skip(turn).take(atlases.len());
        let sample = in_turn.find_map(|atlas| forced(atlas, cell, way, dice))?;
        let (row, column) = size.locate(cell);
        Some(Entry::new(format!("row-{}-column-{}-{way}", row + 1, column + 1), sample))
    };
    let mut entries: Vec<_> =
        moves.into_iter().enumerate().filter_map(entry).take(MAX_FIRST_MOVES).collect();
    entries.sort_by_key(|entry| entry.sample.puzzle.start().blank());
    Section {
        name: "first-moves",
        purpose: "The blank in each cell, where every shortest path begins with the move in the \
                  name. They catch bounds that are off by one, and moves that are never tried.",
        entries,
    }
}

/// One of the shallowest boards with the blank in `cell` on which only `way` leads closer.
fn forced(atlas: &Atlas, cell: usize, way: Move, dice: &mut Dice) -> Option<Sample> {
    // One move from the goal, an echo of the input would pass.
    atlas.layers().iter().enumerate().skip(2).find_map(|(depth, layer)| {
        let is_forced = |board: &&Board| {
            let helps = |way| board.after(way).is_some_and(|next| atlas.is_closer(&next, depth));
            board.blank() == cell && Move::ALL.into_iter().all(|it| helps(it) == (it == way))
        };
        let boards: Vec<&Board> = layer.iter().filter(is_forced).collect();
        Some(atlas.sample(Board::clone(dice.pick(&boards)?), depth))
    })
}

pub fn unsolvable(atlases: &[Atlas], dice: &mut Dice) -> Section {
    let entry = |(turn, atlas): (usize, &Atlas)| {
        if turn == 0 {
            return Some(Entry::new("two-swapped", atlas.unsolvable(atlas.goal())));
        }
        // On an even width the blank's row counts, so it is an odd and an even way off in turn.
        let row = |board: &Board| board.size().locate(board.blank()).0;
        let is_wanted = |board: &&Board| row(board).abs_diff(row(atlas.goal())) % 2 == turn % 2;
        let boards: Vec<&Board> = atlas.layers().iter().flatten().filter(is_wanted).collect();
        Some(Entry::new(format!("mixed-{turn}"), atlas.unsolvable(dice.pick(&boards)?)))
    };
    let turns = atlases.iter().cycle().enumerate().take(UNSOLVABLE_BOARDS);
    Section {
        name: "unsolvable",
        purpose: "No path exists. Without a parity test, a search must visit half of all boards \
                  before it can say `no answer`.",
        entries: turns.filter_map(entry).collect(),
    }
}

pub fn traps(mut traps: Vec<Trap>) -> Section {
    traps.sort_by_key(|trap| (trap.flaw.name, trap.sample.depth));
    let of_one_flaw = traps.chunk_by(|a, b| a.flaw.name == b.flaw.name);
    let entry = |(Trap { sample, flaw, styles }, number): (&Trap, usize)| Entry {
        name: format!("{}-{number}", flaw.name),
        description: Some(format!(
            "A trap for a search that {}. A model of one fails in {} of {} ways to break ties.",
            flaw.habit,
            styles.len(),
            STYLES.len()
        )),
        sample: sample.clone(),
    };
    Section {
        name: "traps",
        purpose: "Boards on which models of faulty searches fail, though they pass most others. A \
                  trap also catches other faults than the one that it is named after.",
        entries: of_one_flaw.flat_map(|traps| traps.iter().zip(1..)).map(entry).collect(),
    }
}

pub fn random(samples: Vec<Sample>) -> Section {
    let entry = |(sample, number): (Sample, usize)| Entry::new(format!("board-{number}"), sample);
    Section {
        name: "random",
        purpose: "Random boards of all depths.",
        entries: samples.into_iter().zip(1..).map(entry).collect(),
    }
}
