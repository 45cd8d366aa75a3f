//! Finds the verdict that each possible reading of an unreadable text would get.
//!
//! A reading is written out alone and judged as a grader's typed answer is, so a grader who accepts
//! the reading gets the same verdict.

use tile_core::answer::{Action, Answer, Directions, Path, Step, lines};
use tile_core::puzzle::Board;
use tile_core::verdict::Verdict;
use tile_reader::{Rival, are_one_answer};

use super::ruling::{Ruling, Work, settle};
use crate::intake::answers::Text;

/// Returns the rival's verdict, and a text that gives only this answer. `ruling` is on the whole text.
pub fn judge_alone(rival: &Rival, ruling: &Ruling<'_>) -> Option<(Verdict, String)> {
    let (solved, (whole, _)) = (&*ruling.solved, ruling.read.as_ref()?);
    let mut counts = Vec::from_iter(solved.needed_counts().filter_map(|(_, pattern)| {
        lines(&whole.text).filter(|line| pattern.find_last(line).is_some()).last()
    }));
    counts.dedup();
    ways_to_write(rival, ruling, whole).into_iter().find_map(|text| {
        let text = [&[&*text], &counts[..]].concat().join("\n\n");
        let text = Text { text, first_line: 1, is_malformed: false };
        let alone = settle(solved, Work::Answer(&text));
        let is_same = are_one_answer(alone.answer()?, &rival.answer, &solved.case.context(true));
        let verdict = alone.verdict();
        (is_same && verdict != Verdict::Unreadable).then_some((verdict, text.text))
    })
}

/// None of these is the lab format: the text was not in it, and `format: strict` must still count that.
fn ways_to_write(rival: &Rival, ruling: &Ruling<'_>, whole: &Text) -> Vec<String> {
    let (start, settings) = (ruling.solved.case.puzzle.start(), &ruling.solved.case.settings);
    let own_start = ruling.chosen_start().map(|start| format!("initial: {start}\n"));
    let after_start = |answer: String| own_start.clone().unwrap_or_default() + &answer;
    let Answer::Path(path) = &rival.answer else {
        return vec![after_start(match rival.answer {
            Answer::Length(cost, _) if ruling.solved.has_costs() => format!("cost: {cost}"),
            Answer::Length(moves, _) => format!("{moves} moves"),
            Answer::Solvable(_) => "solvable".into(),
            _ => "no solution".into(),
        })];
    };
    let list = as_list(path, settings.rules.directions).map(after_start);
    if settings.answer.is_about_search() || settings.search.is_some() && list.is_none() {
        // The values beside the boards count too, and only the author's lines have them.
        let numbered = (whole.first_line..=rival.last_line).zip(lines(&whole.text));
        let own = numbered.filter(|(number, _)| *number >= rival.line).map(|(_, line)| line);
        return vec![Vec::from_iter(own).join("\n")];
    }
    list.into_iter().chain([as_boards(path, start)]).collect()
}

/// Writes a path that has moves and no boards.
fn as_list(path: &Path, directions: Directions) -> Option<String> {
    let word = |Step { action, .. }: &Step| match action {
        Action::MoveBlank(way) => Some(directions.name_of(*way).letter().to_string()),
        Action::SlideTile(tile) => Some(tile.to_string()),
        Action::Show(_) => None,
    };
    let words: Vec<String> = path.steps.iter().map(word).collect::<Option<_>>()?;
    let has_tiles = matches!(path.steps.first()?.action, Action::SlideTile(_));
    let label = match directions {
        _ if has_tiles => "tiles",
        Directions::Tile => "moves of the tile",
        _ => "moves of the blank",
    };
    Some(format!("{label}: {}", words.join(" ")))
}

fn as_boards(path: &Path, start: &Board) -> String {
    let lines = path.grids(start).enumerate().map(|(step, tiles)| {
        let board = start.size().join(&tiles.values(), " ", " / ");
        if step == 0 { format!("initial: {board}") } else { format!("step {step}: {board}") }
    });
    Vec::from_iter(lines).join("\n")
}
