//! Each stat against depth, over the range that is proven for it.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::plot::{BOTTOM, LEFT, MARKERS, RIGHT, TOP};
use crate::record::{CaseRecord, Results};
use crate::report::table::stats::{self, DepthStats, MeanRange, figure, mean};
use crate::report::text::visible;

/// More powers of ten than this would crowd the axis.
const MAX_POWERS: f64 = 12.0;

/// A logarithmic axis of values, against depth.
struct Axes {
    deepest: usize,
    low: f64,
    high: f64,
}

/// Plots the cases that are `shown`. A class gets a dot for each student, and programs get lines.
pub fn stats_by_depth(results: &Results, shown: fn(&CaseRecord) -> bool) -> Markup {
    html! {
        @for name in stats::names(results) {
            @let depths = stats::by_depth(results, name, shown);
            @if !depths.is_empty() { section { (plot(results, name, &depths)) } }
        }
    }
}

fn plot(results: &Results, name: &str, depths: &BTreeMap<usize, DepthStats>) -> Markup {
    let axes = Axes::of(depths);
    let line = |program: usize| -> Vec<(i64, i64)> {
        let point = |(&depth, stats): (&usize, &DepthStats)| {
            Some((axes.x(depth), axes.y(mean(&stats.values[program])?)))
        };
        depths.iter().filter_map(point).collect()
    };
    let lines = Vec::from_iter((0..results.submissions.len()).map(line));
    let ranges =
        Vec::from_iter(depths.iter().filter_map(|(&depth, stats)| Some((depth, stats.range()?))));
    let style =
        |index: usize| (format!("line{}", index % MARKERS.len()), MARKERS[index % MARKERS.len()]);
    let title = format!("Mean {} against depth", visible(name));
    html! {
        h2 { (title) }
        svg.plot viewBox="0 0 640 320" role="img" aria-label=(title) {
            (axes.draw())
            @for &(depth, range) in &ranges { (axes.bar(depth, range)) }
            @if results.is_class {
                g.line0 {
                    @for (x, y) in BTreeSet::from_iter(lines.iter().flatten()) { circle cx=(x) cy=(y) r="3" {} }
                }
            } @else {
                @for (index, line) in lines.iter().enumerate() {
                    g.(style(index).0) {
                        polyline points={ @for (x, y) in line { (x) "," (y) " " } } {}
                        @for (x, y) in line { text x=(x) y=(y) { (style(index).1) } }
                    }
                }
            }
        }
        ul.legend {
            @if results.is_class {
                li { span.line0 { "●" } " one student or more" }
            } @else {
                @for (index, program) in results.submissions.iter().enumerate() {
                    li { span.(style(index).0) { (style(index).1) } " " (visible(&program.name)) }
                }
            }
            @if !ranges.is_empty() { li { span.quiet { "▮" } " the proven range" } }
        }
    }
}

impl Axes {
    fn of(depths: &BTreeMap<usize, DepthStats>) -> Axes {
        let ranges = depths.values().filter_map(DepthStats::range);
        let ends = ranges.flat_map(|range| [Some(range.at_least), range.at_most]).flatten();
        let means = depths.values().flat_map(|stats| &stats.values).filter_map(|own| mean(own));
        let powers = Vec::from_iter(means.chain(ends).filter(|&value| value > 0.0).map(f64::log10));
        let low = powers.iter().copied().reduce(f64::min).unwrap_or(0.0).floor();
        let high = powers.into_iter().fold(low + 1.0, f64::max).ceil().min(low + MAX_POWERS);
        Axes { deepest: depths.keys().copied().max().unwrap_or(0).max(1), low, high }
    }

    fn x(&self, depth: usize) -> i64 {
        (LEFT + (RIGHT - LEFT) * depth as f64 / self.deepest as f64).round() as i64
    }

    /// A value beyond the axis, such as 0, is drawn at its end.
    fn y(&self, value: f64) -> i64 {
        let share = (value.max(0.0).log10() - self.low) / (self.high - self.low);
        (BOTTOM - (BOTTOM - TOP) * share.clamp(0.0, 1.0)).round() as i64
    }

    fn draw(&self) -> Markup {
        html! {
            @for value in (self.low as i32..=self.high as i32).map(|power| 10_f64.powi(power)) {
                line x1=(LEFT) x2=(RIGHT) y1=(self.y(value)) y2=(self.y(value)) {}
                text x=(LEFT - 10.0) y=(self.y(value)) text-anchor="end" { (figure(value)) }
            }
            @for depth in (0..=self.deepest).step_by(self.deepest.div_ceil(16)) {
                text x=(self.x(depth)) y=(BOTTOM + 16.0) { (depth) }
            }
            text x=(LEFT.midpoint(RIGHT)) y=(BOTTOM + 34.0) { "moves in the shortest path" }
        }
    }

    fn bar(&self, depth: usize, range: MeanRange) -> Markup {
        let (top, bottom) =
            (self.y(range.at_most.unwrap_or(f64::INFINITY)), self.y(range.at_least));
        html! {
            rect x=(self.x(depth) - 7) y=(top - 1) width="14" height=(bottom - top + 2) opacity="0.3" {
                title { (stats::range_text(range)) }
            }
        }
    }
}
