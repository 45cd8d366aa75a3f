//! A path's verdict: its first fault, from the start to the goal, and then its length.

use super::evidence::{Panel, differing_cells, spell, step_name};
use super::fault::{self, tile_name};
use super::{Judgement, Standard, Verdict, count_moves, length};
use crate::answer::{Action, Path, Place, Step, Tiles, replay};
use crate::puzzle::{Board, Move, Puzzle};

pub fn judge(path: &Path, standard: &Standard<'_>) -> Judgement {
    let puzzle = standard.puzzle;
    let (legal, end) = path.replay(puzzle.start());
    let (mut judgement, shared) = match (&path.first, path.steps.get(legal.len())) {
        (Some((tiles, _)), _) if !path.begins_at(puzzle.start()) => {
            (wrong_start(tiles, &path.steps, puzzle), Some(&[][..]))
        }
        (_, Some(_)) => {
            (illegal_move(&path.steps, legal.len() + 1, &end, puzzle), Some(&legal[..]))
        }
        _ if end != *puzzle.goal() => (not_at_goal(legal.len(), &end, puzzle), Some(&legal[..])),
        _ => (length::judge_path(&legal, standard), None),
    };
    if let Some((moves, shortest)) = shared.zip(standard.optimum.path()) {
        judgement.evidence.set_nearest(&length::nearest(moves, shortest, standard).path);
    }
    judgement.moves = Some(path.steps.len());
    judgement.place = judgement.place.or_else(|| path.place_of(judgement.step?));
    judgement.evidence.set_path(path, puzzle.start());
    judgement
}

fn wrong_start(tiles: &Tiles, steps: &[Step], puzzle: &Puzzle) -> Judgement {
    let mut judgement = Judgement::new(Verdict::WrongStart, "the path begins at another board");
    let marked = differing_cells(tiles, puzzle.start());
    judgement.step = Some(0);
    judgement.evidence.finding =
        Some(format!("the first board is not the start in {} of its cells", marked.len()));
    judgement.evidence.boards = vec![
        Panel {
            title: step_name(0),
            board: spell(tiles, puzzle.size()),
            marked: marked.clone(),
            follows: false,
        },
        Panel { marked, ..Panel::new("start", puzzle.start()) },
    ];
    note_miscopy(&mut judgement, tiles, puzzle.start(), steps, puzzle);
    judgement
}

/// `before` is the board that the legal steps before `step` lead to.
fn illegal_move(steps: &[Step], step: usize, before: &Board, puzzle: &Puzzle) -> Judgement {
    let action = &steps[step - 1].action;
    let illegal = fault::explain(before, action);
    let mut judgement =
        Judgement::new(Verdict::IllegalMove, format!("step {step}: {}", illegal.how));
    judgement.step = Some(step);
    judgement.evidence.fault = Some(illegal.fault);
    judgement.evidence.finding = Some(format!("step {step} is the first that is no legal move"));
    judgement
        .evidence
        .boards
        .push(Panel { marked: illegal.cells.clone(), ..Panel::step(step - 1, before) });
    if let Action::Show(tiles) = action {
        if let Tiles::Garbled(garbled) = tiles {
            judgement.evidence.boards[0].marked.clear();
            judgement.place = illegal.cells.last().map(|&cell| garbled.places[cell]);
        }
        let board = spell(tiles, puzzle.size());
        judgement.evidence.boards.push(Panel {
            title: step_name(step),
            board,
            marked: illegal.cells,
            follows: true,
        });
        for meant in Move::ALL.into_iter().filter_map(|way| before.after(way)) {
            if note_miscopy(&mut judgement, tiles, &meant, &steps[step..], puzzle) {
                judgement.evidence.boards.push(Panel::new("instead", &meant));
                break;
            }
        }
    }
    judgement
}

/// Says so where `written` is `meant` but for a slip of the pen, and the `rest` is right from there.
fn note_miscopy(
    judgement: &mut Judgement,
    written: &Tiles,
    meant: &Board,
    rest: &[Step],
    puzzle: &Puzzle,
) -> bool {
    let tile = |cell: usize| tile_name(meant.tiles()[cell].into());
    let (slip, place): (String, Option<Place>) =
        match (written, &differing_cells(written, meant)[..]) {
            (Tiles::Garbled(garbled), &[cell]) => {
                let (row, column) = puzzle.size().locate(cell);
                let slip = format!(
                    "One tile is miscopied: row {}, column {} has {} for {}",
                    row + 1,
                    column + 1,
                    tile_name(garbled.values[cell]),
                    tile(cell),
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
    let holds = legal.len() == rest.len() && end == *puzzle.goal();
    if holds {
        judgement.place = place;
        judgement.evidence.remarks.push(format!("{slip}. With that mended, the rest holds: every move is legal and the path ends at the goal."));
    }
    holds
}

fn not_at_goal(moves: usize, end: &Board, puzzle: &Puzzle) -> Judgement {
    let message = format!("the path ends at another board after {}", count_moves(moves));
    let mut judgement = Judgement::new(Verdict::NotAtGoal, message);
    let marked = differing_cells(&Tiles::Board(end.clone()), puzzle.goal());
    judgement.step = Some(moves);
    judgement.evidence.finding =
        Some(format!("the last board is not the goal in {} of its cells", marked.len()));
    judgement.evidence.boards = vec![
        Panel { marked: marked.clone(), ..Panel::step(moves, end) },
        Panel { marked, ..Panel::new("goal", puzzle.goal()) },
    ];
    judgement
}
