//! The teacher's view of a class.

use maud::{Markup, html};

use super::cases;
use super::grid::{Links, grid};
use super::stat_plot::stats_by_depth;
use super::wording::prose;
use crate::record::Results;
use crate::report::questions::remedy;
use crate::report::text::{counted, visible};

const BINS: usize = 10;
const MAX_FAULTS: usize = 8;

pub fn overview(results: &Results, links: &[Links]) -> Markup {
    let students = &results.submissions;
    let name =
        |index: usize| html! { a href=(links[index].page) { (visible(&students[index].title())) } };
    let waiting: Vec<usize> =
        (0..students.len()).filter(|&index| !students[index].needs_person.is_empty()).collect();
    let (faults, identical) = (results.common_faults(), results.identical());
    html! {
        header {
            h1 { "Class results" }
            p.lead {
                (counted(students.len(), "student")) ", " (counted(results.cases.len(), "case"))
                @if let Some(median) = results.median_score() {
                    ". The median score is " strong { (median) " of " (students[0].max_score) }
                }
                "."
            }
        }
        @if !waiting.is_empty() {
            section.card.attention {
                h2 { "Needs a person (" (waiting.len()) ")" }
                p.quiet { "To settle these in a browser, run " code { "judge review" } " on the grading folder." }
                ul {
                    @for &index in &waiting {
                        li {
                            (name(index)) ": " (prose(&students[index].needs_person.join("; ")))
                            @for question in students[index].open_questions().iter().take(1) { " " small { (prose(remedy(question.kind))) } }
                        }
                    }
                }
            }
        }
        .columns {
            section.card { h2 { "Scores" } (distribution(results)) }
            section.card {
                h2 { "Commonest faults" }
                @if faults.is_empty() { p { "None." } }
                table.bars {
                    @for (fault, count) in faults.iter().take(MAX_FAULTS) {
                        tr {
                            th scope="row" { (visible(fault)) }
                            td { span.bar style={ "width:" (80 * count / faults[0].1) "%" } {} " " (count) }
                        }
                    }
                }
            }
        }
        (grid(results, links))
        (cases::table(results))
        (stats_by_depth(results, |_| true))
        section {
            h2 { "Byte-identical submissions" }
            @if identical.is_empty() { p { "None." } }
            ul {
                @for group in &identical {
                    li { @for (place, &index) in group.iter().enumerate() { @if place > 0 { ", " } (name(index)) } }
                }
            }
        }
        @if let Some(gaps) = results.protections.and_then(|protections| protections.gaps()) {
            p.quiet { "On the machine that graded this class, " (gaps) "." }
        }
    }
}

/// Complete scores, by tenths of the points.
fn distribution(results: &Results) -> Markup {
    let mut counts = [0; BINS];
    let complete = results.submissions.iter().filter(|student| !student.incomplete);
    for student in complete.clone() {
        let tenths = student.score / student.max_score * BINS as f64 + 1e-9;
        counts[(tenths as usize).min(BINS - 1)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let left_out = results.submissions.len() - complete.count();
    html! {
        ol.histogram {
            @for (bin, count) in counts.into_iter().enumerate() {
                li aria-label={ "from " (bin * 10) "%: " (counted(count, "student")) } {
                    span { @if count > 0 { (count) } }
                    span.bar style={ "height:" (100 * count / tallest) "px" } {}
                    span.tick { (bin * 10) }
                }
            }
        }
        p.quiet {
            "Students, by per cent of the points."
            @if left_out > 0 { " Not counted: " (counted(left_out, "incomplete score")) "." }
        }
    }
}
