//! Boards as lines of text.

use super::text::{padded, visible};
use crate::verdict::Panel;

const ARROW: &str = "  ->  ";

/// The panels side by side under their titles. Marked tiles stand in brackets.
pub fn side_by_side(panels: &[Panel]) -> Vec<String> {
    let has_marks = panels.iter().any(|panel| !panel.marked.is_empty());
    let mut lines: Vec<String> = Vec::new();
    let mut left = 0;
    for (index, panel) in panels.iter().enumerate() {
        let rows = rows(&panel.board, has_marks.then_some(&panel.marked));
        let title = format!("{}{}", if has_marks { " " } else { "" }, visible(&panel.title));
        lines.resize(lines.len().max(rows.len() + 1), String::new());
        let middle = rows.len().div_ceil(2);
        for (number, (line, text)) in
            lines.iter_mut().zip([&title].into_iter().chain(&rows)).enumerate()
        {
            if panel.follows && number == middle && index > 0 {
                *line = padded(line, left - ARROW.len()) + ARROW;
            }
            *line = padded(line, left) + text;
        }
        left +=
            rows.first().map_or(0, String::len).max(title.len().saturating_sub(4)) + ARROW.len();
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// A board's rows, equally wide, with `_` for the blank. With `marked`, each cell has room for
/// brackets.
pub fn rows(board: &str, marked: Option<&Vec<usize>>) -> Vec<String> {
    let board = visible(board);
    let width = board.split(' ').map(str::len).max().unwrap_or(1);
    let mut cell = 0..;
    let mut tile = |tile: &str| {
        let tile = format!("{:>width$}", if tile == "0" { "_" } else { tile });
        match marked.zip(cell.next()) {
            Some((marked, cell)) if marked.contains(&cell) => format!("[{tile}]"),
            Some(_) => format!(" {tile} "),
            None => tile,
        }
    };
    let between = if marked.is_some() { "" } else { " " };
    board
        .split(" / ")
        .map(|row| row.split(' ').map(&mut tile).collect::<Vec<_>>().join(between))
        .collect()
}
