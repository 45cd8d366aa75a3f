//! Stacks rows into boards. A *band* is as many lines as a board has rows, and holds one board or
//! several side by side.

use std::ops::Range;

use tile_core::puzzle::Size;

use super::cells::{self, CellRuns, TextCell};
use super::{Fragment, Grid, Parts};
use crate::tokens::{Kind, Line, Meaning, Meanings, Role};

/// A line that looks like a row of one or more boards.
#[derive(Debug)]
struct Row {
    /// The cells that make whole rows, in [`Stack::whole`].
    whole: Range<usize>,
    /// All cells, for when a gap is the blank, in [`Stack::all`].
    all: Range<usize>,
    has_words: bool,
    /// How strongly the line is set apart from the row above it.
    gap: u8,
}

/// Rows with nothing but spacing between them, not yet cut into bands.
pub struct Stack {
    size: Size,
    rows: Vec<Row>,
    whole: Vec<TextCell>,
    all: Vec<TextCell>,
}

/// Returns where a cell begins and ends on its line, by one way of counting.
type CellExtent = fn(&TextCell) -> (u32, u32);

/// A long stack is emptied after this many good bands, to keep memory flat.
const BANDS_AT_ONCE: usize = 512;

impl Stack {
    pub fn new(size: Size) -> Stack {
        Stack { size, rows: Vec::new(), whole: Vec::new(), all: Vec::new() }
    }

    /// Adds the line if it looks like a row of boards, and tells whether it does.
    pub fn push(&mut self, line: &mut Line, runs: &CellRuns, gap: u8) -> bool {
        let has_words = !line.meanings.is_within(Meanings::of(&[Meaning::Blank, Meaning::Nothing]));
        let (first_whole, first) = (self.whole.len(), self.all.len());
        for run in runs.iter().filter(|run| run.len() + 1 >= self.size.columns()) {
            let run = cells::trimmed(run, self.size);
            let before = self.whole.len();
            cells::whole_rows(run, self.size, &mut self.whole);
            if !has_words || self.whole.len() > before || cells::may_have_gap(run) {
                self.all.extend_from_slice(run);
            }
        }
        let (whole, all) = (first_whole..self.whole.len(), first..self.all.len());
        // A letter in the gap of a short row is no blank.
        let has_letters = || line.tokens.iter().any(|token| token.kind == Kind::MoveLetters);
        if all.is_empty() || whole.is_empty() && has_letters() {
            self.all.truncate(first);
            return false;
        }
        // One number is as likely a statistic as a row without spaces.
        if !cells::is_one_token(&self.all[all.clone()]) {
            cells::mark(line, &self.all[all.clone()], Role::Row);
        }
        let differs = self.rows.last().is_some_and(|above| above.has_words != has_words);
        self.rows.push(Row { whole, all, has_words, gap: gap + u8::from(differs) });
        true
    }

    pub fn is_full(&self) -> bool {
        self.rows.len() == BANDS_AT_ONCE * self.size.rows() && self.flawless(&self.rows).is_some()
    }

    /// Cuts the rows into boards, and tells whether there were any rows.
    pub fn finish(&mut self, parts: &mut Parts) -> bool {
        if self.rows.is_empty() {
            return false;
        }
        self.cut(&self.rows, parts);
        self.rows.clear();
        self.whole.clear();
        self.all.clear();
        true
    }

    fn all(&self, row: &Row) -> &[TextCell] {
        &self.all[row.all.clone()]
    }

    /// Two rows of one board and one of the next often hold each tile once too, so the rows are
    /// never searched for boards: they are cut evenly, or where the author spaced them.
    fn cut(&self, rows: &[Row], parts: &mut Parts) {
        let height = self.size.rows();
        // A title with a number in it looks like a row.
        let titles = rows.iter().take_while(|row| row.has_words).count();
        let below_titles =
            || self.flawless(rows.get(titles..).filter(|_| (1..height).contains(&titles))?);
        if let Some(grids) = self.flawless(rows).or_else(below_titles) {
            return parts.grids.extend(grids);
        }
        let widest = rows[1..].iter().map(|row| row.gap).max().unwrap_or(0);
        if rows.len() > height && rows[1..].iter().any(|row| row.gap < widest) {
            rows.chunk_by(|_, next| next.gap < widest).for_each(|piece| self.cut(piece, parts));
        } else if rows.len().is_multiple_of(height) {
            for band in rows.chunks(height) {
                match self.band(band) {
                    Some(grids) => parts.grids.extend(grids),
                    None => self.fragment(band, parts),
                }
            }
        } else {
            // The spare rows are at the top or at the bottom, if only one choice leaves boards.
            let (above, after) = rows.split_at(rows.len() % height);
            let (before, below) = rows.split_at(after.len());
            let (grids, spare) = match (self.flawless(after), self.flawless(before)) {
                (Some(grids), None) => (grids, above),
                (None, Some(grids)) => (grids, below),
                _ => (Vec::new(), rows),
            };
            parts.grids.extend(grids);
            self.fragment(spare, parts);
        }
    }

    /// The boards of these rows, if they are whole bands without a bad tile.
    fn flawless(&self, rows: &[Row]) -> Option<Vec<Grid>> {
        if rows.is_empty() || !rows.len().is_multiple_of(self.size.rows()) {
            return None;
        }
        let mut grids = Vec::new();
        for band in rows.chunks(self.size.rows()) {
            grids.extend(self.band(band).filter(|grids| all_boards(grids))?);
        }
        Some(grids)
    }

    fn band(&self, rows: &[Row]) -> Option<Vec<Grid>> {
        let width = rows[0].whole.len();
        let is_even = width > 0 && rows.iter().all(|row| row.whole.len() == width);
        let whole = &self.whole[rows[0].whole.start..rows[rows.len() - 1].whole.end];
        let plain = if is_even { self.grids(whole) } else { None };
        if plain.as_deref().is_some_and(all_boards) {
            return plain;
        }
        let keys: [CellExtent; 3] = [
            |cell| (cell.delimiters, cell.delimiters),
            |cell| cell.extent,
            |cell| (cell.spaces, cell.spaces),
        ];
        let aligned = keys.into_iter().find_map(|key| self.grids(&self.align(rows, key)?));
        // Three lines of statistics are no miscopied board.
        let is_credible =
            |grids: &Vec<Grid>| all_boards(grids) || rows.iter().any(|row| !row.has_words);
        let garbled =
            |grids: &Vec<Grid>| grids.iter().filter(|grid| grid.tiles.board().is_none()).count();
        plain.into_iter().chain(aligned).min_by_key(garbled).filter(is_credible)
    }

    /// The rows with a blank in each gap, where cells whose `key`s overlap share a column.
    fn align(&self, rows: &[Row], key: CellExtent) -> Option<Vec<TextCell>> {
        let numbered = rows.iter().enumerate();
        let mut cells: Vec<(usize, TextCell)> = numbered
            .flat_map(|(index, row)| self.all(row).iter().map(move |&cell| (index, cell)))
            .collect();
        cells.sort_by_key(|(_, cell)| key(cell));
        let mut table = vec![Vec::new(); rows.len()];
        let mut rest = &cells[..];
        while let Some(&(_, first)) = rest.first() {
            let mut reach = key(&first).1;
            let overlaps = |(_, cell): &&(usize, TextCell)| {
                let (from, to) = key(cell);
                let does_overlap = from <= reach;
                reach = reach.max(to);
                does_overlap
            };
            let (column, after) = rest.split_at(rest.iter().take_while(overlaps).count());
            if column.len() + 1 < rows.len() {
                return None;
            }
            for (index, row) in table.iter_mut().enumerate() {
                let mut in_row =
                    column.iter().filter(|(at, _)| *at == index).map(|(_, cell)| *cell);
                let mut blank = TextCell { value: 0, ..first };
                blank.place.line = self.all(&rows[index])[0].place.line;
                row.push(in_row.next().unwrap_or(blank));
                if in_row.next().is_some() {
                    return None;
                }
            }
            rest = after;
        }
        table[0].len().is_multiple_of(self.size.columns()).then(|| table.concat())
    }

    /// The grids side by side in a table of cells, row after row, unless one is mostly not tiles.
    fn grids(&self, table: &[TextCell]) -> Option<Vec<Grid>> {
        let (columns, width) = (self.size.columns(), table.len() / self.size.rows());
        let grid = |cells: &[TextCell]| {
            cells::may_be_a_board(cells, self.size).then(|| Grid::new(cells, self.size))
        };
        if width == columns {
            return Some(vec![grid(table)?]);
        }
        let cells_from = |left: usize| -> Vec<TextCell> {
            table.chunks(width).flat_map(|row| &row[left..left + columns]).copied().collect()
        };
        (0..width).step_by(columns).map(|left| grid(&cells_from(left))).collect()
    }

    fn fragment(&self, rows: &[Row], parts: &mut Parts) {
        let is_board = |row: &Row| cells::may_be_a_board(self.all(row), self.size);
        let is_tiles = |row: &&Row| {
            (!row.has_words || is_board(row))
                && self.all(row).iter().all(|cell| usize::from(cell.value) <= self.size.cells())
        };
        let tile_rows = rows.iter().filter(is_tiles).count();
        if tile_rows > 0 || rows.len() > 1 {
            let is_sure = tile_rows > 1 || rows.iter().filter(is_tiles).any(is_board);
            parts.fragments.push(Fragment::of_cells(self.all(&rows[0])[0].place, is_sure));
        }
    }
}

fn all_boards(grids: &[Grid]) -> bool {
    grids.iter().all(|grid| grid.tiles.board().is_some())
}
