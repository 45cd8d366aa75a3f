//! Judges the worksheet pages that one student handed in.
//!
//! Handwriting earns points by itself only where every page is there, is the student's, has no
//! doubtful cell, and the path is accepted. Everything else becomes a question.

use std::sync::Arc;

use tile_core::verdict::{Format, Verdict};
use tile_core::worksheet::{
    Cell, Page, PageCode, PageOrigin, ScannedPage, Tick, answer_text, personal_puzzle,
};

use super::ruling::Work;
use super::solved::{How, SolvedCase, SolvedSuite};
use super::verdict::{judge, judge_saved};
use crate::documents::{page_name, page_problem};
use crate::intake::answers::{AnswerSet, Text};
use crate::intake::download::Person;
use crate::lab::suite::{Case, Settings};
use crate::record::{CaseRecord, CaseResult, Cause, Handwriting, WrittenBoard};
use crate::texts::{Locale, text};

const MAX_STEPS_NAMED: usize = 8;

/// A page that was read, and where it was handed in.
type ReadPage<'a> = (&'a PageOrigin, &'a Page);

/// Returns each case's result on paper, or `None` where the typed answers decide, and a cause for
/// the pages that belong to no case. `ids` are those of all cases, chosen or not.
pub fn judge_worksheets(
    suite: &SolvedSuite,
    answers: &AnswerSet,
    ids: &[String],
    student: Option<&Person>,
) -> (Vec<Option<CaseResult>>, Vec<Cause>) {
    let (cases, locale) = (&suite.solved_cases, CaseRecord::locale_of(&suite.records));
    let (by_case, mut unplaced) = sort_pages(cases, &answers.pages, ids, locale);
    let result_of = |(solved, pages): (&SolvedCase, Vec<ReadPage<'_>>)| {
        if pages.is_empty() {
            let is_lacking = !answers.pages.is_empty() && !answers.has(&solved.case.id);
            return is_lacking.then(|| without_page(solved, unplaced.first()));
        }
        let locale = solved.case.settings.locale;
        let doubt = also_typed(judge_saved(solved, answers, suite.how()), locale)
            .or_else(|| printed_for_another(&pages, student?, locale))
            .or_else(|| doubt_about_the_set(&pages, locale))
            .or_else(|| doubt_about_the_writing(&pages, locale));
        Some(judge_pages(solved, &pages, doubt, suite.how()))
    };
    let results = Vec::from_iter(cases.iter().zip(by_case).map(result_of));
    unplaced.retain(|why| results.iter().flatten().all(|result| result.message != *why));
    let cause = unplaced.first().map(|first| {
        Cause::UnreadPage(text!(locale, "paper-not-judged", count = unplaced.len(), first = first))
    });
    (results, Vec::from_iter(cause))
}

/// Returns each case's pages in order, and why each of the other pages has no case.
fn sort_pages<'a>(
    cases: &[SolvedCase],
    pages: &'a [ScannedPage],
    ids: &[String],
    locale: Locale,
) -> (Vec<Vec<ReadPage<'a>>>, Vec<String>) {
    let (mut by_case, mut unplaced) = (vec![Vec::new(); cases.len()], Vec::new());
    for ScannedPage { origin, reading } in pages {
        let name = page_name(origin, locale);
        let page @ Page { code, .. } = match reading {
            Ok(page) => page,
            Err(problem) => {
                let problem = page_problem(*problem, locale);
                unplaced.push(text!(locale, "paper-not-read", page = name, problem = problem));
                continue;
            }
        };
        let named = cases.iter().position(|solved| code.names(&solved.case.id));
        if named.is_none() && ids.iter().any(|id| code.names(id)) {
            // The page's case was not chosen.
            continue;
        }
        // A case's id depends on the folder that was named, so a page is also sought by its boards.
        let mut candidates = named.into_iter().chain(0..cases.len());
        match candidates.find(|&index| has_boards_of(&cases[index], code)).or(named) {
            Some(index) => by_case[index].push((origin, page)),
            None => unplaced.push(text!(
                locale,
                "paper-of-no-case",
                page = name,
                label = &code.case,
                start = code.puzzle.start().to_string()
            )),
        }
    }
    by_case.iter_mut().for_each(|pages| pages.sort_by_key(|(_, page)| page.code.page));
    (by_case, unplaced)
}

/// Whether the code has the case's boards, or its owner's personal boards for that case.
fn has_boards_of(SolvedCase { case, optimum }: &SolvedCase, code: &PageCode) -> bool {
    match code.owner.as_ref().zip(code.draw) {
        Some(_) if code.puzzle.goal() != case.puzzle.goal() => false,
        Some((owner, draw)) => {
            personal_puzzle(&case.puzzle, optimum, owner, draw).as_ref() == Some(&code.puzzle)
        }
        None => code.puzzle == case.puzzle,
    }
}

/// `pages` are in order, and there is at least one. With a `doubt`, a person must look at them.
fn judge_pages(
    solved: &SolvedCase,
    pages: &[ReadPage<'_>],
    doubt: Option<String>,
    how: How<'_>,
) -> CaseResult {
    let (origin, Page { code, .. }) = pages[0];
    let other_boards = printed_with_other_boards(solved, pages);
    let puzzle = if other_boards.is_some() { &solved.case.puzzle } else { &code.puzzle };
    // Nobody can write the lab format by hand.
    let settings = Settings { format: Format::default(), ..Settings::clone(&solved.case.settings) };
    let case = Case { puzzle: puzzle.clone(), settings: Arc::new(settings), ..solved.case.clone() };
    let as_printed = SolvedCase::solve(case);
    let mut result = match other_boards.or(doubt) {
        Some(doubt) => as_printed.result(Verdict::Unreadable, doubt),
        None => {
            let text = answer_text(pages.iter().map(|&(_, page)| page));
            judge(
                &as_printed,
                Work::Answer(&Text::decode(text.as_bytes(), encoding_rs::UTF_8)),
                how,
            )
        }
    };
    if *puzzle != solved.case.puzzle {
        result.start = Some(puzzle.start().clone());
    }
    // A page has steps, and no lines.
    result.set_place(None);
    result.evidence.excerpt = None;
    if !std::mem::take(&mut result.rivals).is_empty() {
        result.evidence.remarks.clear();
    }
    result.evidence.handwriting = Some(handwriting(pages));
    CaseResult { file: Some(origin.file.clone()), ..result }
}

/// `unplaced` says why some page belongs to no case. That page may be this case's.
fn without_page(solved: &SolvedCase, unplaced: Option<&String>) -> CaseResult {
    let mut result = match unplaced {
        Some(why) => solved.result(Verdict::Unreadable, why),
        None => solved.result(Verdict::Missing, text!(solved.case.settings.locale, "paper-absent")),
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

// Each of the functions below returns the message of an `unreadable` result, if it has a doubt.

fn printed_with_other_boards(solved: &SolvedCase, pages: &[ReadPage<'_>]) -> Option<String> {
    let (origin, page) = pages.iter().find(|(_, page)| !has_boards_of(solved, &page.code))?;
    let [start, goal] =
        [page.code.puzzle.start(), page.code.puzzle.goal()].map(ToString::to_string);
    let locale = solved.case.settings.locale;
    Some(text!(
        locale,
        "paper-other-boards",
        page = page_name(origin, locale),
        start = start,
        goal = goal
    ))
}

fn also_typed(typed: CaseResult, locale: Locale) -> Option<String> {
    (typed.verdict != Verdict::Missing).then(|| match typed.file {
        Some(file) => text!(locale, "paper-also-in-file", file = file),
        None => text!(locale, "paper-also-typed"),
    })
}

fn printed_for_another(pages: &[ReadPage<'_>], student: &Person, locale: Locale) -> Option<String> {
    pages.iter().find_map(|(origin, page)| {
        let owner = page.code.owner.as_ref().filter(|owner| !student.is_owner(owner))?;
        Some(text!(
            locale,
            "paper-of-another",
            page = page_name(origin, locale),
            owner = owner.to_string()
        ))
    })
}

fn doubt_about_the_set(pages: &[ReadPage<'_>], locale: Locale) -> Option<String> {
    for [(first, Page { code: one, .. }), (second, Page { code: other, .. })] in
        pages.array_windows()
    {
        let [first, second] = [first, second].map(|origin| page_name(origin, locale));
        if (&one.owner, &one.puzzle, one.pages) != (&other.owner, &other.puzzle, other.pages) {
            return Some(text!(locale, "paper-different-sheets", first = first, second = second));
        }
        if one.page == other.page {
            return Some(text!(locale, "paper-twice", first = first, second = second));
        }
    }
    let count = pages.first()?.1.code.pages;
    let missing =
        (1..=count).find(|&number| pages.iter().all(|(_, page)| page.code.page != number))?;
    Some(text!(locale, "paper-page-missing", page = missing, pages = count))
}

fn doubt_about_the_writing(pages: &[ReadPage<'_>], locale: Locale) -> Option<String> {
    let grids = Vec::from_iter(pages.iter().flat_map(|(_, page)| &page.grids));
    if let Some(grid) = grids.iter().find(|grid| grid.is_crossed_out) {
        return Some(text!(locale, "paper-crossed-out", step = grid.step));
    }
    let mut steps = Vec::new();
    for grid in &grids {
        steps.extend(
            grid.cells.iter().filter(|cell| cell.is_doubtful()).map(|_| grid.step.to_string()),
        );
    }
    if !steps.is_empty() {
        let cells = steps.len();
        steps.dedup();
        let (count, named) = (steps.len(), steps.len().min(MAX_STEPS_NAMED));
        let (steps, more) = (steps[..named].join(", "), count - named);
        return Some(text!(
            locale,
            "paper-doubtful-cells",
            cells = cells,
            count = count,
            steps = steps,
            more = more
        ));
    }
    match (pages.iter().map(|(_, page)| page.no_path).max()?, grids.is_empty()) {
        (Tick::Doubtful, _) => Some(text!(locale, "paper-unclear-tick")),
        (Tick::Ticked, false) => Some(text!(locale, "paper-tick-and-boards")),
        (Tick::Empty, true) => Some(text!(locale, "paper-empty")),
        (Tick::Ticked, true) | (Tick::Empty, false) => None,
    }
}
