//! Checks that an answer is written in the lab format, where the case demands that.

use serde::{Deserialize, Serialize};

use super::Criteria;
use crate::answer::{Action, Answer, Asked, NO_ANSWER, Path, Place, Tiles, lines};
use crate::puzzle::Board;

/// How closely an answer must keep to the lab format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    Tolerant,
    Strict,
}

/// An answer's text, which may be a part of a file.
#[derive(Clone, Copy, Debug)]
pub struct Written<'a> {
    pub text: &'a str,
    pub first_line: u32,
}

/// The first place where a text is not in the lab format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatDeviation {
    pub place: Place,
    /// The line that belongs there, or nothing where the answer should have ended.
    pub expected: Option<String>,
}

/// Compares the text with the lab format of the `answer` that was read from it, right or wrong.
/// Line ends, trailing spaces and empty lines do not count.
pub fn format_deviation(
    text: Written<'_>,
    answer: &Answer,
    criteria: &Criteria<'_>,
) -> Option<FormatDeviation> {
    let numbered = (text.first_line..).zip(lines(text.text).map(str::trim_end));
    let written = Vec::from_iter(numbered.filter(|(_, line)| !line.is_empty()));
    let model = match answer {
        Answer::NoPath(_) => NO_ANSWER.to_owned(),
        Answer::Length(moves, _) => moves.to_string(),
        Answer::Path(path) if criteria.asked == Asked::Length => path.steps.len().to_string(),
        Answer::Path(path) => in_lab_format(path, criteria.puzzle.start(), written.len()),
    };
    let expected = Vec::from_iter(model.lines());

    let differs = |&index: &usize| written.get(index).map(|(_, line)| line) != expected.get(index);
    let index = (0..written.len().max(expected.len())).find(differs)?;
    let (line, found) =
        written.get(index).or(written.last()).copied().unwrap_or((text.first_line, ""));
    let expected = expected.get(index).copied();
    let pairs = found.chars().zip(expected.unwrap_or("").chars());
    let column = pairs.take_while(|(a, b)| a == b).count() as u32 + 1;
    Some(FormatDeviation { place: Place { line, column }, expected: expected.map(str::to_owned) })
}

/// The path's boards under their labels. `line_count` is that of the text, which may show a solved
/// board once or twice.
fn in_lab_format(path: &Path, start: &Board, line_count: usize) -> String {
    let size = start.size();
    let mut grids =
        vec![path.first.as_ref().map_or(Tiles::Board(start.clone()), |(first, _)| first.clone())];
    for step in &path.steps {
        let before = grids[grids.len() - 1].board();
        let moved = before.and_then(|board| board.after(step.action.move_from(board)?));
        match (&step.action, moved) {
            (Action::Show(tiles), _) => grids.push(tiles.clone()),
            (_, Some(board)) => grids.push(Tiles::Board(board)),
            (_, None) => break,
        }
    }
    if path.steps.is_empty() && line_count > size.rows() + 1 {
        grids.push(grids[0].clone());
    }
    let labelled = |(step, tiles): (usize, &Tiles)| {
        let label = if step == 0 { "initial".into() } else { format!("step {step}") };
        format!("{label}\n{}\n", size.join(&tiles.values(), " ", "\n"))
    };
    grids.iter().enumerate().map(labelled).collect()
}
