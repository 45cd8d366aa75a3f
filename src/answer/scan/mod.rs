//! The first pass: finds boards, labels, move lists and claims, line by line.
//!
//! The grammar is small. A line is folded and split into tokens, whose words get their meanings
//! from [`words`]. Numbers and blanks are *cells*; cells make whole boards or *rows*; rows stack
//! into *bands* of boards. What the cells leave is read for claims and moves.

mod attach;
mod bands;
mod cells;
mod claims;
mod fold;
mod found;
mod labels;
mod line;
mod moves;
mod oddities;
mod tiles;
mod words;

use bands::{Row, Stack};
use cells::Cell;
pub use found::{Claim, ClaimKind, Found, Grid, Label, Motion, MoveList, Scrap, ScrapKind};
use labels::Caption;
use line::{Kind, Line};
use words::Meaning;
pub use words::is_known;

use super::Question;
use crate::puzzle::Size;

/// Five times the longest path without a repeat on 3x3. Each move costs some 150 bytes.
pub const MAX_MOVES: usize = 1_000_000;

/// The text's lines, whichever system ended them.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split(['\r', '\u{2028}', '\u{2029}']))
}

pub fn scan(text: &str, first_line: u32, question: &Question<'_>) -> Found {
    let size = question.puzzle.size();
    let mut line = Line::default();
    let tokens_of = |phrase: &String| {
        line.split(phrase, size);
        (0..line.tokens.len()).map(|index| line.text(index).to_owned()).collect::<Vec<_>>()
    };
    let extra: Vec<_> =
        question.no_answer.iter().map(tokens_of).filter(|t| !t.is_empty()).collect();
    let mut scanner = Scanner {
        size,
        clean_exit: question.clean_exit,
        found: Found::default(),
        captions: Vec::new(),
        stack: Stack::new(size),
        spacing: 0,
        in_tile_list: false,
        bare_tiles: Some(Vec::new()),
    };
    let mut moves = 0;
    for (number, text) in (first_line..).zip(lines(text)) {
        line.fill(number, text, size, &extra);
        let before = scanner.found.lists.len();
        scanner.read(&mut line);
        moves += scanner.found.lists[before..].iter().map(|list| list.motions.len()).sum::<usize>();
        if moves.max(scanner.bare_tiles.as_ref().map_or(0, Vec::len)) > MAX_MOVES {
            return Found { overflow: Some(line.place(0)), ..Found::default() };
        }
    }
    scanner.finish(question)
}

struct Scanner {
    size: Size,
    clean_exit: bool,
    found: Found,
    captions: Vec<Caption>,
    stack: Stack,
    /// The weight of the empty and ruled lines since the last row.
    spacing: u8,
    /// Whether a line of numbers would continue a list of tiles.
    in_tile_list: bool,
    /// The text's numbers, for as long as it holds nothing but tiles.
    bare_tiles: Option<Vec<Motion>>,
}

impl Scanner {
    fn read(&mut self, line: &mut Line) {
        if line.tokens.is_empty() {
            self.spacing = (self.spacing + 4).min(24);
            return;
        }
        self.found.beginning.get_or_insert(line.place(0));
        self.bare_tiles = self.bare_tiles.take().and_then(|mut tiles| {
            tiles.extend(tiles::bare_tiles(line, self.size)?);
            Some(tiles)
        });
        if line.is_spacer() {
            self.spacing = (self.spacing + 2).min(24);
            return self.read_words(line);
        }
        labels::take_question_number(line);
        let mut captions = labels::take_step_numbers(line, self.size);
        if self.read_tile_list(line) {
            self.stack.finish(&mut self.found);
        } else {
            self.read_cells(line, &mut captions);
            self.read_words(line);
        }
        captions.extend(labels::start_and_goal(line));
        captions.sort_by_key(|caption| caption.place);
        self.captions.extend(captions);
        if line.is_prose() {
            let is_negative =
                line.meanings().any(|it| matches!(it, Meaning::Not | Meaning::Failure));
            self.found.prose.push(found::Prose { line: line.number, is_negative });
        }
    }

    fn read_tile_list(&mut self, line: &Line) -> bool {
        let continued = self.in_tile_list.then(|| tiles::bare_tiles(line, self.size)).flatten();
        let is_introduced = continued.is_none();
        let Some(motions) = continued.or_else(|| tiles::named_tiles(line, self.size)) else {
            self.in_tile_list = false;
            return false;
        };
        // After `move tile 6` comes a board, not more tiles.
        self.in_tile_list = !is_introduced || motions.len() != 1;
        if !motions.is_empty() {
            self.found.lists.push(MoveList::new(motions, is_introduced));
        }
        true
    }

    fn read_cells(&mut self, line: &mut Line, captions: &mut Vec<Caption>) {
        let runs = cells::runs(line, self.size);
        let (mut boards, mut rest) = (Vec::new(), Vec::new());
        for run in &runs {
            let (mut whole, mut left) = cells::whole_boards(run, self.size);
            if whole.is_empty() {
                (whole, left) = cells::whole_boards(cells::trimmed(run, self.size), self.size);
            }
            boards.extend(whole);
            rest.extend(left);
        }
        let spacing = std::mem::take(&mut self.spacing);
        // A long number in a sentence is more often a time or an id than a miscopied board.
        let is_doubtful = line.is_prose() && captions.is_empty();
        let is_one_number = |cells: &[Cell]| cells[0].token == cells[cells.len() - 1].token;
        let partial = rest.iter().filter(|cells| {
            cells::is_nearly_a_board(cells, self.size)
                || !boards.is_empty() && cells::may_be_a_board(cells, self.size)
        });
        let partial: Vec<Scrap> = partial.map(|c| Scrap::tiles(c[0].place, !is_doubtful)).collect();
        if boards.is_empty()
            && partial.is_empty()
            && let Some(mut row) = self.row(line, &rest)
        {
            row.gap = spacing + u8::from(!captions.is_empty());
            if !row.has_words && line.tokens.len() > 1
                || row.whole.len() > 1 && !is_one_number(&row.whole)
            {
                mark_as_board(line, &row.all);
            }
            return self.stack.push(row, &mut self.found);
        }
        self.stack.finish(&mut self.found);
        self.found.scraps.extend(partial);
        for cells in &boards {
            let grid = Grid::new(cells, self.size);
            if grid.tiles.board().is_none() && is_doubtful && is_one_number(cells) {
                self.found.scraps.push(Scrap::tiles(grid.place, false));
            } else {
                mark_as_board(line, cells);
                self.found.grids.push(grid);
            }
        }
        if boards.is_empty() && line.is_prose() {
            captions.retain(|caption| caption.is_sure);
        } else if !boards.is_empty() && captions.is_empty() {
            captions.extend(labels::leading_number(line));
        }
    }

    /// The line as a row of boards, if it looks like one.
    fn row(&self, line: &Line, runs: &[&[Cell]]) -> Option<Row> {
        let columns = self.size.columns();
        let has_words = line.meanings().any(|meaning| meaning != Meaning::Gap);
        let (mut whole, mut all) = (Vec::new(), Vec::new());
        for run in runs.iter().filter(|run| run.len() + 1 >= columns && !run.is_empty()) {
            let before = whole.len();
            cells::whole_rows(run, self.size, &mut whole);
            if !has_words || whole.len() > before || cells::may_have_gap(run) {
                all.extend_from_slice(run);
            }
        }
        (!all.is_empty()).then_some(Row { whole, all, has_words, gap: 0 })
    }

    fn read_words(&mut self, line: &mut Line) {
        claims::take_lengths(line, &mut self.found.claims);
        claims::solvability(line, self.clean_exit, &mut self.found.claims);
        moves::directions(line, &mut self.found);
        oddities::of_line(line, &mut self.found.scraps);
    }

    fn finish(mut self, question: &Question<'_>) -> Found {
        self.stack.finish(&mut self.found);
        let mut found = self.found;
        let has_board = found.grids.iter().any(|grid| grid.tiles.board().is_some());
        let is_list =
            |tiles: &Vec<Motion>| tiles.len() > 1 && !tiles::are_in_rows(tiles, self.size);
        if let Some(motions) = self.bare_tiles.filter(|tiles| !has_board && is_list(tiles)) {
            found.lists = vec![MoveList::new(motions, false)];
            found.grids.clear();
            found.scraps.clear();
        }
        attach::attach(&mut found, &self.captions, question.puzzle.start());
        found.shows_start = found.grids.iter().any(|grid| grid.is(question.puzzle.start()));
        found.claims.sort_by_key(|claim| claim.place);
        found.scraps.sort_by_key(|scrap| scrap.place);
        found
    }
}

fn mark_as_board(line: &mut Line, cells: &[Cell]) {
    for cell in cells {
        line.tokens[cell.token as usize].kind = Kind::Board;
    }
}
