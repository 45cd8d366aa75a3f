//! Makes worksheets, on which students write paths by hand, and their answer key.

use std::collections::HashSet;

use anyhow::{Context, Result, bail};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use tile_core::answer::Asked;
use tile_core::puzzle::Puzzle;
use tile_core::solver::{ListEnd, ShortestPaths, Solver, shortest_paths};
use tile_core::verdict::Optimum;
use tile_documents::picture::layout::{self, MAX_CELLS};
use tile_documents::picture::{Owner, PageCode, shortened};

use crate::judge::SolvedCase;
use crate::judge::paper::{DRAWS, personal_puzzle};
use crate::lab::kit::board_figure;
use crate::words::counted;

mod page;

/// Grids beyond the shortest path, for a board that is crossed out or a path that is longer.
const SPARE_GRIDS: usize = 3;
const MAX_PAGES: usize = 10_000;

/// One case's pages for one student, or for anyone.
struct Worksheet<'a> {
    solved: &'a SolvedCase,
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
        cases: &'a [SolvedCase],
        students: &'a [Owner],
        is_personal: bool,
    ) -> Result<Worksheets<'a>> {
        let pages = cases.iter().map(pages_for).collect::<Result<Vec<u8>>>()?;
        let total = students.len().max(1) * pages.iter().copied().map(usize::from).sum::<usize>();
        if total > MAX_PAGES {
            bail!(
                "that would be {total} pages, and the limit is {MAX_PAGES}; choose fewer cases with --filter"
            );
        }
        let owners =
            if students.is_empty() { vec![None] } else { students.iter().map(Some).collect() };
        let mut taken =
            Vec::from_iter(cases.iter().map(|solved| HashSet::from([solved.case.puzzle.clone()])));
        let mut worksheets = Worksheets { sheets: Vec::new(), with_shared_boards: Vec::new() };
        for owner in owners {
            for ((solved, &pages), taken) in cases.iter().zip(&pages).zip(&mut taken) {
                let (id, puzzle) = (solved.case.id.as_str(), solved.case.puzzle.clone());
                let mut sheet = Worksheet { solved, owner, puzzle, draw: None, pages };
                if let Some(owner) = owner.filter(|_| is_personal) {
                    let (draw, puzzle) = unused_puzzle(solved, owner, taken)?;
                    if !taken.insert(puzzle.clone()) && !worksheets.with_shared_boards.contains(&id)
                    {
                        worksheets.with_shared_boards.push(id);
                    }
                    sheet = Worksheet { puzzle, draw: Some(draw), ..sheet };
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
        let pages = self.sheets.iter().flat_map(|sheet| {
            (1..=sheet.pages).map(|number| page::draw(&sheet.solved.case.id, &sheet.code(number)))
        });
        let pages = pages.collect::<Result<Vec<Markup>>>()?;
        Ok(document("Worksheets", html! { @for page in pages { (page) "\n" } }))
    }

    /// `threads` is for the solver.
    pub fn key_html(&self, threads: usize) -> String {
        document("Answer key", answer_key(&self.sheets, threads))
    }
}

impl Worksheet<'_> {
    fn code(&self, page: u8) -> PageCode {
        PageCode {
            case: shortened(&self.solved.case.id),
            puzzle: self.puzzle.clone(),
            page,
            pages: self.pages,
            owner: self.owner.cloned(),
            draw: self.draw,
        }
    }
}

fn pages_for(SolvedCase { case, optimum }: &SolvedCase) -> Result<u8> {
    let (id, size) = (&case.id, case.puzzle.size());
    if size.cells() > MAX_CELLS {
        bail!(
            "{id} is {size}, and worksheets have tiles up to {}; leave it out with --filter",
            MAX_CELLS - 1
        );
    }
    if case.settings.has_own_start || !matches!(case.settings.answer, Asked::Path | Asked::Length) {
        bail!("{id} does not ask for a path from a given start; leave it out with --filter");
    }
    let steps = match optimum {
        Optimum::Proven(path) => path.len(),
        Optimum::Unsolvable => 0,
        Optimum::Unproven { .. } => {
            bail!("the shortest path of {id} is unproven; raise its `max_nodes`")
        }
    };
    Ok(u8::try_from((steps + SPARE_GRIDS).div_ceil(layout::grids(size).len()))?)
}

/// The student's first board that is not `taken` or, failing that, one that is not the case's own.
fn unused_puzzle(
    solved: &SolvedCase,
    owner: &Owner,
    taken: &HashSet<Puzzle>,
) -> Result<(u8, Puzzle)> {
    let draws = || (0..DRAWS).map_while(|draw| Some((draw, personal_puzzle(solved, owner, draw)?)));
    let unused = draws().find(|(_, puzzle)| !taken.contains(puzzle));
    let chosen = unused.or_else(|| draws().min_by_key(|(_, puzzle)| *puzzle == solved.case.puzzle));
    chosen.with_context(|| {
        format!("{} is too deep for personal boards; leave it out with --filter", solved.case.id)
    })
}

fn document(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                title { (title) }
                style { (PreEscaped(include_str!("print.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

const MAX_PATHS: usize = 100;

fn answer_key(sheets: &[Worksheet<'_>], threads: usize) -> Markup {
    let solver = Solver::new(threads);
    // Without personal boards, every student has the first one's.
    let is_distinct =
        |sheet: &&Worksheet<'_>| sheet.draw.is_some() || sheet.owner == sheets[0].owner;
    html! {
        h1 { "Answer key" }
        p { "Moves are named after the way that the blank goes." }
        @for sheet in sheets.iter().filter(is_distinct) {
            h2 {
                @if let Some(owner) = sheet.owner.filter(|_| sheet.draw.is_some()) { (owner) ": " }
                (sheet.solved.case.id)
            }
            (answers(sheet, &solver))
            "\n"
        }
    }
}

fn answers(Worksheet { solved, puzzle, .. }: &Worksheet<'_>, solver: &Solver) -> Markup {
    let Some(depth) = solved.optimum.moves() else {
        return html! {
            p { "No answer: the goal cannot be reached." }
            div.path { (board_figure("Start", puzzle.start())) (board_figure("Goal", puzzle.goal())) }
        };
    };
    let list = shortest_paths(solver, puzzle, depth, MAX_PATHS, solved.case.settings.max_nodes);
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
