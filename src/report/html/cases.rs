//! How often each case is failed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};
use tile_core::verdict::Verdict;

use super::badge;
use crate::record::Results;
use crate::report::text::visible;

/// For each case, how often each verdict but `accepted` was given.
pub fn failures_by_case(results: &Results) -> Vec<BTreeMap<Verdict, usize>> {
    let mut failures = vec![BTreeMap::new(); results.cases.len()];
    for submission in &results.submissions {
        for (counts, result) in failures.iter_mut().zip(&submission.results) {
            if result.verdict != Verdict::Accepted {
                *counts.entry(result.verdict).or_default() += 1;
            }
        }
    }
    failures
}

/// The case that most students fail comes first.
pub fn table(results: &Results) -> Markup {
    let failures = failures_by_case(results);
    let failed = |index: usize| failures[index].values().sum::<usize>();
    let mut order = Vec::from_iter(0..results.cases.len());
    order.sort_by_key(|&index| Reverse(failed(index)));
    html! {
        section #cases {
            h2 { "Cases" }
            .scroll tabindex="0" {
                table {
                    thead {
                        tr {
                            th scope="col" { button data-sort="case" { "Case" } }
                            th.number scope="col" { button data-sort="depth" { "Moves" } }
                            th.number scope="col" aria-sort="descending" { button data-sort="failed" { "Failed by" } }
                            th scope="col" { "Most often" }
                        }
                    }
                    tbody {
                        @for index in order {
                            @let case = &results.cases[index];
                            tr data-case=(index) data-depth=(case.optimal.unwrap_or(usize::MAX)) data-failed=(failed(index)) {
                                th scope="row" { (visible(&case.id)) @if case.hidden { " " small { "hidden" } } }
                                td.number {
                                    @match case.optimal {
                                        Some(moves) => (moves),
                                        None if case.solvable => "unproven",
                                        None => "unsolvable",
                                    }
                                }
                                td.number { (failed(index)) }
                                td {
                                    @if let Some((&verdict, _)) = failures[index].iter().max_by_key(|(_, count)| **count) {
                                        (badge(verdict))
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}
