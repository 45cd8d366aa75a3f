//! Self-contained pages. `maud` escapes all that is put into them, and their script only ever
//! sets text.

mod class;
mod plots;
mod submission;
pub mod tree;

use std::io::{self, Write};
use std::sync::LazyLock;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::class::Links;
pub use self::submission::prose;
use super::student_view::StudentView;
use super::text::visible;
use crate::record::{CaseRecord, Results, Submission};
use crate::texts::{Locale, text};
use crate::words::counted;

/// How many failures a page of several submissions shows in full, all together.
const MAX_IN_FULL: usize = 5000;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// The start of a failure's id on an evidence page. The index of its case follows.
const CASE_ANCHOR: &str = "case-";
pub const STYLE: &str = include_str!("page.css");
pub const ELEMENTS_SCRIPT: &str = include_str!("elements.js");
pub const NAMES_SCRIPT: &str = include_str!("names.js");

/// All scripts as one, which needs no imports, as a page must work as a single file.
static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let scripts =
        [ELEMENTS_SCRIPT, include_str!("failures.js"), NAMES_SCRIPT, include_str!("tables.js")];
    let lines = scripts.into_iter().flat_map(|script| script.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
});

/// Writes a whole run on one page.
pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let (locale, body) = match &results.submissions[..] {
        [only] if !results.is_class => (
            CaseRecord::locale_of(&results.cases),
            html! {
                (submission::feedback(&StudentView::new(&results.cases, only)))
                (class::against_baseline(results, &[]))
                (plots::time_plot(results, false))
                (plots::stat_plots(results, false))
            },
        ),
        _ => (Locale::En, several_submissions(results)),
    };
    write_page(out, locale, &text!(locale, "page-results"), &body)
}

fn several_submissions(results: &Results) -> Markup {
    let count = results.submissions.len();
    let anchor = |index: usize| format!("s{index}-{CASE_ANCHOR}");
    let link = |index| Links { page: format!("#s{index}"), case: format!("#{}", anchor(index)) };
    let links = Vec::from_iter((0..count).map(link));
    let in_full = (MAX_IN_FULL / count.max(1)).max(1);
    html! {
        @if results.is_class {
            (class::overview(results, &links))
        } @else {
            h1 { (counted(count, "program")) " compared" }
            (class::comparison(results, &links))
        }
        @for (index, one) in results.submissions.iter().enumerate() {
            section.apart id={ "s" (index) } { (submission::evidence(&results.cases, one, &anchor(index), in_full)) }
        }
    }
}

/// Writes the teacher's page, which links to each student's `feedback` and `evidence` files.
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
    write_page(out, Locale::En, "Class results", &class::overview(results, &Vec::from_iter(links)))
}

/// Writes the teacher's page of one student's failures.
pub fn write_evidence(
    out: &mut dyn Write,
    cases: &[CaseRecord],
    student: &Submission,
) -> io::Result<()> {
    let locale = CaseRecord::locale_of(cases);
    let body = html! {
        p.quiet { a href="../index.html" { (text!(locale, "page-class-results")) } " · " (text!(locale, "page-for-teacher")) }
        (submission::evidence(cases, student, CASE_ANCHOR, usize::MAX))
    };
    write_page(out, locale, &student.title(), &body)
}

/// Writes one student's page.
pub fn write_feedback(out: &mut dyn Write, view: &StudentView) -> io::Result<()> {
    write_page(out, view.locale, &view.public.title(), &submission::feedback(view))
}

fn write_page(out: &mut dyn Write, locale: Locale, title: &str, body: &Markup) -> io::Result<()> {
    let page = html! {
        (DOCTYPE)
        html lang=(locale) {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (visible(title)) }
                style { (PreEscaped(STYLE)) (PreEscaped(include_str!("tables.css"))) }
            }
            body {
                main { (body) }
                script type="module" { (PreEscaped(&*SCRIPT)) }
            }
        }
    };
    writeln!(out, "{}", page.into_string())
}
