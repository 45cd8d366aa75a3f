//! Plots of time and stats against depth, in SVG.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::record::Results;
use crate::report::comparison::{self, AtDepth, FAILURE_MARKER, figure};
use crate::report::overview::failure_counts;
use crate::report::text::visible;

// The edges of a plot's area.
const LEFT: f64 = 60.0;
const RIGHT: f64 = 620.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = 276.0;
/// More powers of ten than this would crowd the axis.
const MAX_POWERS: f64 = 12.0;
/// With the colour, these tell the lines apart.
const MARKERS: [char; 6] = ['●', '■', '▲', '◆', '▼', '★'];
/// The height of a row of failures.
const ROW: usize = 16;

pub fn time_plot(results: &Results, with_hidden: bool) -> Markup {
    let label = |seconds: f64| {
        if seconds < 1.0 { figure(seconds * 1000.0) + " ms" } else { figure(seconds) + " s" }
    };
    plot(results, "CPU time", &comparison::time_by_depth(results, with_hidden), label)
}

/// A plot for each stat.
pub fn stat_plots(results: &Results, with_hidden: bool) -> Markup {
    html! {
        @for name in comparison::stat_names(results) {
            (plot(results, &format!("Mean {name}"), &comparison::stat_by_depth(results, name, with_hidden), figure))
        }
    }
}

/// Plots a measure on a logarithmic axis, whose ticks get a `label`. Each program gets a line, and
/// each student of a class only dots. A program's failures are marked in a row above the axis, where
/// they cannot pass for values. It is empty if there are no `depths`.
fn plot(results: &Results, measure: &str, depths: &[AtDepth], label: fn(f64) -> String) -> Markup {
    let Some(deepest) = depths.last().map(|last| last.depth.max(1)) else { return html! {} };
    let points = depths.iter().flat_map(|at| &at.points);
    let ranges = || depths.iter().filter_map(|at| Some((at.depth, at.range?)));
    let ends = ranges().flat_map(|(_, range)| [Some(range.at_least), range.at_most]).flatten();
    let values = points.filter_map(|point| point.value).chain(ends);
    let powers = Vec::from_iter(values.filter(|&value| value > 0.0).map(f64::log10));
    let low = powers.iter().copied().reduce(f64::min).unwrap_or(0.0).floor();
    let high = powers.into_iter().fold(low + 1.0, f64::max).ceil().min(low + MAX_POWERS);
    let x = |depth: usize| (LEFT + (RIGHT - LEFT) * depth as f64 / deepest as f64).round() as i64;
    // A value beyond the axis, such as 0, is drawn at its end.
    let y = |value: f64| {
        let share = (value.max(0.0).log10() - low) / (high - low);
        (BOTTOM - (BOTTOM - TOP) * share.clamp(0.0, 1.0)).round() as i64
    };
    let lines = (0..results.submissions.len()).map(|index| {
        Vec::from_iter(
            depths.iter().filter_map(|at| Some((x(at.depth), y(at.points[index].value?)))),
        )
    });
    let failures = |index: usize| {
        let all = depths.iter().map(move |at| (at.depth, &at.points[index].failures));
        all.filter(|(_, failures)| !failures.is_empty() && !results.is_class)
    };
    let failing = (0..results.submissions.len()).filter(|&index| failures(index).next().is_some());
    let failing = Vec::from_iter(failing);
    let above = ROW * failing.len();
    let class = |index: usize| format!("line{}", index % MARKERS.len());
    let marker = |index: usize| MARKERS[index % MARKERS.len()];
    let title = format!("{} against depth", visible(measure));
    html! {
        h2 { (title) }
        svg.plot viewBox={ "0 -" (above) " 640 " (320 + above) } role="img" aria-label=(title) {
            @for value in (low as i32..=high as i32).map(|power| 10_f64.powi(power)) {
                line x1=(LEFT) x2=(RIGHT) y1=(y(value)) y2=(y(value)) {}
                text x=(LEFT - 10.0) y=(y(value)) text-anchor="end" { (label(value)) }
            }
            @for depth in (0..=deepest).step_by(deepest.div_ceil(16)) { text x=(x(depth)) y=(BOTTOM + 16.0) { (depth) } }
            text x=(LEFT.midpoint(RIGHT)) y=(BOTTOM + 34.0) { "moves in the shortest path" }
            @for (depth, range) in ranges() {
                @let (top, bottom) = (y(range.at_most.unwrap_or(f64::INFINITY)), y(range.at_least));
                rect x=(x(depth) - 7) y=(top - 1) width="14" height=(bottom - top + 2) opacity="0.3" { title { (range) } }
            }
            @if results.is_class {
                g.line0 { @for (x, y) in BTreeSet::from_iter(lines.flatten()) { circle cx=(x) cy=(y) r="3" {} } }
            } @else {
                @for (index, line) in lines.enumerate() {
                    g.(class(index)) {
                        polyline points={ @for (x, y) in &line { (x) "," (y) " " } } {}
                        @for (x, y) in line { text x=(x) y=(y) { (marker(index)) } }
                    }
                }
            }
            @for (row, &index) in failing.iter().enumerate() {
                g.(class(index)) transform={ "translate(0 -" (above - ROW * row - ROW / 2) ")" } {
                    text x=(LEFT - 10.0) text-anchor="end" { (marker(index)) " failed" }
                    @for (depth, failures) in failures(index) {
                        text x=(x(depth)) { title { (failure_counts(failures)) } (FAILURE_MARKER) }
                    }
                }
            }
        }
        ul.legend {
            @if results.is_class {
                li { span.line0 { "●" } " one student or more" }
            } @else {
                @for (index, program) in results.submissions.iter().enumerate() {
                    li { span.(class(index)) { (marker(index)) } " " (visible(&program.name)) }
                }
            }
            @if ranges().next().is_some() { li { span.quiet { "▮" } " the proven range" } }
            @if !failing.is_empty() {
                li { span { (FAILURE_MARKER) } " a run failed at this depth. Only solved cases are plotted." }
            }
        }
    }
}
