//! The page, or the part of a page, that one author is shown.

use std::collections::BTreeSet;

use maud::{Markup, html};
use tile_core::verdict::Verdict;

use super::wording::{advice_without_a_program, cause_title, prose, style};
use super::{badge, failure};
use crate::record::{Submission, rounded};
use crate::report::program;
use crate::report::student_view::StudentView;
use crate::report::text::{counted, first_few, visible};

/// Shows up to `in_full` failures with their evidence.
pub fn section(view: &StudentView, in_full: usize) -> Markup {
    let (cases, public) = (&view.public_cases, &view.public);
    let failures = public.telling_failures(cases);
    let evidence = |index: usize| {
        let (case, result) = (&cases[index], &public.results[index]);
        html! { (failure::card(case, result)) (failure::rerun(case, result, public)) }
    };
    html! {
        (heading(view))
        @if let Some(result) = public.sole_result() {
            section.card { h2 { "Nothing could be judged" } (failure::unjudged(result)) }
        } @else if let Some((&first, others)) = failures.split_first() {
            (likely_causes(public))
            section.card { h2 { "Start here: " (visible(&cases[first].id)) } (evidence(first)) }
            @if !others.is_empty() { h2 { "Other failures" } }
            @for &index in others.iter().take(in_full - 1) {
                details.card {
                    summary { (visible(&cases[index].id)) " " (badge(public.results[index].verdict)) }
                    (evidence(index))
                }
            }
        }
        (points(view))
        (all_cases(view))
        (handed_in(public))
    }
}

fn verdicts(view: &StudentView) -> impl Iterator<Item = Verdict> {
    let public = view.public.results.iter().map(|result| result.verdict);
    public.chain(view.hidden.iter().map(|hidden| hidden.verdict))
}

fn heading(view: &StudentView) -> Markup {
    let verdicts = Vec::from_iter(verdicts(view));
    let accepted = verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count();
    html! {
        header {
            h1 { (visible(&view.public.title())) }
            p.lead {
                strong.score { (view.score) " of " (view.max_score) } " points. "
                (accepted) " of " (counted(verdicts.len(), "case")) " accepted."
                @for sentence in view.changes_by_hand() { " " (visible(&sentence)) }
                @if view.public.is_late() { " Handed in late." }
            }
            @if !view.is_final {
                p.card.attention { "This score is not final: a person still has to look at this work." }
            }
            @if let Some(comment) = &view.comment {
                blockquote { @for line in comment.lines() { p { (visible(line)) } } }
            }
        }
    }
}

pub fn likely_causes(submission: &Submission) -> Markup {
    html! {
        @for diagnosis in &submission.diagnoses {
            section.card.attention {
                h2 { "Likely cause: " (cause_title(diagnosis.code)) }
                @if submission.program.is_some() {
                    p { (prose(&diagnosis.message)) }
                    p { (prose(&diagnosis.advice)) }
                } @else {
                    p { (advice_without_a_program(diagnosis.code)) }
                }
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

fn points(view: &StudentView) -> Markup {
    let mut rows = Vec::from_iter(
        view.public.subtotals.iter().map(|folder| (folder.title(), folder.score, folder.max_score)),
    );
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

fn all_cases(view: &StudentView) -> Markup {
    html! {
        h2 { "Every case" }
        .scroll tabindex="0" {
            table {
                thead { tr { @for title in ["Case", "Verdict", "Finding"] { th scope="col" { (title) } } } }
                tbody {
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
                }
            }
        }
        h2 { "What the verdicts mean" }
        ul.meanings {
            @for verdict in BTreeSet::from_iter(verdicts(view)) {
                li { (badge(verdict)) " " (style(verdict).meaning) }
            }
        }
    }
}

pub fn handed_in(submission: &Submission) -> Markup {
    let handed_in = submission.handed_in.clone().unwrap_or_default();
    html! {
        footer.quiet {
            @if !handed_in.files.is_empty() { p { "Handed in: " (visible(&handed_in.files.join(", "))) } }
            @for remark in &handed_in.remarks { p { (prose(remark)) } }
            @for repair in program::repairs(submission) { p { "Repaired in a copy, " (prose(&repair)) } }
        }
    }
}
