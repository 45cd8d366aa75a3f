//! Submissions by cases. A row holds its verdicts as a string of letters, and the script makes
//! cells of them as the row comes into view, so that a large class opens at once.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::sign;
use crate::report::table;
use crate::report::text::visible;
use crate::results::{Results, Submission};
use crate::verdict::Verdict;

pub fn grid(results: &Results, links: &[String]) -> Markup {
    let all = results.submissions.iter().flat_map(|submission| &submission.results);
    let verdicts: BTreeSet<Verdict> = all.map(|result| result.verdict).collect();
    let letter = |verdict: Verdict| char::from(b'a' + verdict as u8);
    let letters = |it: &Submission| {
        it.results.iter().map(|result| letter(result.verdict)).collect::<String>()
    };
    let who = if results.is_class { "Student" } else { "Program" };
    html! {
        section #grid {
            h2 { (who) "s by cases" }
            p.controls {
                label { "Find " input type="search" placeholder="name, id or finding"; }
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
                    }
                    tbody {
                        @for (submission, link) in results.submissions.iter().zip(links) {
                            tr data-score=(submission.score) data-verdicts=(letters(submission)) {
                                th scope="row" {
                                    a href=(link) { (visible(&submission.title())) }
                                    small { (visible(&table::marks(submission).join(", "))) }
                                }
                                td.number { (submission.score) }
                            }
                        }
                    }
                }
            }
            ul.legend {
                @for &verdict in &verdicts {
                    @let (sign, class) = sign(verdict);
                    li data-letter=(letter(verdict)) data-verdict=(verdict) { span.(class) { (sign) } " " (verdict) }
                }
            }
        }
    }
}
