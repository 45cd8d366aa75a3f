//! Judges the worksheet pages that one student handed in.
//!
//! Handwriting earns points by itself only where every page is there, is the student's, has no
//! doubtful cell, and the path is accepted. Everything else becomes a question.

mod doubt;
mod personal;

use std::sync::Arc;

use doubt::PaperDoubt;
pub use personal::{DRAWS, personal_puzzle};
use tile_core::verdict::{Format, Verdict};
use tile_documents::picture::{Cell, Page, PageCode, Tick, answer_text, shortened};
use tile_documents::scan::{PageOrigin, ScannedPage};

use super::{SolvedCase, SolvedSuite};
use crate::intake::answers::{Saved, Text};
use crate::intake::download::Person;
use crate::lab::suite::{Case, Settings};
use crate::record::{CaseResult, Concern, Handwriting, QuestionKind, WrittenBoard};

/// A page that was read, and where it was handed in.
type ReadPage<'a> = (&'a PageOrigin, &'a Page);

impl SolvedSuite {
    /// Adds the answers on worksheets to `results`, which hold one for each case from the
    /// student's other files. `ids` are those of all cases, chosen or not.
    pub fn add_worksheets(
        &self,
        results: &mut [CaseResult],
        saved: &Saved,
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
        let own = self.solve_another(case);

        let doubt = misfit
            .map(|&(origin, page)| PaperDoubt::OtherBoards(origin, &page.code.puzzle))
            .or_else(|| typed.map(|typed| PaperDoubt::AlsoTyped(typed.file.as_deref())))
            .or_else(|| PaperDoubt::about(pages, student));
        let mut result = match doubt {
            Some(doubt) => own.result(Verdict::Unreadable, doubt.to_string()),
            None => {
                let text = answer_text(pages.iter().map(|&(_, page)| page));
                self.judge(&own, &Text::decode(text.as_bytes(), encoding_rs::UTF_8), true)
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
