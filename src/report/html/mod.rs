//! Self-contained pages. `maud` escapes all that is put into them, and their script only ever
//! sets text.

mod class;
mod failure;
mod feedback;
mod grid;
mod names;
mod plot;

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use names::feedback_files;

use super::table;
use super::text::{counted, visible};
use crate::results::{CaseRecord, Results, Submission};
use crate::verdict::Verdict;

/// Failures shown in full on a page, which submissions on the same page share.
const MAX_IN_FULL: usize = 30;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// A whole run on one page.
pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let plot = (!results.is_class).then(|| plot::time_by_depth(results)).flatten();
    let body = match &results.submissions[..] {
        [only] if !results.is_class => html! {
            (feedback::section(&results.cases, only, MAX_IN_FULL, true))
            @if let Some(plot) = plot { (plot) }
        },
        several => {
            let links: Vec<String> = (0..several.len()).map(|index| format!("#s{index}")).collect();
            let in_full = (MAX_IN_FULL / several.len().max(1)).max(1);
            html! {
                @if results.is_class {
                    (class::overview(results, &links))
                } @else {
                    h1 { (counted(several.len(), "program")) " compared" }
                    (plain_table(&table::comparison(results)))
                    @if let Some(plot) = plot { (plot) }
                    (grid::grid(results, &links))
                }
                @for (index, submission) in several.iter().enumerate() {
                    section.apart id={ "s" (index) } {
                        (feedback::section(&results.cases, submission, in_full, false))
                    }
                }
            }
        }
    };
    write_page(out, "Results", &body)
}

/// The teacher's page, which links to the students' `files`.
pub fn write_class(out: &mut dyn Write, results: &Results, files: &[String]) -> io::Result<()> {
    let links: Vec<String> = files.iter().map(|file| names::link(file)).collect();
    write_page(out, "Class results", &class::overview(results, &links))
}

/// One student's page. It is given nothing of the others.
pub fn write_feedback(
    out: &mut dyn Write,
    cases: &[CaseRecord],
    student: &Submission,
) -> io::Result<()> {
    write_page(out, &student.title(), &feedback::section(cases, student, MAX_IN_FULL, true))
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
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                main { (body) }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    writeln!(out, "{}", page.into_string())
}

/// A sign that tells verdicts apart without colour, and the class that colours it.
fn sign(verdict: Verdict) -> (char, &'static str) {
    match verdict {
        Verdict::Accepted => ('✓', "good"),
        Verdict::Suboptimal => ('≈', "near"),
        Verdict::BadFormat => ('F', "near"),
        Verdict::WrongStart => ('S', "bad"),
        Verdict::IllegalMove => ('✗', "bad"),
        Verdict::NotAtGoal => ('G', "bad"),
        Verdict::FalseNoAnswer => ('N', "bad"),
        Verdict::WrongLength => ('L', "bad"),
        Verdict::BuildFailed => ('B', "bad"),
        Verdict::Crash => ('C', "bad"),
        Verdict::TimeLimit => ('T', "bad"),
        Verdict::MemoryLimit => ('M', "bad"),
        Verdict::OutputLimit => ('O', "bad"),
        Verdict::Missing => ('–', "none"),
        Verdict::Skipped => ('·', "none"),
        Verdict::Unreadable => ('?', "open"),
        Verdict::Unproven => ('U', "open"),
        Verdict::JudgeError => ('!', "open"),
    }
}

fn badge(verdict: Verdict) -> Markup {
    let (sign, class) = sign(verdict);
    // Beside the verdict's name, a letter would only puzzle.
    let sign = if sign.is_alphabetic() { '✗' } else { sign };
    html! { span.badge.(class) { span aria-hidden="true" { (sign) " " } (verdict) } }
}

fn block<'a>(lines: impl IntoIterator<Item = &'a str>) -> Markup {
    html! { pre tabindex="0" { @for line in lines { (visible(line)) "\n" } } }
}

fn plain_table(rows: &[Vec<String>]) -> Markup {
    html! {
        .scroll tabindex="0" {
            table {
                thead { tr { @for cell in &rows[0] { th scope="col" { (cell) } } } }
                tbody { @for row in &rows[1..] { tr { @for cell in row { td { (cell) } } } } }
            }
        }
    }
}
