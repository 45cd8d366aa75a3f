//! Boards as lines of text.

use super::text::{padded, visible};
use crate::record::{Panel, TileGrid};

const ARROW: &str = "  ->  ";

/// The panels side by side under their titles. Marked tiles stand in brackets.
pub fn side_by_side(panels: &[Panel]) -> Vec<String> {
    let has_marks = panels.iter().any(|panel| !panel.marked.is_empty());
    let mut lines: Vec<String> = Vec::new();
    let mut left = 0;
    for (index, panel) in panels.iter().enumerate() {
        let rows = rows(&panel.board, has_marks.then_some(&panel.marked[..]));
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

/// A grid's rows, equally wide, with `_` for the blank. With `marked`, each cell has room for
/// brackets.
pub fn rows(grid: &TileGrid, marked: Option<&[usize]>) -> Vec<String> {
    let width = grid.values.iter().max().map_or(1, |largest| largest.to_string().len());
    let show = |(cell, &value): (usize, &u16)| {
        let tile = if value == 0 { format!("{:>width$}", '_') } else { format!("{value:>width$}") };
        match marked {
            Some(marked) if marked.contains(&cell) => format!("[{tile}]"),
            Some(_) => format!(" {tile} "),
            None => tile,
        }
    };
    let cells = Vec::from_iter(grid.values.iter().enumerate().map(show));
    let between = if marked.is_some() { "" } else { " " };
    cells.chunks(grid.size.columns()).map(|row| row.join(between)).collect()
}
