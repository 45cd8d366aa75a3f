//! The lab format: `initial` and a board, then `step N` and a board for each move.

use std::fmt::Write;

use super::{Answer, Place, lines};
use crate::puzzle::{Board, Move};

/// What the lab format prints for an unsolvable puzzle.
pub const NO_ANSWER: &str = "no answer";

/// A path in the lab format. The lab's programs show a solved board twice, so this does too.
pub fn lab_format(start: &Board, moves: &[Move]) -> String {
    let mut text = format!("initial\n{}\n", start.joined(" ", "\n"));
    let steps = start.walk(moves).skip(usize::from(!moves.is_empty()));
    for (index, board) in steps.enumerate() {
        let _ = writeln!(text, "step {}\n{}", index + 1, board.joined(" ", "\n"));
    }
    text
}

/// The first place where a text is not in the lab format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deviation {
    pub place: Place,
    /// The line that belongs there, or nothing where the answer should have ended.
    pub expected: Option<String>,
}

/// Compares `text` with the lab format of the legal `answer` that was read from it. Line ends,
/// trailing spaces and empty lines do not count.
pub fn lab_deviation(
    text: &str,
    first_line: u32,
    answer: &Answer,
    start: &Board,
) -> Option<Deviation> {
    let written: Vec<(u32, &str)> =
        (first_line..).zip(lines(text).map(str::trim_end)).filter(|(_, l)| !l.is_empty()).collect();
    let model = match answer {
        Answer::NoPath(_) => NO_ANSWER.to_owned(),
        Answer::Length(moves, _) => moves.to_string(),
        Answer::Path(path) => lab_format(start, &path.replay(start).0),
    };
    let mut expected: Vec<&str> = model.lines().collect();
    let one_board = start.size().rows() + 1;
    if matches!(answer, Answer::Path(path) if path.steps.is_empty()) && written.len() == one_board {
        expected.truncate(one_board);
    }
    let index = (0..written.len().max(expected.len()))
        .find(|&index| written.get(index).map(|(_, line)| line) != expected.get(index))?;
    let (line, text) = written.get(index).or(written.last()).copied().unwrap_or((first_line, ""));
    let expected = expected.get(index).copied();
    let same = text.chars().zip(expected.unwrap_or("").chars()).take_while(|(a, b)| a == b).count();
    Some(Deviation {
        place: Place { line, column: same as u32 + 1 },
        expected: expected.map(str::to_owned),
    })
}
