//! The part of a page that is about one submission: the [`feedback`] for its author, or the
//! [`evidence`] for a teacher.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use serde_json::json;
use tile_core::answer::Asked;
use tile_core::verdict::Verdict;

use super::tree;
use crate::record::{
    CaseRecord, CaseResult, HandedIn, Panel, QuestionKind, Submission, SubtotalKind, shown,
};
use crate::report::breakdown::Component;
use crate::report::student_view::StudentView;
use crate::report::text::visible;
use crate::report::wording::{self, VerdictStyle, verdict_meaning, verdict_style};
use crate::report::{details, overview};
use crate::texts::{InWords, Locale, text};

/// How many failures a student's page shows in full.
const MAX_IN_FULL: usize = 30;

pub fn feedback(view: &StudentView) -> Markup {
    let (locale, cases, public) = (view.locale, &view.public_cases, &view.public);
    let verdicts = public.results.iter().map(|result| result.verdict);
    let verdicts = Vec::from_iter(verdicts.chain(view.hidden.iter().map(|hidden| hidden.verdict)));
    let accepted = verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count();
    let mut in_full = public.failures_to_show(cases);
    in_full.truncate(MAX_IN_FULL);
    let failure_at = |index: usize| {
        let (case, result) = (&cases[index], &public.results[index]);
        let rerun = if public.handed_in.is_some() { "page-rerun-in-folder" } else { "page-rerun" };
        html! {
            (failure(case, result, remedy(public, case, result)))
            @if !public.rerun.is_empty() && result.original.is_none() {
                h3 { (text!(locale, rerun)) }
                pre.command { (details::rerun_command(&public.rerun, case)) }
            }
        }
    };
    let body = html! {
        header {
            h1 { (visible(&public.title())) }
            p.lead {
                strong.score { (text!(locale, "page-score", score = view.score, most = view.max_score)) } " "
                (text!(locale, "page-accepted", accepted = accepted, cases = verdicts.len()))
                @for sentence in &view.changes_by_hand { " " (visible(sentence)) }
                @if let Some(sentence) = &view.lateness { " " (sentence) }
            }
            @if !view.is_final { p.card.attention { (text!(locale, "page-not-final")) } }
            @if let Some(comment) = &view.comment {
                blockquote { @for line in comment.lines() { p { (visible(line)) } } }
            }
        }
        // With parts or marks, the table says where to begin reading.
        @if !view.components.is_empty() { (points(view)) }
        @if let Some(result) = public.sole_result() {
            section.card {
                h2 { (text!(locale, "page-nothing-judged")) " " (badge(result.verdict)) }
                p.message { (prose(&result.message)) }
                (printed_and_remedy(result, remedy(public, &cases[0], result), locale))
            }
        } @else if let [first, others @ ..] = &in_full[..] {
            (likely_causes(public, locale))
            section.card id={ "failure-" (first) } {
                h2 { (text!(locale, "page-start-here", case = visible(&cases[*first].id))) " " (badge(public.results[*first].verdict)) }
                (failure_at(*first))
            }
            @if !others.is_empty() { h2 { (text!(locale, "page-other-failures")) } }
            @for &index in others {
                details.card id={ "failure-" (index) } { (summary(&cases[index], &public.results[index])) (failure_at(index)) }
            }
        } @else if view.hidden.iter().any(|it| it.verdict != Verdict::Accepted && !it.verdict.is_undecided()) {
            (hidden_failures(view))
        }
        @if view.components.is_empty() { (points(view)) }
        (every_case(view, &in_full))
        h2 { (text!(locale, "page-meanings")) }
        ul.meanings {
            @for verdict in BTreeSet::from_iter(verdicts) { li { (badge(verdict)) " " (verdict_meaning(verdict, locale)) } }
        }
        (handed_in(public, locale))
    };
    in_locale(locale, &body)
}

/// Shows every failure, on hidden cases too. A failure's id is `anchor` followed by the index of
/// its case. The first `in_full` failures have their evidence, and the others only their message.
pub fn evidence(cases: &[CaseRecord], work: &Submission, anchor: &str, in_full: usize) -> Markup {
    let (locale, judged) = (CaseRecord::locale_of(cases), cases.iter().zip(&work.results));
    let failures = judged.enumerate().filter(|(_, (_, it))| it.verdict != Verdict::Accepted);
    let components = work.components();
    let body = html! {
        header {
            h1 { (visible(&work.title())) }
            p.lead {
                strong.score { (text!(locale, "page-score", score = shown(work.score), most = shown(work.max_score))) }
                " " (overview::labels(work).join(", "))
            }
            @if !components.is_empty() { table { (component_rows(&components, locale)) } }
        }
        @for question in work.own_questions() { p.card.attention { (prose(&question.to_string())) } }
        (likely_causes(work, locale))
        @for (place, (index, (case, result))) in failures.enumerate() {
            details.card id={ (anchor) (index) } open[place == 0] {
                (summary(case, result))
                @if place < in_full {
                    (failure(case, result, None))
                } @else {
                    p { (prose(&result.message)) }
                    p.quiet { (text!(locale, "page-no-room")) }
                }
            }
        }
        (handed_in(work, locale))
    };
    in_locale(locale, &body)
}

/// Wraps one submission's part of a page, with the words that its players need. The script fills in
/// `{step}` and `{last}`.
fn in_locale(locale: Locale, body: &Markup) -> Markup {
    let keys = ["answer", "shortest", "status", "fault", "impossible", "gap", "long-gap"];
    let words = BTreeMap::from(keys.map(|key| {
        (key, text!(locale, &format!("player-{key}"), step = "{step}", last = "{last}"))
    }));
    html! { article lang=(locale) data-words=(json!(words)) { (body) } }
}

fn likely_causes(submission: &Submission, locale: Locale) -> Markup {
    html! {
        @for diagnosis in &submission.diagnoses {
            section.card.attention {
                h2 { (text!(locale, "page-likely-cause", cause = diagnosis.code.title(locale))) }
                @if submission.program.is_some() {
                    p { (prose(&diagnosis.message)) }
                    p { (prose(&diagnosis.advice)) }
                } @else {
                    p { (diagnosis.code.advice_without_a_program(locale)) }
                }
                @if let Some(sentence) = wording::explained(&diagnosis.cases, 6, locale) { p.quiet { (visible(&sentence)) } }
            }
        }
    }
}

/// How to fix a program's failure, unless a likely cause above has said so.
fn remedy(work: &Submission, case: &CaseRecord, result: &CaseResult) -> Option<String> {
    if work.concerns.iter().any(|concern| concern.kind == QuestionKind::UnclearEntryPoint) {
        return Some(text!(case.locale, "remedy-entry-point"));
    }
    let is_explained = work.diagnoses.iter().any(|diagnosis| diagnosis.cases.contains(&case.id));
    let is_programs = work.program.is_some() && result.original.is_none() && !work.has_obstacle();
    wording::failure_remedy(&case.rules, result, case.locale)
        .filter(|_| is_programs && !is_explained)
}

/// The next step for a student who fails only hidden cases. It depends on public cases alone.
fn hidden_failures(StudentView { locale, public, public_cases, .. }: &StudentView) -> Markup {
    let suite = match public.handed_in {
        Some(_) => public_cases.iter().find_map(|case| Some(&case.student_copy.as_ref()?.cases)),
        None => public.rerun.get(1),
    };
    let asks_path =
        |case: &CaseRecord| case.rules.asked() == Asked::Path && case.rules.path.is_default();
    html! {
        section.card {
            h2 { (text!(locale, "hidden-title")) }
            @if public.program.is_some() {
                p { (prose(&text!(locale, "hidden-hunt"))) }
                pre.command { (details::hunt_command(&public.rerun, suite.map(String::as_str))) }
            } @else {
                p { (text!(locale, "hidden-typed")) }
                @if public_cases.iter().all(asks_path) {
                    p { (text!(locale, "hidden-check")) }
                    pre.command { "judge check --start START --goal GOAL answer.txt" }
                }
            }
        }
    }
}

fn points(view: &StudentView) -> Markup {
    let locale = view.locale;
    let folders = view.public.subtotals.iter().filter(|it| it.kind == SubtotalKind::Folder);
    let mut rows = Vec::from_iter(folders.map(|it| {
        let top = it.folder.is_empty().then(|| text!(locale, "page-top-folder"));
        (top.unwrap_or_else(|| visible(&it.folder)), it.score, it.max_score)
    }));
    let hidden = Vec::from_iter(view.hidden.iter().filter(|hidden| !hidden.is_in_a_part));
    if !hidden.is_empty() {
        let earned = hidden.iter().map(|hidden| hidden.points).sum();
        let most = hidden.iter().map(|hidden| hidden.max_points).sum();
        rows.push((text!(locale, "page-hidden-cases"), earned, most));
    }
    html! {
        @if rows.len() > 1 || !view.components.is_empty() {
            h2 { (text!(locale, "page-points")) }
            table {
                @for (title, score, most) in rows {
                    tr { th scope="row" { (title) } td.number { (out_of(score, most, locale)) } }
                }
                (component_rows(&view.components, locale))
                @if view.late_cost > 0.0 {
                    tr { th scope="row" { (text!(locale, "page-for-lateness")) } td.number { (-view.late_cost) } }
                }
                @if view.points_by_hand != 0.0 {
                    tr { th scope="row" { (text!(locale, "page-by-teacher")) } td.number { (format!("{:+}", view.points_by_hand)) } }
                }
            }
        }
    }
}

fn component_rows(components: &[Component], locale: Locale) -> Markup {
    html! {
        @for component in components {
            tr {
                th scope="row" {
                    (component.name)
                    @if let Some(description) = &component.description { small.note { (visible(description)) } }
                    @if let Some(comment) = &component.comment {
                        blockquote { @for line in comment.lines() { div { (visible(line)) } } }
                    }
                }
                td.number { (component.points(locale)) }
            }
        }
    }
}

fn out_of(score: f64, most: f64, locale: Locale) -> String {
    text!(locale, "page-out-of", score = shown(score), most = shown(most))
}

/// The failures at the indices `in_full` have cards, so their rows do not tell them again.
fn every_case(view: &StudentView, in_full: &[usize]) -> Markup {
    let (locale, sole) = (view.locale, view.public.sole_result());
    let titles = ["page-column-case", "page-column-verdict", "page-column-finding"];
    let heading = html! { @for title in titles { th scope="col" { (text!(locale, title)) } } };
    let rows = html! {
        @for (index, (case, result)) in view.public_cases.iter().zip(&view.public.results).enumerate() {
            tr {
                th scope="row" { (visible(&case.id)) }
                td { (badge(result.verdict)) }
                td {
                    @if sole.is_some_and(|sole| sole.message == result.message) {
                        (text!(locale, "page-see-above"))
                    } @else if sole.is_none() && in_full.contains(&index) {
                        a href={ "#failure-" (index) } { (text!(locale, "page-see-above")) }
                    } @else {
                        (prose(&result.message))
                        @for note in &result.notes { small.note { (prose(&note.in_words(locale))) } }
                    }
                    @if result.original.is_some() { " " small { (text!(locale, "page-as-copied")) } }
                    @if let Some(points) = result.set_points { p { (text!(locale, "page-points-set", score = shown(points), most = shown(case.points))) } }
                    @if let Some(comment) = &result.comment { p { (visible(comment)) } }
                }
            }
        }
        @for (number, hidden) in (1..).zip(&view.hidden) {
            tr {
                th scope="row" { (text!(locale, "page-hidden-case", number = number)) }
                td { (badge(hidden.verdict)) }
                td { (out_of(hidden.points, hidden.max_points, locale)) }
            }
        }
    };
    html! { h2 { (text!(locale, "page-every-case")) } .every-case { (scrolling_table(heading, rows)) } }
}

fn handed_in(submission: &Submission, locale: Locale) -> Markup {
    let HandedIn { files, remarks, .. } = submission.handed_in.clone().unwrap_or_default();
    html! {
        footer.quiet {
            @if !files.is_empty() { p { (visible(&text!(locale, "page-handed-in", files = locale.list(&files)))) } }
            @for remark in &remarks { p { (prose(remark)) } }
            @for repair in overview::repairs(submission) { p { (prose(&text!(locale, "page-repaired", repair = repair))) } }
        }
    }
}

/// One failure with all its evidence. Its card's heading has the case and the verdict.
fn failure(case: &CaseRecord, result: &CaseResult, remedy: Option<String>) -> Markup {
    use Verdict::{FalseNoAnswer, IllegalMove, NotAtGoal, WrongStart};
    let (locale, evidence, excerpt) = (case.locale, &result.evidence, details::excerpt(result));
    // For these verdicts, the finding says what the message and the marked boards say.
    let is_told = matches!(result.verdict, WrongStart | IllegalMove | NotAtGoal | FalseNoAnswer);
    let has_path = !evidence.path.is_empty() || case.nearest_path(result).is_some();
    html! {
        p.message { (prose(&result.message)) }
        @if let Some(finding) = evidence.finding.as_ref().filter(|_| !is_told) { p { (prose(finding)) } }
        @if let Some(description) = &case.description { p.quiet { (visible(description)) } }
        .columns {
            .boards { @for panel in &case.panels(result) { (board(panel)) } }
            @if has_path && case.rules.search_answer.is_none() { (player(case, result)) }
        }
        @if !evidence.search.tree.is_empty() {
            h3 { (text!(locale, if evidence.search.tree_is_cut { "tree-title-cut" } else { "tree-title" })) }
            .scroll.search-tree tabindex="0" { (tree::tree(&evidence.search.tree, locale)) }
        }
        @for remark in &evidence.remarks { p { (prose(remark)) } }
        @if let Some(location) = details::location(result, locale) {
            p.quiet { (visible(&text!(locale, "details-at", location = location))) }
        }
        @if !excerpt.is_empty() { (preformatted(excerpt)) }
        @for note in &result.notes { p.quiet { (prose(&text!(locale, "page-note", note = note.in_words(locale)))) } }
        (printed_and_remedy(result, remedy, locale))
        @if !evidence.reading.is_empty() {
            h3 { (text!(locale, "page-reading")) }
            (preformatted(details::reading(&evidence.reading)))
        }
    }
}

/// The line that shows while a failure's card is closed.
fn summary(case: &CaseRecord, result: &CaseResult) -> Markup {
    html! {
        summary {
            (visible(&case.id)) " " (badge(result.verdict))
            @if case.hidden { " " small { (text!(case.locale, "page-hidden")) } }
        }
    }
}

/// The remedy follows the errors, which it may point to, and comes before the long output.
fn printed_and_remedy(result: &CaseResult, remedy: Option<String>, locale: Locale) -> Markup {
    let printed = result.printed.clone().unwrap_or_default();
    let stream = |title: &str, text: &str| {
        html! { @if !text.is_empty() { h3 { (text!(locale, title)) } (preformatted(text.lines())) } }
    };
    html! {
        (stream(if result.run.is_some() { "page-stderr" } else { "page-compiler-errors" }, &printed.errors))
        @if let Some(remedy) = remedy { h3 { (text!(locale, "page-remedy")) } p.remedy { (prose(&remedy)) } }
        (stream("page-input", &printed.input))
        (stream("page-output", &printed.output))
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
                        td.blank[tile == 0].marked[panel.marked.contains(&cell)] { @if tile != 0 { (tile) } }
                    }
                }
            }
        }
    }
}

/// Steps through the answer beside a shortest path. The script draws the boards.
fn player(case: &CaseRecord, result: &CaseResult) -> Markup {
    let (locale, evidence) = (case.locale, &result.evidence);
    let paths = json!({
        "answer": evidence.path,
        "resumed": evidence.resumed_at.map(|step| json!({"step": step, "path": evidence.resumed_path})),
        "steps": result.moves,
        "shortest": Vec::from_iter(case.nearest_path(result)),
        "fault": result.step,
    });
    html! {
        .player data-paths=(paths.to_string()) hidden {
            .boards {}
            p.controls {
                button data-by="-1" aria-label=(text!(locale, "player-previous")) { "←" }
                input type="range" min="0" aria-label=(text!(locale, "player-slider"));
                button data-by="1" aria-label=(text!(locale, "player-next")) { "→" }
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
