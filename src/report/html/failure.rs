//! One failure with all its evidence.

use maud::{Markup, html};
use serde_json::json;

use super::{badge, block};
use crate::report::text::visible;
use crate::report::{details, diff};
use crate::results::{CaseRecord, CaseResult, Submission};
use crate::verdict::{Panel, Stretch};

pub fn card(case: &CaseRecord, result: &CaseResult, whole: &Submission) -> Markup {
    let evidence = &result.evidence;
    let panel = |title: &str, board: &String| Panel {
        title: title.into(),
        board: board.clone(),
        marked: Vec::new(),
        follows: false,
    };
    let puzzle = [panel("start", &case.start), panel("goal", &case.goal)];
    let (excerpt, diff) = (details::excerpt(result), diff::unified(case, result));
    html! {
        p.headline { (badge(result.verdict)) " " (visible(&result.message)) }
        @if let Some(description) = &case.description { p.quiet { (visible(description)) } }
        @for finding in details::finding(result) { p { (finding) } }
        @if !excerpt.is_empty() { (block(excerpt.iter().map(String::as_str))) }
        .columns {
            .boards { @for panel in if evidence.boards.is_empty() { &puzzle[..] } else { &evidence.boards } { (board(panel)) } }
            (player(case, result))
        }
        @for remark in &evidence.remarks { p { (visible(remark)) } }
        @for note in &result.notes { p.quiet { "Note " (note) ": " (note.meaning()) "." } }
        @if !diff.is_empty() {
            h3 { "Your path against the nearest shortest one" }
            pre tabindex="0" {
                @for line in &diff {
                    span.good[line.starts_with('-')].bad[line.starts_with('+')] { (line) } "\n"
                }
            }
        }
        (printed(result))
        @if !evidence.reading.is_empty() {
            h3 { "What each line was read as" }
            (block(details::reading(&evidence.reading).iter().map(String::as_str)))
        }
        @if !whole.rerun.is_empty() {
            h3 { "To see it again" @if whole.handed_in.is_some() { ", in the folder with your files" } }
            (block([command(&whole.rerun, &case.id).as_str()]))
        }
    }
}

/// A result that stands for every case.
pub fn unjudged(result: &CaseResult) -> Markup {
    html! { p.headline { (badge(result.verdict)) " " (visible(&result.message)) } (printed(result)) }
}

fn command(rerun: &[String], case: &str) -> String {
    let filter = format!("--filter={case}");
    let words = ["judge"].into_iter().chain(rerun.iter().map(String::as_str));
    match case.starts_with('-') {
        true => shell_words::join(words.chain([filter.as_str()])),
        false => shell_words::join(words.chain(["--filter", case])),
    }
}

fn printed(result: &CaseResult) -> Markup {
    let printed = result.printed.clone().unwrap_or_default();
    let errors =
        if result.run.is_some() { "What it wrote to stderr" } else { "The compiler's errors" };
    let streams = [
        ("What your program was given", printed.input),
        ("What your program printed", printed.output),
        (errors, printed.errors),
    ];
    html! {
        @for (title, text) in streams.iter().filter(|(_, text)| !text.is_empty()) {
            h3 { (title) }
            (block(text.lines()))
        }
    }
}

fn board(panel: &Panel) -> Markup {
    let mut cells = 0..;
    html! {
        @if panel.follows { span.arrow aria-hidden="true" { "→" } }
        table.board {
            caption { (visible(&panel.title)) }
            @for row in panel.board.split(" / ") {
                tr {
                    @for (tile, cell) in row.split(' ').zip(&mut cells) {
                        td.blank[tile == "0"].marked[panel.marked.contains(&cell)] {
                            @if tile != "0" { (visible(tile)) }
                        }
                    }
                }
            }
        }
    }
}

/// Steps through the answer beside a shortest path. The script draws the boards.
fn player(case: &CaseRecord, result: &CaseResult) -> Markup {
    let evidence = &result.evidence;
    let shortest =
        evidence.nearest.clone().map(|moves| Stretch { board: case.start.clone(), moves });
    let paths = json!({"answer": evidence.path, "shortest": Vec::from_iter(shortest), "fault": result.step});
    html! {
        @if !evidence.path.is_empty() || evidence.nearest.is_some() {
            .player data-paths=(paths.to_string()) hidden {
                .boards {
                    table.board data-path="answer" { caption { "your path" } }
                    table.board data-path="shortest" { caption { "a shortest path" } }
                }
                p.controls {
                    button data-by="-1" aria-label="previous step" { "←" }
                    input type="range" min="0" aria-label="step";
                    button data-by="1" aria-label="next step" { "→" }
                }
                output {}
            }
        }
    }
}
