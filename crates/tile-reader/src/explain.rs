//! The text beside what each line was read as.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use tile_core::answer::{Action, Answer, Place, lines};
use tile_core::puzzle::Puzzle;

use super::parts::{FragmentKind, Label, MoveNotation, StatementKind};
use super::{Reading, candidates};

/// Of a longer text, the beginning and the end are shown.
const MAX_LINES: usize = 600;
const MAX_WIDTH: usize = 200;
const MAX_ITEMS_ON_A_LINE: usize = 12;
const MAX_MOVES_SHOWN: usize = 40;

/// One line of an answer, and what was made of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
        for remark in self.parts.remarks.iter().filter(|remark| remark.is_prose()) {
            let place = Place { line: remark.line, column: 0 };
            if items.range(place..).next().is_none_or(|(next, _)| next.line != remark.line) {
                items.insert(place, "passed over".into());
            }
        }
        if let Some(place) = self.answer.as_ref().err().and_then(|unreadable| unreadable.place) {
            let item = items.entry(place).or_default();
            item.push_str(if item.is_empty() {
                "reading stopped here"
            } else {
                ", where reading stopped"
            });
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
        let parts = &self.parts;
        let mut items = Vec::new();
        let (used, fate) = match &self.answer {
            Ok(answer) => (steps_by_place(answer), ", passed over"),
            Err(_) => (HashMap::new(), ""),
        };
        let echo = candidates::echo(parts, puzzle).map_or(0..0, |first| first..first + 2);
        for (index, grid) in parts.grids.iter().enumerate() {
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
        for phrase in &parts.phrases {
            let moves = &parts.moves[phrase.moves.clone()];
            let steps: Vec<usize> =
                moves.iter().filter_map(|written| used.get(&written.place).copied()).collect();
            let item = match (steps.iter().min(), &self.answer) {
                (Some(&first @ 1..), Ok(Answer::Path(path))) => {
                    let shown =
                        path.steps.iter().skip(first - 1).take(steps.len().min(MAX_MOVES_SHOWN));
                    let shown: Vec<String> = shown.map(|step| action(&step.action)).collect();
                    let more = if steps.len() > MAX_MOVES_SHOWN { ", and more" } else { "" };
                    format!("from step {first}: {}{more}", shown.join(", "))
                }
                _ if phrase.notation == MoveNotation::Tiles && moves.len() == 1 => continue,
                _ if phrase.notation == MoveNotation::Tiles => {
                    format!("numbers that may be tiles{fate}")
                }
                _ if moves.len() == 1 => format!("a move{fate}"),
                _ => format!("{} moves{fate}", moves.len()),
            };
            items.push((phrase.place, item));
        }
        let values = parts.search.values.iter().chain(&parts.search.lone_numbers);
        items.extend(
            values.map(|value| (value.place, format!("{} = {}", value.name, value.number))),
        );
        for said in &parts.statements {
            let is_used = used.contains_key(&said.place);
            let item = match said.kind {
                StatementKind::NoPath | StatementKind::Denial => "says there is no answer",
                StatementKind::ReachedLimit | StatementKind::GaveUp => "gives up",
                StatementKind::Progress => "reports on one depth",
                StatementKind::Solvable => "says there is an answer",
                StatementKind::Hedged => "negated, asked or conditional",
                StatementKind::LoneNumber(_) if !is_used || self.has_path() => continue,
                StatementKind::Length(moves)
                | StatementKind::Total(moves)
                | StatementKind::LoneNumber(moves) => {
                    items.push((said.place, format!("a stated length of {moves}")));
                    continue;
                }
                StatementKind::EmptyList => continue,
            };
            items.push((said.place, format!("{item}{}", if is_used { "" } else { fate })));
        }
        for fragment in
            parts.fragments.iter().filter(|fragment| !used.contains_key(&fragment.place))
        {
            let what = match fragment.kind {
                FragmentKind::PartialBoard => "a part of a board",
                FragmentKind::Numbers => "numbers that make no board",
                FragmentKind::EmptyStep => "a step without a board",
                FragmentKind::DoubtfulCell => "a doubtful cell",
            };
            items.push((fragment.place, format!("{what}{fate}")));
        }
        items
    }

    fn has_path(&self) -> bool {
        matches!(self.answer, Ok(Answer::Path(_)))
    }
}

fn steps_by_place(answer: &Answer) -> HashMap<Place, usize> {
    match answer {
        Answer::Path(path) => (0..=path.steps.len())
            .rev()
            .filter_map(|step| Some((path.place_of(step)?, step)))
            .collect(),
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
