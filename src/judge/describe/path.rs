//! Describes a path that is not legal from the start to the goal, and records any path's boards.

use tile_core::answer::{Action, Garbled, Path, Step, Tiles};
use tile_core::puzzle::{Board, Move, Puzzle, Size};

use crate::record::{CaseResult, Evidence, Fault, Moves, Panel, Stretch, TileGrid};
use crate::texts::{Locale, text};

/// This many stretches are enough to see what a search trace is doing.
const MAX_STRETCHES: usize = 100;
const MAX_MOVES: usize = 20_000;
/// If a fault comes after [`MAX_MOVES`], this many moves before the fault are recorded too.
const MOVES_BEFORE_FAULT: usize = 100;
/// A board that is more moves than this from the one before is called unrelated, not a skip.
const LONGEST_SKIP: usize = 6;

pub fn wrong_start(result: &mut CaseResult, path: &Path, puzzle: &Puzzle, locale: Locale) {
    let first = &path.first_grid(puzzle.start());
    let cells = compare(result, 0, first, ("panel-start", puzzle.start()), locale);
    result.message = text!(locale, "wrong-start");
    result.evidence.finding = Some(text!(locale, "wrong-start-cells", cells = cells));
    note_miscopy(result, first, puzzle.start(), &path.steps, puzzle, locale);
}

/// `before` is the board that the legal steps before `step` lead to.
pub fn illegal_move(
    result: &mut CaseResult,
    Path { steps, .. }: &Path,
    step: usize,
    before: &Board,
    puzzle: &Puzzle,
    locale: Locale,
) {
    let action = &steps[step - 1].action;
    let (fault, how, cells) = explain_step(before, action, locale);
    result.message = text!(locale, "at-step", step = step, fault = how);
    result.step = Some(step);
    result.evidence.fault = Some(fault);
    result.evidence.finding = Some(text!(locale, "first-illegal-move", step = step));
    result.evidence.boards =
        vec![Panel { marked: cells.clone(), ..at_step(step - 1, before, locale) }];
    let Action::Show(tiles) = action else { return };
    if let Tiles::Garbled(garbled) = tiles {
        result.evidence.boards[0].marked.clear();
        result.set_place(cells.last().map(|&cell| garbled.places[cell]));
    }
    let written = at_step(step, grid(tiles, puzzle.size()), locale);
    result.evidence.boards.push(Panel { marked: cells, follows: true, ..written });
    for meant in before.neighbours() {
        if note_miscopy(result, tiles, &meant, &steps[step..], puzzle, locale) {
            result.evidence.boards.push(Panel::new(text!(locale, "panel-instead"), &meant));
            break;
        }
    }
}

/// Adds a remark and returns true if `written` is a miscopy of `meant`, and the `rest` of the steps
/// lead from `meant` to the goal.
fn note_miscopy(
    result: &mut CaseResult,
    written: &Tiles,
    meant: &Board,
    rest: &[Step],
    puzzle: &Puzzle,
    locale: Locale,
) -> bool {
    let tile = |cell: usize| tile_name(meant.tiles()[cell].into(), locale);
    let (slip, place) = match (written, &differing_cells(written, meant)[..]) {
        (Tiles::Garbled(garbled), &[cell]) => {
            let (row, column) = puzzle.size().locate(cell);
            let (row, column, meant) = (row + 1, column + 1, tile(cell));
            let copied = tile_name(garbled.values[cell], locale);
            let slip = text!(
                locale,
                "miscopy",
                row = row,
                column = column,
                copied = copied,
                meant = meant
            );
            (slip, Some(garbled.places[cell]))
        }
        (Tiles::Board(board), &[a, b]) if board.blank() == meant.blank() => {
            (text!(locale, "miscopy-of-two", first = tile(a), second = tile(b)), None)
        }
        _ => return false,
    };
    let rest = Path { first: None, steps: rest.to_vec() };
    let is_otherwise_right = rest.solves(&puzzle.continued_from(meant.clone()));
    if is_otherwise_right {
        result.set_place(place);
        result.evidence.remarks.push(slip);
    }
    is_otherwise_right
}

pub fn not_at_goal(
    result: &mut CaseResult,
    moves: usize,
    end: &Board,
    puzzle: &Puzzle,
    locale: Locale,
) {
    let end = &Tiles::Board(end.clone());
    let cells = compare(result, moves, end, ("panel-goal", puzzle.goal()), locale);
    result.message = text!(locale, "wrong-end", moves = moves);
    result.evidence.finding = Some(text!(locale, "wrong-end-cells", cells = cells));
}

/// Returns the kind of an `action` that is not a legal move from `board`, how it is illegal, and
/// the cells to point out.
fn explain_step(board: &Board, action: &Action, locale: Locale) -> (Fault, String, Vec<usize>) {
    match action {
        Action::Show(Tiles::Garbled(garbled)) => bad_tile(garbled, locale),
        Action::Show(tiles @ Tiles::Board(next)) => {
            let cells = differing_cells(tiles, board);
            let (fault, how) = wrong_board(board, next, &cells, locale);
            (fault, how, cells)
        }
        Action::MoveBlank(way) => {
            let how = text!(locale, "off-the-board", way = way.to_string());
            (Fault::OffTheBoard, how, vec![board.blank()])
        }
        Action::SlideTile(tile) => {
            let (fault, key, cells) = match board.cell_of(*tile) {
                Some(cell) => (Fault::Jump, "tile-not-beside-blank", vec![cell, board.blank()]),
                None => (Fault::BadTile, "no-such-tile-to-move", Vec::new()),
            };
            (fault, text!(locale, key, tile = tile, movable = movable_tiles(board, locale)), cells)
        }
    }
}

/// `7, 6 or 5`, clockwise from the blank's left.
fn movable_tiles(board: &Board, locale: Locale) -> String {
    let beside = |way| Some(board.tiles()[board.size().neighbour(board.blank(), way)?].to_string());
    let ways = [Move::Left, Move::Up, Move::Right, Move::Down];
    match &Vec::from_iter(ways.into_iter().filter_map(beside))[..] {
        [others @ .., last] if !others.is_empty() => {
            text!(locale, "list-of-choices", others = locale.list(others), last = last)
        }
        only => only.concat(),
    }
}

fn wrong_board(board: &Board, next: &Board, cells: &[usize], locale: Locale) -> (Fault, String) {
    match *cells {
        [] => (Fault::NothingMoved, text!(locale, "nothing-moved")),
        [a, b] if board.blank() == next.blank() => {
            let (a, b) = (board.tiles()[a], board.tiles()[b]);
            (Fault::TilesSwapped, text!(locale, "tiles-swapped", first = a, second = b))
        }
        [_, _] => {
            let (fault, key) = far_slide(board, next.blank());
            (fault, text!(locale, key, tile = board.tiles()[next.blank()]))
        }
        _ => match (2..=LONGEST_SKIP).find(|&moves| is_reached(board, next, moves)) {
            Some(moves) => (Fault::StepsSkipped, text!(locale, "steps-skipped", moves = moves)),
            None => (Fault::Unrelated, text!(locale, "many-cells-change", cells = cells.len())),
        },
    }
}

/// Returns the fault, and its text's key, where the blank swaps with a `cell` that is not beside it.
fn far_slide(board: &Board, cell: usize) -> (Fault, &'static str) {
    let size = board.size();
    let ((row, column), (blank_row, blank_column)) =
        (size.locate(cell), size.locate(board.blank()));
    let apart = (row.abs_diff(blank_row), column.abs_diff(blank_column));
    if apart == (1, 1) {
        (Fault::Diagonal, "tile-moves-diagonally")
    } else if cell.abs_diff(board.blank()) == 1 {
        (Fault::RowWrap, "tile-wraps")
    } else if apart == (0, size.columns() - 1) || apart == (size.rows() - 1, 0) {
        (Fault::Jump, "tile-wraps-or-jumps")
    } else {
        (Fault::Jump, "tile-jumps")
    }
}

/// Whether exactly `moves` moves can turn `board` into `target`.
fn is_reached(board: &Board, target: &Board, moves: usize) -> bool {
    let Some(left) = moves.checked_sub(1) else { return board == target };
    // A move changes two cells, and each later move at most one more.
    let differences = board.tiles().iter().zip(target.tiles()).filter(|(a, b)| a != b).count();
    differences <= moves + 1 && board.neighbours().any(|next| is_reached(&next, target, left))
}

fn bad_tile(garbled: &Garbled, locale: Locale) -> (Fault, String, Vec<usize>) {
    let values = &garbled.values;
    let count = values.len() as u16;
    let is_repeated = |value: u16| values.iter().filter(|&&other| other == value).count() > 1;
    let cells: Vec<usize> = (0..values.len())
        .filter(|&cell| values[cell] >= count || is_repeated(values[cell]))
        .collect();
    let extra = cells.first().map_or(0, |&cell| values[cell]);
    let missing = (0..count).find(|tile| !values.contains(tile)).unwrap_or(0);
    let key = if extra >= count { "impossible-tile" } else { "repeated-tile" };
    let [extra, missing] = [extra, missing].map(|tile| tile_name(tile, locale));
    (Fault::BadTile, text!(locale, key, tile = extra, missing = missing), cells)
}

fn tile_name(tile: u16, locale: Locale) -> String {
    text!(locale, "tile-or-blank", tile = tile)
}

/// Records the beginning of the path, and its last board if the rest is cut off.
pub fn record_path(evidence: &mut Evidence, path: &Path, start: &Board) {
    let begin =
        |tiles: &Tiles| Stretch { board: grid(tiles, start.size()), moves: Moves::default() };
    let first = path.first_grid(start);
    let (mut stretch, mut board) = (begin(&first), first.board().cloned());
    for (index, Step { action, .. }) in path.steps.iter().enumerate() {
        let way =
            board.as_mut().and_then(|now| action.move_from(now).filter(|&way| now.slide(way)));
        match (way, action) {
            (Some(way), _) if index < MAX_MOVES => stretch.moves.0.push(way),
            (None, Action::Show(tiles)) if evidence.path.len() + 1 < MAX_STRETCHES => {
                board = tiles.board().cloned();
                evidence.path.push(std::mem::replace(&mut stretch, begin(tiles)));
            }
            _ => {
                (evidence.path_is_cut, evidence.end) = (true, path.last_board(start));
                break;
            }
        }
    }
    evidence.path.push(stretch);
}

/// If the step at fault lies beyond the recorded path, records the last of the `legal` moves up to
/// that step, and the board of an illegal step.
pub fn record_way_to_fault(result: &mut CaseResult, path: &Path, legal: &[Move], start: &Board) {
    let Some(fault) = result.step.filter(|&step| step > MAX_MOVES) else { return };
    let legal = &legal[..fault.min(legal.len())];
    let first = legal.len().saturating_sub(MOVES_BEFORE_FAULT);
    let Some(board) = start.walk(legal).nth(first) else { return };
    let Evidence { resumed_at, resumed_path, .. } = &mut result.evidence;
    *resumed_at = Some(first);
    resumed_path.push(Stretch { board: (&board).into(), moves: Moves(legal[first..].to_vec()) });
    if fault > legal.len()
        && let Action::Show(tiles) = &path.steps[fault - 1].action
    {
        resumed_path.push(Stretch { board: grid(tiles, start.size()), moves: Moves::default() });
    }
}

/// Shows the tiles of a step beside the board that they should be, which comes with the key of its
/// title. Returns how many cells differ.
pub fn compare(
    result: &mut CaseResult,
    step: usize,
    tiles: &Tiles,
    (title, board): (&str, &Board),
    locale: Locale,
) -> usize {
    let marked = differing_cells(tiles, board);
    result.step = Some(step);
    result.evidence.boards = vec![
        Panel { marked: marked.clone(), ..at_step(step, grid(tiles, board.size()), locale) },
        Panel { marked: marked.clone(), ..Panel::new(text!(locale, title), board) },
    ];
    marked.len()
}

pub fn at_step(step: usize, board: impl Into<TileGrid>, locale: Locale) -> Panel {
    Panel::new(text!(locale, "panel-step", step = step), board)
}

pub fn grid(tiles: &Tiles, size: Size) -> TileGrid {
    TileGrid { size, values: tiles.values() }
}

/// Returns the cells in which `tiles` differ from `board`.
fn differing_cells(tiles: &Tiles, board: &Board) -> Vec<usize> {
    let values = tiles.values();
    (0..values.len()).filter(|&cell| values[cell] != u16::from(board.tiles()[cell])).collect()
}
