//! CPU time against depth, a line for each program.

use std::collections::BTreeMap;

use maud::{Markup, html};
use tile_core::verdict::Verdict;

use crate::record::{CaseRecord, Results, Submission};
use crate::report::text::visible;

pub const LEFT: f64 = 60.0;
pub const RIGHT: f64 = 620.0;
pub const TOP: f64 = 16.0;
pub const BOTTOM: f64 = 276.0;
/// Shorter times are noise.
const LEAST_SECONDS: f64 = 1e-4;
/// With the colour, these tell the lines apart.
pub const MARKERS: [char; 6] = ['●', '■', '▲', '◆', '▼', '★'];
/// Stands in place of a marker where a run was stopped, so that its true time is unknown.
const LIMIT_MARKER: char = '✕';

/// A program's runs at one depth.
struct DepthPoint {
    slowest_seconds: f64,
    /// The limit that one of them hit.
    limit: Option<Verdict>,
}

/// Plots the cases that are `shown`.
pub fn time_by_depth(results: &Results, shown: fn(&CaseRecord) -> bool) -> Option<Markup> {
    let lines: Vec<_> =
        results.submissions.iter().map(|program| by_depth(results, program, shown)).collect();
    let points = || lines.iter().flatten();
    let deepest = points().map(|(&depth, _)| depth).max()?.max(1);
    let powers = || points().map(|(_, point)| point.slowest_seconds.log10());
    let low = powers().fold(f64::INFINITY, f64::min).floor();
    let high = powers().fold(low + 1.0, f64::max).ceil().min(low + 12.0);
    let x = |depth: usize| (LEFT + (RIGHT - LEFT) * depth as f64 / deepest as f64).round();
    let y = |power: f64| (BOTTOM - (BOTTOM - TOP) * (power - low) / (high - low)).round();
    let style =
        |index: usize| (format!("line{}", index % MARKERS.len()), MARKERS[index % MARKERS.len()]);
    Some(html! {
        h2 { "CPU time against depth" }
        svg.plot viewBox="0 0 640 320" role="img" aria-label="The slowest run at each depth, for each program" {
            @for power in low as i32..=high as i32 {
                line x1=(LEFT) x2=(RIGHT) y1=(y(power.into())) y2=(y(power.into())) {}
                text x=(LEFT - 10.0) y=(y(power.into())) text-anchor="end" { (time(power)) }
            }
            @for depth in (0..=deepest).step_by(deepest.div_ceil(40) * 5) {
                text x=(x(depth)) y=(BOTTOM + 16.0) { (depth) }
            }
            text x=(LEFT.midpoint(RIGHT)) y=(BOTTOM + 34.0) { "moves in the shortest path" }
            @for (index, line) in lines.iter().enumerate() {
                @let places: Vec<_> = line.iter().map(|(&depth, point)| (x(depth), y(point.slowest_seconds.log10()))).collect();
                g.(style(index).0) {
                    polyline points={ @for (x, y) in &places { (x) "," (y) " " } } {}
                    @for ((x, y), point) in places.iter().zip(line.values()) {
                        @if let Some(limit) = point.limit {
                            text.limit x=(x) y=(y) { title { (limit) } (LIMIT_MARKER) }
                        } @else {
                            text x=(x) y=(y) { (style(index).1) }
                        }
                    }
                }
            }
        }
        ul.legend {
            @for (index, submission) in results.submissions.iter().enumerate() {
                li { span.(style(index).0) { (style(index).1) } " " (visible(&submission.name)) }
            }
            @if points().any(|(_, point)| point.limit.is_some()) {
                li { span { (LIMIT_MARKER) } " a run hit a limit, and was stopped" }
            }
        }
    })
}

fn by_depth(
    results: &Results,
    submission: &Submission,
    shown: fn(&CaseRecord) -> bool,
) -> BTreeMap<usize, DepthPoint> {
    let mut points = BTreeMap::new();
    for (case, result) in results.cases.iter().zip(&submission.results) {
        let Some((depth, run)) = case.optimal.filter(|_| shown(case)).zip(result.run.as_ref())
        else {
            continue;
        };
        let point = points
            .entry(depth)
            .or_insert(DepthPoint { slowest_seconds: LEAST_SECONDS, limit: None });
        point.slowest_seconds = point.slowest_seconds.max(run.cpu_seconds);
        if matches!(
            result.verdict,
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
        ) {
            point.limit = Some(result.verdict);
        }
    }
    points
}

fn time(power: i32) -> String {
    if power < 0 {
        format!("{} ms", 10_f64.powi(power + 3))
    } else {
        format!("{} s", 10_f64.powi(power))
    }
}
