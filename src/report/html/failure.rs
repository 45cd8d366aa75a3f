//! One failure with all its evidence.

use maud::{Markup, html};
use serde_json::json;

use super::wording::{prose, style};
use super::{badge, block, search_figure};
use crate::record::{CaseRecord, CaseResult, Panel, Stretch, Submission};
use crate::report::text::visible;
use crate::report::{details, diff, program};

pub fn card(case: &CaseRecord, result: &CaseResult) -> Markup {
    let evidence = &result.evidence;
    let puzzle = [Panel::new("start", &case.start), Panel::new("goal", &case.goal)];
    let (excerpt, diff) = (details::excerpt(result), diff::unified(case, result));
    html! {
        (headline(result))
        @if let Some(description) = &case.description { p.quiet { (visible(description)) } }
        @for finding in details::finding(result) { p { (prose(&finding)) } }
        @if !excerpt.is_empty() { (block(excerpt.iter().map(String::as_str))) }
        .columns {
            .boards { @for panel in if evidence.boards.is_empty() { &puzzle[..] } else { &evidence.boards } { (board(panel)) } }
            @if case.rules.search_answer.is_none() { (player(case, result)) }
        }
        @if !evidence.search.tree.is_empty() {
            h3 { "Your tree" @if evidence.search.tree_is_cut { ", near the fault" } }
            .scroll tabindex="0" { (search_figure::tree(&evidence.search.tree)) }
        }
        @for remark in &evidence.remarks { p { (prose(remark)) } }
        @for note in &result.notes { p.quiet { "Note: " (prose(note.meaning())) "." } }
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
    }
}

/// The command that judges the case again.
pub fn rerun(case: &CaseRecord, result: &CaseResult, whole: &Submission) -> Markup {
    html! {
        @if !whole.rerun.is_empty() && result.original.is_none() {
            h3 { "To see it again" @if whole.handed_in.is_some() { ", in a folder with your files and the public cases" } }
            (block([program::rerun_command(&whole.rerun, case).as_str()]))
        }
    }
}

/// A result that stands for every case.
pub fn unjudged(result: &CaseResult) -> Markup {
    html! { (headline(result)) (printed(result)) }
}

fn headline(result: &CaseResult) -> Markup {
    html! {
        p.headline { (badge(result.verdict)) " " (style(result.verdict).meaning) }
        p.message { (prose(&result.message)) }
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
            @for row in panel.board.rows() {
                tr {
                    @for (&tile, cell) in row.iter().zip(&mut cells) {
                        td.blank[tile == 0].marked[panel.marked.contains(&cell)] {
                            @if tile != 0 { (tile) }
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
        evidence.nearest.clone().map(|moves| Stretch { board: (&case.start).into(), moves });
    let paths = json!({
        "answer": evidence.path,
        "resumed": evidence.resumed_at.map(|step| json!({"step": step, "path": evidence.resumed_path})),
        "steps": result.moves,
        "shortest": Vec::from_iter(shortest),
        "fault": result.step,
    });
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
                p.quiet.omitted {}
            }
        }
    }
}
