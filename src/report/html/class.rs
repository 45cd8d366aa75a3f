//! The parts of a page that set submissions side by side: a class, or programs to compare.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use tile_core::verdict::Verdict;

use super::plots;
use super::submission::{badge, prose, scrolling_table};
use crate::grade::Standing;
use crate::record::{QuestionKind, Results, Submission, shown};
use crate::report::comparison::{Cell, basis_of_totals, totals_table};
use crate::report::text::visible;
use crate::report::wording::{question_remedy, verdict_meaning, verdict_style};
use crate::report::{baseline, overview};
use crate::texts::Locale;
use crate::words::counted;

const HISTOGRAM_BINS: usize = 10;
const MAX_FAULTS: usize = 8;
/// How many cases that got worse are listed for one program.
const MAX_WORSE: usize = 5;
const FULL_BAR_REM: f64 = 6.0;

/// Where a submission's row leads.
pub struct Links {
    pub page: String,
    /// With the index of a failed case after it, this leads to that case's evidence.
    pub case: String,
}

/// The teacher's view of a class.
pub fn overview(results: &Results, links: &[Links]) -> Markup {
    let students = &results.submissions;
    let name = |at: usize| html! { a href=(links[at].page) { (visible(&students[at].title())) } };
    let questions = students.iter().map(|student| student.own_questions().next()).enumerate();
    let waiting = Vec::from_iter(questions.filter_map(|(index, first)| Some((index, first?.kind))));
    let (faults, identical) = (results.common_faults(), results.identical());
    let unmarked = results.unmarked_items();
    html! {
        header {
            h1 { "Class results" }
            p.lead {
                (counted(students.len(), "student")) ", " (counted(results.cases.len(), "case"))
                @if let Some(median) = results.median_score() {
                    ". The median " @if students.iter().any(|it| it.incomplete) { "complete " } "score is " strong { (median) " of " (shown(students[0].max_score)) }
                }
                "."
            }
        }
        @if !waiting.is_empty() {
            section.card.attention {
                h2 { "Needs a person (" (waiting.len()) ")" }
                p.quiet { "To settle these in a browser, run " code { "judge review" } " on the grading folder." }
                ul {
                    @for (index, kind) in waiting {
                        li { (name(index)) ": " (prose(&overview::questions_line(students[index].own_questions()))) " " small { (prose(question_remedy(kind))) } }
                    }
                }
            }
        }
        @if !unmarked.is_empty() {
            section.card.attention {
                h2 { "To be marked" }
                ul { @for line in &unmarked { li { (line) } } }
                p.quiet { "Run " code { "judge review" } " on the grading folder, or use decisions.yaml. " (prose(question_remedy(QuestionKind::Rubric))) }
            }
        }
        .columns {
            section.card { h2 { "Scores" } (histogram(students)) }
            section.card {
                h2 { "Commonest faults" }
                @if faults.is_empty() { p { "None." } }
                table.bars {
                    @for fault in faults.iter().take(MAX_FAULTS) {
                        tr {
                            th scope="row" { (fault.verdict) small { (fault.causes()) } }
                            td { span.bar style={ "width:" (80 * fault.students / faults[0].students) "%" } {} " " (fault.students) }
                        }
                    }
                }
            }
        }
        (grid(results, links))
        (component_table(results, links))
        (case_table(results))
        (plots::stat_plots(results, true))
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

/// Each student's parts and marks, and what lateness cost. Empty for a lab that has none of these.
fn component_table(results: &Results, links: &[Links]) -> Markup {
    let mut titles = results.component_headings();
    titles
        .extend(results.scoring.late.iter().flat_map(|_| ["Days late", "Cost"].map(String::from)));
    if titles.is_empty() {
        return html! {};
    }
    let heading = html! {
        th scope="col" { "Student" } @for title in titles { th.number scope="col" { (title) } } th.number scope="col" { "Score" }
    };
    let rows = html! {
        @for (student, links) in results.submissions.iter().zip(links) {
            tr {
                th scope="row" { a href=(links.page) { (visible(&student.title())) } }
                @for component in student.components() { td.number { (component.cell()) } }
                @if let Some(late) = student.lateness { td.number { (late.days) } td.number { (shown(late.cost)) } }
                td.number { (shown(student.score)) }
            }
        }
    };
    html! { section #components { h2 { "What the scores are made of" } (scrolling_table(heading, rows)) } }
}

/// The complete scores, by tenths of the points.
fn histogram(students: &[Submission]) -> Markup {
    let mut counts = [0; HISTOGRAM_BINS];
    for student in students.iter().filter(|student| !student.incomplete) {
        let tenths = student.score / student.max_score * HISTOGRAM_BINS as f64 + 1e-9;
        counts[(tenths as usize).min(HISTOGRAM_BINS - 1)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let left_out = students.iter().filter(|student| student.incomplete).count();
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

/// The developer's view of several programs.
pub fn comparison(results: &Results, links: &[Links]) -> Markup {
    let table = totals_table(results);
    let width = |share: f64| format!("width: {:.2}rem; height: .6rem", share * FULL_BAR_REM);
    let heading = html! { @for cell in &table[0] { th scope="col" { (cell.text) } } };
    let cell = |cell: &Cell| {
        html! { td { (cell.text) @if let Some(share) = cell.bar { br; span.bar style=(width(share)) {} } } }
    };
    let rows = html! { @for row in &table[1..] { tr { @for one in row { (cell(one)) } } } };
    html! {
        (scrolling_table(heading, rows))
        p.quiet { (basis_of_totals(results)) }
        (against_baseline(results, links))
        (plots::time_plot(results, true))
        (plots::stat_plots(results, true))
        (grid(results, links))
    }
}

/// Empty where the run has no baseline. A page of one program has no `links`.
pub fn against_baseline(results: &Results, links: &[Links]) -> Markup {
    html! {
        @if results.has_baseline {
            h2 { "Compared " (prose(&baseline::tally(results))) }
            @for (index, program) in results.submissions.iter().enumerate() {
                @if let Some((standing, changes)) = baseline::standing_of(results, program) {
                    p { (standing_badge(standing)) " " strong { (visible(&program.title())) } ": " (changes) }
                }
                ul {
                    (what_got_worse(results, program, links.get(index)))
                    @for check in &program.effort {
                        li { (standing_badge(results.effort_standing(program, check))) " " (prose(&baseline::describe_effort(results, check))) }
                    }
                }
            }
        }
    }
}

/// The simplest cases that fail the run. A page without `links` names no hidden case.
fn what_got_worse(results: &Results, program: &Submission, links: Option<&Links>) -> Markup {
    let fails = |&index: &usize| results.counts_against(&program.results[index]);
    let mut worse = Vec::from_iter((0..results.cases.len()).filter(fails));
    let count = worse.len();
    worse.retain(|&index| links.is_some() || !results.cases[index].hidden);
    worse.sort_by_key(|&index| results.cases[index].simplicity());
    worse.truncate(MAX_WORSE);
    html! {
        @for &index in &worse {
            li {
                a href=[links.map(|links| format!("{}{index}", links.case))] { (visible(&results.cases[index].id)) }
                ": " (program.results[index].describe_change())
            }
        }
        @if count > worse.len() { li { (counted(count - worse.len(), "case")) " not listed" } }
    }
}

fn standing_badge(standing: Standing) -> Markup {
    let class = match standing {
        Standing::Passed => "good",
        Standing::Excused => "none",
        Standing::Failed => "bad",
        Standing::Undecided => "open",
    };
    html! { span.badge.(class) { (baseline::word_for(standing)) } }
}

/// For each case, how often each verdict but `accepted` was given.
fn failures_by_case(results: &Results) -> Vec<BTreeMap<Verdict, usize>> {
    Vec::from_iter((0..results.cases.len()).map(|index| {
        let verdicts = results.submissions.iter().map(|one| one.results[index].verdict);
        overview::counts(verdicts.filter(|&verdict| verdict != Verdict::Accepted))
    }))
}

/// Submissions by cases. A row holds its verdicts as a string of letters, and the script makes
/// cells of them as the row comes into view, so that a large class opens at once.
fn grid(results: &Results, links: &[Links]) -> Markup {
    let verdicts = BTreeSet::from_iter(results.all_results().map(|(.., result)| result.verdict));
    let letter = |verdict: Verdict| char::from(b'a' + verdict as u8);
    let author = if results.is_class { "Student" } else { "Program" };
    let heading = html! {
        tr {
            th scope="col" aria-sort=[results.is_class.then_some("ascending")] { button data-sort="name" { (author) } }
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
    };
    let rows = html! {
        @for (submission, links) in results.submissions.iter().zip(links) {
            @let letters = String::from_iter(submission.results.iter().map(|result| letter(result.verdict)));
            tr data-score=(submission.score) data-verdicts=(letters) data-evidence=(links.case) {
                th scope="row" {
                    a href=(links.page) { (visible(&submission.title())) } small { (overview::labels(submission).join(", ")) }
                }
                td.number { (shown(submission.score)) }
            }
        }
    };
    html! {
        section #grid {
            h2 { (author) "s by cases" }
            p.controls {
                label { "Find " input type="search" size="24" autocomplete="off" placeholder="name, id, verdict or cause"; }
                label {
                    "With a verdict "
                    select autocomplete="off" {
                        option value="" { "any" } @for &verdict in &verdicts { option value=(letter(verdict)) { (verdict) } }
                    }
                }
                label {
                    "Failed the case "
                    select autocomplete="off" {
                        option value="" { "(all cases)" }
                        @for (index, case) in results.cases.iter().enumerate() { option value=(index) { (visible(&case.id)) } }
                    }
                }
                output {}
            }
            .scroll tabindex="0" { table.grid { thead { (heading) } tbody { (rows) } } }
            ul.legend {
                @for &verdict in &verdicts {
                    @let style = verdict_style(verdict);
                    li data-letter=(letter(verdict)) data-verdict=(verdict) title=(verdict_meaning(verdict, Locale::En)) { span.(style.class) { (style.sign) } " " (verdict) }
                }
            }
        }
    }
}

/// How often each case is failed. The case that most students fail comes first.
fn case_table(results: &Results) -> Markup {
    let mut cases = Vec::from_iter(failures_by_case(results).into_iter().enumerate());
    cases.sort_by_key(|(_, failures)| Reverse(failures.values().sum::<usize>()));
    let heading = html! {
        th scope="col" { button data-sort="case" { "Case" } }
        th.number scope="col" { button data-sort="depth" { "Optimum" } }
        th.number scope="col" aria-sort="descending" { button data-sort="failed" { "Failed by" } }
        th scope="col" { "Most often" }
    };
    let rows = html! {
        @for (index, failures) in cases {
            @let (case, failed) = (&results.cases[index], failures.values().sum::<usize>());
            @let unknown = if case.solvable { "unproven" } else { "unsolvable" };
            tr data-case=(index) data-depth=(case.optimal.unwrap_or(usize::MAX)) data-failed=(failed) {
                th scope="row" {
                    @if failed > 0 { a href="#grid" { (visible(&case.id)) } } @else { (visible(&case.id)) }
                    @if case.hidden { " " small { "hidden" } }
                }
                td.number { @if let Some(moves) = case.optimal { (moves) } @else { (unknown) } }
                td.number { (failed) }
                td { @if let Some((&verdict, _)) = failures.iter().max_by_key(|(_, count)| **count) { (badge(verdict)) } }
            }
        }
    };
    html! { section #cases { h2 { "Cases" } (scrolling_table(heading, rows)) } }
}
