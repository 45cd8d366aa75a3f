//! Self-contained pages. `maud` escapes all that is put into them, and their script only ever
//! sets text.

mod cases;
mod class;
mod comparison;
mod evidence;
mod failure;
mod feedback;
mod grid;
mod plot;
pub mod search_figure;
mod stat_plot;
mod wording;

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};
use tile_core::verdict::Verdict;

use self::grid::Links;
use super::student_view::StudentView;
use super::text::{counted, visible};
use crate::record::{CaseRecord, Results, Submission};

/// The failures that a student's page shows in full.
const MAX_IN_FULL: usize = 30;
/// Those that a page of several submissions shows in full, all together.
const MAX_IN_FULL_TOGETHER: usize = 5000;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// The start of a failure's id on an evidence page. The index of its case follows.
const CASE_ANCHOR: &str = "case-";
pub const STYLE: &str = include_str!("page.css");

/// A whole run on one page.
pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let body = match &results.submissions[..] {
        [only] if !results.is_class => html! {
            (feedback::section(&StudentView::new(&results.cases, only), MAX_IN_FULL))
            (comparison::against_baseline(results))
            (plot::time_by_depth(results, |case| !case.hidden).unwrap_or_default())
            (stat_plot::stats_by_depth(results, |case| !case.hidden))
        },
        _ => several_on_one_page(results),
    };
    write_page(out, "Results", &body)
}

fn several_on_one_page(results: &Results) -> Markup {
    let count = results.submissions.len();
    let anchor = |index: usize| format!("s{index}-{CASE_ANCHOR}");
    let links =
        Vec::from_iter((0..count).map(|index| Links {
            page: format!("#s{index}"),
            case: format!("#{}", anchor(index)),
        }));
    let in_full = (MAX_IN_FULL_TOGETHER / count.max(1)).max(1);
    html! {
        @if results.is_class {
            (class::overview(results, &links))
        } @else {
            h1 { (counted(count, "program")) " compared" }
            (comparison::table(results))
            (comparison::against_baseline(results))
            (plot::time_by_depth(results, |_| true).unwrap_or_default())
            (stat_plot::stats_by_depth(results, |_| true))
            (grid::grid(results, &links))
        }
        @for (index, submission) in results.submissions.iter().enumerate() {
            section.apart id={ "s" (index) } {
                (evidence::section(&results.cases, submission, &anchor(index), in_full))
            }
        }
    }
}

/// The teacher's page, which links to each student's `feedback` and `evidence` files.
pub fn write_class(
    out: &mut dyn Write,
    results: &Results,
    feedback: &[String],
    evidence: &[String],
) -> io::Result<()> {
    let address = |file: &String| file.replace(' ', "%20");
    let links = feedback.iter().zip(evidence).map(|(feedback, evidence)| Links {
        page: address(feedback),
        case: format!("{}#{CASE_ANCHOR}", address(evidence)),
    });
    write_page(out, "Class results", &class::overview(results, &Vec::from_iter(links)))
}

/// The teacher's page of one student's failures.
pub fn write_evidence(
    out: &mut dyn Write,
    cases: &[CaseRecord],
    student: &Submission,
) -> io::Result<()> {
    let body = html! {
        p.quiet { a href="../index.html" { "Class results" } " · This page is for the teacher, as it shows hidden cases." }
        (evidence::section(cases, student, CASE_ANCHOR, usize::MAX))
    };
    write_page(out, &student.title(), &body)
}

/// One student's page. It is given nothing of the others.
pub fn write_feedback(out: &mut dyn Write, view: &StudentView) -> io::Result<()> {
    write_page(out, &view.public.title(), &feedback::section(view, MAX_IN_FULL))
}

fn write_page(out: &mut dyn Write, title: &str, body: &Markup) -> io::Result<()> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (visible(title)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                main { (body) }
                script { (PreEscaped(include_str!("player.js"))) }
                script { (PreEscaped(include_str!("tables.js"))) }
            }
        }
    };
    writeln!(out, "{}", page.into_string())
}

fn badge(verdict: Verdict) -> Markup {
    let wording::VerdictStyle { sign, class, .. } = wording::style(verdict);
    // Beside the verdict's name, a letter would only puzzle.
    let sign = if sign.is_alphabetic() { '✗' } else { sign };
    html! { span.badge.(class) { span aria-hidden="true" { (sign) " " } (verdict) } }
}

fn block<'a>(lines: impl IntoIterator<Item = &'a str>) -> Markup {
    html! { pre tabindex="0" { @for line in lines { (visible(line)) "\n" } } }
}
