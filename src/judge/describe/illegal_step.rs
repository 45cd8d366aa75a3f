//! Tells how a step is illegal.

use tile_core::answer::{Action, Garbled, Tiles};
use tile_core::puzzle::{Board, Move};

use super::panels::differing_cells;
use crate::record::Fault;

/// A board further than this from the one before is not called a skip.
const LONGEST_SKIP: usize = 6;

/// An illegal step, explained.
pub struct IllegalStep {
    pub fault: Fault,
    pub how: String,
    /// The cells to point out.
    pub cells: Vec<usize>,
}

/// Explains an `action` that is not a legal move from `board`.
pub fn explain(board: &Board, action: &Action) -> IllegalStep {
    let illegal = |fault, how: String, cells| IllegalStep { fault, how, cells };
    match action {
        Action::Show(Tiles::Garbled(garbled)) => bad_tile(garbled),
        Action::Show(tiles @ Tiles::Board(next)) => {
            let cells = differing_cells(tiles, board);
            let (fault, how) = wrong_board(board, next, &cells);
            illegal(fault, how, cells)
        }
        Action::MoveBlank(way) => illegal(
            Fault::OffTheBoard,
            format!("moving the blank {way} takes it off the board"),
            vec![board.blank()],
        ),
        Action::SlideTile(tile) => match board.cell_of(*tile) {
            Some(cell) => illegal(
                Fault::Jump,
                format!("tile {tile} is not beside the blank"),
                vec![cell, board.blank()],
            ),
            None => illegal(Fault::BadTile, format!("there is no tile {tile}"), Vec::new()),
        },
    }
}

fn wrong_board(board: &Board, next: &Board, cells: &[usize]) -> (Fault, String) {
    match *cells {
        [] => (Fault::NothingMoved, "nothing moved: it is the board before it again".into()),
        [a, b] if board.blank() == next.blank() => {
            let (a, b) = (board.tiles()[a], board.tiles()[b]);
            (
                Fault::TilesSwapped,
                format!("two tiles swapped, {a} and {b}; only the blank swaps with a tile"),
            )
        }
        [_, _] => far_slide(board, next.blank()),
        _ => match (2..=LONGEST_SKIP).find(|&moves| is_reached(&mut board.clone(), next, moves)) {
            Some(moves) => (
                Fault::StepsSkipped,
                format!("steps skipped: it is {moves} moves from the board before it"),
            ),
            None => (
                Fault::Unrelated,
                format!("{} cells change at once, and a move changes two", cells.len()),
            ),
        },
    }
}

/// The blank swapped with the tile in `cell`, which is not beside it.
fn far_slide(board: &Board, cell: usize) -> (Fault, String) {
    let (size, tile) = (board.size(), board.tiles()[cell]);
    let ((row, column), (blank_row, blank_column)) =
        (size.locate(cell), size.locate(board.blank()));
    let apart = (row.abs_diff(blank_row), column.abs_diff(blank_column));
    if apart == (1, 1) {
        (Fault::Diagonal, format!("tile {tile} moves diagonally"))
    } else if cell.abs_diff(board.blank()) == 1 {
        (Fault::RowWrap, format!("tile {tile} wraps round an edge into another row"))
    } else if apart == (0, size.columns() - 1) || apart == (size.rows() - 1, 0) {
        (Fault::Jump, format!("tile {tile} wraps round an edge, or jumps across the board"))
    } else {
        (Fault::Jump, format!("tile {tile} jumps: it is not beside the blank"))
    }
}

/// Whether exactly `moves` moves can turn `board` into `target`.
fn is_reached(board: &mut Board, target: &Board, moves: usize) -> bool {
    if moves == 0 {
        return board == target;
    }
    Move::ALL.into_iter().any(|way| {
        board.slide(way) && {
            let found = is_reached(board, target, moves - 1);
            board.slide(way.opposite());
            found
        }
    })
}

fn bad_tile(garbled: &Garbled) -> IllegalStep {
    let values = &garbled.values;
    let count = values.len() as u16;
    let is_repeated = |value: u16| values.iter().filter(|&&other| other == value).count() > 1;
    let cells: Vec<usize> = (0..values.len())
        .filter(|&cell| values[cell] >= count || is_repeated(values[cell]))
        .collect();
    let extra = match cells.first().map(|&cell| values[cell]) {
        Some(value) if value >= count => format!("there is no tile {value}"),
        value => format!("{} appears more than once", tile_name(value.unwrap_or(0))),
    };
    let missing = tile_name((0..count).find(|tile| !values.contains(tile)).unwrap_or(0));
    IllegalStep {
        fault: Fault::BadTile,
        how: format!("bad tile: {extra}, and {missing} is missing"),
        cells,
    }
}

pub fn tile_name(tile: u16) -> String {
    if tile == 0 { "the blank".into() } else { tile.to_string() }
}
