//! The table that compares programs, and how they did against their baseline.

use maud::{Markup, html};

use crate::grade::Standing;
use crate::record::Results;
use crate::report::table::comparison::Comparison;
use crate::report::text::visible;
use crate::report::{changes, effort};

/// The length of a full bar.
const BAR_REM: f64 = 6.0;

pub fn table(results: &Results) -> Markup {
    let Comparison { heading, rows } = Comparison::of(results);
    html! {
        .scroll tabindex="0" {
            table {
                thead { tr { @for name in &heading { th scope="col" { (name) } } } }
                tbody {
                    @for row in &rows {
                        tr { @for cell in row { td { (cell.text) (bar(cell.share)) } } }
                    }
                }
            }
        }
    }
}

fn bar(share: Option<f64>) -> Markup {
    html! {
        @if let Some(share) = share {
            br;
            span.bar style=(format!("width: {:.2}rem; height: .6rem", share * BAR_REM)) {}
        }
    }
}

/// Empty where the run has no baseline.
pub fn against_baseline(results: &Results) -> Markup {
    html! {
        @if results.has_baseline {
            h2 { "Compared " (changes::tally(results)) }
            ul {
                @for (submission, check) in effort::checks(results) {
                    @let (class, word) = match results.effort_standing(submission, check) {
                        Standing::Passed => ("good", "passed"),
                        Standing::Excused => ("none", "note"),
                        Standing::Failed => ("bad", "failed"),
                        Standing::Undecided => ("open", "open"),
                    };
                    li {
                        span.badge.(class) { (word) } " " (visible(&submission.title())) ", "
                        (effort::describe(results, check))
                    }
                }
            }
        }
    }
}
