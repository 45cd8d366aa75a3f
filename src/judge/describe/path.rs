//! Describes a path and its first fault.

use tile_core::answer::{Action, Path, Step, Tiles, replay};
use tile_core::puzzle::{Board, Move, Puzzle};
use tile_core::verdict::{Criteria, Finding};

use super::illegal_step::{self, tile_name};
use super::length;
use super::panels::{at_step, differing_cells, grid};
use crate::record::{CaseResult, Evidence, Moves, Panel, Stretch};
use crate::words::counted;

/// This many are enough to see what a search trace is doing.
const MAX_STRETCHES: usize = 100;
const MAX_MOVES: usize = 20_000;
/// So many moves before a later fault are recorded too.
const MOVES_BEFORE_FAULT: usize = 100;

pub fn describe(result: &mut CaseResult, finding: &Finding, path: &Path, criteria: &Criteria<'_>) {
    let puzzle = criteria.puzzle;
    let legal =
        if path.begins_at(puzzle.start()) { path.replay(puzzle.start()).0 } else { Vec::new() };
    result.moves = Some(path.steps.len());
    match finding {
        Finding::WrongStart { first } => wrong_start(result, first, &path.steps, puzzle),
        Finding::IllegalMove { step, before } => {
            illegal_move(result, &path.steps, *step, before, puzzle)
        }
        Finding::NotAtGoal { end } => not_at_goal(result, legal.len(), end, puzzle),
        _ => length::describe_legal_path(result, finding, &legal, criteria),
    }
    // Only a faulty path has a step at fault and no nearest shortest path yet.
    if let Some(shortest) = criteria.optimum.path()
        && result.step.is_some()
        && result.evidence.nearest.is_none()
    {
        result.evidence.nearest = Some(Moves(length::nearest(&legal, shortest, criteria).path));
    }
    result.set_place(result.place().or_else(|| path.place_of(result.step?)));
    record_path(&mut result.evidence, path, puzzle.start());
    if let Some(fault) = result.step.filter(|&step| step > MAX_MOVES) {
        record_way_to_fault(&mut result.evidence, path, &legal, fault, puzzle.start());
    }
}

fn wrong_start(result: &mut CaseResult, first: &Tiles, steps: &[Step], puzzle: &Puzzle) {
    let marked = differing_cells(first, puzzle.start());
    result.message = "the path begins at another board".into();
    result.step = Some(0);
    result.evidence.finding =
        Some(format!("the first board is not the start in {} of its cells", marked.len()));
    result.evidence.boards = vec![
        Panel { marked: marked.clone(), ..at_step(0, grid(first, puzzle.size())) },
        Panel { marked, ..Panel::new("start", puzzle.start()) },
    ];
    note_miscopy(result, first, puzzle.start(), steps, puzzle);
}

fn illegal_move(
    result: &mut CaseResult,
    steps: &[Step],
    step: usize,
    before: &Board,
    puzzle: &Puzzle,
) {
    let action = &steps[step - 1].action;
    let illegal = illegal_step::explain(before, action);
    result.message = format!("step {step}: {}", illegal.how);
    result.step = Some(step);
    result.evidence.fault = Some(illegal.fault);
    result.evidence.finding = Some(format!("step {step} is the first illegal move"));
    result.evidence.boards =
        vec![Panel { marked: illegal.cells.clone(), ..at_step(step - 1, before) }];
    let Action::Show(tiles) = action else { return };
    if let Tiles::Garbled(garbled) = tiles {
        result.evidence.boards[0].marked.clear();
        result.set_place(illegal.cells.last().map(|&cell| garbled.places[cell]));
    }
    let written = at_step(step, grid(tiles, puzzle.size()));
    result.evidence.boards.push(Panel { marked: illegal.cells, follows: true, ..written });
    for meant in Move::ALL.into_iter().filter_map(|way| before.after(way)) {
        if note_miscopy(result, tiles, &meant, &steps[step..], puzzle) {
            result.evidence.boards.push(Panel::new("instead", &meant));
            break;
        }
    }
}

/// Adds a remark, and returns true, if `written` is `meant` but for a slip of the pen and the `rest`
/// is right from there.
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
    let (legal, end) = replay(meant, rest);
    let is_otherwise_right = legal.len() == rest.len() && end == *puzzle.goal();
    if is_otherwise_right {
        result.set_place(place);
        result.evidence.remarks.push(format!(
            "{slip}. With that corrected, the rest holds: every move is legal and the path ends at the goal."
        ));
    }
    is_otherwise_right
}

fn not_at_goal(result: &mut CaseResult, moves: usize, end: &Board, puzzle: &Puzzle) {
    let marked = differing_cells(&Tiles::Board(end.clone()), puzzle.goal());
    result.message = format!("the path ends at another board after {}", counted(moves, "move"));
    result.step = Some(moves);
    result.evidence.finding =
        Some(format!("the last board is not the goal in {} of its cells", marked.len()));
    result.evidence.boards = vec![
        Panel { marked: marked.clone(), ..at_step(moves, end) },
        Panel { marked, ..Panel::new("goal", puzzle.goal()) },
    ];
}

/// Records the beginning of the path, and follows all of it to find its last board.
fn record_path(evidence: &mut Evidence, path: &Path, start: &Board) {
    let begin =
        |tiles: &Tiles| Stretch { board: grid(tiles, start.size()), moves: Moves::default() };
    let first =
        path.first.as_ref().map_or_else(|| Tiles::Board(start.clone()), |(tiles, _)| tiles.clone());
    let mut stretch = begin(&first);
    let mut board = first.board().cloned();
    for (index, step) in path.steps.iter().enumerate() {
        let way = board
            .as_mut()
            .and_then(|board| step.action.move_from(board).filter(|&way| board.slide(way)));
        let shown = if let Action::Show(tiles) = &step.action { Some(tiles) } else { None };
        if way.is_none() {
            board = shown.and_then(Tiles::board).cloned();
        }
        match (way, shown) {
            _ if evidence.path_is_cut => {}
            (Some(way), _) if index < MAX_MOVES => stretch.moves.0.push(way),
            (None, Some(tiles)) if evidence.path.len() + 1 < MAX_STRETCHES => {
                evidence.path.push(std::mem::replace(&mut stretch, begin(tiles)));
            }
            _ => evidence.path_is_cut = true,
        }
    }
    evidence.path.push(stretch);
    evidence.end = board.filter(|_| evidence.path_is_cut);
}

/// Records the last of the `legal` moves up to the `fault`, and the board of an illegal step.
fn record_way_to_fault(
    evidence: &mut Evidence,
    path: &Path,
    legal: &[Move],
    fault: usize,
    start: &Board,
) {
    let legal = &legal[..fault.min(legal.len())];
    let first = legal.len().saturating_sub(MOVES_BEFORE_FAULT);
    let Some(board) = start.walk(legal).nth(first) else { return };
    evidence.resumed_at = Some(first);
    evidence
        .resumed_path
        .push(Stretch { board: (&board).into(), moves: Moves(legal[first..].to_vec()) });
    if fault > legal.len()
        && let Action::Show(tiles) = &path.steps[fault - 1].action
    {
        evidence
            .resumed_path
            .push(Stretch { board: grid(tiles, start.size()), moves: Moves::default() });
    }
}
