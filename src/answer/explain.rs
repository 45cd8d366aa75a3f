//! The text beside what each line was read as.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::scan::{ClaimKind, Label, ScrapKind};
use super::{Action, Answer, Place, Reading, lines, select};
use crate::puzzle::Puzzle;

/// Of a longer text, the beginning and the end are shown.
const MAX_LINES: usize = 600;
const MAX_WIDTH: usize = 200;
const MAX_ITEMS_ON_A_LINE: usize = 12;

/// One line of an answer, and what was made of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ExplainedLine {
    pub line: u32,
    pub text: String,
    /// Empty for a board's later rows, a label and a line that only draws.
    pub read_as: Vec<String>,
}

impl Reading {
    /// `text`, `first_line` and `puzzle` are those that were read.
    pub fn explain(&self, text: &str, first_line: u32, puzzle: &Puzzle) -> Vec<ExplainedLine> {
        let mut items: BTreeMap<Place, String> = self.items(puzzle).into_iter().collect();
        for prose in &self.found.prose {
            let place = Place { line: prose.line, column: 0 };
            if items.range(place..).next().is_none_or(|(next, _)| next.line != prose.line) {
                items.insert(place, "passed over".into());
            }
        }
        let count = lines(text).count();
        let is_shown = |index: &usize| *index < MAX_LINES / 2 || index + MAX_LINES / 2 >= count;
        let explain = |(index, text): (usize, &str)| {
            let line = first_line + index as u32;
            let on_line =
                items.range(Place { line, column: 0 }..Place { line: line + 1, column: 0 });
            let mut read_as: Vec<_> =
                on_line.map(|(_, item)| item.clone()).take(MAX_ITEMS_ON_A_LINE + 1).collect();
            if let Some(last) = read_as.get_mut(MAX_ITEMS_ON_A_LINE) {
                *last = "and more".into();
            }
            ExplainedLine { line, text: text.chars().take(MAX_WIDTH).collect(), read_as }
        };
        lines(text).enumerate().filter(|(index, _)| is_shown(index)).map(explain).collect()
    }

    /// A later item replaces an earlier one at the same place.
    fn items(&self, puzzle: &Puzzle) -> Vec<(Place, String)> {
        let found = &self.found;
        let mut items = Vec::new();
        let (used, fate) = match &self.answer {
            Ok(answer) => (steps_by_place(answer), ", passed over"),
            Err(_) => (HashMap::new(), ""),
        };
        let echo = select::echo(found, puzzle).map_or(0..0, |first| first..first + 2);
        for (index, grid) in found.grids.iter().enumerate() {
            let rows: Vec<String> =
                grid.tiles.values().chunks(puzzle.size().columns()).map(row).collect();
            let rows = rows.join(" / ");
            items.push((
                grid.place,
                match (used.get(&grid.place), grid.label) {
                    (Some(0), _) => format!("the first board: {rows}"),
                    (Some(step), _) => format!("step {step}: {rows}"),
                    _ if echo.contains(&index) => format!("an echo of the input{fate}"),
                    (_, Some(Label::Step(number))) => format!("a board numbered {number}{fate}"),
                    _ => format!("a board{fate}"),
                },
            ));
        }
        for list in &found.lists {
            let place = list.motions[0].place;
            let count = list.motions.len();
            items.push((
                place,
                match (used.get(&place), &self.answer) {
                    (Some(&step), Ok(Answer::Path(path))) => {
                        let steps = path.steps[step - 1..].iter().take(count.min(40));
                        let moves: Vec<String> = steps.map(|step| action(&step.action)).collect();
                        let more = if count > moves.len() { ", and more" } else { "" };
                        format!("from step {step}: {}{more}", moves.join(", "))
                    }
                    _ if count == 1 => format!("a move{fate}"),
                    _ => format!("{count} moves{fate}"),
                },
            ));
        }
        for claim in &found.claims {
            let fate = if used.contains_key(&claim.place) { "" } else { fate };
            items.push((
                claim.place,
                match claim.kind {
                    ClaimKind::NoAnswer | ClaimKind::Denial => {
                        format!("says there is no answer{fate}")
                    }
                    ClaimKind::Solvable => format!("says there is an answer{fate}"),
                    ClaimKind::Length(moves) => format!("a stated length of {moves}"),
                    ClaimKind::LoneNumber(moves)
                        if used.contains_key(&claim.place)
                            && matches!(self.answer, Ok(Answer::Length(..))) =>
                    {
                        format!("a stated length of {moves}")
                    }
                    ClaimKind::LoneNumber(_) => continue,
                    ClaimKind::Hedged => "no claim: negated, asked or conditional".into(),
                },
            ));
        }
        items.extend(found.scraps.iter().map(|scrap| {
            let what = match scrap.kind {
                ScrapKind::PartialBoard => "a part of a board",
                ScrapKind::Numbers => "numbers that make no board",
                ScrapKind::EmptyStep => "a step without a board",
                ScrapKind::Direction => "a direction outside a list",
                ScrapKind::Oddity => "may be a move, or change one",
                ScrapKind::Backwards => "may turn the moves round",
            };
            (scrap.place, format!("{what}{fate}"))
        }));
        items
    }
}

fn steps_by_place(answer: &Answer) -> HashMap<Place, usize> {
    match answer {
        Answer::Path(path) => {
            (0..=path.steps.len()).filter_map(|step| Some((path.place_of(step)?, step))).collect()
        }
        Answer::NoPath(place) | Answer::Length(_, place) => HashMap::from([(*place, 0)]),
    }
}

fn row(values: &[u16]) -> String {
    let cell = |value: &u16| if *value == 0 { "_".into() } else { value.to_string() };
    values.iter().map(cell).collect::<Vec<_>>().join(" ")
}

fn action(action: &Action) -> String {
    match action {
        Action::MoveBlank(way) => format!("blank {way}"),
        Action::SlideTile(tile) => format!("tile {tile}"),
        Action::Show(_) => "a board".into(),
    }
}
