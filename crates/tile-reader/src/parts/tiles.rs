//! Moves given as the tiles that slide: `tiles: 6 8 2`, `slide 6, then 8`, or `6 8 2` alone.

use tile_core::answer::Place;
use tile_core::puzzle::Size;

use super::{MoveNotation, MovePhrase, Parts, WrittenMove, is_spare_number, moves, remarks};
use crate::tokens::Meaning::*;
use crate::tokens::{Kind, Line, Role};

/// Reads the spare numbers of a line that has no direction.
pub fn read(line: &mut Line, step_number: Option<u32>, size: Size, parts: &mut Parts) {
    let names_tiles = line.meanings.has(Tile);
    // In `swap 0 and 6`, the 0 is the blank.
    let may_name_blank = line.meanings.has(Going);
    let is_item = |line: &Line, index: usize| {
        is_spare_number(line, index)
            && !(may_name_blank && line.kind(index) == Some(Kind::Number(0)))
            || is_moved_tile(line, index)
    };
    let is_tile = |index: usize| match line.tokens[index].kind {
        Kind::Number(tile) => tile > 0 && (names_tiles || (tile as usize) < size.cells()),
        _ => false,
    };
    let items = || line.all().filter(|&index| is_item(line, index));
    let (Some(first), Some(last)) = (items().next(), items().next_back()) else { return };
    let has_blank_cell = (first..=last).any(|index| is_blank_cell(line, index));
    if !items().all(is_tile) || has_blank_cell || line.has_role(Role::Board) {
        return;
    }
    if items().all(|index| is_menu_key(line, index)) {
        let keys = Vec::from_iter(items());
        return keys.into_iter().for_each(|key| line.explain(key..key + 1, Role::Label));
    }
    let start = parts.moves.len();
    items().for_each(|index| push_tiles(line, index, size, &mut parts.moves));
    for index in first..=last {
        if is_spare_number(line, index) && line.tokens[index].role.is_none() {
            line.explain(index..index + 1, Role::Move);
        }
    }
    parts.phrases.push(MovePhrase {
        moves: start..parts.moves.len(),
        place: line.place(first),
        notation: MoveNotation::Tiles,
        wording: moves::wording_between(line, first, last),
        step_number,
        has_own_label: moves::has_own_label(line, 0, first),
        words: line.meanings,
        unexplained: unexplained(line, first, last),
    });
}

/// Whether the number stands for the method after it, as in `2 for A*`. Were it read as a tile, a
/// menu could pass for a path.
fn is_menu_key(line: &Line, index: usize) -> bool {
    let is_called_a_move = line.meanings.has_any(&[Going, Move, Moves, Solution])
        || index > 0 && line.means(index - 1, &[Tile]);
    let mut label = (index + 1..line.tokens.len()).take_while(|&at| line.number_at(at).is_none());
    !is_called_a_move && label.any(|at| line.means(at, &[Method]))
}

/// The number in a line that is only `Move 6` may be a step's or a tile's.
fn is_moved_tile(line: &Line, index: usize) -> bool {
    let is_last_number = index + 1 == line.tokens.len() && line.number_at(index).is_some();
    is_last_number && index > 0 && line.means(index - 1, &[Move])
}

fn is_blank_cell(line: &Line, index: usize) -> bool {
    line.kind(index) == Some(Kind::Blank) && !line.is_sign(index, &['-', '.'])
}

fn unexplained(line: &Line, first: usize, last: usize) -> Option<Place> {
    // Several pairs of brackets hold rows or positions, and not one list.
    let bracket = (first..last).find(|&index| line.is_sign(index, &['(', '[', '/']));
    bracket
        .or_else(|| remarks::narrowing(line, last + 1).filter(|_| !line.ends_sentence(last)))
        .map(|index| line.place(index))
        .or_else(|| remarks::unexplained_among_moves(line, MoveNotation::Tiles))
}

/// Adds the tile that a number names, or one for each digit where no tile has two.
fn push_tiles(line: &Line, index: usize, size: Size, moves: &mut Vec<WrittenMove>) {
    let Kind::Number(value) = line.tokens[index].kind else { return };
    let place = line.place(index);
    let written = |(offset, tile)| WrittenMove {
        direction: None,
        tile: Some(tile),
        place: Place { column: place.column + offset, ..place },
    };
    if size.cells() <= 10 && value >= 100 {
        let digits = line.text(index).chars().filter_map(|digit| digit.to_digit(10));
        moves.extend((0..).zip(digits.map(|digit| digit as u16)).map(written));
    } else {
        moves.push(written((0, u16::try_from(value).unwrap_or(u16::MAX))));
    }
}
