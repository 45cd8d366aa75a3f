//! Judges the worksheet pages that one student handed in.
//!
//! Handwriting earns points by itself only where every page is there, is the student's, has no
//! doubtful cell, and the path is accepted. Everything else becomes a question.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex};

use tile_core::parallel::lock;
use tile_core::puzzle::{Board, Puzzle};
use tile_core::sampling::{DepthIndex, SeededRng, unsolvable_twin};
use tile_core::verdict::{Format, Optimum, Verdict};
use tile_documents::picture::{
    Cell, Owner, Page, PageCode, Tick, WrittenGrid, answer_text, shortened,
};
use tile_documents::scan::{PageOrigin, ScannedPage};

use super::{SolvedCase, SolvedSuite, Work, judge};
use crate::intake::answers::{AnswerSet, Text};
use crate::intake::download::Person;
use crate::lab::suite::{Case, Settings};
use crate::record::{CaseResult, Concern, Handwriting, QuestionKind, WrittenBoard};
use crate::words::counted;

/// A page that was read, and where it was handed in.
type ReadPage<'a> = (&'a PageOrigin, &'a Page);

impl SolvedSuite {
    /// Adds the answers on worksheets to `results`, which hold one for each case from the
    /// student's other files. `ids` are those of all cases, chosen or not.
    pub fn add_worksheets(
        &self,
        results: &mut [CaseResult],
        saved: &AnswerSet,
        ids: &[String],
        student: Option<&Person>,
    ) -> Vec<Concern> {
        let mut by_case = vec![Vec::new(); results.len()];
        let mut unplaced = Vec::new();
        for ScannedPage { origin, reading } in &saved.pages {
            match reading.as_ref().map(|page| (page, self.case_of(&page.code, ids))) {
                Ok((page, PageCase::Chosen(index))) => by_case[index].push((origin, page)),
                Ok((_, PageCase::NotChosen)) => {}
                Ok((page, PageCase::Unknown)) => unplaced.push(format!(
                    "{origin} is a worksheet for {}, which is not one of the cases",
                    page.code.case
                )),
                Err(problem) => unplaced.push(format!("{origin} was not read: {problem}")),
            }
        }
        for ((result, solved), mut pages) in results.iter_mut().zip(&self.solved_cases).zip(by_case)
        {
            pages.sort_by_key(|(_, page)| page.code.page);
            if !pages.is_empty() {
                let typed = Some(&*result).filter(|typed| typed.verdict != Verdict::Missing);
                *result = self.judge_pages(solved, &pages, typed, student);
            } else if result.verdict == Verdict::Missing && !saved.pages.is_empty() {
                *result = without_page(solved, unplaced.first());
            }
        }
        let is_cited = |why: &String| results.iter().any(|result| result.message == *why);
        unplaced.retain(|why| !is_cited(why));
        let message = match unplaced.len() {
            0 => return Vec::new(),
            1 => unplaced.remove(0),
            count => format!("{count} pages were not judged; {}", unplaced[0]),
        };
        vec![Concern::new(QuestionKind::UnreadPage, message)]
    }

    /// A case's id depends on the folder that was named, so a page is also sought by its boards.
    fn case_of(&self, code: &PageCode, ids: &[String]) -> PageCase {
        let is_named = |id: &str| shortened(id) == code.case;
        let cases = || self.solved_cases.iter().enumerate();
        if let Some((index, _)) = cases().find(|(_, solved)| is_named(&solved.case.id)) {
            if has_boards_of(&self.solved_cases[index], code) {
                return PageCase::Chosen(index);
            }
        } else if ids.iter().any(|id| is_named(id)) {
            return PageCase::NotChosen;
        }
        let fitting = cases().find(|(_, solved)| has_boards_of(solved, code));
        let found = fitting.or_else(|| cases().find(|(_, solved)| is_named(&solved.case.id)));
        found.map_or(PageCase::Unknown, |(index, _)| PageCase::Chosen(index))
    }

    /// `pages` are in order, and there is at least one.
    fn judge_pages(
        &self,
        solved: &SolvedCase,
        pages: &[ReadPage<'_>],
        typed: Option<&CaseResult>,
        student: Option<&Person>,
    ) -> CaseResult {
        let (origin, Page { code, .. }) = pages[0];
        let misfit = pages.iter().find(|(_, page)| !has_boards_of(solved, &page.code));
        let puzzle = if misfit.is_some() { &solved.case.puzzle } else { &code.puzzle };
        // Nobody can write the lab format by hand.
        let settings =
            Settings { format: Format::default(), ..Settings::clone(&solved.case.settings) };
        let case =
            Case { puzzle: puzzle.clone(), settings: Arc::new(settings), ..solved.case.clone() };
        let own = SolvedCase::solve(case);

        let doubt = misfit
            .map(|&(origin, page)| PaperDoubt::OtherBoards(origin, &page.code.puzzle))
            .or_else(|| typed.map(|typed| PaperDoubt::AlsoTyped(typed.file.as_deref())))
            .or_else(|| PaperDoubt::about(pages, student));
        let mut result = match doubt {
            Some(doubt) => own.result(Verdict::Unreadable, doubt.to_string()),
            None => {
                let text = answer_text(pages.iter().map(|&(_, page)| page));
                judge(
                    &own,
                    Work::Answer(&Text::decode(text.as_bytes(), encoding_rs::UTF_8)),
                    self.how(),
                )
            }
        };
        if *puzzle != solved.case.puzzle {
            result.start = Some(puzzle.start().clone());
            // Reports play these moves from the case's start.
            result.evidence.nearest = None;
        }
        // A page has steps, and no lines.
        result.set_place(None);
        result.evidence.excerpt = None;
        result.evidence.handwriting = Some(handwriting(pages));
        CaseResult { file: Some(origin.file.clone()), ..result }
    }
}

enum PageCase {
    /// The index of a case that is being judged.
    Chosen(usize),
    NotChosen,
    Unknown,
}

/// Whether the code has the case's boards, or its owner's personal ones for that case.
fn has_boards_of(solved: &SolvedCase, code: &PageCode) -> bool {
    match code.owner.as_ref().zip(code.draw) {
        Some(_) if code.puzzle.goal() != solved.case.puzzle.goal() => false,
        Some((owner, draw)) => personal_puzzle(solved, owner, draw).as_ref() == Some(&code.puzzle),
        None => code.puzzle == solved.case.puzzle,
    }
}

/// `unplaced` says why some page belongs to no case. That page may be this case's.
fn without_page(solved: &SolvedCase, unplaced: Option<&String>) -> CaseResult {
    let mut result = match unplaced {
        Some(why) => solved.result(Verdict::Unreadable, why),
        None => solved.result(Verdict::Missing, "its page is not among the worksheets"),
    };
    result.evidence.handwriting = Some(Handwriting::default());
    result
}

fn handwriting(pages: &[ReadPage<'_>]) -> Handwriting {
    let mut handwriting = Handwriting::default();
    for (origin, page) in pages {
        handwriting.says_no_path |= page.no_path != Tick::Empty;
        for grid in &page.grids {
            let cells_where = |holds: fn(Cell) -> bool| {
                (0..grid.cells.len()).filter(|&index| holds(grid.cells[index])).collect()
            };
            handwriting.boards.push(WrittenBoard {
                file: origin.file.clone(),
                page: origin.part.pdf_page(),
                step: grid.step,
                tiles: grid.cells.iter().map(|cell| cell.tile).collect(),
                doubtful: cells_where(Cell::is_doubtful),
                unclear: cells_where(|cell| cell.is_unclear),
                is_crossed_out: grid.is_crossed_out,
            });
        }
    }
    handwriting
}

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

/// Each student has this many boards for a case, so that `judge worksheet` can pass over those
/// that a classmate has.
pub const DRAWS: u8 = 16;
/// An unsolvable board is the twin of one at most this deep.
const TWIN_DEPTH: usize = 20;

/// An index takes longer to build than a page takes to read, so each is built once.
static INDEXES: LazyLock<Mutex<HashMap<Board, Arc<DepthIndex>>>> = LazyLock::new(Mutex::default);

/// A puzzle with the case's goal and depth, unless that depth is unproven or too great.
pub fn personal_puzzle(solved: &SolvedCase, owner: &Owner, draw: u8) -> Option<Puzzle> {
    if draw >= DRAWS {
        return None;
    }
    let (puzzle, goal) = (&solved.case.puzzle, solved.case.puzzle.goal());
    let new_index = || Arc::new(DepthIndex::new("personal", goal));
    let index = lock(&INDEXES).entry(goal.clone()).or_insert_with(new_index).clone();
    let hash = blake3::hash(format!("{}\n{goal}\n{owner}\n{draw}", puzzle.start()).as_bytes());
    let rng = &mut SeededRng::new(u64::from_le_bytes(*hash.as_bytes().first_chunk()?));
    match &solved.optimum {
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
