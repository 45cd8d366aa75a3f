//! The text beside what each line was read as.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use tile_core::answer::{Action, Answer, Place, lines};
use tile_core::puzzle::Puzzle;

use super::asides::AsideKind;
use super::parts::{Field, FragmentKind, StatementKind};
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
            let place = Place { line: remark.place.line, column: 0 };
            if items.range(place..).next().is_none_or(|(next, _)| next.line != place.line) {
                items.insert(place, "passed over".into());
            }
        }
        for code in self.parts.asides.iter().filter(|aside| aside.kind == AsideKind::Code) {
            items.extend(code.lines.clone().map(|line| (Place { line, column: 0 }, "code".into())));
        }
        if let Some(place) = self.answer.as_ref().err().and_then(|unreadable| unreadable.place) {
            let item = items.entry(place).and_modify(|item| *item += ", where reading stopped");
            item.or_insert("reading stopped here".into());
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

    /// Describes each part of the text. A later item replaces an earlier one at the same place.
    fn items(&self, puzzle: &Puzzle) -> Vec<(Place, String)> {
        let parts = &self.parts;
        let mut items = Vec::new();
        let (used, fate) = match &self.answer {
            Ok(answer) => (steps_by_place(answer), ", passed over"),
            Err(_) => (HashMap::new(), ""),
        };
        let echo = candidates::echo(parts).map_or(0..0, |first| first..first + 2);
        for (index, grid) in parts.grids.iter().enumerate() {
            let cell = |tile: u16| if tile == 0 { "_".into() } else { tile.to_string() };
            let cells = Vec::from_iter(grid.tiles.values().into_iter().map(cell));
            let rows = puzzle.size().join(&cells, " ", " / ");
            let item = match (used.get(&grid.place), grid.number()) {
                (Some(0), _) => format!("the first board: {rows}"),
                (Some(step), _) => format!("step {step}: {rows}"),
                _ if echo.contains(&index) => format!("an echo of the input{fate}"),
                (_, Some(number)) => format!("a board numbered {number}{fate}"),
                _ => format!("a board{fate}"),
            };
            items.push((grid.place, item));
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
                _ if phrase.is_tiles() && moves.len() == 1 => continue,
                _ if phrase.is_tiles() => {
                    format!("numbers that may be tiles{fate}")
                }
                _ if moves.len() == 1 => format!("a move{fate}"),
                _ => format!("{} moves{fate}", moves.len()),
            };
            items.push((phrase.place, item));
        }
        for mark in parts.search.marks.iter().chain(&parts.search.lone_numbers) {
            let Field::Value(name) = mark.field else { continue };
            items.push((mark.place, format!("{name} = {}", mark.number())));
        }
        let has_path = matches!(self.answer, Ok(Answer::Path(_)));
        for said in &parts.statements {
            use StatementKind::*;
            let is_used = used.contains_key(&said.place);
            let fate = if is_used { "" } else { fate };
            let item = match said.kind {
                NoPath | Denial => format!("says there is no answer{fate}"),
                ReachedLimit | GaveUp => format!("gives up{fate}"),
                Progress => format!("reports on one depth{fate}"),
                Solvable => format!("says there is an answer{fate}"),
                Hedged => format!("negated, asked or conditional{fate}"),
                LoneNumber(_) if !is_used || has_path => continue,
                Length(moves) | Total(moves) | LoneNumber(moves) => {
                    format!("a stated length of {moves}")
                }
                Cost(cost) => format!("a stated cost of {cost}"),
                EmptyList | Breakdown | GoesOn => continue,
            };
            items.push((said.place, item));
        }
        for fragment in parts.fragments.iter().filter(|part| !used.contains_key(&part.place)) {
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
}

fn steps_by_place(answer: &Answer) -> HashMap<Place, usize> {
    match answer {
        Answer::Path(path) => (0..=path.steps.len())
            .rev()
            .filter_map(|step| Some((path.place_of(step)?, step)))
            .collect(),
        Answer::NoPath(place) | Answer::Solvable(place) | Answer::Length(_, place) => {
            HashMap::from([(*place, 0)])
        }
    }
}

fn action(action: &Action) -> String {
    match action {
        Action::MoveBlank(way) => format!("blank {way}"),
        Action::SlideTile(tile) => format!("tile {tile}"),
        Action::Show(_) => "a board".into(),
    }
}
