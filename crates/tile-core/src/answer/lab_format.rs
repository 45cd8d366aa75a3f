//! The lab format: `initial` and a board, then `step N` and a board for each move.

use std::fmt::Write;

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

/// The text's lines, whichever system ended them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split(['\r', '\u{2028}', '\u{2029}']))
}
