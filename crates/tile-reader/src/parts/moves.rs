//! Moves given as directions (`UULDR`, `up, then left`, `↑↑←`, `tile 6 down`), or as the tiles that
//! slide (`tiles: 6 8 2`, `slide 6, then 8`, or `6 8 2` alone).

use tile_core::answer::Place;
use tile_core::puzzle::{Move as Direction, Size};

use super::{
    MoveNotation, MovePhrase, Parts, Statement, StatementKind, Wording, WrittenMove, remarks,
};
use crate::tokens::Meaning::{self, *};
use crate::tokens::{BACK_CONNECTOR, Kind, Line, Meanings, Role};

/// No board is wide enough for one move to be made more often in a row.
const MOST_REPEATS: u32 = 15;

/// A token that holds moves, and what the tokens around it add.
struct Item {
    index: usize,
    notation: MoveNotation,
    /// The first, where there are several letters.
    direction: Direction,
    count: usize,
    tile: Option<u16>,
    repeats: Option<u32>,
}

/// Adds the line's directions to `parts`. Returns whether there were any.
pub fn read_directions(line: &mut Line, step_number: Option<u32>, parts: &mut Parts) -> bool {
    let mut items: Vec<Item> = line.all().filter_map(|index| item(line, index)).collect();
    if items.is_empty() {
        return false;
    }
    drop_connectors(line, &mut items);
    let has_glosses = drop_glosses(line, &mut items);
    drop_samples(line, &mut items);
    if is_legend(line, &items, has_glosses) {
        items.drain(..).for_each(|item| line.explain_one(item.index, Role::Label));
    }
    if items.is_empty() {
        return false;
    }
    items.iter().for_each(|item| line.explain_one(item.index, Role::Move));
    read_counts_and_tiles(line, &mut items, &mut parts.statements);

    let unexplained = remarks::unexplained_among_moves(line, items[0].notation)
        .or_else(|| ambiguity(line, &items));
    let wording = wording(line, &items);
    let points_back = line.all().any(|index| line.is_sign(index, &[BACK_CONNECTOR]));
    let words = if points_back { line.meanings.with(Backwards) } else { line.meanings };
    let mut from = 0;
    for phrase in items.chunk_by(|before, item| is_same_phrase(line, before, item)) {
        let first = parts.moves.len();
        phrase.iter().for_each(|item| push_moves(line, item, &mut parts.moves));
        parts.phrases.push(MovePhrase {
            moves: first..parts.moves.len(),
            place: line.place(phrase[0].index),
            notation: phrase[0].notation,
            wording,
            step_number,
            has_list_label: has_list_label(line, from, phrase[0].index),
            words,
            unexplained,
        });
        from = phrase[phrase.len() - 1].index + 1;
    }
    true
}

fn item(line: &Line, index: usize) -> Option<Item> {
    let kind = line.free(index)?;
    let direction = match kind {
        Kind::MoveLetters => Direction::from_letter(line.text(index).chars().next()?)?,
        Kind::Word(Up) | Kind::Sign('↑') => Direction::Up,
        Kind::Word(Down) | Kind::Sign('↓') => Direction::Down,
        Kind::Word(Left) | Kind::Sign('←') => Direction::Left,
        Kind::Word(Right) | Kind::Sign('→') => Direction::Right,
        _ => return None,
    };
    let (notation, count) = match kind {
        Kind::MoveLetters => (MoveNotation::Letters, line.text(index).len()),
        Kind::Word(_) => (MoveNotation::Words, 1),
        _ => (MoveNotation::Arrows, 1),
    };
    Some(Item { index, notation, direction, count, tile: None, repeats: None })
}

/// Among boards any arrow only joins things, and so does `→` among tiles, letters or words.
fn drop_connectors(line: &mut Line, items: &mut Vec<Item>) {
    let is_right_arrow =
        |item: &Item| item.notation == MoveNotation::Arrows && item.direction == Direction::Right;
    let has_names = items.iter().any(|item| item.notation != MoveNotation::Arrows);
    let has_numbers = line.all().any(|index| line.is_spare_number(index));
    let is_in_sentence = line.is_prose() && items.len() == 1 && !line.meanings.has(Solution);
    let are_all_right = items.iter().all(is_right_arrow);
    let joins_things = has_names || are_all_right && (has_numbers || is_in_sentence);
    let has_cells = line.has_cells();
    let is_connector = |item: &mut Item| {
        item.notation == MoveNotation::Arrows && has_cells || is_right_arrow(item) && joins_things
    };
    items.extract_if(.., is_connector).for_each(|item| line.explain_one(item.index, Role::Label));
}

/// `up (U)` is one move, and `U = up` is none. Returns whether there was any such pair.
fn drop_glosses(line: &mut Line, items: &mut Vec<Item>) -> bool {
    let mut kept: Vec<Item> = Vec::with_capacity(items.len());
    let mut has_glosses = false;
    for item in items.drain(..) {
        let is_same_move = |before: &&Item| {
            let are_single = before.count == 1 && item.count == 1;
            are_single && before.direction == item.direction && before.notation != item.notation
        };
        if kept.last().is_some_and(|before| is_tiles_view(line, before, &item)) {
            line.explain_one(item.index, Role::Label);
            continue;
        }
        let Some(before) = kept.last().filter(is_same_move).map(|before| before.index) else {
            kept.push(item);
            continue;
        };
        let mut between = before + 1..item.index;
        let defines = |at| matches!(line.text(at), "=" | "for" | "means" | "is" | "表示");
        if between.len() <= 3 && between.clone().any(defines) {
            kept.pop();
            line.explain(before..item.index + 1, Role::Label);
        } else if between.all(|at| line.is_sign(at, &['(', ':', '-']) || line.means(at, &[Going])) {
            line.explain_one(item.index, Role::Label);
        } else {
            kept.push(item);
            continue;
        }
        has_glosses = true;
    }
    *items = kept;
    has_glosses
}

/// Whether `item` says in brackets what the tile does in the move `before`: `up (6 slides down)`.
fn is_tiles_view(line: &Line, before: &Item, item: &Item) -> bool {
    let is_in_brackets =
        line.is_sign(before.index + 1, &['(']) && line.is_sign(item.index + 1, &[')']);
    let has_tile = || (before.index..item.index).any(|index| line.is_spare_number(index));
    is_in_brackets
        && before.count + item.count == 2
        && item.direction == before.direction.opposite()
        && has_tile()
}

/// The moves in `Enter moves, such as UDL:` are a part of the prompt.
fn drop_samples(line: &mut Line, items: &mut Vec<Item>) {
    let example = line.all().find(|&index| line.means(index, &[Example, Instance]));
    let Some(example) = example.filter(|_| line.meanings.has(Prompt)) else { return };
    let end = line.onwards(example + 2).find(|&index| line.is_sign(index, &[':']));
    let sample = example..end.unwrap_or(line.tokens.len());
    items.retain(|item| !sample.contains(&item.index));
    line.explain(sample, Role::Prompt);
}

/// Whether the line names each of the four directions once, in a way that no path would.
fn is_legend(line: &Line, items: &[Item], has_glosses: bool) -> bool {
    if items.iter().map(|item| item.count).sum::<usize>() != Direction::ALL.len() {
        return false;
    }
    let mut moves = Vec::new();
    items.iter().for_each(|item| push_moves(line, item, &mut moves));
    let directions: Vec<Direction> = moves.iter().filter_map(|step| step.direction).collect();
    let is_each_once = Direction::ALL.iter().all(|direction| directions.contains(direction));
    let is_in_pairs = directions[0] == directions[1].opposite();
    let is_plain_list =
        line.meanings.is_within(Meanings::of(&[Up, Down, Left, Right, Moves, Filler]));
    let is_offered = line.meanings.has_any(&[Solution, Method, Rejection]);
    let is_described = has_glosses || !is_plain_list;
    is_each_once && !is_offered && (line.meanings.has(Legend) || is_in_pairs && is_described)
}

/// Gives each spare number to its move, as a count of repeats or as the tile that slides.
fn read_counts_and_tiles(line: &mut Line, items: &mut [Item], statements: &mut Vec<Statement>) {
    let total: usize = items.iter().map(|item| item.count).sum();
    let numbers = line.all().filter(|&index| line.is_spare_number(index)).count();
    for index in line.all() {
        let is_open = line.free(index).is_some() || line.is_spare_number(index);
        let count =
            if line.means(index, &[Twice]) { Some((2, index + 1)) } else { line.number_at(index) };
        let next = items.partition_point(|item| item.index < index);
        let Some((value, mut end)) = count.filter(|_| is_open) else { continue };
        let is_joined = |at: usize| line.kind(at) == Some(Kind::MoveLetters);
        if line.is_glued(index) && is_joined(index - 1) || line.is_glued(end) && is_joined(end) {
            continue;
        }
        let is_outside = next == 0 || next == items.len();
        let counts_all = value as usize == total && total > 1 && is_outside;
        let has_unit = line.means(end, &[Times, Moves, Step, Move])
            && (counts_all || !is_subject(line, index));
        end += usize::from(has_unit);
        let reaches = |tokens: std::ops::Range<usize>| {
            tokens.len() <= 6 && !tokens.clone().any(|at| line.is_sign(at, &[',', ';', '.', '。']))
        };
        let before = next.checked_sub(1).filter(|&at| reaches(items[at].index..index));
        let after = Some(next).filter(|&at| at < items.len() && reaches(end..items[at].index));
        if counts_all && (line.means(end - 1, &[Moves]) || numbers == 1 && !has_unit) {
            let kind = StatementKind::Length(total);
            statements.push(Statement { kind, place: line.place(index) });
        } else if has_unit || line.means(index, &[Twice]) {
            let is_free = |&at: &usize| items[at].repeats.is_none() && items[at].count == 1;
            let owner = before.filter(is_free).or(after.filter(is_free));
            let (Some(owner), 1..=MOST_REPEATS) = (owner, value) else { continue };
            items[owner].repeats = Some(value);
        } else if line.meaning(index).is_some() && value != 0 {
            continue;
        } else if value != 0 {
            let is_free = |&at: &usize| items[at].tile.is_none() && items[at].count == 1;
            let Some(owner) = after.filter(is_free).or(before.filter(is_free)) else { continue };
            items[owner].tile = Some(u16::try_from(value).unwrap_or(u16::MAX));
        }
        line.tokens[index..end].iter_mut().for_each(|token| token.role = Some(Role::Move));
    }
}

/// Whether the number at `index` is the tile in `tile 6 steps down` or `6 moves down`.
fn is_subject(line: &Line, index: usize) -> bool {
    let is_before_verb = line.text(index + 1) == "moves" && line.meaning(index).is_none();
    let has_direction = line.means(index + 2, &[Up, Down, Left, Right]);
    line.follows(index, &[Tile]) || is_before_verb && has_direction
}

/// A sign or a word that has two readings here: `up, up-left`, or an `again` beside no move.
fn ambiguity(line: &Line, items: &[Item]) -> Option<Place> {
    let is_compound = |pair: &[Item]| {
        let sign = pair[0].index + 1;
        sign + 1 == pair[1].index && line.is_sign(sign, &['-', '/', '&']) && line.is_glued(sign)
    };
    if let Some(pair) = items.windows(2).find(|pair| is_compound(pair))
        && !items.windows(2).all(is_compound)
    {
        return Some(line.place(pair[0].index + 1));
    }
    let is_move =
        |at: usize| line.tokens.get(at).is_some_and(|token| token.role == Some(Role::Move));
    let is_near_move = |index: usize| {
        let is_verb = |at: &usize| line.means(*at, &[Going, Move, Pointer, Blank]);
        let before = (0..index).rev().take(4).find(|at| !is_verb(at));
        let after = (index + 1..index + 5).find(|at| !is_verb(at));
        [before, after].into_iter().flatten().any(is_move)
    };
    let is_loose_again = |&index: &usize| line.means(index, &[Again]) && !is_near_move(index);
    // After the last direction, talk of moving may add a move: `and then the same moves`.
    let adds_move = |&index: &usize| {
        let is_verb = line.is_free_word(index, &[Move, Moves, Step, Going])
            && !line.is_word(index, &["by", "to the"]);
        let is_about_these = line.follows(index, &[Pointer, Total, Length, Blank, Plain, Ordinary])
            || line.means(index + 2, &[Blank]);
        let is_label = line.is_sign(index + 1, &[':', '=']);
        is_verb && !(is_about_these || is_label || is_near_move(index))
    };
    let mut after = line.onwards(items[items.len() - 1].index + 1);
    let narrowing = remarks::narrowing(line, after.start);
    let index = line.all().find(is_loose_again).or_else(|| after.find(adds_move)).or(narrowing);
    index.map(|index| line.place(index))
}

fn wording(line: &Line, items: &[Item]) -> Wording {
    let (first, last) = (items[0].index, items[items.len() - 1].index);
    let has_repeats = items.iter().any(|item| item.repeats.is_some_and(|repeats| repeats > 1));
    // In `↑ → ↑ → ←`, every other arrow may only join two moves.
    let may_be_joined = items.len() >= 3
        && items.iter().skip(1).step_by(2).all(|item| line.is_sign(item.index, &['→']));
    if has_repeats || may_be_joined { Wording::Free } else { wording_between(line, first, last) }
}

/// The wording of a line whose moves run from the token `first` to the token `last`.
fn wording_between(line: &Line, first: usize, last: usize) -> Wording {
    let between = line.free_meanings(first..last);
    if !between.is_within(Meanings::LIGHT) {
        Wording::Free
    } else if between.is_empty() {
        Wording::Bare
    } else {
        Wording::Joined
    }
}

fn is_same_phrase(line: &Line, before: &Item, item: &Item) -> bool {
    let is_break = |index: usize| {
        let is_word = matches!(line.free(index), Some(Kind::Word(word)) if word != Going);
        is_word || line.is_sign(index, &[':', '=', '.', '。'])
    };
    let are_single = before.count == 1 && item.count == 1;
    before.notation == item.notation && are_single && !(before.index + 1..item.index).any(is_break)
}

/// Whether the tokens from `from` up to a phrase hold a label that begins a new list.
fn has_list_label(line: &Line, from: usize, phrase: usize) -> bool {
    const NAMES: &[Meaning] = &[Solution, Method, Moves, Unknown, Statistic, Ordinary, Plain];
    let is_colon = |&index: &usize| {
        line.is_sign(index, &[':', '=']) && line.tokens[index].role != Some(Role::StepNumber)
    };
    let is_named = |colon: usize| {
        let is_value = line.tokens[colon + 1].role == Some(Role::Statistic);
        let is_in_name = |index: &usize| {
            line.tokens[*index].role != Some(Role::StepNumber)
                && !line.is_sign(*index, &[':', '=', ','])
        };
        let mut name = (from..colon).rev().take_while(is_in_name);
        !is_value && name.any(|index| line.means(index, NAMES))
    };
    let names_a_list = (from..phrase).any(|index| line.means(index, &[Solution, Method]));
    names_a_list || (from..phrase).rfind(is_colon).is_some_and(is_named)
}

fn push_moves(line: &Line, item: &Item, moves: &mut Vec<WrittenMove>) {
    let place = line.place(item.index);
    if item.count == 1 {
        let written = WrittenMove { direction: Some(item.direction), tile: item.tile, place };
        return moves.extend((0..item.repeats.unwrap_or(1)).map(|_| written));
    }
    moves.extend(line.text(item.index).char_indices().map(|(byte, letter)| WrittenMove {
        direction: Direction::from_letter(letter),
        tile: None,
        place: Place { column: line.origin(item.index, byte).column, ..place },
    }));
}

/// Reads the spare numbers of a line that has no direction.
pub fn read_tiles(line: &mut Line, step_number: Option<u32>, size: Size, parts: &mut Parts) {
    let names_tiles = line.meanings.has(Tile);
    // In `swap 0 and 6`, the 0 is the blank.
    let may_name_blank = line.meanings.has(Going);
    let is_item = |&index: &usize| {
        let is_blank = may_name_blank && line.kind(index) == Some(Kind::Number(0));
        line.is_spare_number(index) && !is_blank || is_moved_tile(line, index)
    };
    let is_tile = |index: usize| match line.tokens[index].kind {
        Kind::Number(tile) => tile > 0 && (names_tiles || (tile as usize) < size.cells()),
        _ => false,
    };
    let items = || line.all().filter(is_item);
    let (Some(first), Some(last)) = (items().next(), items().next_back()) else { return };
    let is_blank_cell = |at| line.kind(at) == Some(Kind::Blank) && !line.is_sign(at, &['-', '.']);
    let has_blank_cell = (first..=last).any(is_blank_cell);
    if !items().all(is_tile) || has_blank_cell || line.has_role(Role::Board) {
        return;
    }
    if items().all(|index| is_menu_key(line, index)) {
        let keys = Vec::from_iter(items());
        return keys.into_iter().for_each(|key| line.explain_one(key, Role::Label));
    }
    let start = parts.moves.len();
    items().for_each(|index| push_tiles(line, index, size, &mut parts.moves));
    for index in first..=last {
        if line.is_spare_number(index) {
            line.explain_one(index, Role::Move);
        }
    }
    parts.phrases.push(MovePhrase {
        moves: start..parts.moves.len(),
        place: line.place(first),
        notation: MoveNotation::Tiles,
        wording: wording_between(line, first, last),
        step_number,
        has_list_label: has_list_label(line, 0, first),
        words: line.meanings,
        unexplained: unexplained_among_tiles(line, first, last),
    });
}

/// Whether the number stands for the method after it, as in `2 for A*`. Were it read as a tile, a
/// menu could pass for a path.
fn is_menu_key(line: &Line, index: usize) -> bool {
    let is_called_a_move =
        line.meanings.has_any(&[Going, Move, Moves, Solution]) || line.follows(index, &[Tile]);
    let mut label = line.onwards(index + 1).take_while(|&at| line.number_at(at).is_none());
    !is_called_a_move && label.any(|at| line.means(at, &[Method]))
}

/// The number in a line that is only `Move 6` may be a step's or a tile's.
fn is_moved_tile(line: &Line, index: usize) -> bool {
    let is_last_number = index + 1 == line.tokens.len() && line.number_at(index).is_some();
    is_last_number && line.follows(index, &[Move])
}

/// The first token that has no place in the list of tiles from the token `first` to `last`.
fn unexplained_among_tiles(line: &Line, first: usize, last: usize) -> Option<Place> {
    // Several pairs of brackets hold rows or positions, and not one list.
    let bracket = (first..last).find(|&index| line.is_sign(index, &['(', '[', '/']));
    let narrowing = || remarks::narrowing(line, last + 1).filter(|_| !line.ends_sentence(last));
    let place = bracket.or_else(narrowing).map(|index| line.place(index));
    place.or_else(|| remarks::unexplained_among_moves(line, MoveNotation::Tiles))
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
