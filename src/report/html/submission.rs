//! The part of a page that is about one submission: the [`feedback`] for its author, or the
//! [`evidence`] for a teacher.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::json;
use tile_core::verdict::Verdict;

use super::tree;
use crate::record::{CaseRecord, CaseResult, Panel, Stretch, Submission, rounded};
use crate::report::student_view::StudentView;
use crate::report::text::visible;
use crate::report::wording::{self, VerdictStyle, verdict_style};
use crate::report::{details, overview};
use crate::words::counted;

/// How many failures a student's page shows in full.
const MAX_IN_FULL: usize = 30;

pub fn feedback(view: &StudentView) -> Markup {
    let (cases, public) = (&view.public_cases, &view.public);
    let verdicts = public.results.iter().map(|result| result.verdict);
    let verdicts = Vec::from_iter(verdicts.chain(view.hidden.iter().map(|hidden| hidden.verdict)));
    let accepted = verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count();
    let failure_at = |index: usize| {
        html! {
            (failure(&cases[index], &public.results[index]))
            @if !public.rerun.is_empty() && public.results[index].original.is_none() {
                h3 { "To see it again" @if public.handed_in.is_some() { ", in a folder with your files and the public cases" } }
                (preformatted([details::rerun_command(&public.rerun, &cases[index])]))
            }
        }
    };
    html! {
        header {
            h1 { (visible(&public.title())) }
            p.lead {
                strong.score { (view.score) " of " (view.max_score) } " points. "
                (accepted) " of " (counted(verdicts.len(), "case")) " accepted."
                @for sentence in &view.changes_by_hand { " " (visible(sentence)) }
                @if public.is_late() { " Handed in late." }
            }
            @if !view.is_final {
                p.card.attention { "This score is not final: a person still has to look at this work." }
            }
            @if let Some(comment) = &view.comment {
                blockquote { @for line in comment.lines() { p { (visible(line)) } } }
            }
        }
        @if let Some(result) = public.sole_result() {
            section.card { h2 { "Nothing could be judged" } (headline(result)) (printed(result)) }
        } @else if let [first, others @ ..] = &public.failures_to_show(cases)[..] {
            (likely_causes(public))
            section.card { h2 { "Start here: " (visible(&cases[*first].id)) } (failure_at(*first)) }
            @if !others.is_empty() { h2 { "Other failures" } }
            @for &index in others.iter().take(MAX_IN_FULL - 1) {
                details.card { (summary(&cases[index], &public.results[index])) (failure_at(index)) }
            }
        }
        (points(view))
        (every_case(view))
        h2 { "What the verdicts mean" }
        ul.meanings {
            @for verdict in BTreeSet::from_iter(verdicts) { li { (badge(verdict)) " " (verdict_style(verdict).meaning) } }
        }
        (handed_in(public))
    }
}

/// Shows every failure, on hidden cases too. A failure's id is `anchor` followed by the index of
/// its case. The first `in_full` failures have their evidence, and the others only their message.
pub fn evidence(cases: &[CaseRecord], work: &Submission, anchor: &str, in_full: usize) -> Markup {
    let judged = cases.iter().zip(&work.results).enumerate();
    let failures = judged.filter(|(_, (_, result))| result.verdict != Verdict::Accepted);
    html! {
        header {
            h1 { (visible(&work.title())) }
            p.lead {
                strong.score { (work.score) " of " (work.max_score) } " points. " (overview::labels(work).join(", "))
            }
        }
        @for question in &work.questions { p.card.attention { (prose(&question.to_string())) } }
        (likely_causes(work))
        @for (place, (index, (case, result))) in failures.enumerate() {
            details.card id={ (anchor) (index) } open[place == 0] {
                (summary(case, result))
                @if place < in_full {
                    (failure(case, result))
                } @else {
                    p { (prose(&result.message)) }
                    p.quiet { "This page has no room for more evidence. The JSON has all of it." }
                }
            }
        }
        (handed_in(work))
    }
}

fn likely_causes(submission: &Submission) -> Markup {
    html! {
        @for diagnosis in &submission.diagnoses {
            section.card.attention {
                h2 { "Likely cause: " (wording::diagnosis_title(diagnosis.code)) }
                @if submission.program.is_some() {
                    p { (prose(&diagnosis.message)) }
                    p { (prose(&diagnosis.advice)) }
                } @else {
                    p { (wording::advice_without_a_program(diagnosis.code)) }
                }
                @if let Some(sentence) = wording::explained(&diagnosis.cases, 6) { p.quiet { (visible(&sentence)) } }
            }
        }
    }
}

fn points(view: &StudentView) -> Markup {
    let folders = view.public.subtotals.iter();
    let mut rows = Vec::from_iter(folders.map(|it| (it.title(), it.score, it.max_score)));
    if !view.hidden.is_empty() {
        let earned = view.hidden.iter().map(|hidden| hidden.points).sum();
        let most = view.hidden.iter().map(|hidden| hidden.max_points).sum();
        rows.push(("hidden cases", rounded(earned), rounded(most)));
    }
    html! {
        @if rows.len() > 1 {
            h2 { "Points" }
            table {
                @for (title, score, most) in rows {
                    tr { th scope="row" { (visible(title)) } td.number { (score) " of " (most) } }
                }
                @if view.points_by_hand != 0.0 {
                    tr { th scope="row" { "by your teacher" } td.number { (format!("{:+}", view.points_by_hand)) } }
                }
            }
        }
    }
}

fn every_case(view: &StudentView) -> Markup {
    let heading =
        html! { @for title in ["Case", "Verdict", "Finding"] { th scope="col" { (title) } } };
    let rows = html! {
        @for (case, result) in view.public_cases.iter().zip(&view.public.results) {
            tr {
                th scope="row" { (visible(&case.id)) }
                td { (badge(result.verdict)) }
                td {
                    (prose(&result.message))
                    @for note in &result.notes { small.note { (prose(note.meaning())) } }
                    @if result.original.is_some() { " " small { "(as your teacher copied it)" } }
                    @if let Some(points) = result.set_points { p { "Your teacher gave it " (points) " of " (case.points) "." } }
                    @if let Some(comment) = &result.comment { p { (visible(comment)) } }
                }
            }
        }
        @for (number, hidden) in (1..).zip(&view.hidden) {
            tr { th scope="row" { "hidden case " (number) } td { (badge(hidden.verdict)) } td { (hidden.points) " of " (hidden.max_points) } }
        }
    };
    html! { h2 { "Every case" } (scrolling_table(heading, rows)) }
}

fn handed_in(submission: &Submission) -> Markup {
    let handed_in = submission.handed_in.clone().unwrap_or_default();
    html! {
        footer.quiet {
            @if !handed_in.files.is_empty() { p { "Handed in: " (visible(&handed_in.files.join(", "))) } }
            @for remark in &handed_in.remarks { p { (prose(remark)) } }
            @for repair in overview::repairs(submission) { p { "Repaired in a copy, " (prose(&repair)) } }
        }
    }
}

/// One failure with all its evidence.
fn failure(case: &CaseRecord, result: &CaseResult) -> Markup {
    let evidence = &result.evidence;
    let puzzle = [Panel::new("start", &case.start), Panel::new("goal", &case.goal)];
    let panels = if evidence.boards.is_empty() { &puzzle[..] } else { &evidence.boards };
    let (excerpt, diff) = (details::excerpt(result), details::diff(case, result));
    let has_path = !evidence.path.is_empty() || evidence.nearest.is_some();
    html! {
        (headline(result))
        @if let Some(description) = &case.description { p.quiet { (visible(description)) } }
        @if let Some(finding) = details::finding(result) { p { (prose(&finding)) } }
        @if !excerpt.is_empty() { (preformatted(excerpt)) }
        .columns {
            .boards { @for panel in panels { (board(panel)) } }
            @if has_path && case.rules.search_answer.is_none() { (player(case, result)) }
        }
        @if !evidence.search.tree.is_empty() {
            h3 { "Your tree" @if evidence.search.tree_is_cut { ", near the fault" } }
            .scroll tabindex="0" { (tree::tree(&evidence.search.tree)) }
        }
        @for remark in &evidence.remarks { p { (prose(remark)) } }
        @for note in &result.notes { p.quiet { "Note: " (prose(note.meaning())) "." } }
        @if !diff.is_empty() {
            h3 { "Your path against the nearest shortest one" }
            pre tabindex="0" {
                @for line in &diff { span.good[line.starts_with('-')].bad[line.starts_with('+')] { (line) } "\n" }
            }
        }
        (printed(result))
        @if !evidence.reading.is_empty() {
            h3 { "What each line was read as" }
            (preformatted(details::reading(&evidence.reading)))
        }
    }
}

/// The line that shows while a failure's card is closed.
fn summary(case: &CaseRecord, result: &CaseResult) -> Markup {
    html! { summary { (visible(&case.id)) " " (badge(result.verdict)) @if case.hidden { " " small { "hidden" } } } }
}

fn headline(result: &CaseResult) -> Markup {
    html! {
        p.headline { (badge(result.verdict)) " " (verdict_style(result.verdict).meaning) }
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
    html! { @for (title, text) in streams { @if !text.is_empty() { h3 { (title) } (preformatted(text.lines())) } } }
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
                        td.blank[tile == 0].marked[panel.marked.contains(&cell)] { @if tile != 0 { (tile) } }
                    }
                }
            }
        }
    }
}

/// Steps through the answer beside a shortest path. The script draws the boards.
fn player(case: &CaseRecord, result: &CaseResult) -> Markup {
    let evidence = &result.evidence;
    let from_start = |moves| Stretch { board: (&case.start).into(), moves };
    let paths = json!({
        "answer": evidence.path,
        "resumed": evidence.resumed_at.map(|step| json!({"step": step, "path": evidence.resumed_path})),
        "steps": result.moves,
        "shortest": Vec::from_iter(evidence.nearest.clone().map(from_start)),
        "fault": result.step,
    });
    html! {
        .player data-paths=(paths.to_string()) hidden {
            .boards {}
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

pub fn badge(verdict: Verdict) -> Markup {
    let VerdictStyle { sign, class, .. } = verdict_style(verdict);
    // Beside the verdict's name, a letter would only puzzle.
    let sign = if sign.is_alphabetic() { '✗' } else { sign };
    html! { span.badge.(class) { span aria-hidden="true" { (sign) " " } (verdict) } }
}

pub fn scrolling_table(heading_cells: Markup, rows: Markup) -> Markup {
    html! { .scroll tabindex="0" { table { thead { tr { (heading_cells) } } tbody { (rows) } } } }
}

fn preformatted(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Markup {
    html! { pre tabindex="0" { @for line in lines { (visible(line.as_ref())) "\n" } } }
}

/// One of the judge's sentences, with what stands between backticks set as code.
pub fn prose(sentence: &str) -> Markup {
    let sentence = visible(sentence);
    // A quoted backtick leaves one unpaired.
    if sentence.matches('`').count() % 2 == 1 {
        return html! { (sentence) };
    }
    let parts = sentence.split('`').enumerate();
    html! { @for (index, part) in parts { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paired_backticks_become_code_and_stay_text() {
        assert_eq!(prose("print `<no>` here").into_string(), "print <code>&lt;no&gt;</code> here");
        assert_eq!(prose("`a`b`").into_string(), "`a`b`");
    }
}
