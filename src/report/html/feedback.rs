//! What one author is shown. Of a hidden case, that is its verdict and no more.

use maud::{Markup, html};

use super::{badge, failure};
use crate::report::program;
use crate::report::text::{counted, first_few, visible};
use crate::results::{CaseRecord, CaseResult, Submission, Totals, rounded};

/// Shows up to `in_full` failures with their evidence, and every case if `lists_all`.
pub fn section(
    cases: &[CaseRecord],
    whole: &Submission,
    in_full: usize,
    lists_all: bool,
) -> Markup {
    let hidden: Vec<_> = cases.iter().zip(&whole.results).filter(|(it, _)| it.hidden).collect();
    let (cases, open) = whole.without_hidden(cases);
    let failures = open.telling_failures();
    html! {
        (heading(whole))
        @if let Some(result) = open.sole_result() {
            section.card { h2 { "Nothing could be judged" } (failure::unjudged(result)) }
        } @else if let Some((&first, others)) = failures.split_first() {
            section.card {
                h2 { "Start here: " (visible(&cases[first].id)) }
                (failure::card(&cases[first], &open.results[first], &open))
            }
            (diagnoses(&open))
            @if !others.is_empty() && in_full > 1 { h2 { "Other failures" } }
            @for &index in others.iter().take(in_full - 1) {
                details.card {
                    summary { (visible(&cases[index].id)) " " (badge(open.results[index].verdict)) }
                    (failure::card(&cases[index], &open.results[index], &open))
                }
            }
        }
        (points(&open, &hidden))
        @if lists_all { (all_cases(&cases, &open.results, &hidden)) }
        (handed_in(whole))
    }
}

fn heading(submission: &Submission) -> Markup {
    let accepted = Totals::of(&submission.results).accepted;
    html! {
        header {
            h1 { (visible(&submission.title())) }
            p.lead {
                strong.score { (submission.score) " of " (submission.max_score) } " points. "
                (accepted) " of " (counted(submission.results.len(), "case")) " accepted."
                @if submission.set_score.is_some() { " Your teacher set this score." }
                @if submission.is_late() { " Handed in late." }
            }
            @if submission.incomplete {
                p.card.attention { "This score is not final: a person still has to look at this work." }
            }
            @if let Some(comment) = &submission.comment {
                blockquote { @for line in comment.lines() { p { (visible(line)) } } }
            }
        }
    }
}

fn diagnoses(submission: &Submission) -> Markup {
    html! {
        @for diagnosis in &submission.diagnoses {
            section.card.attention {
                h2 { "Likely cause: " (visible(&diagnosis.code)) }
                p { (visible(&diagnosis.message)) }
                p { (visible(&diagnosis.advice)) }
                @if !diagnosis.cases.is_empty() {
                    p.quiet {
                        "It explains " (counted(diagnosis.cases.len(), "failure")) ": "
                        (visible(&first_few(&diagnosis.cases, 6)))
                    }
                }
            }
        }
    }
}

type Hidden<'a> = [(&'a CaseRecord, &'a CaseResult)];

fn points(open: &Submission, hidden: &Hidden<'_>) -> Markup {
    let earned = rounded(hidden.iter().map(|(case, result)| case.points_for(result.verdict)).sum());
    let most = rounded(hidden.iter().map(|(case, _)| case.points).sum());
    let mut rows: Vec<_> =
        open.subtotals.iter().map(|it| (it.title(), it.score, it.max_score)).collect();
    rows.extend((!hidden.is_empty()).then_some(("hidden cases", earned, most)));
    html! {
        @if rows.len() > 1 {
            h2 { "Points" }
            table {
                @for (title, score, most) in rows {
                    tr { th scope="row" { (visible(title)) } td.number { (score) " of " (most) } }
                }
            }
        }
    }
}

fn all_cases(cases: &[CaseRecord], results: &[CaseResult], hidden: &Hidden<'_>) -> Markup {
    html! {
        h2 { "Every case" }
        .scroll tabindex="0" {
            table {
                thead { tr { @for title in ["Case", "Verdict", "Finding"] { th scope="col" { (title) } } } }
                tbody {
                    @for (case, result) in cases.iter().zip(results) {
                        tr {
                            th scope="row" { (visible(&case.id)) }
                            td { (badge(result.verdict)) }
                            td {
                                (visible(&result.message))
                                @for note in &result.notes { " " small title=(note.meaning()) { "(" (note) ")" } }
                            }
                        }
                    }
                    @for (number, (_, result)) in (1..).zip(hidden) {
                        tr { th scope="row" { "hidden case " (number) } td { (badge(result.verdict)) } td {} }
                    }
                }
            }
        }
    }
}

fn handed_in(submission: &Submission) -> Markup {
    let handed_in = submission.handed_in.clone().unwrap_or_default();
    html! {
        footer.quiet {
            @if !handed_in.files.is_empty() { p { "Handed in: " (visible(&handed_in.files.join(", "))) } }
            @for remark in &handed_in.remarks { p { (visible(remark)) } }
            @for repair in program::repairs(submission) { p { "Repaired in a copy, " (repair) } }
        }
    }
}
