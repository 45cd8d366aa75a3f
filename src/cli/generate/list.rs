//! `judge gen --from`: what an import has to tell.

use std::path::Path;

use crate::cli::output::warn;
use crate::lab::board_list::BoardList;
use crate::lab::generate::{Disagreement, Imported};
use crate::lab::suite::Stated;
use crate::report::text::{counted, first_few};

const MAX_SHOWN: usize = 20;

pub fn warn_of_doubts(file: &Path, list: &BoardList, imported: &Imported) {
    let file = file.display();
    if !list.passed_over.is_empty() {
        let lines = Vec::from_iter(list.passed_over.iter().map(usize::to_string));
        warn(&format!("{file}: these lines hold no board: {}", first_few(&lines, MAX_SHOWN)));
    }
    for Disagreement { line, stated, optimum } in imported.disagreements.iter().take(MAX_SHOWN) {
        let stated = match stated {
            Stated::Moves(moves) => counted(*moves, "move"),
            Stated::Unsolvable => "that there is no path".into(),
        };
        warn(&format!("{file}:{line}: the list states {stated}, but {}", optimum.in_words()));
    }
}

/// What was assumed, and what is proven.
pub fn summary(imported: &Imported) -> Vec<String> {
    let Imported { assumed_goals, stated, disagreements, unproven, unsolvable, .. } = imported;
    let mut lines = Vec::new();
    if let Some(goal) = assumed_goals.first() {
        let others = if assumed_goals.len() > 1 { ", and its like in other sizes" } else { "" };
        lines.push(format!(
            "The list names no goal, so this was assumed: {goal}{others}. --goal sets another."
        ));
    }
    lines.push(match (*stated, disagreements.len()) {
        (0, _) => "The list states no lengths.".into(),
        (_, 0) => format!("Nothing contradicts its {}.", counted(*stated, "stated length")),
        (_, wrong) => format!(
            "The solver disagrees with {wrong} of its {}. The cases have only what is proven.",
            counted(*stated, "stated length")
        ),
    });
    if *unsolvable > 0 {
        lines.push(format!("There is no path for {}.", counted(*unsolvable, "board")));
    }
    if 2 * disagreements.len() > *stated || 2 * unsolvable > imported.plan.cases() {
        lines.push("If the list is for another goal, import it again with --goal.".into());
    }
    if *unproven > 0 {
        let trusted = if *stated > 0 { ", so a stated length is trusted there" } else { "" };
        lines.push(format!(
            "The optimum of {} is unproven{trusted}. --max-nodes tries harder.",
            counted(*unproven, "board")
        ));
    }
    lines
}
