//! Describes a path that is not legal from the start to the goal, and records any path's boards.

use tile_core::answer::{Action, Garbled, Path, Step, Tiles};
use tile_core::puzzle::{Board, Move, Puzzle, Size};

use crate::record::{CaseResult, Evidence, Fault, Moves, Panel, Stretch, TileGrid};
use crate::words::{alternatives, counted};

/// This many stretches are enough to see what a search trace is doing.
const MAX_STRETCHES: usize = 100;
const MAX_MOVES: usize = 20_000;
/// If a fault comes after [`MAX_MOVES`], this many moves before the fault are recorded too.
const MOVES_BEFORE_FAULT: usize = 100;
/// A board that is more moves than this from the one before is called unrelated, not a skip.
const LONGEST_SKIP: usize = 6;

pub fn wrong_start(result: &mut CaseResult, path: &Path, puzzle: &Puzzle) {
    let first = &path.first_grid(puzzle.start());
    let count = compare(result, 0, first, ("start", puzzle.start()));
    result.message = "the path begins at another board".into();
    result.evidence.finding =
        Some(format!("the first board is not the start in {count} of its cells"));
    note_miscopy(result, first, puzzle.start(), &path.steps, puzzle);
}

/// `before` is the board that the legal steps before `step` lead to.
pub fn illegal_move(
    result: &mut CaseResult,
    Path { steps, .. }: &Path,
    step: usize,
    before: &Board,
    puzzle: &Puzzle,
) {
    let action = &steps[step - 1].action;
    let (fault, how, cells) = explain_step(before, action);
    result.message = format!("step {step}: {how}");
    result.step = Some(step);
    result.evidence.fault = Some(fault);
    result.evidence.finding = Some(format!("step {step} is the first illegal move"));
    result.evidence.boards = vec![Panel { marked: cells.clone(), ..at_step(step - 1, before) }];
    let Action::Show(tiles) = action else { return };
    if let Tiles::Garbled(garbled) = tiles {
        result.evidence.boards[0].marked.clear();
        result.set_place(cells.last().map(|&cell| garbled.places[cell]));
    }
    let written = at_step(step, grid(tiles, puzzle.size()));
    result.evidence.boards.push(Panel { marked: cells, follows: true, ..written });
    for meant in before.neighbours() {
        if note_miscopy(result, tiles, &meant, &steps[step..], puzzle) {
            result.evidence.boards.push(Panel::new("instead", &meant));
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
) -> bool {
    let tile = |cell: usize| tile_name(meant.tiles()[cell].into());
    let (slip, place) = match (written, &differing_cells(written, meant)[..]) {
        (Tiles::Garbled(garbled), &[cell]) => {
            let (row, column) = puzzle.size().locate(cell);
            let (row, column, copied) = (row + 1, column + 1, tile_name(garbled.values[cell]));
            let slip = format!(
                "One tile is miscopied: row {row}, column {column} has {copied} for {}",
                tile(cell)
            );
            (slip, Some(garbled.places[cell]))
        }
        (Tiles::Board(board), &[a, b]) if board.blank() == meant.blank() => (
            format!("Two tiles are miscopied: {} and {} have changed places", tile(a), tile(b)),
            None,
        ),
        _ => return false,
    };
    let rest = Path { first: None, steps: rest.to_vec() };
    let is_otherwise_right = rest.solves(&puzzle.continued_from(meant.clone()));
    if is_otherwise_right {
        result.set_place(place);
        result.evidence.remarks.push(format!(
            "{slip}. With that corrected, the rest holds: every move is legal and the path ends at the goal."
        ));
    }
    is_otherwise_right
}

pub fn not_at_goal(result: &mut CaseResult, moves: usize, end: &Board, puzzle: &Puzzle) {
    let count = compare(result, moves, &Tiles::Board(end.clone()), ("goal", puzzle.goal()));
    result.message = format!("the path ends at another board after {}", counted(moves, "move"));
    result.evidence.finding =
        Some(format!("the last board is not the goal in {count} of its cells"));
}

/// Returns the kind of an `action` that is not a legal move from `board`, how it is illegal, and
/// the cells to point out.
fn explain_step(board: &Board, action: &Action) -> (Fault, String, Vec<usize>) {
    match action {
        Action::Show(Tiles::Garbled(garbled)) => bad_tile(garbled),
        Action::Show(tiles @ Tiles::Board(next)) => {
            let cells = differing_cells(tiles, board);
            let (fault, how) = wrong_board(board, next, &cells);
            (fault, how, cells)
        }
        Action::MoveBlank(way) => {
            let how = format!("moving the blank {way} takes it off the board");
            (Fault::OffTheBoard, how, vec![board.blank()])
        }
        Action::SlideTile(tile) => {
            let choice = format!("only {} can move", movable_tiles(board));
            match board.cell_of(*tile) {
                Some(cell) => {
                    let how = format!("tile {tile} is not beside the blank; {choice}");
                    (Fault::Jump, how, vec![cell, board.blank()])
                }
                None => (Fault::BadTile, format!("there is no tile {tile}; {choice}"), Vec::new()),
            }
        }
    }
}

/// `7, 6 or 5`, clockwise from the blank's left.
fn movable_tiles(board: &Board) -> String {
    let beside = |way| Some(board.tiles()[board.size().neighbour(board.blank(), way)?].to_string());
    let ways = [Move::Left, Move::Up, Move::Right, Move::Down];
    alternatives(&Vec::from_iter(ways.into_iter().filter_map(beside)))
}

fn wrong_board(board: &Board, next: &Board, cells: &[usize]) -> (Fault, String) {
    match *cells {
        [] => (Fault::NothingMoved, "nothing moved: it is the board before it again".into()),
        [a, b] if board.blank() == next.blank() => {
            let (a, b) = (board.tiles()[a], board.tiles()[b]);
            let how = format!("two tiles swapped, {a} and {b}; only the blank swaps with a tile");
            (Fault::TilesSwapped, how)
        }
        [_, _] => far_slide(board, next.blank()),
        _ => match (2..=LONGEST_SKIP).find(|&moves| is_reached(board, next, moves)) {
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

/// Explains a swap of the blank with the tile in `cell`, which is not beside the blank.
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
fn is_reached(board: &Board, target: &Board, moves: usize) -> bool {
    let Some(left) = moves.checked_sub(1) else { return board == target };
    // A move changes two cells, and each later move at most one more.
    let differences = board.tiles().iter().zip(target.tiles()).filter(|(a, b)| a != b).count();
    differences <= moves + 1 && board.neighbours().any(|next| is_reached(&next, target, left))
}

fn bad_tile(garbled: &Garbled) -> (Fault, String, Vec<usize>) {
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
    (Fault::BadTile, format!("bad tile: {extra}, and {missing} is missing"), cells)
}

fn tile_name(tile: u16) -> String {
    if tile == 0 { "the blank".into() } else { tile.to_string() }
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

/// Shows the tiles of a step beside the board that they should be. Returns how many cells differ.
pub fn compare(
    result: &mut CaseResult,
    step: usize,
    tiles: &Tiles,
    (title, board): (&str, &Board),
) -> usize {
    let marked = differing_cells(tiles, board);
    result.step = Some(step);
    result.evidence.boards = vec![
        Panel { marked: marked.clone(), ..at_step(step, grid(tiles, board.size())) },
        Panel { marked: marked.clone(), ..Panel::new(title, board) },
    ];
    marked.len()
}

pub fn at_step(step: usize, board: impl Into<TileGrid>) -> Panel {
    Panel::new(if step == 0 { "initial".into() } else { format!("step {step}") }, board)
}

pub fn start_and_goal(puzzle: &Puzzle) -> Vec<Panel> {
    vec![Panel::new("start", puzzle.start()), Panel::new("goal", puzzle.goal())]
}

pub fn grid(tiles: &Tiles, size: Size) -> TileGrid {
    TileGrid { size, values: tiles.values() }
}

/// Returns the cells in which `tiles` differ from `board`.
fn differing_cells(tiles: &Tiles, board: &Board) -> Vec<usize> {
    let values = tiles.values();
    (0..values.len()).filter(|&cell| values[cell] != u16::from(board.tiles()[cell])).collect()
}
