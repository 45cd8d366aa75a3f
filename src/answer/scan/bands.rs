//! Stacks rows into boards. A *band* is as many lines as a board has rows, and holds one board or
//! several side by side.

use super::cells::{self, Cell};
use super::found::{Found, Grid, Scrap};
use crate::puzzle::Size;

/// A line that looks like a row of one or more boards.
#[derive(Debug)]
pub struct Row {
    /// The cells that make whole rows.
    pub whole: Vec<Cell>,
    /// All cells, for when a gap is the blank.
    pub all: Vec<Cell>,
    pub has_words: bool,
    /// How strongly the line is set apart from the row above it.
    pub gap: u8,
}

/// Rows with nothing but spacing between them, not yet cut into bands.
pub struct Stack {
    size: Size,
    rows: Vec<Row>,
}

/// A way to tell where on its line a cell stands: from and to.
type Key = fn(&Cell) -> (u32, u32);

/// A long stack is emptied after this many good bands, to keep memory flat.
const BANDS_AT_ONCE: usize = 512;

impl Stack {
    pub fn new(size: Size) -> Stack {
        Stack { size, rows: Vec::new() }
    }

    pub fn push(&mut self, mut row: Row, found: &mut Found) {
        row.gap += u8::from(self.rows.last().is_some_and(|above| above.has_words != row.has_words));
        self.rows.push(row);
        if self.rows.len() == BANDS_AT_ONCE * self.size.rows()
            && let Some(grids) = self.flawless(&self.rows)
        {
            found.grids.extend(grids);
            self.rows.clear();
        }
    }

    pub fn finish(&mut self, found: &mut Found) {
        if !self.rows.is_empty() {
            self.cut(&self.rows, found);
            self.rows.clear();
        }
    }

    /// Two rows of one board and one of the next often hold each tile once too, so the rows are
    /// never searched for boards: they are cut evenly, or where the author spaced them.
    fn cut(&self, rows: &[Row], found: &mut Found) {
        if let Some(grids) = self.flawless(rows) {
            return found.grids.extend(grids);
        }
        // A title with a number in it looks like a row.
        let titles = rows.iter().take_while(|row| row.has_words).count();
        if (1..self.size.rows()).contains(&titles)
            && let Some(grids) = self.flawless(&rows[titles..])
        {
            return found.grids.extend(grids);
        }
        let height = self.size.rows();
        let widest = rows[1..].iter().map(|row| row.gap).max().unwrap_or(0);
        if rows.len() > height && rows[1..].iter().any(|row| row.gap < widest) {
            rows.chunk_by(|_, next| next.gap < widest).for_each(|part| self.cut(part, found));
        } else if rows.len().is_multiple_of(height) {
            for band in rows.chunks(height) {
                match self.band(band) {
                    Some(grids) => found.grids.extend(grids),
                    None => self.scrap(band, found),
                }
            }
        } else {
            self.cut_with_spare_rows(rows, found);
        }
    }

    fn cut_with_spare_rows(&self, rows: &[Row], found: &mut Found) {
        let spare = rows.len() % self.size.rows();
        let (above, after) = rows.split_at(spare);
        let (before, below) = rows.split_at(rows.len() - spare);
        let (grids, spare) = match (self.flawless(after), self.flawless(before)) {
            (Some(grids), None) => (grids, above),
            (None, Some(grids)) => (grids, below),
            _ => (Vec::new(), rows),
        };
        found.grids.extend(grids);
        self.scrap(spare, found);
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
        let whole: Vec<&[Cell]> = rows.iter().map(|row| &row.whole[..]).collect();
        let plain = is_even.then(|| self.grids(&whole)).flatten();
        if plain.as_deref().is_some_and(all_boards) {
            return plain;
        }
        let keys: [Key; 3] = [
            |cell| (cell.delimiters, cell.delimiters),
            |cell| cell.extent,
            |cell| (cell.spaces, cell.spaces),
        ];
        let aligned = keys.into_iter().find_map(|key| {
            let table = self.align(rows, key)?;
            self.grids(&table.iter().map(Vec::as_slice).collect::<Vec<_>>())
        });
        // Three lines of statistics are no miscopied board.
        let is_credible =
            |grids: &Vec<Grid>| all_boards(grids) || rows.iter().any(|r| !r.has_words);
        let garbled =
            |grids: &Vec<Grid>| grids.iter().filter(|it| it.tiles.board().is_none()).count();
        plain.into_iter().chain(aligned).min_by_key(garbled).filter(is_credible)
    }

    /// The rows with a blank in each gap, where cells whose `key`s overlap share a column.
    fn align(&self, rows: &[Row], key: Key) -> Option<Vec<Vec<Cell>>> {
        let numbered = rows.iter().enumerate();
        let mut cells: Vec<(usize, Cell)> = numbered
            .flat_map(|(index, row)| row.all.iter().map(move |&cell| (index, cell)))
            .collect();
        cells.sort_by_key(|(_, cell)| key(cell));
        let mut table = vec![Vec::new(); rows.len()];
        let mut rest = &cells[..];
        while let Some(&(_, first)) = rest.first() {
            let mut reach = key(&first).1;
            let overlaps = |(_, cell): &&(usize, Cell)| {
                let (from, to) = key(cell);
                (from <= reach).then(|| reach = reach.max(to)).is_some()
            };
            let (column, after) = rest.split_at(rest.iter().take_while(overlaps).count());
            if column.len() + 1 < rows.len() {
                return None;
            }
            for (index, row) in table.iter_mut().enumerate() {
                let mut own = column.iter().filter(|(at, _)| *at == index).map(|(_, cell)| *cell);
                let mut blank = Cell { value: 0, ..first };
                blank.place.line = rows[index].all[0].place.line;
                row.push(own.next().unwrap_or(blank));
                if own.next().is_some() {
                    return None;
                }
            }
            rest = after;
        }
        table[0].len().is_multiple_of(self.size.columns()).then_some(table)
    }

    /// The grids side by side in equally long rows, unless one is mostly not tiles.
    fn grids(&self, rows: &[&[Cell]]) -> Option<Vec<Grid>> {
        let columns = self.size.columns();
        let grid = |left: usize| {
            let cells: Vec<Cell> =
                rows.iter().flat_map(|row| &row[left..left + columns]).copied().collect();
            cells::may_be_a_board(&cells, self.size).then(|| Grid::new(&cells, self.size))
        };
        (0..rows[0].len()).step_by(columns).map(grid).collect()
    }

    fn scrap(&self, rows: &[Row], found: &mut Found) {
        let is_board = |row: &Row| cells::may_be_a_board(&row.all, self.size);
        let is_tiles = |row: &&Row| {
            (!row.has_words || is_board(row))
                && row.all.iter().all(|cell| usize::from(cell.value) <= self.size.cells())
        };
        let tile_rows = rows.iter().filter(is_tiles).count();
        if tile_rows > 0 || rows.len() > 1 {
            let is_sure = tile_rows > 1 || rows.iter().filter(is_tiles).any(is_board);
            found.scraps.push(Scrap::tiles(rows[0].all[0].place, is_sure));
        }
    }
}

fn all_boards(grids: &[Grid]) -> bool {
    grids.iter().all(|grid| grid.tiles.board().is_some())
}
