//! Why one case's pages cannot be judged until a person has looked.

use std::fmt;

use tile_core::puzzle::Puzzle;
use tile_documents::picture::{Owner, Tick, WrittenGrid};
use tile_documents::scan::PageOrigin;

use super::ReadPage;
use crate::intake::download::Person;
use crate::words::counted;

const MAX_STEPS_NAMED: usize = 8;

pub enum PaperDoubt<'a> {
    OtherBoards(&'a PageOrigin, &'a Puzzle),
    /// The case is also answered in a file, which may have this name.
    AlsoTyped(Option<&'a str>),
    OtherStudent(&'a PageOrigin, &'a Owner),
    /// These were not printed as pages of one worksheet.
    OtherWorksheets(&'a PageOrigin, &'a PageOrigin),
    DoubledPage(&'a PageOrigin, &'a PageOrigin),
    MissingPage {
        page: u8,
        pages: u8,
    },
    NothingWritten,
    CrossedOut {
        step: usize,
    },
    DoubtfulCells {
        count: usize,
        steps: Vec<usize>,
    },
    DoubtfulTick,
    TickAndBoards,
}

impl<'a> PaperDoubt<'a> {
    /// The first doubt about these pages, which are in order.
    pub fn about(pages: &[ReadPage<'a>], student: Option<&Person>) -> Option<PaperDoubt<'a>> {
        let strangers = pages.iter().filter_map(|&(origin, page)| {
            let owner = page.code.owner.as_ref()?;
            (!student?.is_owner(owner)).then_some(PaperDoubt::OtherStudent(origin, owner))
        });
        strangers.chain(about_the_set(pages)).next().or_else(|| about_the_writing(pages))
    }
}

fn about_the_set<'a>(pages: &[ReadPage<'a>]) -> Option<PaperDoubt<'a>> {
    for &[(first, one), (second, other)] in pages.array_windows() {
        let (one, other) = (&one.code, &other.code);
        if (&one.owner, &one.puzzle, one.pages) != (&other.owner, &other.puzzle, other.pages) {
            return Some(PaperDoubt::OtherWorksheets(first, second));
        }
        if one.page == other.page {
            return Some(PaperDoubt::DoubledPage(first, second));
        }
    }
    let count = pages.first()?.1.code.pages;
    let is_missing = |&number: &u8| pages.iter().all(|(_, page)| page.code.page != number);
    (1..=count).find(is_missing).map(|page| PaperDoubt::MissingPage { page, pages: count })
}

fn about_the_writing<'a>(pages: &[ReadPage<'_>]) -> Option<PaperDoubt<'a>> {
    let grids = Vec::from_iter(pages.iter().flat_map(|(_, page)| &page.grids));
    if let Some(grid) = grids.iter().find(|grid| grid.is_crossed_out) {
        return Some(PaperDoubt::CrossedOut { step: grid.step });
    }
    let doubtful =
        |grid: &&WrittenGrid| grid.cells.iter().filter(|cell| cell.is_doubtful()).count();
    let count = grids.iter().map(doubtful).sum();
    if count > 0 {
        let steps = grids.iter().filter(|grid| doubtful(grid) > 0).map(|grid| grid.step).collect();
        return Some(PaperDoubt::DoubtfulCells { count, steps });
    }
    match (pages.iter().map(|(_, page)| page.no_path).max()?, grids.is_empty()) {
        (Tick::Doubtful, _) => Some(PaperDoubt::DoubtfulTick),
        (Tick::Ticked, false) => Some(PaperDoubt::TickAndBoards),
        (Tick::Empty, true) => Some(PaperDoubt::NothingWritten),
        (Tick::Ticked, true) | (Tick::Empty, false) => None,
    }
}

impl fmt::Display for PaperDoubt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherBoards(origin, puzzle) => write!(
                f,
                "{origin} was printed with other boards than the case's: from {} to {}",
                puzzle.start(),
                puzzle.goal()
            ),
            Self::AlsoTyped(file) => {
                write!(f, "it is answered on a worksheet, and also in {}", file.unwrap_or("a file"))
            }
            Self::OtherStudent(origin, owner) => write!(f, "{origin} was printed for {owner}"),
            Self::OtherWorksheets(first, second) => {
                write!(f, "{first} and {second} are from different worksheets")
            }
            Self::DoubledPage(first, second) => {
                write!(f, "one page was handed in twice, as {first} and as {second}")
            }
            Self::MissingPage { page, pages } => {
                write!(f, "page {page} of the worksheet's {pages} is missing")
            }
            Self::NothingWritten => f.write_str("no writing was found on the worksheet"),
            Self::CrossedOut { step } => write!(f, "the board at step {step} looks crossed out"),
            Self::DoubtfulCells { count, steps } => {
                let named = steps.iter().take(MAX_STEPS_NAMED).map(usize::to_string);
                let plural = if steps.len() > 1 { "s" } else { "" };
                let more = if steps.len() > MAX_STEPS_NAMED { " and more" } else { "" };
                let (cells, named) = (counted(*count, "doubtful cell"), Vec::from_iter(named));
                write!(f, "the handwriting has {cells}, at step{plural} {}{more}", named.join(", "))
            }
            Self::DoubtfulTick => {
                f.write_str("it is unclear whether the box for no path is ticked")
            }
            Self::TickAndBoards => {
                f.write_str("the box for no path is ticked, but boards are written too")
            }
        }
    }
}
