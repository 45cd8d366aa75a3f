//! Changes or leaves out cells of a CSV file, and leaves every other cell byte for byte as it was.

use std::ops::Range;

use crate::intake::gradebook::{CellGrid, CellRow};

pub fn set_cell(grid: &mut CellGrid, row: usize, column: usize, value: &str) {
    let delimiter = char::from(grid.delimiter);
    let text = &mut grid.rows[row].text;
    let cells = cell_ranges(text, delimiter);
    let was_quoted = cells.get(column).is_some_and(|cell| text[cell.clone()].starts_with('"'));
    let value = if was_quoted || value.contains([delimiter, '"', '\n', '\r']) {
        format!("\"{}\"", value.replace('"', "\"\""))
    } else {
        value.to_owned()
    };
    if let Some(cell) = cells.get(column) {
        text.replace_range(cell.clone(), &value);
    } else {
        let padding = delimiter.to_string().repeat(column + 1 - cells.len());
        text.insert_str(cells[cells.len() - 1].end, &(padding + &value));
    }
}

/// Leaves only these rows and columns, in this order.
pub fn keep_only(grid: &mut CellGrid, rows: &[usize], columns: &[usize]) {
    let delimiter = char::from(grid.delimiter);
    let has_returns = grid.rows[rows[0]].text.trim_end_matches('\n').ends_with('\r');
    let line_end = if has_returns { "\r\n" } else { "\n" };
    let shortened = |&row: &usize| {
        let row = &grid.rows[row];
        let ranges = cell_ranges(&row.text, delimiter);
        let text_of = |&column: &usize| ranges.get(column).map_or("", |at| &row.text[at.clone()]);
        CellRow {
            cells: columns.iter().map(|&column| row.cell(column).to_owned()).collect(),
            text: Vec::from_iter(columns.iter().map(text_of)).join(&delimiter.to_string())
                + line_end,
        }
    };
    grid.rows = rows.iter().map(shortened).collect();
}

/// Where each cell is in a row's text, which may have line ends on both sides.
fn cell_ranges(text: &str, delimiter: char) -> Vec<Range<usize>> {
    let first = text.len() - text.trim_start_matches(['\r', '\n']).len();
    let end = text.trim_end_matches(['\r', '\n']).len().max(first);
    let (mut cells, mut start, mut is_in_quotes) = (Vec::new(), first, false);
    for (at, character) in text[..end].char_indices().skip(first) {
        if character == '"' && text[start..].starts_with('"') {
            is_in_quotes = !is_in_quotes;
        } else if character == delimiter && !is_in_quotes {
            cells.push(start..at);
            start = at + 1;
        }
    }
    cells.push(start..end);
    cells
}
