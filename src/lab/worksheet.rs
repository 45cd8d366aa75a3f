//! Makes worksheets, on which students write paths by hand, and their answer key.

use std::collections::HashSet;
use std::mem;

use anyhow::{Context, Result, anyhow, bail};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use tile_core::answer::Asked;
use tile_core::puzzle::Puzzle;
use tile_core::solver::{ListEnd, ShortestPaths, Solver, shortest_paths};
use tile_core::verdict::Optimum;
use tile_core::worksheet::{DRAWS, MAX_CELLS, Owner, PageCode, personal_puzzle, shortened};
use tile_documents::{draw_page, grids};

use crate::lab::kit::board_figure;
use crate::lab::suite::Case;
use crate::words::counted;

/// Grids beyond the shortest path, for a board that is crossed out or a path that is longer.
const SPARE_GRIDS: usize = 3;
/// The answer key lists at most so many shortest paths for a worksheet.
const MAX_PATHS: usize = 100;
const MAX_PAGES: usize = 10_000;

/// One case's pages for one student, or for anyone.
#[derive(Clone)]
struct Worksheet<'a> {
    case: &'a Case,
    optimum: &'a Optimum,
    owner: Option<&'a Owner>,
    puzzle: Puzzle,
    draw: Option<u8>,
    pages: u8,
}

/// All that is printed, by student and then by case.
pub struct Worksheets<'a> {
    sheets: Vec<Worksheet<'a>>,
    /// The cases that have too few boards for each student to get a different one.
    pub with_shared_boards: Vec<&'a str>,
}

impl<'a> Worksheets<'a> {
    /// With no `students`, there is one set that names nobody.
    pub fn new(
        cases: &[(&'a Case, &'a Optimum)],
        students: &'a [Owner],
        is_personal: bool,
    ) -> Result<Worksheets<'a>> {
        let unnamed = cases.iter().map(|&(case, optimum)| Worksheet::new(case, optimum));
        let mut worksheets =
            Worksheets { sheets: unnamed.collect::<Result<_>>()?, with_shared_boards: Vec::new() };
        let total = students.len().max(1) * worksheets.pages();
        if total > MAX_PAGES {
            bail!(
                "that would be {total} pages, and the limit is {MAX_PAGES}; choose fewer cases with --filter"
            );
        }
        if students.is_empty() {
            return Ok(worksheets);
        }
        let unnamed = mem::take(&mut worksheets.sheets);
        let mut taken = Vec::from_iter(unnamed.iter().map(|it| HashSet::from([it.puzzle.clone()])));
        for owner in students {
            for (sheet, taken) in unnamed.iter().zip(&mut taken) {
                let mut sheet = Worksheet { owner: Some(owner), ..sheet.clone() };
                if is_personal {
                    sheet.draw_personal_start(owner, taken)?;
                    let (id, shared) = (sheet.case.id.as_str(), &mut worksheets.with_shared_boards);
                    if !taken.insert(sheet.puzzle.clone()) && !shared.contains(&id) {
                        shared.push(id);
                    }
                }
                worksheets.sheets.push(sheet);
            }
        }
        Ok(worksheets)
    }

    pub fn pages(&self) -> usize {
        self.sheets.iter().map(|sheet| usize::from(sheet.pages)).sum()
    }

    pub fn to_html(&self) -> Result<String> {
        let pages =
            self.sheets.iter().flat_map(|sheet| (1..=sheet.pages).map(|page| sheet.page(page)));
        let pages = pages.collect::<Result<Vec<Markup>>>()?;
        Ok(document("Worksheets", html! { @for page in pages { (page) "\n" } }))
    }

    /// `threads` is for the solver.
    pub fn key_html(&self, threads: usize) -> String {
        let solver = Solver::new(threads);
        // Without personal boards, all students have the same boards as the first student.
        let is_distinct =
            |sheet: &&Worksheet<'_>| sheet.draw.is_some() || sheet.owner == self.sheets[0].owner;
        let key = html! {
            h1 { "Answer key" }
            p { "Moves are named after the way that the blank goes." }
            @for sheet in self.sheets.iter().filter(is_distinct) {
                h2 {
                    @if let Some(owner) = sheet.owner.filter(|_| sheet.draw.is_some()) { (owner) ": " }
                    (sheet.case.id)
                }
                (answers(sheet, &solver))
                "\n"
            }
        };
        document("Answer key", key)
    }
}

impl<'a> Worksheet<'a> {
    /// Returns the worksheet that names nobody, or says why the case cannot have one.
    fn new(case: &'a Case, optimum: &'a Optimum) -> Result<Worksheet<'a>> {
        let (id, size) = (&case.id, case.puzzle.size());
        if size.cells() > MAX_CELLS {
            let largest = MAX_CELLS - 1;
            bail!(
                "{id} is {size}, and worksheets have tiles up to {largest}; leave it out with --filter"
            );
        }
        if case.settings.has_own_start
            || !matches!(case.settings.answer, Asked::Path | Asked::Length)
        {
            bail!("{id} does not ask for a path from a given start; leave it out with --filter");
        }
        if matches!(optimum, Optimum::Unproven { .. }) {
            bail!("the shortest path of {id} is unproven; raise its `max_nodes`");
        }
        let steps = optimum.moves().unwrap_or(0) + SPARE_GRIDS;
        let pages = u8::try_from(steps.div_ceil(grids(size).len()))?;
        Ok(Worksheet { case, optimum, owner: None, puzzle: case.puzzle.clone(), draw: None, pages })
    }

    /// Takes the owner's first start that is not `taken` or, failing that, one unlike the case's.
    fn draw_personal_start(&mut self, owner: &Owner, taken: &HashSet<Puzzle>) -> Result<()> {
        let Case { id, puzzle: original, .. } = self.case;
        let drawn = |draw| Some((draw, personal_puzzle(original, self.optimum, owner, draw)?));
        let draws = || (0..DRAWS).map_while(drawn);
        let (draw, puzzle) = draws()
            .find(|(_, puzzle)| !taken.contains(puzzle))
            .or_else(|| draws().min_by_key(|(_, puzzle)| puzzle == original))
            .with_context(|| {
                format!("{id} is too deep for personal boards; leave it out with --filter")
            })?;
        (self.draw, self.puzzle) = (Some(draw), puzzle);
        Ok(())
    }

    fn page(&self, page: u8) -> Result<Markup> {
        let Worksheet { case: Case { id, .. }, pages, draw, .. } = *self;
        let (puzzle, owner) = (self.puzzle.clone(), self.owner.cloned());
        let code = PageCode { case: shortened(id), puzzle, page, pages, owner, draw };
        draw_page(id, &code).map_err(|error| anyhow!("cannot make the QR code of {id}: {error}"))
    }
}

fn document(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                title { (title) }
                style { (PreEscaped(include_str!("worksheet.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

fn answers(Worksheet { case, optimum, puzzle, .. }: &Worksheet<'_>, solver: &Solver) -> Markup {
    let Some(depth) = optimum.moves() else {
        return html! {
            p { "No answer: the goal cannot be reached." }
            div.path { (board_figure("Start", puzzle.start())) (board_figure("Goal", puzzle.goal())) }
        };
    };
    let list = shortest_paths(solver, puzzle, depth, MAX_PATHS, case.settings.max_nodes);
    html! {
        p { (summary(&list, depth)) }
        @for (number, path) in (1..).zip(&list.paths) {
            p { "Path " (number) ": " (Vec::from_iter(path.iter().map(ToString::to_string)).join(", ")) }
            div.path {
                @for (step, board) in puzzle.start().walk(path).enumerate() {
                    (board_figure(&if step == 0 { "Start".into() } else { format!("Step {step}") }, &board))
                }
            }
        }
    }
}

fn summary(list: &ShortestPaths, depth: usize) -> String {
    let (paths, moves) = (counted(list.paths.len(), "shortest path"), counted(depth, "move"));
    match list.end {
        ListEnd::Complete => format!("It has {paths}, of {moves}."),
        ListEnd::Truncated => format!("It has more than these {paths}, of {moves}."),
        ListEnd::OutOfNodes => {
            format!("It has at least {paths}, of {moves}; `max_nodes` ended the search.")
        }
    }
}
