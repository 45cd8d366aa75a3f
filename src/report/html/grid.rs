//! Submissions by cases. A row holds its verdicts as a string of letters, and the script makes
//! cells of them as the row comes into view, so that a large class opens at once.

use std::collections::BTreeSet;

use maud::{Markup, html};
use tile_core::verdict::Verdict;

use super::cases::failures_by_case;
use super::wording::style;
use crate::record::{Results, Submission};
use crate::report::table;
use crate::report::text::visible;

/// Where a submission's row leads.
pub struct Links {
    pub page: String,
    /// With the index of a failed case after it, this leads to that case's evidence.
    pub case: String,
}

pub fn grid(results: &Results, links: &[Links]) -> Markup {
    let all = results.submissions.iter().flat_map(|submission| &submission.results);
    let verdicts: BTreeSet<Verdict> = all.map(|result| result.verdict).collect();
    let letter = |verdict: Verdict| char::from(b'a' + verdict as u8);
    let letters = |submission: &Submission| {
        submission.results.iter().map(|result| letter(result.verdict)).collect::<String>()
    };
    let who = if results.is_class { "Student" } else { "Program" };
    html! {
        section #grid {
            h2 { (who) "s by cases" }
            p.controls {
                label { "Find " input type="search" placeholder="name, id, verdict or cause"; }
                label {
                    "With a verdict "
                    select {
                        option value="" { "any" }
                        @for &verdict in &verdicts { option value=(letter(verdict)) { (verdict) } }
                    }
                }
                output {}
            }
            .scroll tabindex="0" {
                table.grid {
                    thead {
                        tr {
                            th scope="col" { button data-sort="name" { (who) } }
                            th scope="col" { button data-sort="score" { "Score" } }
                            @for (index, case) in results.cases.iter().enumerate() {
                                th.case scope="col" {
                                    button data-sort=(index) tabindex=(if index == 0 { 0 } else { -1 }) { (visible(&case.id)) }
                                }
                            }
                        }
                        tr.counts {
                            th scope="row" { "Failed by" }
                            td {}
                            @for counts in failures_by_case(results) { td { (counts.values().sum::<usize>()) } }
                        }
                    }
                    tbody {
                        @for (submission, links) in results.submissions.iter().zip(links) {
                            tr data-score=(submission.score) data-verdicts=(letters(submission)) data-evidence=(links.case) {
                                th scope="row" {
                                    a href=(links.page) { (visible(&submission.title())) }
                                    small { (visible(&table::labels(submission).join(", "))) }
                                }
                                td.number { (submission.score) }
                            }
                        }
                    }
                }
            }
            ul.legend {
                @for &verdict in &verdicts {
                    @let style = style(verdict);
                    li data-letter=(letter(verdict)) data-verdict=(verdict) title=(style.meaning) { span.(style.class) { (style.sign) } " " (verdict) }
                }
            }
        }
    }
}
