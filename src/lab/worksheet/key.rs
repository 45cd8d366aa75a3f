//! The answer key, with every shortest path of each worksheet.

use maud::{Markup, html};
use tile_core::solver::{ListEnd, ShortestPaths, Solver, shortest_paths};

use super::Worksheet;
use crate::lab::figure;
use crate::words::counted;

const MAX_PATHS: usize = 100;

pub(super) fn draw(sheets: &[Worksheet<'_>], threads: usize) -> Markup {
    let solver = Solver::new(threads);
    // Without personal boards, every student has the first one's.
    let is_distinct =
        |sheet: &&Worksheet<'_>| sheet.draw.is_some() || sheet.owner == sheets[0].owner;
    html! {
        h1 { "Answer key" }
        p { "Moves are named after the way that the blank goes." }
        @for sheet in sheets.iter().filter(is_distinct) {
            h2 {
                @if let Some(owner) = sheet.owner.filter(|_| sheet.draw.is_some()) { (owner) ": " }
                (sheet.solved.case.id)
            }
            (answers(sheet, &solver))
            "\n"
        }
    }
}

fn answers(Worksheet { solved, puzzle, .. }: &Worksheet<'_>, solver: &Solver) -> Markup {
    let Some(depth) = solved.optimum.moves() else {
        return html! {
            p { "No answer: the goal cannot be reached." }
            div.path { (figure::board("Start", puzzle.start())) (figure::board("Goal", puzzle.goal())) }
        };
    };
    let list = shortest_paths(solver, puzzle, depth, MAX_PATHS, solved.case.settings.max_nodes);
    html! {
        p { (summary(&list, depth)) }
        @for (number, path) in (1..).zip(&list.paths) {
            p { "Path " (number) ": " (Vec::from_iter(path.iter().map(ToString::to_string)).join(", ")) }
            div.path {
                @for (step, board) in puzzle.start().walk(path).enumerate() {
                    (figure::board(&if step == 0 { "Start".into() } else { format!("Step {step}") }, &board))
                }
            }
        }
    }
}

fn summary(list: &ShortestPaths, depth: usize) -> String {
    let (paths, moves) = (counted(list.paths.len(), "shortest path"), counted(depth, "move"));
    match list.end {
        ListEnd::Complete => format!("It has {paths}, of {moves}."),
        ListEnd::Truncated => format!("It has more than these {paths}, of {moves}."),
        ListEnd::OutOfNodes => {
            format!("It has at least {paths}, of {moves}; `max_nodes` ended the search.")
        }
    }
}
