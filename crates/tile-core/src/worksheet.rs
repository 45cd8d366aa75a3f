//! Worksheets as plain data: the [`PageCode`] that is printed on a page, the [`Page`] that
//! `tile-documents` reads from a photo, and each student's [`personal_puzzle`].

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex};

use crate::guard::DocumentError;
use crate::parallel::lock;
use crate::puzzle::{Board, Puzzle, Size};
use crate::sampling::{DepthIndex, SeededRng, unsolvable_twin};
use crate::verdict::Optimum;

/// The network that reads handwriting knows the tiles up to 15.
pub const MAX_CELLS: usize = 16;
const FORMAT: &str = "TJ1";
/// Longer names would make the code too fine for a phone.
const MAX_NAME_BYTES: usize = 48;
const DIGEST_DIGITS: usize = 6;

/// What a page's QR code says. Anyone can print a code, so the grader checks it against the cases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageCode {
    /// The case's [`label`]. Sheets from earlier releases have its id, [`shortened`].
    pub case: String,
    pub puzzle: Puzzle,
    /// From 1.
    pub page: u8,
    pub pages: u8,
    pub owner: Option<Owner>,
    /// The number of the owner's personal start, if the page has one in place of the case's start.
    pub draw: Option<u8>,
}

/// The student for whom a page was printed. Both fields are [`shortened`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    pub id: Option<String>,
}

impl Owner {
    pub fn new(name: &str, id: Option<&str>) -> Owner {
        Owner { name: shortened(name), id: id.filter(|id| !id.is_empty()).map(shortened) }
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.id {
            Some(id) => write!(f, "{} ({id})", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// Returns the name as a code holds it: on one line, and with a hash in place of a long ending.
pub fn shortened(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    if name.len() <= MAX_NAME_BYTES {
        return name;
    }
    let kept = &name[..name.floor_char_boundary(MAX_NAME_BYTES - DIGEST_DIGITS - 1)];
    let hash = blake3::hash(serde_json::json!(name).to_string().as_bytes());
    format!("{kept}~{}", &hash.to_hex()[..DIGEST_DIGITS])
}

/// Returns a case's name on paper, since an id such as `unsolvable/1` would give the answer away.
/// Printed sheets depend on it.
pub fn label(id: &str) -> String {
    format!("W-{}", blake3::hash(id.as_bytes()).to_hex()[..DIGEST_DIGITS].to_uppercase())
}

impl PageCode {
    /// Whether the code names the case with this id.
    pub fn names(&self, id: &str) -> bool {
        self.case == label(id) || self.case == shortened(id)
    }

    /// One field to a line, with a hexadecimal digit for each tile.
    pub fn to_text(&self) -> String {
        let digits = |board: &Board| -> String {
            board.tiles().iter().map(|tile| format!("{tile:X}")).collect()
        };
        let owner = self.owner.as_ref();
        let fields = [
            FORMAT,
            &self.case,
            &self.puzzle.size().to_string(),
            &digits(self.puzzle.start()),
            &digits(self.puzzle.goal()),
            &format!("{}/{}", self.page, self.pages),
            &self.draw.map(|draw| draw.to_string()).unwrap_or_default(),
            owner.map_or("", |owner| &owner.name),
            owner.and_then(|owner| owner.id.as_deref()).unwrap_or(""),
        ];
        fields.join("\n")
    }

    pub fn from_text(text: &str) -> Option<PageCode> {
        let fields = Vec::from_iter(text.split('\n'));
        let [FORMAT, case, size, start, goal, numbers, draw, name, id] = fields[..] else {
            return None;
        };
        let size = size.parse().ok().filter(|size: &Size| size.cells() <= MAX_CELLS)?;
        let board = |digits: &str| {
            let tiles = digits.chars().map(|digit| Some(digit.to_digit(16)? as u8));
            Board::new(size, &tiles.collect::<Option<Vec<u8>>>()?).ok()
        };
        let (page, pages) = numbers.split_once('/')?;
        let code = PageCode {
            case: shortened(case),
            puzzle: Puzzle::new(board(start)?, board(goal)?).ok()?,
            page: page.parse().ok()?,
            pages: pages.parse().ok()?,
            owner: (!name.is_empty()).then(|| Owner::new(name, Some(id))),
            draw: if draw.is_empty() { None } else { Some(draw.parse().ok()?) },
        };
        (1..=code.pages).contains(&code.page).then_some(code)
    }
}

/// What is written on one page.
#[derive(Clone, Debug)]
pub struct Page {
    pub code: PageCode,
    /// Only the grids that were written in, in reading order.
    pub grids: Vec<WrittenGrid>,
    /// The box that says that no path exists.
    pub no_path: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tick {
    Empty,
    Ticked,
    /// A small mark, or a tick that was scribbled out.
    Doubtful,
}

#[derive(Clone, Debug)]
pub struct WrittenGrid {
    /// The number that is printed above the grid.
    pub step: usize,
    /// Row by row. Every cell of a crossed-out board is unclear.
    pub cells: Vec<Cell>,
    pub is_crossed_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// 0 is the blank.
    pub tile: u8,
    /// Whether the writing is in doubt, whatever the other cells hold.
    pub is_unclear: bool,
    /// Whether another cell of its board was read as the same tile.
    pub is_repeated: bool,
}

impl Cell {
    pub fn is_doubtful(self) -> bool {
        self.is_unclear || self.is_repeated
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.tile, if self.is_doubtful() { "?" } else { "" })
    }
}

/// Returns the answer on these pages, which are in order, as it would be typed.
pub fn answer_text<'a>(pages: impl IntoIterator<Item = &'a Page>) -> String {
    let mut paragraphs = Vec::new();
    for page in pages {
        let (size, start) = (page.code.puzzle.size(), page.code.puzzle.start().tiles());
        // The start is printed on the sheet, and a student may or may not copy it.
        let is_a_move = |grid: &WrittenGrid| !grid.cells.iter().map(|cell| &cell.tile).eq(start);
        if paragraphs.is_empty() && page.code.page == 1 && page.grids.first().is_some_and(is_a_move)
        {
            paragraphs.push(size.join(start, " ", "\n") + "\n");
        }
        paragraphs.extend(page.grids.iter().map(|grid| size.join(&grid.cells, " ", "\n") + "\n"));
        match page.no_path {
            Tick::Empty => {}
            Tick::Ticked => paragraphs.push("no answer\n".to_owned()),
            Tick::Doubtful => paragraphs.push("no answer?\n".to_owned()),
        }
    }
    paragraphs.join("\n")
}

/// Returns the text of all pages that were read. With several worksheets, each has a heading.
pub fn text_of(scanned: &[ScannedPage]) -> String {
    let mut pages = Vec::from_iter(scanned.iter().filter_map(|page| page.reading.as_ref().ok()));
    pages.sort_by_key(|page| (&page.code.owner, &page.code.case, page.code.page));
    let is_same_sheet =
        |a: &&Page, b: &&Page| (&a.code.owner, &a.code.case) == (&b.code.owner, &b.code.case);
    let sheets = Vec::from_iter(pages.chunk_by(is_same_sheet));
    let section = |sheet: &&[&Page]| {
        let text = answer_text(sheet.iter().copied());
        if sheets.len() > 1 { format!("# {}\n{text}", sheet[0].code.case) } else { text }
    };
    Vec::from_iter(sheets.iter().map(section)).join("\n")
}

/// A page of a file that shows worksheets.
#[derive(Clone, Debug)]
pub struct ScannedPage {
    pub origin: PageOrigin,
    pub reading: Result<Page, PageProblem>,
}

/// A page of a whole class's scan.
pub struct SortedPage {
    /// From 1.
    pub number: usize,
    /// The page's picture, if it has one.
    pub jpeg: Option<Vec<u8>>,
    pub owner: Result<Owner, PageProblem>,
}

/// Where a page was handed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageOrigin {
    /// The file's name in reports.
    pub file: String,
    pub part: FilePart,
}

/// The numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePart {
    Whole,
    PdfPage(usize),
    /// One of the pictures that were pasted into a document.
    Picture(usize),
}

impl FilePart {
    pub fn pdf_page(self) -> Option<usize> {
        if let FilePart::PdfPage(number) = self { Some(number) } else { None }
    }
}

/// Why a page was not read, or was not given to a student.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageProblem {
    File(DocumentError),
    Blank,
    NoMarkers,
    NoCode,
    NoGrids,
    DrawnOn,
    NoOwner,
    SeveralOwners,
}

impl From<DocumentError> for PageProblem {
    fn from(error: DocumentError) -> PageProblem {
        PageProblem::File(error)
    }
}

/// Each student has this many starts for a case, so that `judge worksheet` can pass over a start
/// that a classmate has.
pub const DRAWS: u8 = 16;
/// An unsolvable board is the twin of one at most this deep.
const TWIN_DEPTH: usize = 20;

/// An index takes longer to build than a page takes to read, so each is built once.
static INDEXES: LazyLock<Mutex<HashMap<Board, Arc<DepthIndex>>>> = LazyLock::new(Mutex::default);

/// Returns a puzzle with the same goal and depth, unless that depth is unproven or too great.
///
/// It follows from the arguments alone, so the grader needs no file to check it. Printed sheets
/// depend on every step of this function.
pub fn personal_puzzle(
    puzzle: &Puzzle,
    optimum: &Optimum,
    owner: &Owner,
    draw: u8,
) -> Option<Puzzle> {
    if draw >= DRAWS {
        return None;
    }
    let goal = puzzle.goal();
    let new_index = || Arc::new(DepthIndex::new("personal", goal));
    let index = lock(&INDEXES).entry(goal.clone()).or_insert_with(new_index).clone();
    let hash = blake3::hash(format!("{}\n{goal}\n{owner}\n{draw}", puzzle.start()).as_bytes());
    let rng = &mut SeededRng::new(u64::from_le_bytes(*hash.as_bytes().first_chunk()?));
    match optimum {
        Optimum::Proven(path) if path.len() <= index.deepest() => {
            Some(index.exactly(path.len(), rng)?.puzzle)
        }
        Optimum::Unsolvable => {
            let solvable = index.within(TWIN_DEPTH.min(index.layers().len() - 2), rng)?;
            Some(puzzle.continued_from(unsolvable_twin(solvable.puzzle.start())))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRINTED: &str = "TJ1\nweek/1\n2x6\n0123456789AB\nBA9876543210\n2/3\n4\n李雷\n17";

    #[test]
    fn a_printed_code_keeps_its_meaning() {
        let code = PageCode::from_text(PRINTED).unwrap();
        assert_eq!(code.puzzle.goal().to_string(), "11 10 9 8 7 6 / 5 4 3 2 1 0");
        assert_eq!((code.page, code.pages, code.draw), (2, 3, Some(4)));
        assert_eq!(code.owner, Some(Owner::new("李雷", Some("17"))));
        assert_eq!(code.to_text(), PRINTED);
    }

    #[test]
    fn a_code_names_its_case_by_its_label_or_its_id() {
        let labelled = PRINTED.replace("week/1", "W-575511");
        for code in [PRINTED, &labelled].map(|text| PageCode::from_text(text).unwrap()) {
            assert!(code.names("week/1") && !code.names("week/2"));
        }
    }

    #[test]
    fn other_codes_are_refused() {
        let changes =
            [("TJ1", "TJ2"), ("2/3", "4/3"), ("2/3", "0/3"), ("AB", "AA"), ("2x6", "3x3")];
        for (from, to) in changes {
            assert_eq!(PageCode::from_text(&PRINTED.replace(from, to)), None, "{to}");
        }
    }

    #[test]
    fn a_long_name_is_shortened_as_on_sheets_that_are_already_printed() {
        let name = shortened("Anna Maria Fernanda de los Santos Rodriguez y Villanueva");
        assert_eq!(name, "Anna Maria Fernanda de los Santos Rodrigu~44694c");
    }

    #[test]
    fn long_names_stay_distinct() {
        let [first, second] = ["a", "b"].map(|end| shortened(&("雷".repeat(30) + end)));
        assert!(first != second && first.len() <= MAX_NAME_BYTES);
        assert_eq!(shortened(&first), first);
    }
}
