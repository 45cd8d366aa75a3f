//! The cells on one line, and the whole boards and the rows that they make.

use tile_core::answer::{Garbled, Place, Tiles};
use tile_core::puzzle::{self, Size};

use crate::tokens::{Kind, Line, Meaning, Role, is_packed};

/// Something that may be a tile or the blank.
#[derive(Clone, Copy, Debug, Default)]
pub struct TextCell {
    pub value: u16,
    pub place: Place,
    pub token: u32,
    /// The screen cells that it covers.
    pub extent: (u32, u32),
    /// How many pipes, commas and the like come before it on the line.
    pub delimiters: u32,
    /// How many spaces come before it on the line.
    pub spaces: u32,
    /// How strongly it is set apart from the cell before it.
    pub gap: u8,
    /// Whether it could as well be a bullet, a border or the value in `g=4`.
    pub is_loose: bool,
}

/// Gaps of spaces alone are weaker than all of these.
const TAB: u8 = 10;
const COMMA: u8 = 11;
const PIPE: u8 = 12;
const SLASH: u8 = 13;
const BRACKET: u8 = 14;

fn separator(kind: Kind) -> Option<u8> {
    match kind {
        Kind::Sign('\'' | '"' | '{' | '}') => Some(1),
        Kind::Sign('\t') => Some(TAB),
        Kind::Sign(',' | '&' | '-') => Some(COMMA),
        Kind::Sign('|') => Some(PIPE),
        Kind::Sign('/' | ';') => Some(SLASH),
        Kind::Sign('[' | ']' | '(' | ')') => Some(BRACKET),
        _ => None,
    }
}

/// A line's runs of cells. A run has nothing but separators between its cells.
#[derive(Debug, Default)]
pub struct CellRuns {
    cells: Vec<TextCell>,
    /// Where each run ends.
    ends: Vec<usize>,
}

impl CellRuns {
    pub fn iter(&self) -> impl Iterator<Item = &[TextCell]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.cells[start..end])
    }

    /// Replaces the content, so that the buffers serve every line.
    pub fn fill(&mut self, line: &Line, size: Size) {
        self.cells.clear();
        self.ends.clear();
        let (mut delimiters, mut spaces, mut gap, mut end) = (0, 0, 0, 0);
        for (index, token) in line.tokens.iter().enumerate() {
            spaces += token.span.start - end;
            gap = gap.max((token.span.start - end).min(u32::from(TAB) - 1) as u8);
            end = token.span.end;
            let cell = |value: u16, first: usize, last: usize, gap: u8| TextCell {
                value,
                place: Place { line: line.number, column: line.origin(index, first).column },
                token: index as u32,
                extent: (line.origin(index, first).x, line.origin(index, last).x),
                delimiters,
                spaces,
                gap,
                is_loose: is_loose(line, index),
            };
            if token.role.is_some() {
                self.end_run();
            } else if let Some(strength) = separator(token.kind) {
                if is_empty_field(line, index) {
                    self.cells.push(cell(0, 0, 0, std::mem::take(&mut gap)));
                }
                delimiters += u32::from((TAB..=PIPE).contains(&strength));
                gap = gap.max(strength);
            } else if let Some(digits) = packed_digits(line, index, size) {
                for (byte, digit) in digits.char_indices() {
                    let value = digit.to_digit(10).unwrap_or(0) as u16;
                    let cell = cell(value, byte, byte, std::mem::take(&mut gap));
                    self.cells.push(TextCell { is_loose: false, ..cell });
                }
            } else if let Some(value) = value(token.kind) {
                self.cells.push(cell(value, 0, token.span.len() - 1, std::mem::take(&mut gap)));
            } else {
                self.end_run();
            }
        }
        self.end_run();
    }

    /// A run of blanks alone is only a drawing.
    fn end_run(&mut self) {
        let start = self.ends.last().copied().unwrap_or(0);
        if self.cells[start..].iter().any(|cell| cell.value != 0) {
            self.ends.push(self.cells.len());
        } else {
            self.cells.truncate(start);
        }
    }
}

/// The cell of a line such as `8,` in indented JSON. The last of a row has no comma.
pub fn column_cell(line: &Line) -> Option<TextCell> {
    let is_quote = |index: &usize| line.is_sign(*index, &['"', '\'']);
    let mut items = line.all().filter(|index| !is_quote(index));
    let (index, after) = (items.next()?, items.next());
    let is_ended = after.is_none_or(|after| line.is_sign(after, &[',']));
    if !is_ended || items.next().is_some() {
        return None;
    }
    let value = value(line.free(index)?).filter(|&value| value < 100)?;
    Some(TextCell { value, place: line.place(index), ..TextCell::default() })
}

/// A question mark after one cell of several, or in the place of one.
pub fn doubtful_cell(line: &Line) -> Option<Place> {
    let is_cell = |at| matches!(line.free(at), Some(Kind::Number(_) | Kind::Blank | Kind::Packed));
    let is_doubtful = |&mark: &usize| {
        let near = mark.saturating_sub(3)..mark + 4;
        // After a word, as in `Goal? 1 2 3`, the mark ends a prompt.
        let ends_prompt = line.is_glued(mark)
            && line.meaning(mark - 1).is_some()
            && line.text(mark - 1).len() > 2;
        let cells_needed = if line.meanings.is_empty() { 1 } else { 3 };
        !ends_prompt && near.filter(|&index| is_cell(index)).count() >= cells_needed
    };
    let mut marks = line.all().filter(|&index| line.is_sign(index, &['?']));
    let mark = marks.find(is_doubtful).filter(|_| !line.meanings.has(Meaning::Prompt))?;
    Some(line.place(mark - usize::from(line.is_glued(mark))))
}

pub fn mark(line: &mut Line, cells: &[TextCell], role: Role) {
    for cell in cells {
        line.tokens[cell.token as usize].role = Some(role);
    }
}

pub fn is_one_token(cells: &[TextCell]) -> bool {
    cells[0].token == cells[cells.len() - 1].token
}

/// Whether the cells have no blank and no rows, and so may be a list of the tiles that move.
pub fn may_be_moves(cells: &[TextCell], size: Size) -> bool {
    let is_tile = |cell: &TextCell| (1..size.cells()).contains(&usize::from(cell.value));
    cells.iter().all(is_tile) && cells[1..].iter().all(|cell| cell.gap < PIPE)
}

fn value(kind: Kind) -> Option<u16> {
    match kind {
        Kind::Number(value @ 0..1000) => Some(value as u16),
        Kind::Blank | Kind::Word(Meaning::Blank | Meaning::Nothing) => Some(0),
        _ => None,
    }
}

/// The token's text, if each of its characters is a cell.
fn packed_digits(line: &Line, index: usize, size: Size) -> Option<&str> {
    let text = line.text(index);
    let is_figure = matches!(line.kind(index)?, Kind::Number(_) | Kind::Packed);
    if size.cells() > 10 || !is_figure || text.len() == 1 {
        return None;
    }
    let digits = text.trim_end_matches('.');
    // A board with a digit too many or too few must be seen, and a row may have a gap.
    let is_board = digits.len() >= 5 && digits.len().abs_diff(size.cells()) == 1;
    let row = line.whole_text().trim();
    let is_row = digits.len() >= 2
        && row.len() <= size.columns()
        && row.bytes().filter(u8::is_ascii_digit).count() + 1 == size.columns();
    let is_near = (is_board || is_row) && digits.bytes().all(|byte| byte.is_ascii_digit());
    [text, digits].into_iter().find(|text| is_packed(text, size)).or(is_near.then_some(digits))
}

/// Whether the separator at `index` closes an empty field of a LaTeX matrix.
fn is_empty_field(line: &Line, index: usize) -> bool {
    matches!(
        (line.kind_before(index), line.tokens[index].kind),
        (Some(Kind::Sign('&' | ';' | '[')) | None, Kind::Sign('&'))
            | (Some(Kind::Sign('&')), Kind::Sign(';' | ']'))
    )
}

fn is_loose(line: &Line, index: usize) -> bool {
    let binds = |kind| matches!(kind, Some(Kind::Sign('=' | ':') | Kind::Word(_)));
    match line.tokens[index].kind {
        Kind::Number(_) => {
            line.kind_before(index) == Some(Kind::Sign('='))
                || line.is_glued(index) && binds(line.kind_before(index))
                || line.is_glued(index + 1) && binds(line.kind(index + 1))
        }
        Kind::Blank => !line.text(index).starts_with(['_', '□']),
        _ => true,
    }
}

/// The run without loose ends, if that makes it whole rows.
pub fn trimmed(run: &[TextCell], size: Size) -> &[TextCell] {
    let loose = |cell: Option<&TextCell>| usize::from(cell.is_some_and(|cell| cell.is_loose));
    let (front, back) = (loose(run.first()), loose(run.last()));
    let cuts = [(0, 0), (front, 0), (0, back), (front, back)].into_iter();
    let mut rests = cuts.filter_map(|(front, back)| run.get(front..run.len().checked_sub(back)?));
    rests.find(|rest| !rest.is_empty() && are_even_rows(rest, size)).unwrap_or(run)
}

/// Whether the cells make whole rows, each with equal gaps but for the padding of short numbers.
fn are_even_rows(cells: &[TextCell], size: Size) -> bool {
    let are_alike = |[a, b]: &[TextCell; 2]| a.gap == b.gap || a.gap.max(b.gap) <= 2;
    let is_even = |row: &[TextCell]| row[1..].array_windows().all(are_alike);
    cells.len().is_multiple_of(size.columns()) && cells.chunks(size.columns()).all(is_even)
}

/// How many different tiles of the puzzle are among the cells.
fn distinct_tiles(cells: &[TextCell], size: Size) -> usize {
    let mut seen = [false; 257];
    let tiles =
        cells.iter().map(|cell| usize::from(cell.value)).filter(|&tile| tile <= size.cells());
    tiles.filter(|&tile| !std::mem::replace(&mut seen[tile], true)).count()
}

/// Whether the cells are nearly a board. The same row of several boards side by side is not, as
/// each move brings at most one new tile into it.
pub fn is_nearly_a_board(cells: &[TextCell], size: Size) -> bool {
    let is_one_piece =
        cells.get(size.columns()).is_some_and(|cell| matches!(cell.gap, 0..=2 | COMMA | SLASH));
    let slips = if size.rows() > 2 { 2 } else { usize::from(is_one_piece) };
    let needed = (size.cells() - slips).max(size.rows() + size.columns());
    cells.len() <= size.cells() + 2 && distinct_tiles(cells, size) >= needed
}

/// Whether the cells could be a board with several bad tiles, or else a row of several boards.
pub fn may_be_a_board(cells: &[TextCell], size: Size) -> bool {
    cells.len() == size.cells() && distinct_tiles(cells, size) * 2 > cells.len()
}

/// Splits a run into the whole boards in it, and what is left.
pub fn whole_boards(run: &[TextCell], size: Size) -> (Vec<&[TextCell]>, Vec<&[TextCell]>) {
    let count = size.cells();
    let (mut boards, mut rest) = (Vec::new(), Vec::new());
    let (mut from, mut at) = (0, 0);
    while let Some(cells) = run.get(at..at + count) {
        let in_step = at == from && (run.len() - at).is_multiple_of(count);
        let rows = || cells.chunks(size.columns());
        let edge = |at: usize| run.get(at).filter(|_| at > 0).map_or(u8::MAX, |cell| cell.gap);
        let edges = edge(at).min(edge(at + count));
        let stands_apart = || rows().flat_map(|row| &row[1..]).all(|cell| cell.gap < edges);
        let has_slashes = || rows().skip(1).all(|row| row[0].gap == SLASH);
        if (in_step || stands_apart()) && (is_nearly_a_board(cells, size) || has_slashes()) {
            rest.push(&run[from..at]);
            boards.push(cells);
            at += count;
            from = at;
        } else {
            at += 1;
        }
    }
    rest.push(&run[from..]);
    (boards, rest)
}

/// Adds the run's whole rows to `rows`, leaving out numbers that stand apart from them.
pub fn whole_rows(run: &[TextCell], size: Size, rows: &mut Vec<TextCell>) {
    if run.len().is_multiple_of(size.columns()) {
        return rows.extend_from_slice(run);
    }
    let widest = run[1..].iter().map(|cell| cell.gap).max().unwrap_or(0);
    let pieces = run.chunk_by(|_, next| next.gap < widest);
    for piece in pieces.filter(|piece| piece.len() >= size.columns()) {
        whole_rows(piece, size, rows);
    }
}

/// Whether a run that is one cell short is laid out like a row, and not like `(3, 2)`.
pub fn may_have_gap(run: &[TextCell]) -> bool {
    run.len() > 1 && run[1..].iter().all(|cell| matches!(cell.gap, 2..=TAB | PIPE))
}

/// The grid of these cells. If no cell is 0, the highest tile (9 on 3x3) is the blank.
pub fn tiles(cells: &[TextCell], size: Size) -> Tiles {
    let written = Vec::from_iter(cells.iter().map(|cell| usize::from(cell.value)));
    if let Ok(board) = puzzle::board(size, &written) {
        return Tiles::Board(board);
    }
    let blank = if written.contains(&0) { 0 } else { size.cells() };
    let value = |cell: &TextCell| if usize::from(cell.value) == blank { 0 } else { cell.value };
    Tiles::Garbled(Box::new(Garbled {
        values: cells.iter().map(value).collect(),
        places: cells.iter().map(|cell| cell.place).collect(),
    }))
}
