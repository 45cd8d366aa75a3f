//! Makes worksheets, on which students write paths by hand, and their answer key.
//!
//! A worksheet must not tell its case's depth, or that it is unsolvable. So it has a label in place of
//! the id, the labels give the order, and all have room for the longest answer of any.

use std::collections::HashSet;
use std::mem;

use anyhow::{Context, Result, anyhow, bail};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use tile_core::answer::{Asked, MoveCost};
use tile_core::puzzle::Puzzle;
use tile_core::solver::{ListEnd, Solution, Solver, shortest_paths};
use tile_core::verdict::{Accept, Optimum};
use tile_core::worksheet::{DRAWS, MAX_CELLS, Owner, PageCode, label, personal_puzzle};
use tile_documents::{PageWords, draw_page, grids};

use crate::lab::kit::{board_figure, path_figure};
use crate::lab::suite::{Case, Settings};
use crate::texts::{Locale, text};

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
    label: String,
    owner: Option<&'a Owner>,
    puzzle: Puzzle,
    draw: Option<u8>,
    pages: u8,
}

/// All that is printed, by student and then by label.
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
        let moves = cases.iter().map(|(case, optimum)| moves_to_allow_for(case, optimum)).max();
        let steps = moves.unwrap_or(0) + SPARE_GRIDS;
        let unnamed = cases.iter().map(|&(case, optimum)| Worksheet::new(case, optimum, steps));
        let mut sheets = unnamed.collect::<Result<Vec<_>>>()?;
        sheets.sort_by(|a, b| a.label.cmp(&b.label));
        let mut worksheets = Worksheets { sheets, with_shared_boards: Vec::new() };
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

    /// Each case's label and id, in the order of the pages.
    pub fn labels(&self) -> impl Iterator<Item = (&str, &str)> {
        let first_set = self.sheets.iter().take_while(|sheet| sheet.owner == self.sheets[0].owner);
        first_set.map(|sheet| (sheet.label.as_str(), sheet.case.id.as_str()))
    }

    fn locale(&self) -> Locale {
        self.sheets.first().map_or_else(Locale::default, |sheet| sheet.case.settings.locale)
    }

    pub fn to_html(&self) -> Result<String> {
        let pages =
            self.sheets.iter().flat_map(|sheet| (1..=sheet.pages).map(|page| sheet.page(page)));
        let pages = pages.collect::<Result<Vec<Markup>>>()?;
        Ok(document("worksheets", self.locale(), html! { @for page in pages { (page) "\n" } }))
    }

    /// `threads` is for the solver.
    pub fn key_html(&self, threads: usize) -> String {
        let (solver, locale) = (Solver::new(threads), self.locale());
        // Without personal boards, all students have the same boards as the first student.
        let is_distinct =
            |sheet: &&Worksheet<'_>| sheet.draw.is_some() || sheet.owner == self.sheets[0].owner;
        let key = html! {
            h1 { (text!(locale, "answer-key-title")) }
            p { (text!(locale, "key-directions")) }
            @for sheet in self.sheets.iter().filter(is_distinct) {
                h2 {
                    @if let Some(owner) = sheet.owner.filter(|_| sheet.draw.is_some()) { (owner) ": " }
                    (sheet.label) " · " (sheet.case.id)
                }
                (answers(sheet, &solver, locale))
                "\n"
            }
        };
        document("answer-key", locale, key)
    }
}

impl<'a> Worksheet<'a> {
    /// Returns the worksheet that names nobody, or says why the case cannot have one.
    fn new(case: &'a Case, optimum: &'a Optimum, steps: usize) -> Result<Worksheet<'a>> {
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
        let pages = u8::try_from(steps.div_ceil(grids(size).len()))?;
        let (label, puzzle) = (label(id), case.puzzle.clone());
        Ok(Worksheet { case, optimum, label, owner: None, puzzle, draw: None, pages })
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
        let code = PageCode { case: self.label.clone(), puzzle, page, pages, owner, draw };
        draw_page(&code, &self.words(page))
            .map_err(|error| anyhow!("cannot make the QR code of {id}: {error}"))
    }

    fn words(&self, page: u8) -> PageWords {
        let (locale, grids) = (self.case.settings.locale, grids(self.puzzle.size()).len());
        let steps = (usize::from(page) - 1) * grids + 1..;
        let owner = self.owner.map_or_else(|| "_".repeat(36), ToString::to_string);
        let rules = self.case.settings.rules;
        let has_costs = rules.has_costs();
        PageWords {
            title: text!(locale, "sheet-title", label = &self.label),
            name: text!(locale, "sheet-name", owner = owner),
            start: text!(locale, "start-caption"),
            goal: text!(locale, "goal-caption"),
            instructions: text!(locale, "sheet-instructions"),
            no_path: match rules.max_depth {
                Some(limit) => text!(locale, "sheet-no-path-within", limit = limit),
                None => text!(locale, "sheet-no-path"),
            },
            task: match accept_of(self.case) {
                Accept::Optimal if has_costs => text!(locale, "task-cheapest"),
                Accept::Ratio(ratio) if has_costs => {
                    text!(locale, "task-cost-ratio", ratio = ratio)
                }
                Accept::Optimal => text!(locale, "task-shortest"),
                Accept::Ratio(ratio) => text!(locale, "task-ratio", ratio = ratio),
                Accept::Moves(moves) => text!(locale, "task-moves", moves = moves),
                Accept::Any => text!(locale, "task-any"),
            },
            steps: steps
                .take(grids)
                .map(|step| text!(locale, "step-caption", step = step))
                .collect(),
            footer: text!(locale, "sheet-footer", page = page, pages = self.pages),
        }
    }
}

/// A length must be exact, whatever `accept` is.
fn accept_of(case: &Case) -> Accept {
    if case.settings.answer == Asked::Length { Accept::Optimal } else { case.settings.accept }
}

/// The length of the longest path that passes, up to twice the shortest.
fn moves_to_allow_for(case: &Case, optimum: &Optimum) -> usize {
    let is_within =
        |moves: &usize| case.settings.rules.max_depth.is_none_or(|limit| *moves <= limit);
    optimum
        .moves()
        .filter(is_within)
        .map_or(0, |moves| accept_of(case).longest(moves).min(2 * moves))
}

/// `kind` tells a later run that it may overwrite the file.
fn document(kind: &str, locale: Locale, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html class=(kind) lang=(locale) {
            head {
                meta charset="utf-8";
                title { (text!(locale, &format!("{kind}-title"))) }
                style { (PreEscaped(include_str!("worksheet.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

fn answers(sheet: &Worksheet<'_>, solver: &Solver, locale: Locale) -> Markup {
    let Worksheet { case, optimum, puzzle, .. } = sheet;
    let Settings { rules, max_nodes, .. } = *case.settings;
    let passed_limit = rules.max_depth.filter(|&limit| optimum.moves() > Some(limit));
    let Some(depth) = optimum.moves().filter(|_| passed_limit.is_none()) else {
        let within = passed_limit.map(|limit| text!(locale, "key-no-path-within", limit = limit));
        return html! {
            p { (within.unwrap_or_else(|| text!(locale, "key-no-path"))) }
            div.path {
                (board_figure(&text!(locale, "start-caption"), puzzle.start()))
                (board_figure(&text!(locale, "goal-caption"), puzzle.goal()))
            }
        };
    };
    let (summary, paths) = if rules.has_costs() {
        let Solution::Optimal(path) = solver.cheapest(puzzle, max_nodes) else {
            return html! { p { (text!(locale, "key-cheapest-unproven")) } };
        };
        (text!(locale, "key-cheapest", cost = MoveCost::Tile.of(puzzle.start(), &path)), vec![path])
    } else {
        let list = shortest_paths(solver, puzzle, depth, MAX_PATHS, max_nodes);
        let key = match list.end {
            ListEnd::Complete => "key-all-paths",
            ListEnd::Truncated => "key-first-paths",
            ListEnd::OutOfNodes => "key-paths-found",
        };
        (text!(locale, key, paths = list.paths.len(), moves = depth), list.paths)
    };
    html! {
        p { (summary) }
        @for (number, path) in (1..).zip(&paths) {
            @let ways = path.iter().map(|way| text!(locale, "key-move", way = way.to_string()));
            p { (text!(locale, "key-path", number = number, moves = Vec::from_iter(ways).join(", "))) }
            div.path { (PreEscaped(path_figure(puzzle.start(), path, locale))) }
        }
    }
}
